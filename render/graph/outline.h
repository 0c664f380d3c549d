/* The upper edge of every band, at no more times than the output can show. */
#ifndef PROF_GRAPH_OUTLINE_H
#define PROF_GRAPH_OUTLINE_H

#include "render/graph/graph.h"

/* Straight lines join the corners. Both directions are shares of their axes. */
struct prof_outline {
	size_t corner_count, band_count;
	double *x;
	double *tops; /* by corner, then band; above 1 where the y axis is too short */
};

/* @outline must be cleared even if this fails. */
prof_error *prof_outline_trace(struct prof_outline *outline, struct prof_graph *graph,
			       size_t columns);

void prof_outline_clear(struct prof_outline *outline);

/* The height of the lowest @level bands together. */
static inline double prof_outline_height(const struct prof_outline *outline, size_t corner,
					 size_t level)
{
	return level ? outline->tops[corner * outline->band_count + level - 1] : 0;
}

#endif
