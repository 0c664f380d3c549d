/* One source for people: each line beside its costs, above its instructions, calls and jumps. */
#include "libprof/questions/annotate/source-tables.h"

#include "libprof/base/path.h"
#include "libprof/questions/labels.h"
#include "libprof/table/wording.h"

#include <inttypes.h>

#define HOT_PERCENT 5
#define NAME_WIDTH 60

struct listing {
	const struct prof_annotation *annotation;
	prof_id source;
	prof_table *table;
	size_t costs, remark, number, text; /* columns */
	struct prof_sink scratch;
};

static void add_columns(struct listing *listing)
{
	const struct prof_annotation *annotation = listing->annotation;
	prof_table *table = listing->table;

	if (annotation->is_coverage) {
		listing->costs = prof_table_add_column(
			table, (struct prof_column){.key = "runs", .look = PROF_LOOK_AMOUNT});
		listing->remark = prof_table_add_column(
			table, (struct prof_column){.key = "remark", .heading = ""});
	} else {
		listing->costs = prof_metrics_add_columns(annotation->metrics, table, "self",
							  annotation->view->totals);
	}
	listing->number = prof_table_add_key(table, "line");
	listing->text = prof_table_add_column(
		table,
		(struct prof_column){.key = "text", .heading = "source", .look = PROF_LOOK_SOURCE});
}

/* A row that shows the scratch text, and is blank but for that. */
static void add_row(struct listing *listing, enum prof_emphasis emphasis)
{
	prof_table *table = listing->table;

	prof_table_add_row(table, (struct prof_row_style){.emphasis = emphasis});
	prof_table_set(table, listing->text,
		       prof_table_text(table, prof_sink_text(&listing->scratch)));
	listing->scratch.size = 0;
}

static void add_coverage_row(struct listing *listing, const int64_t *costs)
{
	struct prof_run run = prof_run_of(&listing->annotation->coverage_events, costs);
	prof_table *table = listing->table;

	add_row(listing, run.ran == PROF_RAN_NEVER    ? PROF_ROW_BAD
			 : run.ran == PROF_RAN_PARTLY ? PROF_ROW_HOT
						      : PROF_ROW_NORMAL);
	prof_table_set(table, listing->costs, run.count);
	if (run.ran == PROF_RAN_NEVER)
		prof_table_set(table, listing->remark, prof_text("never ran"));
	if (run.ran == PROF_RAN_PARTLY)
		prof_table_set(table, listing->remark,
			       prof_text(prof_table_printf(
				       table, "%" PRId64 " of %" PRId64 " %s", run.part, run.whole,
				       run.of_branches ? "branches" : "instructions")));
}

static void add_cost_row(struct listing *listing, const int64_t *costs, bool is_aside)
{
	const struct prof_annotation *annotation = listing->annotation;
	enum prof_emphasis emphasis = is_aside ? PROF_ROW_FAINT : PROF_ROW_NORMAL;

	if (!costs || prof_all_zero(costs, annotation->view->event_count)) {
		add_row(listing, emphasis);
	} else if (annotation->is_coverage) {
		add_coverage_row(listing, costs);
	} else {
		if (prof_metrics_reach(annotation->metrics, costs, annotation->view->totals,
				       HOT_PERCENT))
			emphasis = is_aside ? PROF_ROW_NORMAL : PROF_ROW_HOT;
		add_row(listing, emphasis);
		prof_metrics_set(annotation->metrics, listing->table, listing->costs, costs);
	}
}

static void put_function(struct listing *listing, prof_id function)
{
	const prof_profile *profile = listing->annotation->view->profile;
	const char *name =
		prof_function_label(listing->table, prof_function_name(profile, function),
				    prof_string(profile, profile->functions.at[function].object));

	if (prof_option_given(listing->annotation->opts, PROF_OPT_FULL_NAMES))
		prof_put_name(&listing->scratch, name);
	else
		prof_put_short_function(&listing->scratch, name,
					prof_width_to_know(&listing->scratch, name, NAME_WIDTH));
}

/* What belongs to a line is set in a little further than @text is. */
static void put_indent(struct listing *listing, const char *text)
{
	if (text)
		prof_put_span(&listing->scratch,
			      (struct prof_span){text, PROF_MIN(strspn(text, " \t"), NAME_WIDTH)});
	prof_put(&listing->scratch, "  ");
}

static void add_instruction(struct listing *listing, const struct prof_instruction *instruction,
			    const char *text)
{
	const struct prof_annotation *annotation = listing->annotation;

	put_indent(listing, text);
	prof_printf(&listing->scratch, "%" PRIx64 ":  %s", instruction->address,
		    instruction->text ? instruction->text : "?");
	add_cost_row(listing, annotation->is_coverage ? NULL : instruction->self, true);
}

