/* A call tree, cut down to what can be drawn. */
#ifndef PROF_ANALYSIS_FLAME_FLAME_H
#define PROF_ANALYSIS_FLAME_FLAME_H

#include "libprof/analysis/calls/call-tree.h"
#include "libprof/symbols/frame-roles.h"

struct prof_flame_limits {
	size_t nodes, depth;
	double share; /* the fraction of the total, in any event, that a node needs */
	bool frames;  /* whether to find each node's costliest frame, which takes time */
};

/* A zeroed one can be cleared. */
struct prof_flame {
	struct prof_call_tree tree;
	const prof_profile *profiles[PROF_MOST_TREE_SOURCES];
	enum prof_direction direction;
	bool *in_library; /* by node; NULL unless prof_flame_find_libraries() can tell */
	bool too_deep;    /* some nodes were left out for their depth */
};

/* @flame must be cleared even if this fails. */
prof_error *prof_flame_build(struct prof_flame *flame, const struct prof_tree_source *sources,
			     size_t source_count, enum prof_direction direction,
			     struct prof_flame_limits limits);

/* For each node a row like the tree's: what its children leave of its costs. free() releases it. */
prof_error *prof_flame_remainders(int64_t **out, const struct prof_flame *flame);

/* Of a flame graph whose only source is @view. @known saves time if it is of the same profile. */
prof_error *prof_flame_find_libraries(struct prof_flame *flame, const struct prof_view *view,
				      const struct prof_roles *known);

static inline bool prof_flame_in_library(const struct prof_flame *flame, size_t node)
{
	return flame->in_library && flame->in_library[node];
}

static inline void prof_flame_clear(struct prof_flame *flame)
{
	free(flame->in_library);
	flame->in_library = NULL;
	prof_call_tree_clear(&flame->tree);
}

/* The one that has the function and the frame of @node. */
static inline const prof_profile *prof_flame_profile(const struct prof_flame *flame, size_t node)
{
	return flame->profiles[flame->tree.nodes.at[node].source];
}

#endif
