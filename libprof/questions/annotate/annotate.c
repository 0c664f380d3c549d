/* `annotate`: a table of source files, each with a table of its lines. */
#include <libprof/analysis.h>

#include "libprof/analysis/selection/open.h"
#include "libprof/base/number.h"
#include "libprof/model/detail.h"
#include "libprof/questions/annotate/annotation.h"
#include "libprof/questions/captions.h"
#include "libprof/table/wording.h"

#define MOST_CANDIDATES_NAMED 8

struct report {
	struct prof_annotation *annotation;
	prof_table *table;
	size_t self, file, found, candidates, lines, calls, jumps, instructions; /* columns */
	bool has_details; /* calls and the like: CSV has room for the lines only */
};

static size_t add_column(prof_table *table, const char *key)
{
	return prof_table_add_column(table, (struct prof_column){.key = key});
}

static void add_columns(struct report *report)
{
	const struct prof_annotation *annotation = report->annotation;
	prof_table *table = report->table;

	if (annotation->for_people) {
		report->self = prof_metrics_add_columns(&annotation->metrics, table, "self",
							annotation->view.totals);
		report->file = prof_table_add_column(
			table, (struct prof_column){.key = "file", .look = PROF_LOOK_PATH});
		report->found = prof_table_add_column(
			table, (struct prof_column){.key = "found", .heading = "source"});
		report->lines = prof_table_add_column(
			table, (struct prof_column){.key = "lines", .heading = ""});
		return;
	}
	report->file = add_column(table, "file");
	report->found = add_column(table, "found");
	if (report->has_details) {
		report->candidates = add_column(table, "candidates");
		report->self = prof_metrics_add_columns(&annotation->metrics, table, "self", NULL);
	}
	report->lines = add_column(table, "lines");
	if (!report->has_details)
		return;
	report->calls = add_column(table, "callees");
	report->jumps = add_column(table, "jumps");
	if (prof_option_given(annotation->opts, PROF_OPT_ASM))
		report->instructions = add_column(table, "instructions");
}

static const char *candidate(const struct report *report, const struct prof_source_file *file,
			     size_t index)
{
	return report->annotation->sources.candidates.at[file->candidates.first + index];
}

static prof_table *list_candidates(const struct report *report, const struct prof_source_file *file)
{
	prof_table *table = prof_table_new_inner(report->table);

	add_column(table, "");
	for (size_t i = 0; i < file->candidates.count; i++) {
		prof_table_add_row(table, (struct prof_row_style){0});
		prof_table_set(table, 0, prof_table_text(table, candidate(report, file, i)));
	}
	return table;
}

static void explain_tie(const struct report *report, const struct prof_source_file *file)
{
	const char *name = prof_string(report->annotation->view.profile, file->file);
	const char *list = candidate(report, file, 0);
	size_t count = file->candidates.count;

	for (size_t i = 1; i < PROF_MIN(count, MOST_CANDIDATES_NAMED); i++)
		list = prof_table_printf(report->table, "%s, %s", list, candidate(report, file, i));

	const char *message = prof_table_printf(
		report->table, "%s could be %s%s%s; settle it with --path-map OLD=NEW%s", name,
		count > 1 ? "any of " : "", list,
		count == 1                      ? ", but so could another recorded file"
		: count > MOST_CANDIDATES_NAMED ? " and more"
						: "",
		count > 1 ? " or a narrower --src-root" : "");

	if (report->annotation->for_people)
		prof_table_footnote(report->table, "%s", message);
	else
		prof_warn(report->annotation->opts, "%s", message);
}

static void fill_for_people(const struct report *report, prof_id source,
			    const struct prof_source_file *file,
			    const struct prof_source_text *text)
{
	prof_table *table = report->table;
	const char *state = file->found              ? "below"
			    : file->candidates.count ? "ambiguous"
						     : "not found";
	prof_table *listing = report->annotation->listed[source]
				      ? prof_list_source(report->annotation, table, source, text)
				      : NULL;

	prof_table_set(table, report->found, prof_text(file->found && !listing ? "found" : state));
	prof_table_set(table, report->lines, prof_inner(listing));
}