static void add_call(struct listing *listing, const struct prof_line_call *call, const char *text)
{
	put_indent(listing, text);
	prof_put(&listing->scratch, "=> ");
	put_function(listing, call->callee);
	if (call->count)
		prof_printf(&listing->scratch, " (%s %scall%s)",
			    prof_amount(call->count, NULL).text,
			    call->has_costs ? "" : "recursive ", call->count == 1 ? "" : "s");
	else if (!call->has_costs)
		prof_put(&listing->scratch, " (recursive)");
	add_cost_row(listing, call->inclusive, true);
}

static void add_jump(struct listing *listing, const struct prof_line_jump *jump, const char *text)
{
	const prof_profile *profile = listing->annotation->view->profile;
	const struct prof_frame *target = &profile->frames.at[jump->target];
	struct prof_sink *out = &listing->scratch;

	put_indent(listing, text);
	if (target->file == listing->annotation->sources.files.at[listing->source].file)
		prof_put(out, "-> line ");
	else
		prof_printf(out, "-> %s:", prof_path_base(prof_string(profile, target->file)));
	prof_printf(out, "%" PRIu32 " (taken %s", target->line,
		    prof_amount(jump->taken, NULL).text);
	prof_printf(out, "/%s)",
		    prof_amount(jump->executed ? jump->executed : jump->taken, NULL).text);
	add_row(listing, PROF_ROW_FAINT);
}

static void add_line(struct listing *listing, struct prof_excerpt_line shown)
{
	const struct prof_annotation *annotation = listing->annotation;
	const struct prof_line *line = shown.line;

	if (shown.text) {
		prof_put(&listing->scratch, shown.text);
	} else if (!shown.number) {
		prof_put(&listing->scratch, "(no line)");
	} else if (line) {
		prof_put(&listing->scratch, "(in ");
		put_function(listing, line->function);
		prof_put(&listing->scratch, ")");
	}
	add_cost_row(listing, line ? line->self : NULL, false);
	if (shown.number)
		prof_table_set(listing->table, listing->number, prof_integer(shown.number));
	if (!line)
		return;

	struct prof_range code = prof_instructions_between(
		&annotation->instructions, listing->source, line->number, line->number);

	for (size_t i = 0; i < code.count; i++)
		add_instruction(listing, &annotation->instructions.list.at[code.first + i],
				shown.text);
	for (size_t i = 0; i < line->calls.count; i++)
		add_call(listing, &annotation->lines.calls.at[line->calls.first + i], shown.text);
	for (size_t i = 0; i < line->jumps.count; i++)
		add_jump(listing, &annotation->lines.jumps.at[line->jumps.first + i], shown.text);
}

static void add_code_without_source(struct listing *listing)
{
	const struct prof_instructions *instructions = &listing->annotation->instructions;
	struct prof_range code = prof_instructions_between(instructions, listing->source, 0, 0);

	for (size_t i = code.first; i < code.first + code.count; i++) {
		const struct prof_instruction *instruction = &instructions->list.at[i];

		if (i == code.first || instruction->function != instruction[-1].function) {
			put_function(listing, instruction->function);
			add_row(listing, PROF_ROW_NORMAL);
		}
		add_instruction(listing, instruction, NULL);
	}
}

static void add_caption(const struct listing *listing)
{
	const struct prof_annotation *annotation = listing->annotation;

	if (listing->source == prof_no_source(annotation)) {
		prof_table_caption(listing->table, "-- code with no source file");
		return;
	}

	const struct prof_source_file *file = &annotation->sources.files.at[listing->source];

	if (file->found)
		prof_table_caption(listing->table, "-- %s", file->found);
	else
		prof_table_caption(listing->table, "-- %s (not found)",
				   prof_string(annotation->view->profile, file->file));
}

prof_table *prof_list_source(struct prof_annotation *annotation, prof_table *parent, prof_id source,
			     const struct prof_source_text *text)
{
	struct listing listing = {annotation, source, prof_table_new_inner(parent), .scratch = {0}};
	struct prof_excerpt excerpt = prof_excerpt_of(annotation, source, text);

	add_caption(&listing);
	add_columns(&listing);
	for (struct prof_excerpt_line shown; prof_excerpt_next(&excerpt, &shown);) {
		if (shown.follows_gap && excerpt.context) {
			prof_put(&listing.scratch, "...");
			add_row(&listing, PROF_ROW_FAINT);
		}
		add_line(&listing, shown);
	}
	if (source == prof_no_source(annotation))
		add_code_without_source(&listing);

	prof_error *err = prof_sink_close(&listing.scratch, NULL);

	parent->root->failed |= err != NULL;
	prof_error_free(err);
	return listing.table && listing.table->rows.count ? listing.table : NULL;
}
