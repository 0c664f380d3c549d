/* `annotate`: a table of source files, each with a table of its lines. */
#include "libprof/base/units.h"
#include "libprof/model/detail.h"
#include "libprof/model/machine-code.h"
#include "libprof/questions/annotate/source-tables.h"
#include "libprof/questions/ask.h"
#include "libprof/questions/captions.h"
#include "libprof/table/wording.h"

#include <libprof/analysis.h>

#define MOST_CANDIDATES_NAMED 8

struct layout {
	struct prof_annotation *annotation;
	prof_table *table;
	size_t self, file, found, candidates, lines, calls, jumps, instructions; /* columns */
	bool for_people;
	bool has_details; /* calls and the like: CSV has room for the lines only */
};

static void add_columns(struct layout *layout)
{
	const struct prof_annotation *annotation = layout->annotation;
	prof_table *table = layout->table;

	if (layout->for_people) {
		layout->self = prof_metrics_add_columns(annotation->metrics, table, "self",
							annotation->view->totals);
		layout->file = prof_table_add_column(
			table, (struct prof_column){.key = "file", .look = PROF_LOOK_PATH});
		layout->found = prof_table_add_column(
			table, (struct prof_column){.key = "found", .heading = "source"});
		layout->lines = prof_table_add_column(
			table, (struct prof_column){.key = "lines", .heading = ""});
		return;
	}
	layout->file = prof_table_add_key(table, "file");
	layout->found = prof_table_add_key(table, "found");
	if (layout->has_details) {
		layout->candidates = prof_table_add_key(table, "candidates");
		layout->self = prof_metrics_add_columns(annotation->metrics, table, "self", NULL);
	}
	layout->lines = prof_table_add_key(table, "lines");
	if (!layout->has_details)
		return;
	layout->calls = prof_table_add_key(table, "callees");
	layout->jumps = prof_table_add_key(table, "jumps");
	if (prof_option_given(annotation->opts, PROF_OPT_ASM))
		layout->instructions = prof_table_add_key(table, "instructions");
}

static const char *candidate(const struct layout *layout, const struct prof_source_file *file,
			     size_t index)
{
	return layout->annotation->sources.candidates.at[file->candidates.first + index];
}

static prof_table *list_candidates(const struct layout *layout, const struct prof_source_file *file)
{
	prof_table *table = prof_table_new_inner(layout->table);

	prof_table_add_key(table, "");
	for (size_t i = 0; i < file->candidates.count; i++) {
		prof_table_add_row(table, (struct prof_row_style){0});
		prof_table_set(table, 0, prof_table_text(table, candidate(layout, file, i)));
	}
	return table;
}

static void explain_ambiguity(const struct layout *layout, const struct prof_source_file *file)
{
	const char *name = prof_string(layout->annotation->view->profile, file->file);
	const char *list = candidate(layout, file, 0);
	size_t count = file->candidates.count;

	for (size_t i = 1; i < PROF_MIN(count, MOST_CANDIDATES_NAMED); i++)
		list = prof_table_printf(layout->table, "%s, %s", list, candidate(layout, file, i));

	const char *message = prof_table_printf(
		layout->table, "%s could be %s%s%s; settle it with --path-map OLD=NEW%s", name,
		count > 1 ? "any of " : "", list,
		count == 1                      ? ", but so could another recorded file"
		: count > MOST_CANDIDATES_NAMED ? " and more"
						: "",
		count > 1 ? " or a narrower --src-root" : "");

	if (layout->for_people)
		prof_table_footnote(layout->table, "%s", message);
	else
		prof_warn(layout->annotation->opts, "%s", message);
}

