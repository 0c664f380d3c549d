#include "libprof/model/rebuilt-stacks.h"

prof_error *prof_rebuilt_begin(struct prof_rebuilt_stacks *rebuilt, const prof_profile *profile)
{
	rebuilt->width = profile->events.count;
	if (rebuilt->first_cells.count == profile->snapshots.count)
		return NULL;
	return PROF_APPEND(&rebuilt->first_cells, (prof_id)rebuilt->keys.count);
}

prof_error *prof_rebuilt_add_stack(struct prof_rebuilt_stacks *rebuilt, prof_id frame,
				   prof_id caller, bool is_listed, prof_id *stack)
{
	struct prof_rebuilt_node node = {frame, PROF_NONE, PROF_NONE, PROF_NONE};

	if (is_listed) {
		PROF_TRY(prof_stacks_append(&rebuilt->stacks, frame, caller, stack));
		node.next = rebuilt->nodes.at[caller].first_callee;
		rebuilt->nodes.at[caller].first_callee = *stack;
	} else {
		PROF_TRY(prof_stacks_intern(&rebuilt->stacks, &rebuilt->unlisted, frame, caller,
					    stack));
	}
	return *stack < rebuilt->nodes.count ? NULL : PROF_APPEND(&rebuilt->nodes, node);
}

prof_error *prof_rebuilt_add_cell(struct prof_rebuilt_stacks *rebuilt, prof_id stack)
{
	if (rebuilt->keys.count >= PROF_NONE - 1)
		return prof_too_many_items();
	rebuilt->nodes.at[stack].cell = (prof_id)rebuilt->keys.count;
	PROF_TRY(PROF_EXTEND(&rebuilt->costs, rebuilt->costs.count + rebuilt->width, 0));
	PROF_TRY(PROF_APPEND(&rebuilt->calls, (struct prof_cell_calls){0}));
	return PROF_APPEND(&rebuilt->keys, stack);
}

/* Free the array @to, and move the items of @from, which is left empty, into it. */
#define MOVE_ARRAY(to, from)                                                                       \
	(free((to)->at), (to)->at = (from)->at, (to)->count = (from)->count,                       \
	 (to)->capacity = (from)->capacity, memset((from), 0, sizeof *(from)))

#define EMPTY_ARRAY(array) (free((array)->at), memset((array), 0, sizeof *(array)))

static void replace_graph(struct prof_rebuilt_stacks *rebuilt, prof_profile *profile)
{
	uint32_t end = (uint32_t)rebuilt->keys.count;

	for (size_t i = profile->snapshots.count; i--; end = rebuilt->first_cells.at[i]) {
		prof_id first = rebuilt->first_cells.at[i];

		profile->snapshots.at[i].cells = (struct prof_range){first, end - first};
		profile->snapshots.at[i].calls = (struct prof_range){0};
	}
	MOVE_ARRAY(&profile->stacks, &rebuilt->stacks);
	MOVE_ARRAY(&profile->cell_keys, &rebuilt->keys);
	MOVE_ARRAY(&profile->cell_costs, &rebuilt->costs);
	MOVE_ARRAY(&profile->cell_calls, &rebuilt->calls);
	EMPTY_ARRAY(&profile->cell_rows);
	EMPTY_ARRAY(&profile->calls);
	EMPTY_ARRAY(&profile->call_costs);
	profile->has_stacks = true;
}

void prof_rebuilt_settle(struct prof_rebuilt_stacks *rebuilt, prof_profile *profile,
			 size_t part_count)
{
	if (rebuilt->part_count == part_count && rebuilt->width == profile->events.count &&
	    profile->calls.count)
		replace_graph(rebuilt, profile);
}

void prof_rebuilt_clear(struct prof_rebuilt_stacks *rebuilt)
{
	free(rebuilt->stacks.at);
	free(rebuilt->nodes.at);
	prof_index_clear(&rebuilt->unlisted);
	free(rebuilt->keys.at);
	free(rebuilt->costs.at);
	free(rebuilt->calls.at);
	free(rebuilt->first_cells.at);
}
