/* One source for programs: its lines, calls, jumps and instructions, each in a table. */
#include "libprof/questions/annotate/source-tables.h"

#include <inttypes.h>

/* Begin a row with the values of its first columns. */
#define ADD_ROW(table, ...)                                                                        \
	add_row((table), (prof_value[]){__VA_ARGS__}, PROF_COUNT(((prof_value[]){__VA_ARGS__})))

static void add_row(prof_table *table, const prof_value *values, size_t count)
{
	prof_table_add_row(table, (struct prof_row_style){0});
	for (size_t i = 0; i < count; i++)
		prof_table_set(table, i, values[i]);
}

static prof_table *new_table(prof_table *parent, const char *const *keys)
{
	prof_table *table = prof_table_new_inner(parent);

	for (; *keys; keys++)
		prof_table_add_key(table, *keys);
	return table;
}

prof_table *prof_record_lines(struct prof_annotation *annotation, prof_table *parent,
			      prof_id source, const struct prof_source_text *text)
{
	static const int64_t no_costs[PROF_MOST_EVENTS];
	prof_table *table = new_table(parent, (const char *const[]){"line", "text", NULL});
	size_t ran = annotation->is_coverage ? prof_table_add_key(table, "ran") : 0;
	size_t self = prof_metrics_add_columns(annotation->metrics, table, "self", NULL);
	struct prof_excerpt excerpt = prof_excerpt_of(annotation, source, text);

	for (struct prof_excerpt_line shown; prof_excerpt_next(&excerpt, &shown);) {
		const int64_t *costs = shown.line ? shown.line->self : no_costs;

		ADD_ROW(table, prof_integer(shown.number), prof_table_text(table, shown.text));
		prof_metrics_set(annotation->metrics, table, self, costs);
		if (ran)
			prof_table_set(
				table, ran,
				prof_text(prof_ran_word(
					prof_run_of(&annotation->coverage_events, costs).ran)));
	}
	return table;
}

static struct prof_range lines_of(const struct prof_annotation *annotation, prof_id source)
{
	return source == prof_no_source(annotation) ? (struct prof_range){0}
						    : annotation->lines.of_source[source];
}

prof_table *prof_record_calls(const struct prof_annotation *annotation, prof_table *parent,
			      prof_id source)
{
	const prof_profile *profile = annotation->view->profile;
	prof_table *table = new_table(
		parent, (const char *const[]){"line", "function", "file", "object", "calls", NULL});
	size_t inclusive = prof_metrics_add_columns(annotation->metrics, table, "inclusive", NULL);
	struct prof_range lines = lines_of(annotation, source);

	for (size_t i = lines.first; i < lines.first + lines.count; i++) {
		const struct prof_line *line = &annotation->lines.list.at[i];

		for (size_t j = line->calls.first; j < line->calls.first + line->calls.count; j++) {
			const struct prof_line_call *call = &annotation->lines.calls.at[j];
			const struct prof_function *callee = &profile->functions.at[call->callee];

			ADD_ROW(table, prof_integer(line->number),
				prof_known_text(prof_string(profile, callee->name)),
				prof_known_text(prof_string(profile, callee->file)),
				prof_known_text(prof_string(profile, callee->object)),
				prof_known_integer(call->count));
			if (call->has_costs)
				prof_metrics_set(annotation->metrics, table, inclusive,
						 call->inclusive);
		}
	}
	return table;
}

prof_table *prof_record_jumps(const struct prof_annotation *annotation, prof_table *parent,
			      prof_id source)
{
	const prof_profile *profile = annotation->view->profile;
	prof_table *table = new_table(parent, (const char *const[]){"line", "to_file", "to_line",
								    "taken", "executed", NULL});
	struct prof_range lines = lines_of(annotation, source);

	for (size_t i = lines.first; i < lines.first + lines.count; i++) {
		const struct prof_line *line = &annotation->lines.list.at[i];

		for (size_t j = line->jumps.first; j < line->jumps.first + line->jumps.count; j++) {
			const struct prof_line_jump *jump = &annotation->lines.jumps.at[j];
			const struct prof_frame *target = &profile->frames.at[jump->target];

			ADD_ROW(table, prof_integer(line->number),
				prof_known_text(prof_string(profile, target->file)),
				prof_integer(target->line), prof_integer(jump->taken),
				prof_integer(jump->executed ? jump->executed : jump->taken));
		}
	}
	return table;
}

prof_table *prof_record_instructions(const struct prof_annotation *annotation, prof_table *parent,
				     prof_id source)
{
	const prof_profile *profile = annotation->view->profile;
	prof_table *table = new_table(parent, (const char *const[]){"line", "function", "object",
								    "address", "text", NULL});
	size_t self = prof_metrics_add_columns(annotation->metrics, table, "self", NULL);
	struct prof_range range =
		prof_instructions_between(&annotation->instructions, source, 0, UINT32_MAX);

	for (size_t i = range.first; i < range.first + range.count; i++) {
		const struct prof_instruction *at = &annotation->instructions.list.at[i];
		const char *address = prof_table_printf(table, "0x%" PRIx64, at->address);

		ADD_ROW(table, prof_integer(at->line),
			prof_text(prof_function_name(profile, at->function)),
			prof_known_text(prof_string(profile, at->object)), prof_text(address),
			prof_table_text(table, at->text));
		prof_metrics_set(annotation->metrics, table, self, at->self);
	}
	return table;
}
