/* Where the boxes of a flame graph go, across a width of 1. */
#ifndef PROF_FLAME_LAYOUT_H
#define PROF_FLAME_LAYOUT_H

#include "libprof/analysis/flame/subject.h"

struct prof_flame_box {
	double left, width;
	double now, old; /* the node's costs; old is 0 without a baseline */
};

/*
 * A box for each node, by the subject's width_metric. Siblings go from the widest to the narrowest.
 * Every width is 0 if there is no cost. Release *@out with free().
 */
prof_error *prof_flame_lay_out(struct prof_flame_box **out, const struct prof_flame *flame,
			       const struct prof_subject *subject);

#endif
