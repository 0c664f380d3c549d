/* The stacks that some cells use, with their callers, and the inclusive cost of each. */
#ifndef PROF_ANALYSIS_CALLS_STACK_TREE_H
#define PROF_ANALYSIS_CALLS_STACK_TREE_H

#include "libprof/analysis/view/view.h"

struct prof_stack_row {
	prof_id stack, frame;
	prof_id parent; /* the row of its caller, or PROF_NONE */
};

/* A zeroed tree is empty. */
struct prof_stack_tree {
	const struct prof_view *view;
	PROF_ARRAY(struct prof_stack_row) rows; /* each after its caller's */
	prof_id *row_of;                        /* by stack, or PROF_NONE */
	int64_t *costs;                         /* by row, once summed */
	struct prof_cell_calls *calls;          /* by row, once summed, if the view has them */
	struct prof_range cells;
};

/*
 * Rows come in the order of the @cells. A tree can be loaded again with others of the same @view,
 * in a time that does not depend on the view's size. It must be cleared even if this fails.
 */
prof_error *prof_stack_tree_load(struct prof_stack_tree *tree, const struct prof_view *view,
				 struct prof_range cells);

/*
 * Give each stack the costs of its own cells, and of all the stacks that extend it. With the
 * rounding of their calls, that is what the calls to it are recorded to cost.
 */
prof_error *prof_stack_tree_sum(struct prof_stack_tree *tree);

void prof_stack_tree_clear(struct prof_stack_tree *tree);

static inline struct prof_range prof_all_cells(const struct prof_view *view)
{
	return (struct prof_range){0, (uint32_t)view->cell_count};
}

static inline prof_id prof_row_of_cell(const struct prof_stack_tree *tree, size_t cell)
{
	return tree->row_of[tree->view->keys[cell]];
}

static inline int64_t *prof_stack_tree_costs(const struct prof_stack_tree *tree, size_t row)
{
	return tree->costs + row * tree->view->event_count;
}

static inline struct prof_cell_calls prof_stack_tree_calls(const struct prof_stack_tree *tree,
							   size_t row)
{
	return tree->calls ? tree->calls[row] : (struct prof_cell_calls){0};
}

static inline void prof_add_calls(struct prof_cell_calls *sum, struct prof_cell_calls calls)
{
	sum->count += calls.count;
	sum->rounding += calls.rounding;
}

#endif
