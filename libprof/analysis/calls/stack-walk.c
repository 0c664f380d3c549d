#include "libprof/analysis/calls/stack-walk.h"

#include "libprof/base/number.h"

/*
 * A stack's entry in walk->ends is first the size of its subtree, then the next free position
 * within that subtree, and so at last its end.
 */
static void order_depth_first(struct prof_stack_walk *walk, const struct prof_view *view)
{
	uint32_t end_of_roots = 0;

	for (size_t row = walk->count; row--;) {
		prof_id stack = walk->tree.stacks.at[row], caller = view->stacks[stack].caller;

		walk->ends[stack]++;
		if (caller != PROF_NONE)
			walk->ends[caller] += walk->ends[stack];
	}
	for (prof_id stack = 0; stack < view->stack_count; stack++) {
		prof_id caller = view->stacks[stack].caller;
		uint32_t *position = caller == PROF_NONE ? &end_of_roots : &walk->ends[caller];
		uint32_t size = walk->ends[stack];

		if (!size)
			continue;
		walk->stacks[*position] = stack;
		walk->ends[stack] = *position + 1;
		*position += size;
	}
}

prof_error *prof_stack_walk_open(struct prof_stack_walk *walk, const struct prof_view *view)
{
	*walk = (struct prof_stack_walk){0};
	PROF_TRY(prof_stack_tree_load(&walk->tree, view, prof_all_cells(view)));
	PROF_TRY(prof_stack_tree_sum(&walk->tree));
	walk->count = walk->tree.stacks.count;
	PROF_TRY(PROF_NEW(&walk->stacks, walk->count));
	PROF_TRY(PROF_NEW(&walk->ends, view->stack_count));
	order_depth_first(walk, view);
	return NULL;
}

void prof_stack_walk_close(struct prof_stack_walk *walk)
{
	prof_stack_tree_clear(&walk->tree);
	free(walk->stacks);
	free(walk->ends);
	*walk = (struct prof_stack_walk){0};
}

prof_error *prof_stack_walk_count(const struct prof_stack_walk *walk, size_t position,
				  int64_t *sums, uint32_t *counted)
{
	const struct prof_stack_tree *tree = &walk->tree;
	prof_id stack = walk->stacks[position];

	if (position < *counted)
		return NULL;
	*counted = walk->ends[stack];
	return prof_add_costs_checked(sums, prof_stack_tree_costs(tree, tree->rows[stack]),
				      tree->view->event_count);
}
