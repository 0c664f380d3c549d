/* The text of the source files that may be shared, with the costs and calls of their lines. */
#include "render/report/report.h"

#include "libprof/analysis/annotate/lines.h"
#include "libprof/analysis/report/shortlist.h"
#include "libprof/table/wording.h"

/* For text and figures together. The costliest files come first. */
#define SOURCE_MEGABYTES 16

struct embedding {
	struct prof_report *report;
	struct prof_sources sources;
	struct prof_lines lines;
	bool *is_found; /* by source */
	struct prof_ranking order;
	size_t room; /* in bytes */
	size_t embedded, left_out;
};

static void write_costs(struct embedding *embedding, struct prof_range lines)
{
	struct prof_report *report = embedding->report;
	struct prof_page_writer *out = &report->out;

	prof_page_key(out, "costs");
	prof_page_open(out, '[');
	for (size_t i = 0; i < lines.count; i++) {
		const struct prof_line *line = &embedding->lines.list.at[lines.first + i];

		prof_page_open(out, '[');
		prof_page_value(out, prof_integer(line->number));
		prof_report_costs(report, PROF_CURRENT, line->self);
		prof_page_id(out,
			     prof_page_function(out, embedding->sources.profile, line->function));
		prof_page_close(out, ']');
	}
	prof_page_close(out, ']');
}

static void write_calls(struct embedding *embedding, struct prof_range lines)
{
	struct prof_report *report = embedding->report;
	struct prof_page_writer *out = &report->out;

	prof_page_key(out, "calls");
	prof_page_open(out, '[');
	for (size_t i = 0; i < lines.count; i++) {
		const struct prof_line *line = &embedding->lines.list.at[lines.first + i];

		for (size_t j = 0; j < line->calls.count; j++) {
			const struct prof_line_call *call =
				&embedding->lines.calls.at[line->calls.first + j];

			prof_page_open(out, '[');
			prof_page_value(out, prof_integer(line->number));
			prof_page_id(out, prof_page_function(out, embedding->sources.profile,
							     call->callee));
			prof_page_value(out, prof_integer(call->count));
			prof_report_costs(report, PROF_CURRENT,
					  call->has_costs ? call->inclusive : NULL);
			prof_page_close(out, ']');
		}
	}
	prof_page_close(out, ']');
}

static void write_file(struct embedding *embedding, prof_id source,
		       const struct prof_source_text *text)
{
	struct prof_page_writer *out = &embedding->report->out;
	const char *path =
		prof_string(embedding->sources.profile, embedding->sources.files.at[source].file);

	prof_page_open(out, '{');
	prof_page_member(out, "path", prof_integer(prof_page_string(out, prof_span_of(path))));
	prof_page_key(out, "text");
	prof_page_open(out, '[');
	for (size_t i = 0; i < text->lines.count; i++)
		prof_page_text(out, text->lines.at[i]);
	prof_page_close(out, ']');
	write_costs(embedding, embedding->lines.of_source[source]);
	write_calls(embedding, embedding->lines.of_source[source]);
	prof_page_close(out, '}');
}

static bool take_room(struct embedding *embedding, prof_id source,
		      const struct prof_source_text *text)
{
	size_t size = embedding->lines.of_source[source].count * embedding->report->metrics.count *
		      PROF_FIGURE_SIZE;

	for (size_t i = 0; i < text->lines.count; i++)
		size += strlen(text->lines.at[i]) + sizeof "\"\"";
	if (size > embedding->room)
		return false;
	embedding->room -= size;
	return true;
}

static prof_error *embed_file(struct embedding *embedding, prof_id source)
{
	struct prof_source_text text;
	prof_error *err = prof_lines_read_source(&text, &embedding->lines, &embedding->sources,
						 source, embedding->report->opts);

	if (!err && !take_room(embedding, source, &text)) {
		embedding->left_out++;
	} else if (!err && text.lines.count) {
		write_file(embedding, source, &text);
		embedding->embedded++;
	}
	prof_source_text_clear(&text);
	return err;
}

static prof_error *embed_files(struct embedding *embedding)
{
	struct prof_report *report = embedding->report;
	struct prof_sources *sources = &embedding->sources;
	bool found_any = false;

	PROF_TRY(prof_sources_find(sources, prof_report_view(report)->profile, report->opts,
				   PROF_SOURCES_CONFINED));
	PROF_TRY(PROF_NEW(&embedding->is_found, sources->files.count));
	for (size_t i = 0; i < sources->files.count; i++)
		found_any |= embedding->is_found[i] = sources->files.at[i].found != NULL;
	if (!found_any)
		return NULL;
	PROF_TRY(prof_lines_collect(&embedding->lines, report->subject.sides[PROF_CURRENT], sources,
				    (struct prof_line_choice){.sources = embedding->is_found}));
	PROF_TRY(prof_rank_sources(&embedding->order, prof_report_view(report), &embedding->lines,
				   sources));
	for (size_t i = 0; i < embedding->order.list.count; i++)
		PROF_TRY(embed_file(embedding, embedding->order.list.at[i].row));
	if (!embedding->left_out)
		return NULL;
	return prof_report_fold(report, "source",
				"The text of %zu source file%s is left out, to stay within %d MB.",
				embedding->left_out, prof_plural(embedding->left_out),
				SOURCE_MEGABYTES);
}

static void say_how_many(const struct embedding *embedding)
{
	const prof_options *opts = embedding->report->opts;
	const char *root =
		prof_option_given(opts, PROF_OPT_SRC_ROOT) ? "--src-root" : "the current directory";

	if (embedding->embedded)
		prof_note(opts, "embedded %zu source file%s from under %s; --no-source embeds none",
			  embedding->embedded, prof_plural(embedding->embedded), root);
	else if (embedding->sources.files.count)
		prof_note(opts, "embedded no source files: found none under %s", root);
	else
		prof_note(opts, "embedded no source files: the profile names none");
}

prof_error *prof_report_sources(struct prof_report *report)
{
	struct embedding embedding = {.report = report, .room = (size_t)SOURCE_MEGABYTES * 1000000};
	prof_error *err = NULL;

	prof_page_key(&report->out, "sources");
	prof_page_open(&report->out, '[');
	if (!prof_option_given(report->opts, PROF_OPT_NO_SOURCE) &&
	    !(err = embed_files(&embedding)))
		say_how_many(&embedding);
	prof_page_close(&report->out, ']');
	free(embedding.order.list.at);
	free(embedding.is_found);
	prof_lines_clear(&embedding.lines);
	prof_sources_clear(&embedding.sources);
	return err;
}
