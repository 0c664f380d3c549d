#include "libprof/analysis/calls/rewrite.h"

static struct prof_view narrowed(struct prof_view view, struct prof_slice slice)
{
	view.cell_count = slice.cells.count;
	view.call_count = slice.calls.count;
	if (view.cell_count) {
		view.keys += slice.cells.first;
		view.rows = prof_cost_rows_from(view.rows, slice.cells.first, view.event_count);
	}
	if (view.call_count) {
		view.calls += slice.calls.first;
		view.call_costs += slice.calls.first * view.event_count;
	}
	return view;
}

static struct prof_range range_between(size_t first, size_t end)
{
	return (struct prof_range){(uint32_t)first, (uint32_t)(end - first)};
}

prof_error *prof_rewrite_view(struct prof_view *view, const bool *barriers, const char *estimate,
			      prof_rewrite_fn *rewrite_slice, void *context)
{
	struct prof_rewrite rewrite = {.draft.width = view->event_count};
	prof_error *err = NULL;

	for (size_t i = 0; i < view->slices.count; i++) {
		struct prof_slice *slice = &view->slices.at[i];
		struct prof_view part = narrowed(*view, *slice);
		size_t first_cell = rewrite.draft.keys.count,
		       first_call = rewrite.draft.calls.count;

		if ((err = prof_graph_load(&rewrite.graph, &part, barriers)) ||
		    (err = prof_graph_list_entries(&rewrite.graph, &rewrite.entries)) ||
		    (err = rewrite_slice(&rewrite, context)))
			goto done;
		slice->cells = range_between(first_cell, rewrite.draft.keys.count);
		slice->calls = range_between(first_call, rewrite.draft.calls.count);
	}
	prof_draft_install(&rewrite.draft, view);
	if (rewrite.guessed && !view->estimate)
		view->estimate = estimate;
done:
	prof_graph_clear(&rewrite.graph);
	prof_lists_clear(&rewrite.entries);
	prof_draft_clear(&rewrite.draft);
	return err;
}
