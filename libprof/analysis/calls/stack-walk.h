/* The stacks that a view uses, in an order that makes it easy to count a cost once per stack. */
#ifndef PROF_ANALYSIS_CALLS_STACK_WALK_H
#define PROF_ANALYSIS_CALLS_STACK_WALK_H

#include "libprof/analysis/calls/stack-tree.h"
#include "libprof/base/number.h"

struct prof_stack_walk {
	struct prof_stack_tree tree; /* depth first: each row is followed by all that extend it */
	prof_id *ends;               /* by row: the one after the last of those */
};

/* Its tree is not summed yet. @walk must be closed even if this fails. */
prof_error *prof_stack_walk_open(struct prof_stack_walk *walk, const struct prof_view *view);

void prof_stack_walk_close(struct prof_stack_walk *walk);

/* The frame that calls @row, or PROF_NONE. */
static inline prof_id prof_stack_walk_site(const struct prof_stack_walk *walk, size_t row)
{
	prof_id parent = walk->tree.rows.at[row].parent;

	return parent == PROF_NONE ? PROF_NONE : walk->tree.rows.at[parent].frame;
}

/*
 * Add the costs of @row to @sums, unless they hold them already. Rows must come in order.
 * *@counted belongs with @sums and starts at 0: it is where the last addition ended.
 */
static inline prof_error *prof_stack_walk_count(const struct prof_stack_walk *walk, size_t row,
						int64_t *sums, prof_id *counted)
{
	if (row < *counted)
		return NULL;
	*counted = walk->ends[row];
	return prof_add_costs_checked(sums, prof_stack_tree_costs(&walk->tree, row),
				      walk->tree.view->event_count);
}

#endif
