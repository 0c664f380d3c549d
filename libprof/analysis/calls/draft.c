#include "libprof/analysis/calls/draft.h"

prof_error *prof_draft_add_cell(struct prof_draft *draft, prof_id key, const int64_t *costs)
{
	size_t width = draft->width;

	if (draft->keys.count >= PROF_NONE)
		return prof_too_many_items();
	PROF_TRY(PROF_RESERVE(&draft->costs, width));
	memcpy(draft->costs.at + draft->costs.count, costs, width * sizeof *costs);
	draft->costs.count += width;
	return PROF_APPEND(&draft->keys, key);
}

prof_error *prof_draft_add_call(struct prof_draft *draft, struct prof_call call,
				const int64_t *costs)
{
	size_t width = draft->width;

	if (draft->calls.count >= PROF_NONE)
		return prof_too_many_items();
	PROF_TRY(PROF_RESERVE(&draft->call_costs, width));
	memcpy(draft->call_costs.at + draft->call_costs.count, costs, width * sizeof *costs);
	draft->call_costs.count += width;
	return PROF_APPEND(&draft->calls, call);
}

void prof_draft_install(struct prof_draft *draft, struct prof_view *view)
{
	struct prof_view_storage old = view->own;

	view->keys = view->own.keys = draft->keys.at;
	view->rows = (struct prof_cost_rows){.costs = view->own.costs = draft->costs.at};
	view->cell_count = draft->keys.count;
	view->calls = view->own.calls = draft->calls.at;
	view->call_costs = view->own.call_costs = draft->call_costs.at;
	view->call_count = draft->calls.count;
	/* To be freed when the draft is cleared. */
	draft->keys.at = old.keys;
	draft->costs.at = old.costs;
	draft->calls.at = old.calls;
	draft->call_costs.at = old.call_costs;
}

void prof_draft_clear(struct prof_draft *draft)
{
	free(draft->keys.at);
	free(draft->costs.at);
	free(draft->calls.at);
	free(draft->call_costs.at);
	*draft = (struct prof_draft){0};
}

void prof_view_join_slices(struct prof_view *view)
{
	if (!view->slices.count)
		return;
	view->slices.at[0].cells = (struct prof_range){0, (uint32_t)view->cell_count};
	view->slices.at[0].calls = (struct prof_range){0, (uint32_t)view->call_count};
	view->slices.count = 1;
}
