/* The option "rename": pointing a view at renamed functions, without counting anything twice. */
#include "libprof/analysis/selection/steps.h"

#include "libprof/analysis/calls/graph.h"
#include "libprof/analysis/hits/events.h"
#include "libprof/analysis/rename/renamed.h"

/* If f calls h, and h calls g, merging f with g makes a cycle. Yet h is still entered only once. */
static prof_error *mark_acyclic_functions(const struct prof_view *view, prof_profile *renamed)
{
	struct prof_graph graph = {0};
	prof_error *err = prof_graph_load(&graph, view, NULL);

	for (size_t component = 0; !err && component < graph.component_count; component++) {
		struct prof_list members = prof_list_at(&graph.members, component);
		prof_id function = graph.nodes.at[members.at[0]].function;

		if (members.count == 1 && prof_is_outermost(renamed, function) &&
		    renamed->nesting[function] == PROF_NESTS_AS_RECORDED)
			renamed->nesting[function] = PROF_NESTS_NEVER;
	}
	prof_graph_clear(&graph);
	return err;
}

/* Two files that have become one have the same lines, and each line must count once. */
static prof_error *unite_coverage(struct prof_view *view)
{
	struct prof_snapshot snapshot = *prof_slice_snapshot(view, 0);
	prof_profile united = *view->profile;
	size_t width = view->event_count;

	PROF_TRY(prof_view_own_keys(view));
	PROF_TRY(PROF_NEW(&united.cell_costs.at, view->cell_count * width));
	for (size_t cell = 0; cell < view->cell_count; cell++)
		memcpy(united.cell_costs.at + cell * width, prof_view_costs(view, cell),
		       width * sizeof(int64_t));
	united.cell_keys.at = view->own.keys;
	united.cell_keys.count = view->cell_count;
	united.cell_costs.count = view->cell_count * width;
	united.cell_rows.at = NULL;
	united.snapshots.at = &snapshot;
	united.totals.at = view->totals;

	prof_error *err = prof_coverage_unite(&united);

	view->own.keys = NULL;
	prof_view_adopt_cells(view, united.cell_keys.at, united.cell_costs.at,
			      united.cell_keys.count);
	view->slices.at[0].cells.count = (uint32_t)view->cell_count;
	return err;
}

prof_error *prof_apply_rename(struct prof_view *view, const prof_options *opts)
{
	PROF_TRY(prof_renamed_new(&view->own.renamed, view->profile, opts));
	if (view->call_count)
		PROF_TRY(mark_acyclic_functions(view, view->own.renamed));
	view->profile = view->own.renamed;
	return prof_is_coverage(view->profile) && view->profile->snapshots.count == 1
		       ? unite_coverage(view)
		       : NULL;
}