static void fill_for_programs(const struct report *report, prof_id source,
			      const struct prof_source_file *file,
			      const struct prof_source_text *text)
{
	struct prof_annotation *annotation = report->annotation;
	prof_table *table = report->table;

	prof_table_set(table, report->found, prof_table_text(table, file->found));
	prof_table_set(table, report->lines,
		       prof_inner(prof_record_lines(annotation, table, source, text)));
	if (!report->has_details)
		return;
	prof_table_set(table, report->candidates, prof_inner(list_candidates(report, file)));
	prof_table_set(table, report->calls,
		       prof_inner(prof_record_calls(annotation, table, source)));
	prof_table_set(table, report->jumps,
		       prof_inner(prof_record_jumps(annotation, table, source)));
	if (report->instructions)
		prof_table_set(table, report->instructions,
			       prof_inner(prof_record_instructions(annotation, table, source)));
}

static prof_error *add_source(const struct report *report, prof_id source)
{
	const struct prof_annotation *annotation = report->annotation;
	struct prof_source_file file = {.file = PROF_NO_TEXT};
	struct prof_source_text text = {0};
	prof_error *err = NULL;

	if (source != prof_no_source(annotation))
		file = annotation->sources.files.at[source];
	if (file.found)
		err = prof_lines_read_source(&text, &annotation->lines, &annotation->sources,
					     source, annotation->opts);
	if (file.candidates.count)
		explain_tie(report, &file);
	prof_table_add_row(report->table, (struct prof_row_style){0});
	prof_table_set(report->table, report->file,
		       prof_known(annotation->view.profile, file.file));
	if (annotation->for_people || report->has_details)
		prof_metrics_set(&annotation->metrics, report->table, report->self,
				 prof_source_costs(annotation, source));
	if (!err)
		(annotation->for_people ? fill_for_people : fill_for_programs)(report, source,
									       &file, &text);
	prof_source_text_clear(&text);
	return err;
}

/* "1 file", "1,234 files", or "" for none. */
static const char *counted(const struct report *report, size_t count, const char *noun)
{
	return count ? prof_table_printf(report->table, "%s %s%s",
					 prof_amount((int64_t)count, NULL).text, noun,
					 count == 1 ? "" : "s")
		     : "";
}

/* "1,234 Ir (5.6%)" */
static const char *describe_cost(const struct report *report, int64_t cost)
{
	const struct prof_view *view = &report->annotation->view;
	const prof_event *event = &view->profile->events.at[view->event];
	bool is_bytes = strcmp(event->unit, "bytes") == 0 && !view->unit_suffix;
	const char *amount = prof_table_printf(
		report->table, "%s%s%s%s", prof_amount(cost, is_bytes ? event->unit : NULL).text,
		is_bytes ? "" : " ", is_bytes ? "" : event->name,
		view->unit_suffix ? view->unit_suffix : "");

	if (!view->totals[view->event])
		return amount;
	return prof_table_printf(
		report->table, "%s (%s)", amount,
		prof_percent((double)cost / (double)view->totals[view->event]).text);
}

static void explain_missing(const struct report *report)
{
	const struct prof_annotation *annotation = report->annotation;
	size_t event = annotation->view.event, count = 0;
	int64_t cost = 0,
		unplaced = prof_source_costs(annotation, prof_no_source(annotation))[event];

	for (prof_id source = 0; source < annotation->sources.files.count; source++) {
		const struct prof_source_file *file = &annotation->sources.files.at[source];

		if (!file->found && !file->candidates.count) {
			count += prof_source_costs(annotation, source)[event] != 0;
			cost += prof_source_costs(annotation, source)[event];
		}
	}
	if (count && !prof_option_given(annotation->opts, PROF_OPT_FILE))
		prof_table_footnote(
			report->table,
			"Not found: %s with %s; try --src-root DIR or --path-map OLD=NEW.",
			counted(report, count, "file"), describe_cost(report, cost));
	if (unplaced && !prof_option_given(annotation->opts, PROF_OPT_FILE))
		prof_table_footnote(report->table, "In no file: %s, from %scode built without -g.",
				    describe_cost(report, unplaced),
				    prof_is_heap(annotation->view.profile)
					    ? "overhead, pruned callers or "
					    : "");
}

