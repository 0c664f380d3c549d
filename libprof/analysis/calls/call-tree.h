/* The stacks of a view, or of two, as a tree in which siblings of one function are merged. */
#ifndef PROF_ANALYSIS_CALLS_CALL_TREE_H
#define PROF_ANALYSIS_CALLS_CALL_TREE_H

#include "libprof/analysis/view/view.h"

enum prof_direction { PROF_TOP_DOWN, PROF_BOTTOM_UP };

#define PROF_MOST_TREE_SOURCES 2

/* A view with stacks. The stacks of two share one tree where their functions' names match. */
struct prof_tree_source {
	const struct prof_view *view;
	const prof_id *names; /* by function; NULL if there is no other source */
};

struct prof_node {
	prof_id parent;
	prof_id function; /* PROF_NONE for the root */
	prof_id frame;    /* the costliest of those merged here, if that was asked for */
	uint32_t depth;   /* 0 for the root */
	uint8_t source;   /* the first that has it, to which the function belongs */
	bool cut;         /* it has children that were left out */
};

/* Node 0 is the root, and a node comes after its parent. A zeroed tree can be cleared. */
struct prof_call_tree {
	PROF_ARRAY(struct prof_node) nodes;
	PROF_ARRAY(int64_t) costs;     /* a row for each node, with each source's events in turn */
	struct prof_cell_calls *calls; /* by node: top down, of a lone source that has them */
	size_t width, offsets[PROF_MOST_TREE_SOURCES];
};

/*
 * Bottom up, a tree can have the square of the number of stacks in nodes. So a node is opened only
 * within these limits, and no deeper than a fixed multiple of the view's size in work allows.
 */
struct prof_tree_limits {
	size_t depth; /* of the deepest nodes; 0 for no limit */
	double share; /* the fraction of the total, in any event, that a node needs to be opened */
	bool frames; /* whether to find each node's frame, by view->event: for a lone source only */
};

/* Top down, every node is opened whatever the @limits. Clear @tree even if this fails. */
prof_error *prof_call_tree_build(struct prof_call_tree *tree,
				 const struct prof_tree_source *sources, size_t source_count,
				 enum prof_direction direction, struct prof_tree_limits limits);

/* In the events of that @source, descendants included. */
static inline int64_t *prof_node_costs(const struct prof_call_tree *tree, size_t source,
				       size_t node)
{
	return tree->costs.at + node * tree->width + tree->offsets[source];
}

/* The greatest fraction of its total that any cost of @node is. */
double prof_node_share(const struct prof_call_tree *tree, size_t node);

void prof_call_tree_clear(struct prof_call_tree *tree);

#endif
