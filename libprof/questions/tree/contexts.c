/*
 * Spacetime from the allocator up, as the first Massif reported it: breadth first, a section for
 * each calling context that matters, with the places that it was called from.
 */
#include "libprof/questions/tree/layout.h"
#include "libprof/table/wording.h"

#define MOST_FRAMES 12 /* of a context that are listed: the outermost ones */

struct report {
	prof_table *table;
	const struct prof_outline *outline;
	const char **paths;
	size_t name_width;
	PROF_ARRAY(prof_id) queue;
};

static struct prof_digits percent_of(const struct report *report, prof_id branch)
{
	return prof_percent(
		prof_outline_share(report->outline, prof_branch_costs(report->outline, branch)));
}

static bool is_overhead(const struct prof_branch *branch)
{
	return branch->function == PROF_HEAP_ADMIN || branch->function == PROF_STACK_MEMORY;
}

static void introduce_heap(const struct report *report, prof_table *section)
{
	const struct prof_outline *outline = report->outline;
	const struct prof_branch *branches = outline->branches.at;
	double heap = prof_outline_share(outline, outline->view->totals);

	for (prof_id i = 1; i < outline->branches.count; i++) {
		if (is_overhead(&branches[i]))
			heap -= prof_outline_share(outline, prof_branch_costs(outline, i));
	}
	prof_table_caption(section,
			   "Heap allocation functions accounted for %s of measured spacetime",
			   prof_percent(heap).text);
	for (prof_id i = 1; i < outline->branches.count; i++) {
		if (is_overhead(&branches[i]))
			prof_table_caption(section, "  and %s for %s",
					   prof_branch_name(section, outline, i),
					   percent_of(report, i).text);
	}
}

static prof_error *introduce_context(const struct report *report, prof_table *section,
				     prof_id branch)
{
	const struct prof_outline *outline = report->outline;
	struct prof_sink line = {0};
	prof_id frames[MOST_FRAMES];
	size_t count = 0;

	prof_table_caption(section, "Context accounted for %s of measured spacetime",
			   percent_of(report, branch).text);
	for (; branch != PROF_ROOT && count < MOST_FRAMES;
	     branch = outline->branches.at[branch].parent)
		frames[count++] = branch;
	if (branch != PROF_ROOT)
		prof_table_caption(section, "  ...");
	while (count--) {
		const char *place =
			prof_branch_place(section, outline, report->paths, frames[count]);
		const char *name = prof_branch_name(section, outline, frames[count]);

		line.size = 0;
		prof_put_short_function(&line, name,
					prof_width_to_know(&line, name, report->name_width));
		if (place) {
			prof_put(&line, " (");
			prof_put_path_ending(&line, place, report->name_width / 2);
			prof_put(&line, ")");
		}
		prof_table_caption(section, "  %s", prof_sink_text(&line));
	}
	return prof_sink_close(&line, NULL);
}

static prof_error *list_callers(struct report *report, prof_table *section, prof_id parent)
{
	const struct prof_outline *outline = report->outline;
	size_t share = prof_table_add_column(
		section, (struct prof_column){.key = "share", .look = PROF_LOOK_PERCENT});
	size_t name = prof_table_add_column(
		section, (struct prof_column){.key = "called from", .look = PROF_LOOK_FUNCTION});
	size_t place =
		prof_table_add_column(section, (struct prof_column){.key = "location",
								    .look = PROF_LOOK_PATH,
								    .omitted_if_null = true});

	for (prof_id i = outline->branches.at[parent].first_child; i != PROF_NONE;
	     i = outline->branches.at[i].next_sibling) {
		const struct prof_branch *branch = &outline->branches.at[i];

		if (is_overhead(branch))
			continue;
		prof_table_add_row(section, (struct prof_row_style){
						    .emphasis = branch->folded ? PROF_ROW_FAINT
									       : PROF_ROW_NORMAL});
		prof_table_set(
			section, share,
			prof_real(prof_outline_share(outline, prof_branch_costs(outline, i))));
		prof_table_set(section, name, prof_text(prof_branch_name(section, outline, i)));
		prof_table_set(section, place,
			       prof_text(prof_branch_place(section, outline, report->paths, i)));
		if (branch->first_child != PROF_NONE)
			PROF_TRY(PROF_APPEND(&report->queue, i));
	}
	return NULL;
}

static prof_error *add_section(struct report *report, size_t position)
{
	const struct prof_branch *branches = report->outline->branches.at;
	prof_id branch = report->queue.at[position];
	prof_table *section = prof_table_new_inner(report->table);

	if (!position || branches[report->queue.at[position - 1]].depth != branches[branch].depth)
		prof_table_caption(section, "== %u ==", (unsigned)branches[branch].depth);
	if (branch == PROF_ROOT)
		introduce_heap(report, section);
	else
		PROF_TRY(introduce_context(report, section, branch));
	prof_table_add_property(report->table,
				(struct prof_column){.key = "context", .audience = PROF_PEOPLE},
				prof_inner(section));
	return list_callers(report, section, branch);
}

prof_error *prof_lay_out_contexts(prof_table *table, const struct prof_outline *outline,
				  const prof_options *opts)
{
	size_t width =
		prof_option_given(opts, PROF_OPT_FULL_NAMES) ? SIZE_MAX : prof_report_width(opts);
	struct report report = {
		.table = table, .outline = outline, .name_width = PROF_MAX(width, 40) / 5 * 3};
	prof_error *err = prof_name_paths(&report.paths, outline, opts);

	if (!err)
		err = PROF_APPEND(&report.queue, PROF_ROOT);
	for (size_t i = 0; !err && i < report.queue.count; i++)
		err = add_section(&report, i);
	free(report.paths);
	free(report.queue.at);
	return err;
}
