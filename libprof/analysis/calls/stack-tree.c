#include "libprof/analysis/calls/stack-tree.h"

#include "libprof/base/number.h"

/* Add @stack, after those of its callers that the tree lacks. */
static prof_error *add_stack(struct prof_stack_tree *tree, prof_id stack)
{
	const struct prof_stack *stacks = tree->view->stacks;
	size_t missing = 0;
	prof_id known = stack;

	for (; known != PROF_NONE && tree->row_of[known] == PROF_NONE; known = stacks[known].caller)
		missing++;
	PROF_TRY(PROF_RESERVE(&tree->rows, missing));

	prof_id first = (prof_id)tree->rows.count;
	prof_id fork = known == PROF_NONE ? PROF_NONE : tree->row_of[known];

	tree->rows.count += missing;
	for (prof_id row = (prof_id)tree->rows.count; row-- > first; stack = stacks[stack].caller) {
		tree->row_of[stack] = row;
		tree->rows.at[row] = (struct prof_stack_row){stack, stacks[stack].frame,
							     row > first ? row - 1 : fork};
	}
	return NULL;
}

prof_error *prof_stack_tree_load(struct prof_stack_tree *tree, const struct prof_view *view,
				 struct prof_range cells)
{
	tree->view = view;
	tree->cells = cells;
	if (!tree->row_of)
		PROF_TRY(prof_new_ids(&tree->row_of, view->stack_count));
	while (tree->rows.count)
		tree->row_of[tree->rows.at[--tree->rows.count].stack] = PROF_NONE;
	for (size_t i = 0; i < cells.count; i++)
		PROF_TRY(add_stack(tree, view->keys[cells.first + i]));
	return NULL;
}

static prof_error *count_calls(struct prof_stack_tree *tree)
{
	const struct prof_view *view = tree->view;

	free(tree->calls);
	PROF_TRY(PROF_NEW(&tree->calls, tree->rows.count));
	for (size_t i = 0, cell = tree->cells.first; i < tree->cells.count; i++, cell++)
		prof_add_calls(&tree->calls[prof_row_of_cell(tree, cell)], view->cell_calls[cell]);
	return NULL;
}

prof_error *prof_stack_tree_sum(struct prof_stack_tree *tree)
{
	const struct prof_view *view = tree->view;
	size_t width = view->event_count, end = (size_t)tree->cells.first + tree->cells.count;

	if (view->cell_calls)
		PROF_TRY(count_calls(tree));
	free(tree->costs);
	PROF_TRY(PROF_NEW(&tree->costs, tree->rows.count * width));
	for (size_t cell = tree->cells.first; cell < end; cell++)
		PROF_TRY(prof_add_costs_checked(
			prof_stack_tree_costs(tree, prof_row_of_cell(tree, cell)),
			prof_view_costs(view, cell), width));
	for (size_t row = tree->rows.count; row--;) {
		prof_id parent = tree->rows.at[row].parent;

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
	free(tree->rows.at);
	free(tree->row_of);
	free(tree->calls);
	free(tree->costs);
	*tree = (struct prof_stack_tree){0};
}
