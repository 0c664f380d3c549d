/* The stacks of a view as a tree, in which siblings of one function are merged. */
#ifndef PROF_ANALYSIS_CALL_TREE_H
#define PROF_ANALYSIS_CALL_TREE_H

#include "libprof/analysis/view/view.h"

enum prof_direction { PROF_TOP_DOWN, PROF_BOTTOM_UP };

struct prof_node {
	prof_id function;                          /* PROF_NONE for the root */
	prof_id frame;                             /* the costliest of those merged here */
	prof_id parent, first_child, next_sibling; /* or PROF_NONE; the costliest child is first */
	uint32_t depth;                            /* 0 for the root */
	bool cut;                                  /* it has children that were left out */
};

/* Node 0 is the root, and a node comes after its parent. */
struct prof_call_tree {
	size_t event_count;
	PROF_ARRAY(struct prof_node) nodes;
	PROF_ARRAY(int64_t) costs; /* a row for each node, its descendants included */
};

/*
 * Bottom up, a tree can have the square of the number of stacks in nodes. So a node is opened only
 * within these limits, and no deeper than a fixed multiple of the view's size in work allows.
 */
struct prof_tree_limits {
	size_t depth; /* of the deepest nodes; 0 for no limit */
	double share; /* the fraction of the total, in any event, that a node needs to be opened */
};

enum prof_tree_omission {
	PROF_TREE_NO_SIBLINGS = 1 << 0, /* first_child and next_sibling stay PROF_NONE */
	PROF_TREE_NO_FRAMES = 1 << 1    /* frame stays PROF_NONE */
};

/*
 * @view has stacks, and costliest is by view->event. Top down, every node is opened whatever the
 * @limits. The @omissions save time. @tree must be cleared even if this fails.
 */
prof_error *prof_call_tree_build(struct prof_call_tree *tree, const struct prof_view *view,
				 enum prof_direction direction, struct prof_tree_limits limits,
				 unsigned omissions);

void prof_call_tree_clear(struct prof_call_tree *tree);

#endif