static void fill_for_people(const struct layout *layout, prof_id source,
			    const struct prof_source_file *file,
			    const struct prof_source_text *text)
{
	prof_table *table = layout->table;
	const char *state = file->found              ? "below"
			    : file->is_built_in      ? "built in"
			    : file->candidates.count ? "ambiguous"
						     : "not found";
	prof_table *listing = layout->annotation->listed[source]
				      ? prof_list_source(layout->annotation, table, source, text)
				      : NULL;

	prof_table_set(table, layout->found, prof_text(file->found && !listing ? "found" : state));
	prof_table_set(table, layout->lines, prof_inner(listing));
}

static void fill_for_programs(const struct layout *layout, prof_id source,
			      const struct prof_source_file *file,
			      const struct prof_source_text *text)
{
	struct prof_annotation *annotation = layout->annotation;
	prof_table *table = layout->table;

	prof_table_set(table, layout->found, prof_table_text(table, file->found));
	prof_table_set(table, layout->lines,
		       prof_inner(prof_record_lines(annotation, table, source, text)));
	if (!layout->has_details)
		return;
	prof_table_set(table, layout->candidates, prof_inner(list_candidates(layout, file)));
	prof_table_set(table, layout->calls,
		       prof_inner(prof_record_calls(annotation, table, source)));
	prof_table_set(table, layout->jumps,
		       prof_inner(prof_record_jumps(annotation, table, source)));
	if (layout->instructions)
		prof_table_set(table, layout->instructions,
			       prof_inner(prof_record_instructions(annotation, table, source)));
}

static prof_error *add_source(const struct layout *layout, prof_id source)
{
	const struct prof_annotation *annotation = layout->annotation;
	struct prof_source_file file = {.file = PROF_NO_TEXT};
	struct prof_source_text text = {0};
	prof_error *err = NULL;

	if (source != prof_no_source(annotation))
		file = annotation->sources.files.at[source];
	if (file.found)
		err = prof_lines_read_source(&text, &annotation->lines, &annotation->sources,
					     source, annotation->opts);
	if (file.candidates.count)
		explain_ambiguity(layout, &file);
	prof_table_add_row(layout->table, (struct prof_row_style){0});
	prof_table_set(layout->table, layout->file,
		       prof_known_text(prof_string(annotation->view->profile, file.file)));
	if (layout->for_people || layout->has_details)
		prof_metrics_set(annotation->metrics, layout->table, layout->self,
				 prof_source_costs(annotation, source));
	if (!err)
		(layout->for_people ? fill_for_people : fill_for_programs)(layout, source, &file,
									   &text);
	prof_source_text_clear(&text);
	return err;
}

/* "1 file", "1,234 files", or "" for none. */
static const char *counted(const struct layout *layout, size_t count, const char *noun)
{
	return count ? prof_table_printf(layout->table, "%s %s%s",
					 prof_amount((int64_t)count, NULL).text, noun,
					 count == 1 ? "" : "s")
		     : "";
}

/* "1,234 Ir (5.6%)" */
static const char *describe_cost(const struct layout *layout, int64_t cost)
{
	const struct prof_view *view = layout->annotation->view;
	const prof_event *event = &view->profile->events.at[view->event];
	const char *unit = prof_event_unit(event);
	bool is_scaled =
		prof_scale_of(unit).dimension != PROF_DIMENSION_COUNT && !view->unit_suffix;
	const char *amount = prof_table_printf(layout->table, "%s%s%s%s",
					       prof_amount(cost, is_scaled ? unit : NULL).text,
					       is_scaled ? "" : " ", is_scaled ? "" : event->name,
					       view->unit_suffix ? view->unit_suffix : "");

	if (!view->totals[view->event])
		return amount;
	return prof_table_printf(
		layout->table, "%s (%s)", amount,
		prof_percent((double)cost / (double)view->totals[view->event]).text);
}

static const char *why_in_no_file(const prof_profile *profile)
{
	if (!prof_is_of_machine_code(profile))
		return "for which the profile names no source";
	return prof_is_of_memory(profile) ? "from overhead, pruned callers or code built without -g"
					  : "from code built without -g";
}

