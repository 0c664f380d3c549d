#include "libprof/analysis/calls/guessed-stacks.h"

#define LONGEST_LOOP 128 /* that is taken out of a stack */

/* Some formats write each stack in full, so the more functions, the less deep they may be. */
#define FRAMES_IN_ALL 8000000
#define LEAST_DEPTH_LIMIT 64
#define GREATEST_DEPTH_LIMIT 1024

prof_error *prof_guess_leaf(struct prof_guessed_stacks *stacks, prof_id frame, prof_id *stack)
{
	prof_id caller = *stack;
	uint32_t depth = caller == PROF_NONE ? 1 : stacks->list.at[caller].depth + 1;

	if (stacks->list.count >= PROF_NONE)
		return prof_too_many_items();
	*stack = (prof_id)stacks->list.count;
	return PROF_APPEND(&stacks->list, (struct prof_stack){frame, caller, depth});
}

/* Only the stacks that make calls are looked up: cells are far more, and seldom repeat. */
static prof_error *add_site(struct prof_guessed_stacks *stacks, prof_id frame, prof_id *stack)
{
	prof_id index;

	PROF_TRY(prof_keys_add(&stacks->site_keys, prof_pair(frame, *stack), &index));
	if (index < stacks->sites.count) {
		*stack = stacks->sites.at[index];
		return NULL;
	}
	PROF_TRY(prof_guess_leaf(stacks, frame, stack));
	return PROF_APPEND(&stacks->sites, *stack);
}

/* The part of @stack that ends in @node, within the cycle that it ends in; or PROF_NONE. */
static prof_id find_on_stack(const struct prof_guessed_stacks *stacks, prof_id stack, prof_id node)
{
	const struct prof_graph *graph = stacks->graph;
	const struct prof_frame *frames = graph->view->profile->frames.at;

	for (int step = 0; stack != PROF_NONE && step < LONGEST_LOOP; step++) {
		prof_id caller = graph->node_of[frames[stacks->list.at[stack].frame].function];

		if (caller == node)
			return stack;
		if (graph->component_of[caller] != graph->component_of[node])
			break;
		stack = stacks->list.at[stack].caller;
	}
	return PROF_NONE;
}

static size_t depth_limit(const struct prof_graph *graph)
{
	size_t depth = FRAMES_IN_ALL / (graph->nodes.count + 1);

	return PROF_MIN(PROF_MAX(depth, LEAST_DEPTH_LIMIT), GREATEST_DEPTH_LIMIT);
}

prof_error *prof_guess_caller(struct prof_guessed_stacks *stacks, prof_id site, prof_id callee,
			      prof_id *stack)
{
	prof_id earlier = find_on_stack(stacks, *stack, callee);

	if (earlier != PROF_NONE) {
		*stack = stacks->list.at[earlier].caller;
		return NULL;
	}
	if (*stack != PROF_NONE && stacks->list.at[*stack].depth + 1 >= depth_limit(stacks->graph))
		return NULL;
	return add_site(stacks, site, stack);
}

void prof_guessed_stacks_clear(struct prof_guessed_stacks *stacks)
{
	free(stacks->list.at);
	prof_keys_clear(&stacks->site_keys);
	free(stacks->sites.at);
	*stacks = (struct prof_guessed_stacks){0};
}
