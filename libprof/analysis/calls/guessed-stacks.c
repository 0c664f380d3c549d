#include "libprof/analysis/calls/guessed-stacks.h"

#include "libprof/analysis/calls/draft.h"
#include "libprof/analysis/view/cells.h"

#define LONGEST_LOOP 128 /* that is taken out of a stack */

/* Some formats write each stack in full, so the more functions, the less deep they may be. */
#define FRAMES_IN_ALL 8000000
#define LEAST_DEPTH_LIMIT 64
#define GREATEST_DEPTH_LIMIT 1024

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
	return prof_stacks_intern(&stacks->list, &stacks->sites, site, *stack, stack);
}

void prof_guessed_stacks_install(struct prof_guessed_stacks *stacks, struct prof_view *view)
{
	free(view->own.stacks);
	view->stacks = view->own.stacks = stacks->list.at;
	view->stack_count = stacks->list.count;
	view->has_stacks = true;
	stacks->list = (struct prof_stacks){0};
	prof_view_join_slices(view);
}

void prof_guessed_stacks_clear(struct prof_guessed_stacks *stacks)
{
	free(stacks->list.at);
	prof_index_clear(&stacks->sites);
}

prof_error *prof_frames_to_stacks(struct prof_view *view)
{
	struct prof_guessed_stacks stacks = {0};
	prof_error *err = prof_view_own_keys(view);

	for (size_t cell = 0; !err && cell < view->cell_count; cell++)
		err = prof_stacks_append(&stacks.list, view->keys[cell], PROF_NONE,
					 &view->own.keys[cell]);
	prof_guessed_stacks_install(&stacks, view);
	return err;
}
