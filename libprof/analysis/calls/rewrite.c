#include "libprof/analysis/calls/rewrite.h"

prof_error *prof_rewrite_put_cell(struct prof_rewrite *rewrite, prof_id key, const int64_t *costs)
{
	size_t width = rewrite->graph.view->event_count;

	if (rewrite->keys.count >= PROF_NONE)
		return prof_too_many_items();
	PROF_TRY(PROF_RESERVE(&rewrite->costs, width));
	memcpy(rewrite->costs.at + rewrite->costs.count, costs, width * sizeof *costs);
	rewrite->costs.count += width;
	return PROF_APPEND(&rewrite->keys, key);
}

prof_error *prof_rewrite_put_call(struct prof_rewrite *rewrite, struct prof_call call,
				  const int64_t *costs)
{
	size_t width = rewrite->graph.view->event_count;

	if (rewrite->calls.count >= PROF_NONE)
		return prof_too_many_items();
	PROF_TRY(PROF_RESERVE(&rewrite->call_costs, width));
	memcpy(rewrite->call_costs.at + rewrite->call_costs.count, costs, width * sizeof *costs);
	rewrite->call_costs.count += width;
	return PROF_APPEND(&rewrite->calls, call);
}

void prof_rewrite_hand_over(struct prof_rewrite *rewrite, struct prof_view *view)
{
	struct prof_view_storage old = view->own;

	view->keys = view->own.keys = rewrite->keys.at;
	view->rows = (struct prof_cost_rows){.costs = view->own.costs = rewrite->costs.at};
	view->cell_count = rewrite->keys.count;
	view->calls = view->own.calls = rewrite->calls.at;
	view->call_costs = view->own.call_costs = rewrite->call_costs.at;
	view->call_count = rewrite->calls.count;
	/* To be freed when the rewrite is cleared. */
	rewrite->keys.at = old.keys;
	rewrite->costs.at = old.costs;
	rewrite->calls.at = old.calls;
	rewrite->call_costs.at = old.call_costs;
}

void prof_rewrite_clear(struct prof_rewrite *rewrite)
{
	prof_graph_clear(&rewrite->graph);
	prof_lists_clear(&rewrite->entries);
	free(rewrite->keys.at);
	free(rewrite->costs.at);
	free(rewrite->calls.at);
	free(rewrite->call_costs.at);
	*rewrite = (struct prof_rewrite){0};
}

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
	struct prof_rewrite rewrite = {0};
	prof_error *err = NULL;

	for (size_t i = 0; i < view->slices.count; i++) {
		struct prof_slice *slice = &view->slices.at[i];
		struct prof_view part = narrowed(*view, *slice);
		size_t first_cell = rewrite.keys.count, first_call = rewrite.calls.count;

		if ((err = prof_graph_load(&rewrite.graph, &part, barriers)) ||
		    (err = prof_graph_list_entries(&rewrite.graph, &rewrite.entries)) ||
		    (err = rewrite_slice(&rewrite, context)))
			goto done;
		slice->cells = range_between(first_cell, rewrite.keys.count);
		slice->calls = range_between(first_call, rewrite.calls.count);
	}
	prof_rewrite_hand_over(&rewrite, view);
	if (rewrite.guessed && !view->estimate)
		view->estimate = estimate;
done:
	prof_rewrite_clear(&rewrite);
	return err;
}
