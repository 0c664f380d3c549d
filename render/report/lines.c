/* The costs and calls of source lines: those of each file, and those of each function. */
#include "render/report/report.h"

/* So many of the costliest functions have lines also in the files whose text is not here. */
#define FUNCTIONS_WITH_ALL_LINES 200

static void write_calls(struct prof_report *report, const struct prof_lines *lines,
			struct prof_range calls)
{
	struct prof_page_writer *out = &report->out;

	prof_page_open(out, '[');
	for (size_t i = 0; i < calls.count; i++) {
		const struct prof_line_call *call = &lines->calls.at[calls.first + i];

		prof_page_open(out, '[');
		prof_page_id(out, prof_page_function(out, prof_report_view(report)->profile,
						     call->callee));
		prof_page_value(out, prof_integer(call->count));
		prof_report_costs(report, PROF_CURRENT, call->has_costs ? call->inclusive : NULL);
		prof_page_close(out, ']');
	}
	prof_page_close(out, ']');
}

static void write_line(struct prof_report *report, const struct prof_lines *lines,
		       const struct prof_line *line)
{
	const prof_profile *profile = prof_report_view(report)->profile;
	const char *path =
		prof_string(profile, report->embedding.sources.files.at[line->source].file);
	struct prof_page_writer *out = &report->out;

	prof_page_open(out, '[');
	prof_page_id(out, prof_page_string(out, prof_span_of(path)));
	prof_page_id(out, line->number);
	prof_page_id(out, line->is_shared ? PROF_NONE
					  : prof_page_function(out, profile, line->function));
	prof_report_costs(report, PROF_CURRENT, line->self);
	write_calls(report, lines, line->calls);
	prof_page_close(out, ']');
}

/* Of lines collected by function: whether the one at @index has the number of the next. */
static bool goes_on(const struct prof_lines *lines, size_t index)
{
	const struct prof_line *line = &lines->list.at[index];

	return index + 1 < lines->list.count && line[1].source == line->source &&
	       line[1].number == line->number;
}

/* Those that the lines of the embedded files do not give. */
static prof_error *write_own_lines(struct prof_report *report, const bool *sources,
				   const bool *functions)
{
	struct prof_line_choice choice = {sources, functions, .by_function = true};
	struct prof_lines lines;
	prof_error *err = prof_lines_collect(&lines, report->subject.sides[PROF_CURRENT],
					     &report->embedding.sources, choice);

	for (size_t i = 0; !err && i < lines.list.count; i++) {
		if (!prof_is_embedded(&report->embedding, lines.list.at[i].source) ||
		    goes_on(&lines, i) || (i && goes_on(&lines, i - 1)))
			write_line(report, &lines, &lines.list.at[i]);
	}
	prof_lines_clear(&lines);
	return err;
}

static prof_error *write_functions_lines(struct prof_report *report, const struct prof_lines *lines)
{
	const struct prof_embedding *embedding = &report->embedding;
	size_t count = embedding->sources.files.count;
	bool *sources = NULL, *functions = NULL;
	prof_error *err;

	if ((err = PROF_NEW(&sources, count)) ||
	    (err = PROF_NEW(&functions, prof_report_view(report)->profile->functions.count)))
		goto done;
	for (size_t i = 0; i < lines->list.count; i++) {
		prof_id source = lines->list.at[i].source;

		sources[source] |=
			lines->list.at[i].is_shared && prof_is_embedded(embedding, source);
	}
	if (memchr(sources, true, count) && (err = write_own_lines(report, sources, NULL)))
		goto done;
	for (prof_id source = 0; source < count; source++)
		sources[source] = !prof_is_embedded(embedding, source);
	if (memchr(sources, true, count) &&
	    !(err = prof_flag_costliest(functions, report->subject.sides[PROF_CURRENT],
					FUNCTIONS_WITH_ALL_LINES)))
		err = write_own_lines(report, sources, functions);
done:
	free(functions);
	free(sources);
	return err;
}

/* The costliest come first, while there is room. */
static prof_error *collect_and_embed(struct prof_report *report, struct prof_lines *lines)
{
	struct prof_embedding *embedding = &report->embedding;
	struct prof_line_choice choice = {.sources = embedding->is_wanted};
	struct prof_ranking order = {0};

	PROF_TRY(prof_lines_collect(lines, report->subject.sides[PROF_CURRENT], &embedding->sources,
				    choice));

	prof_error *err =
		prof_rank_sources(&order, prof_report_view(report), lines, &embedding->sources);

	for (size_t i = 0; !err && i < order.list.count; i++)
		err = prof_report_embed(report, lines, order.list.at[i].row);
	free(order.list.at);
	return err;
}

prof_error *prof_report_lines(struct prof_report *report)
{
	const struct prof_embedding *embedding = &report->embedding;
	bool wants_any = embedding->texts &&
			 memchr(embedding->is_wanted, true, embedding->sources.files.count);
	struct prof_page_writer *out = &report->out;
	struct prof_lines lines = {0};
	prof_error *err = wants_any ? collect_and_embed(report, &lines) : NULL;

	prof_page_key(out, "lines");
	prof_page_open(out, '[');
	for (size_t i = 0; !err && i < lines.list.count; i++) {
		if (prof_is_embedded(embedding, lines.list.at[i].source))
			write_line(report, &lines, &lines.list.at[i]);
	}
	prof_page_close(out, ']');
	prof_page_key(out, "ownLines");
	prof_page_open(out, '[');
	if (!err && wants_any)
		err = write_functions_lines(report, &lines);
	prof_page_close(out, ']');
	prof_lines_clear(&lines);
	return err;
}
