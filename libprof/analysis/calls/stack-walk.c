#include "libprof/analysis/calls/stack-walk.h"

/* Give each stack the number of rows that it and its callees need. Returns how many in all. */
static size_t measure_subtrees(prof_id *sizes, const struct prof_view *view)
{
	size_t count = 0;

	for (size_t cell = 0; cell < view->cell_count; cell++)
		sizes[view->keys[cell]] = 1;
	for (size_t stack = view->stack_count; stack--;) {
		prof_id caller = view->stacks[stack].caller;

		if (sizes[stack] && caller != PROF_NONE)
			sizes[caller] = PROF_MAX(sizes[caller], 1) + sizes[stack];
		count += sizes[stack] > 0;
	}
	return count;
}

/* Turn those sizes into rows. A row's end is at first the next free row among its callees. */
static void order_depth_first(struct prof_stack_walk *walk, const struct prof_view *view)
{
	prof_id *row_of = walk->tree.row_of, end_of_roots = 0;

	for (prof_id stack = 0; stack < view->stack_count; stack++) {
		prof_id size = row_of[stack], caller = view->stacks[stack].caller;

		row_of[stack] = PROF_NONE;
		if (!size)
			continue;

		prof_id parent = caller == PROF_NONE ? PROF_NONE : row_of[caller];
		prof_id *next = caller == PROF_NONE ? &end_of_roots : &walk->ends[parent];
		prof_id row = row_of[stack] = *next;

		*next += size;
		walk->ends[row] = row + 1;
		walk->tree.rows.at[row] =
			(struct prof_stack_row){stack, view->stacks[stack].frame, parent};
	}
}

prof_error *prof_stack_walk_open(struct prof_stack_walk *walk, const struct prof_view *view)
{
	struct prof_stack_tree *tree = &walk->tree;

	*walk = (struct prof_stack_walk){.tree = {.view = view, .cells = prof_all_cells(view)}};
	PROF_TRY(PROF_NEW(&tree->row_of, view->stack_count));

	size_t count = measure_subtrees(tree->row_of, view);

	PROF_TRY(PROF_RESERVE(&tree->rows, count));
	PROF_TRY(PROF_NEW(&walk->ends, count));
	tree->rows.count = count;
	order_depth_first(walk, view);
	return NULL;
}

void prof_stack_walk_close(struct prof_stack_walk *walk)
{
	prof_stack_tree_clear(&walk->tree);
	free(walk->ends);
	*walk = (struct prof_stack_walk){0};
}
