/* The stacks that a view uses, in an order that makes it easy to count a cost once per stack. */
#ifndef PROF_ANALYSIS_CALLS_STACK_WALK_H
#define PROF_ANALYSIS_CALLS_STACK_WALK_H

#include "libprof/analysis/calls/stack-tree.h"

struct prof_stack_walk {
	struct prof_stack_tree tree;
	size_t count;
	prof_id *stacks; /* depth first: each is followed by all that extend it */
	uint32_t *ends;  /* by stack: the position after the last of those */
};

/* @walk must be closed even if this fails. */
prof_error *prof_stack_walk_open(struct prof_stack_walk *walk, const struct prof_view *view);

void prof_stack_walk_close(struct prof_stack_walk *walk);

/*
 * Add the costs at @position to @sums, unless they hold them already. Positions must come in
 * order. *@counted belongs with @sums and starts at 0: it is where the last addition ended.
 */
prof_error *prof_stack_walk_count(const struct prof_stack_walk *walk, size_t position,
				  int64_t *sums, uint32_t *counted);

#endif