static void explain_missing(const struct layout *layout)
{
	const struct prof_annotation *annotation = layout->annotation;
	int64_t unplaced =
		prof_source_costs(annotation, prof_no_source(annotation))[annotation->view->event];

	if (prof_option_given(annotation->opts, PROF_OPT_FILE))
		return;
	if (annotation->missing_count)
		prof_table_footnote(
			layout->table,
			"Not found: %s with %s; try --src-root DIR or --path-map OLD=NEW.",
			counted(layout, annotation->missing_count, "file"),
			describe_cost(layout, annotation->missing_cost));
	if (unplaced)
		prof_table_footnote(layout->table, "In no file: %s, %s.",
				    describe_cost(layout, unplaced),
				    why_in_no_file(annotation->view->origin.profile));
}

static void explain_omissions(const struct layout *layout)
{
	const struct prof_annotation *annotation = layout->annotation;
	size_t files = annotation->unchosen_count, lines = annotation->negligible_count;

	if (annotation->is_coverage && !annotation->chosen.count && files)
		prof_table_footnote(layout->table, "Every line ran in full.");
	else if (annotation->is_coverage && !annotation->is_selective)
		prof_table_footnote(layout->table,
				    "Only the lines around what did not run are "
				    "shown; --file REGEX shows all of a file's code.");
	else if (files || lines)
		prof_table_footnote(layout->table, "Left out as minor: %s%s%s; %s shows all.",
				    counted(layout, files, "file"), files && lines ? " and " : "",
				    counted(layout, lines, "line"),
				    files && prof_option_count(annotation->opts, PROF_OPT_TOP, 0)
					    ? "--top 0 --threshold 0"
					    : "--threshold 0");
}

static prof_error *fill_table(struct prof_annotation *annotation, prof_table *table)
{
	struct layout layout = {
		.annotation = annotation,
		.table = table,
		.for_people = prof_for_people(annotation->opts),
		.has_details = !prof_for_people(annotation->opts) &&
			       !prof_option_is(annotation->opts, PROF_OPT_FORMAT, "csv"),
	};

	PROF_TRY(prof_caption_view(table, annotation->view, annotation->opts));
	prof_metrics_add_properties(annotation->metrics, table, "totals", annotation->view->totals);
	add_columns(&layout);
	for (size_t i = 0; i < annotation->chosen.count; i++)
		PROF_TRY(add_source(&layout, annotation->chosen.at[i]));
	explain_missing(&layout);
	explain_omissions(&layout);
	prof_metrics_explain(annotation->metrics, table);
	return NULL;
}

prof_error *prof_ask_annotate(prof_table **out, struct prof_selection *selection,
			      const prof_options *opts)
{
	const struct prof_view *view = &selection->view;
	struct prof_annotation annotation = {0};
	struct prof_metrics metrics;
	prof_table *table = NULL;
	prof_error *err;

	if (!(err = prof_metrics_open(&metrics, view, opts)) &&
	    !(err = prof_fit_columns(&metrics, view->totals, 1, opts)) &&
	    !(err = prof_annotation_open(&annotation, selection, &metrics, prof_for_people(opts),
					 opts)) &&
	    !(err = prof_table_new(&table, "files")))
		err = fill_table(&annotation, table);
	prof_annotation_close(&annotation);
	prof_metrics_close(&metrics);
	return prof_table_finish(out, table, err);
}

prof_error *prof_annotate(prof_table **out, const prof_profile *profile, const prof_options *opts)
{
	struct prof_selection selection = {0};
	prof_error *err;

	*out = NULL;
	if (!(err = prof_require_detail(profile, PROF_FOR_ANNOTATE, opts)) &&
	    !(err = prof_selection_open(&selection, profile, opts, 0)))
		err = prof_keep_new_names(out, opts, prof_ask_annotate(out, &selection, opts));
	prof_selection_close(&selection);
	return err;
}
