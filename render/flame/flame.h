/* A call tree, cut down to what can be drawn, with the baseline's costs beside its own. */
#ifndef PROF_FLAME_FLAME_H
#define PROF_FLAME_FLAME_H

#include "libprof/analysis/calls/call-tree.h"
#include "render/flame/subject.h"

struct prof_flame_node {
	prof_id parent; /* PROF_NONE for the root */
	uint32_t depth;
	bool cut; /* it has children that were left out */
	/* The profile's, or the baseline's if only that has the node. The root has neither. */
	const prof_profile *profile;
	prof_id function, frame;
};

struct prof_flame_limits {
	size_t nodes, depth;
	double share; /* the fraction of the total, in any event, that a node needs */
	bool frames;  /* whether a node is worth the time to find its costliest frame */
};

/* Node 0 is the root, and a node comes after its parent. A zeroed one can be cleared. */
struct prof_flame {
	PROF_ARRAY(struct prof_flame_node) nodes;
	struct prof_flame_costs {
		size_t width;
		PROF_ARRAY(int64_t) rows;
	} sides[PROF_MOST_SIDES];
	size_t side_count;
	bool too_deep; /* some nodes were left out for their depth */
};

/* The views of @sides have stacks. @flame must be cleared even if this fails. */
prof_error *prof_flame_build(struct prof_flame *flame, const struct prof_subject_side *sides,
			     size_t side_count, enum prof_direction direction,
			     struct prof_flame_limits limits);

void prof_flame_clear(struct prof_flame *flame);

/* In that side's own events, descendants included. */
static inline int64_t *prof_flame_costs(const struct prof_flame *flame, size_t side, size_t node)
{
	return flame->sides[side].rows.at + node * flame->sides[side].width;
}

#endif