static void explain_omissions(const struct report *report)
{
	const struct prof_annotation *annotation = report->annotation;
	size_t files = annotation->unchosen_count, lines = annotation->negligible_count;

	if (annotation->is_coverage && !annotation->chosen.count && files)
		prof_table_footnote(report->table, "Every line ran in full.");
	else if (annotation->is_coverage && !annotation->is_selective)
		prof_table_footnote(report->table,
				    "Only the lines around what did not run are "
				    "shown; --file REGEX shows all of a file's code.");
	else if (files || lines)
		prof_table_footnote(report->table, "Left out as minor: %s%s%s; %s shows all.",
				    counted(report, files, "file"), files && lines ? " and " : "",
				    counted(report, lines, "line"),
				    files && prof_option_count(annotation->opts, PROF_OPT_TOP, 0)
					    ? "--top 0 --threshold 0"
					    : "--threshold 0");
}

static prof_error *fill_table(struct prof_annotation *annotation, prof_table *table)
{
	struct report report = {
		.annotation = annotation,
		.table = table,
		.has_details = !annotation->for_people &&
			       !prof_option_is(annotation->opts, PROF_OPT_FORMAT, "csv"),
	};

	PROF_TRY(prof_caption_view(table, &annotation->view, annotation->opts));
	prof_metrics_add_properties(&annotation->metrics, table, "totals", annotation->view.totals);
	add_columns(&report);
	for (size_t i = 0; i < annotation->chosen.count; i++)
		PROF_TRY(add_source(&report, annotation->chosen.at[i]));
	explain_missing(&report);
	explain_omissions(&report);
	prof_metrics_explain(&annotation->metrics, table);
	return NULL;
}

static prof_error *gather(struct prof_annotation *annotation, const prof_profile *profile)
{
	const prof_options *opts = annotation->opts;
	struct prof_view *view = &annotation->view;

	PROF_TRY(prof_require_detail(profile, PROF_FOR_ANNOTATE, opts));
	PROF_TRY(prof_view_open(view, profile, opts, 0));
	PROF_TRY(prof_metrics_open(&annotation->metrics, view, opts));
	PROF_TRY(PROF_NEW(&annotation->no_costs, view->event_count));
	PROF_TRY(prof_sources_find(&annotation->sources, profile, opts, PROF_SOURCES_ANYWHERE));
	if (!annotation->sources.files.count)
		prof_warn(opts, "the profile names no source files; `proftool summary` shows what "
				"it does hold");
	PROF_TRY(prof_choose_sources(annotation));

	struct prof_line_choice choice = {annotation->listed, annotation->functions};

	PROF_TRY(prof_lines_collect(&annotation->lines, view, &annotation->sources, choice));
	if (!prof_option_given(opts, PROF_OPT_ASM))
		return NULL;
	return prof_instructions_collect(&annotation->instructions, view, &annotation->sources,
					 choice, opts);
}

prof_error *prof_annotate(prof_table **out, const prof_profile *profile, const prof_options *opts)
{
	struct prof_annotation annotation = {
		.opts = opts,
		.for_people = prof_for_people(opts),
		.is_coverage = prof_is_coverage(profile),
		.coverage_events = prof_coverage_events_of(profile),
		.is_selective = prof_option_given(opts, PROF_OPT_FILE) ||
				prof_option_given(opts, PROF_OPT_FUNCTION),
	};
	prof_table *table = NULL;
	prof_error *err;

	if (!(err = gather(&annotation, profile)) && !(err = prof_table_new(&table, "files")))
		err = fill_table(&annotation, table);
	prof_instructions_clear(&annotation.instructions);
	prof_lines_clear(&annotation.lines);
	free(annotation.no_costs);
	free(annotation.listed);
	free(annotation.chosen.at);
	free(annotation.functions);
	free(annotation.source_costs);
	prof_sources_clear(&annotation.sources);
	prof_metrics_close(&annotation.metrics);
	prof_view_close(&annotation.view);
	return prof_table_finish(out, table, err);
}
