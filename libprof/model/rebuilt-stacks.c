#include "libprof/model/rebuilt-stacks.h"

/* All that a call needs of its stack, in one place. The sums wrap, but end up in range. */
struct __attribute__((may_alias)) tally {
	uint64_t frame_and_caller;
	uint64_t count, rounding; /* as in prof_cell_calls, but outermost calls count too */
	uint64_t costs[];
};

static size_t tally_words(const struct prof_rebuilt_stacks *rebuilt)
{
	return sizeof(struct tally) / sizeof(uint64_t) + rebuilt->width;
}

static struct tally *tally_of(const struct prof_rebuilt_stacks *rebuilt, prof_id stack)
{
	return (struct tally *)(rebuilt->tallies.at + stack * tally_words(rebuilt));
}

PROF_OUT_OF_LINE prof_error *add_stack(struct prof_rebuilt_stacks *rebuilt, uint32_t hash,
				       prof_id frame, prof_id caller, prof_id *stack)
{
	PROF_TRY(prof_stacks_append(&rebuilt->stacks, frame, caller, stack));
	PROF_TRY(PROF_EXTEND(&rebuilt->tallies, rebuilt->stacks.count * tally_words(rebuilt), 0));
	tally_of(rebuilt, *stack)->frame_and_caller = prof_pair(frame, caller);
	return prof_index_add(&rebuilt->index, hash, *stack);
}

PROF_INLINE prof_error *find_stack(struct prof_rebuilt_stacks *rebuilt, uint32_t hash,
				   prof_id frame, prof_id caller, prof_id *stack)
{
	for (struct prof_probe probe = prof_probe(&rebuilt->index, hash);
	     prof_probe_next(&probe, stack);) {
		if (tally_of(rebuilt, *stack)->frame_and_caller == prof_pair(frame, caller))
			return NULL;
	}
	return add_stack(rebuilt, hash, frame, caller, stack);
}

/* Fill in @path, which follows that of the caller. */
PROF_INLINE prof_error *find_path(struct prof_rebuilt_stacks *rebuilt,
				  const struct prof_made_call *call, struct prof_call_path *path)
{
	path->called_from = call->level ? path[-1].stack : PROF_NONE;
	if (call->site != PROF_NONE)
		PROF_TRY(find_stack(rebuilt, call->hashes.called_from, call->site,
				    path[-1].called_from, &path->called_from));
	return find_stack(rebuilt, call->hashes.stack, call->frame, path->called_from,
			  &path->stack);
}

PROF_INLINE prof_error *tally_call(struct prof_rebuilt_stacks *rebuilt, struct prof_columns columns,
				   const struct prof_made_call *call, const int64_t *self_costs)
{
	PROF_TRY(PROF_COVER(&rebuilt->paths, call->level));

	struct prof_call_path *path = &rebuilt->paths.at[call->level];

	PROF_TRY(find_path(rebuilt, call, path));

	struct tally *tally = tally_of(rebuilt, path->stack);
	bool has_rounding = columns.events[0] == 0;

	for (size_t column = 0; column < columns.count; column++)
		tally->costs[columns.events[column]] += (uint64_t)self_costs[column];
	if (has_rounding && call->level > 0)
		tally->rounding += (uint64_t)call->cost - (uint64_t)self_costs[0];
	if (has_rounding && call->level > 1)
		tally_of(rebuilt, path[-1].stack)->rounding -= (uint64_t)call->cost;
	return tally->count++ ? NULL : PROF_APPEND(&rebuilt->keys, path->stack);
}

PROF_INLINE void fetch_tally(const struct prof_rebuilt_stacks *rebuilt, uint32_t hash)
{
	struct prof_probe probe = prof_probe(&rebuilt->index, hash);
	prof_id stack;

	if (prof_probe_next(&probe, &stack))
		prof_fetch_bytes(tally_of(rebuilt, stack), tally_words(rebuilt) * sizeof(uint64_t));
}

/* Finding a stack misses the cache twice: for its slot in the index, and then for its tally. */
prof_error *prof_rebuilt_add(struct prof_rebuilt_stacks *rebuilt, struct prof_columns columns,
			     struct prof_made_calls calls)
{
	for (size_t i = 0; i < calls.count; i++) {
		if (i + PROF_LOOK_AHEAD < calls.count) {
			prof_index_fetch(&rebuilt->index,
					 calls.at[i + PROF_LOOK_AHEAD].hashes.stack);
			fetch_tally(rebuilt, calls.at[i + PROF_LOOK_AHEAD / 2].hashes.stack);
		}
		PROF_TRY(tally_call(rebuilt, columns, &calls.at[i],
				    calls.self_costs + i * columns.count));
	}
	return NULL;
}

/* Move the tallies into the cells of their snapshot. */
static prof_error *close_snapshot(struct prof_rebuilt_stacks *rebuilt)
{
	size_t cell = rebuilt->calls.count, width = rebuilt->width;

	PROF_TRY(PROF_EXTEND(&rebuilt->costs, rebuilt->keys.count * width, 0));
	PROF_TRY(PROF_EXTEND(&rebuilt->calls, rebuilt->keys.count, 0));
	for (; cell < rebuilt->keys.count; cell++) {
		prof_id stack = rebuilt->keys.at[cell];
		struct tally *tally = tally_of(rebuilt, stack);

		if (rebuilt->stacks.at[stack].caller != PROF_NONE)
			rebuilt->calls.at[cell] = (struct prof_cell_calls){
				(int64_t)tally->count, (int64_t)tally->rounding};
		memcpy(rebuilt->costs.at + cell * width, tally->costs, width * sizeof(int64_t));
		memset(tally->costs, 0, width * sizeof(int64_t));
		tally->count = tally->rounding = 0;
	}
	return rebuilt->keys.count < PROF_NONE ? NULL : prof_too_many_items();
}

prof_error *prof_rebuilt_begin(struct prof_rebuilt_stacks *rebuilt, const prof_profile *profile)
{
	rebuilt->width = profile->events.count;
	if (rebuilt->first_cells.count == profile->snapshots.count)
		return NULL;
	PROF_TRY(close_snapshot(rebuilt));
	return PROF_APPEND(&rebuilt->first_cells, (prof_id)rebuilt->keys.count);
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

prof_error *prof_rebuilt_settle(struct prof_rebuilt_stacks *rebuilt, prof_profile *profile,
				size_t part_count)
{
	if (rebuilt->part_count != part_count || rebuilt->width != profile->events.count ||
	    !profile->calls.count)
		return NULL;
	PROF_TRY(close_snapshot(rebuilt));
	replace_graph(rebuilt, profile);
	return NULL;
}

void prof_rebuilt_clear(struct prof_rebuilt_stacks *rebuilt)
{
	free(rebuilt->stacks.at);
	prof_index_clear(&rebuilt->index);
	free(rebuilt->tallies.at);
	free(rebuilt->paths.at);
	free(rebuilt->keys.at);
	free(rebuilt->costs.at);
	free(rebuilt->calls.at);
	free(rebuilt->first_cells.at);
}
