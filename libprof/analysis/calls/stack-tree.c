#include "libprof/analysis/calls/stack-tree.h"

#include "libprof/base/number.h"

/* Add @stack, after those of its callers that the tree lacks. */
static prof_error *add_stack(struct prof_stack_tree *tree, prof_id stack)
{
	const struct prof_stack *stacks = tree->view->stacks;
	size_t missing = 0;

	for (prof_id at = stack; at != PROF_NONE && tree->rows[at] == PROF_NONE;
	     at = stacks[at].caller)
		missing++;
	PROF_TRY(PROF_RESERVE(&tree->stacks, missing));
	for (size_t i = missing; i--; stack = stacks[stack].caller) {
		tree->rows[stack] = (prof_id)(tree->stacks.count + i);
		tree->stacks.at[tree->rows[stack]] = stack;
	}
	tree->stacks.count += missing;
	return NULL;
}

prof_error *prof_stack_tree_load(struct prof_stack_tree *tree, const struct prof_view *view,
				 struct prof_range cells)
{
	tree->view = view;
	tree->cells = cells;
	if (!tree->rows)
		PROF_TRY(prof_new_ids(&tree->rows, view->stack_count));
	while (tree->stacks.count)
		tree->rows[tree->stacks.at[--tree->stacks.count]] = PROF_NONE;
	for (size_t i = 0; i < cells.count; i++)
		PROF_TRY(add_stack(tree, view->keys[cells.first + i]));
	return NULL;
}

static prof_error *count_calls(struct prof_stack_tree *tree)
{
	const struct prof_view *view = tree->view;

	free(tree->calls);
	PROF_TRY(PROF_NEW(&tree->calls, tree->stacks.count));
	for (size_t i = 0, cell = tree->cells.first; i < tree->cells.count; i++, cell++)
		prof_add_calls(&tree->calls[tree->rows[view->keys[cell]]], view->cell_calls[cell]);
	return NULL;
}

prof_error *prof_stack_tree_sum(struct prof_stack_tree *tree)
{
	const struct prof_view *view = tree->view;
	size_t width = view->event_count, end = (size_t)tree->cells.first + tree->cells.count;

	if (view->cell_calls)
		PROF_TRY(count_calls(tree));
	free(tree->costs);
	PROF_TRY(PROF_NEW(&tree->costs, tree->stacks.count * width));
	for (size_t cell = tree->cells.first; cell < end; cell++)
		PROF_TRY(prof_add_costs_checked(
			prof_stack_tree_costs(tree, tree->rows[view->keys[cell]]),
			prof_view_costs(view, cell), width));
	for (size_t row = tree->stacks.count; row--;) {
		prof_id parent = prof_stack_tree_parent(tree, row);

		if (tree->calls)
			PROF_TRY(prof_add_costs_checked(prof_stack_tree_costs(tree, row),
							&tree->calls[row].rounding, 1));
		if (parent != PROF_NONE)
			PROF_TRY(prof_add_costs_checked(prof_stack_tree_costs(tree, parent),
							prof_stack_tree_costs(tree, row), width));
	}
	return NULL;
}

void prof_stack_tree_clear(struct prof_stack_tree *tree)
{
	free(tree->stacks.at);
	free(tree->rows);
	free(tree->calls);
	free(tree->costs);
	*tree = (struct prof_stack_tree){0};
}
