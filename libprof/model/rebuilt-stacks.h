/*
 * The exact stacks of a call graph, where its reader can rebuild them. They are collected beside
 * the graph, since a later part or input may have none. If every part has them, they replace the
 * graph when the profile is finished.
 */
#ifndef PROF_MODEL_REBUILT_STACKS_H
#define PROF_MODEL_REBUILT_STACKS_H

#include "libprof/model/stacks.h"

/*
 * A stack is looked up for every call that was made. A short list of its caller's callees lies
 * near the caller, where a hash table would miss the cache. The rest go into an index.
 */
#define PROF_MOST_LISTED_CALLEES 8

struct prof_rebuilt_node {
	prof_id frame, cell;
	prof_id first_callee, next; /* stacks */
};

/* Zeroed, it is empty. */
struct prof_rebuilt_stacks {
	struct prof_stacks stacks;
	PROF_ARRAY(struct prof_rebuilt_node) nodes; /* by stack */
	struct prof_index unlisted;

	PROF_ARRAY(prof_id) keys;
	PROF_ARRAY(int64_t) costs;
	PROF_ARRAY(struct prof_cell_calls) calls;
	PROF_ARRAY(prof_id) first_cells; /* by snapshot */
	size_t width;
	size_t part_count; /* of those that were rebuilt whole; the reader counts them */
};

/* Take the cells that follow for those of the last snapshot of @profile. */
prof_error *prof_rebuilt_begin(struct prof_rebuilt_stacks *rebuilt, const prof_profile *profile);

/* For the next two. */
prof_error *prof_rebuilt_add_stack(struct prof_rebuilt_stacks *rebuilt, prof_id frame,
				   prof_id caller, bool is_listed, prof_id *stack);
prof_error *prof_rebuilt_add_cell(struct prof_rebuilt_stacks *rebuilt, prof_id stack);

/* @frame called from the stack @caller, which is PROF_NONE for an outermost frame. */
PROF_INLINE prof_error *prof_rebuilt_stack(struct prof_rebuilt_stacks *rebuilt, prof_id frame,
					   prof_id caller, prof_id *stack)
{
	const struct prof_rebuilt_node *nodes = rebuilt->nodes.at;
	size_t length = 0;

	if (caller == PROF_NONE)
		return prof_rebuilt_add_stack(rebuilt, frame, caller, false, stack);
	for (prof_id at = nodes[caller].first_callee; at != PROF_NONE; at = nodes[at].next) {
		if (nodes[at].frame == frame) {
			*stack = at;
			return NULL;
		}
		length++;
	}
	return prof_rebuilt_add_stack(rebuilt, frame, caller, length < PROF_MOST_LISTED_CALLEES,
				      stack);
}

/* The cell of @stack, to whose costs and calls the reader adds. */
PROF_INLINE prof_error *prof_rebuilt_cell(struct prof_rebuilt_stacks *rebuilt, prof_id stack,
					  prof_id *cell)
{
	*cell = rebuilt->nodes.at[stack].cell;
	if (*cell != PROF_NONE && *cell >= *PROF_LAST(&rebuilt->first_cells))
		return NULL;
	*cell = (prof_id)rebuilt->keys.count;
	return prof_rebuilt_add_cell(rebuilt, stack);
}

/* Give the finished @profile the shape of stacks if all its @part_count parts were rebuilt. */
void prof_rebuilt_settle(struct prof_rebuilt_stacks *rebuilt, prof_profile *profile,
			 size_t part_count);

void prof_rebuilt_clear(struct prof_rebuilt_stacks *rebuilt);

#endif
