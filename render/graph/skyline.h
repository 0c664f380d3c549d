/* The upper edge of every band, at no more times than the output can show. */
#ifndef PROF_GRAPH_SKYLINE_H
#define PROF_GRAPH_SKYLINE_H

#include "render/graph/graph.h"

/* Straight lines join the corners. Both directions are shares of their axes. */
struct prof_skyline {
	size_t corner_count, band_count;
	double *x;
	double *tops; /* by corner, then band; above 1 where the y axis is too short */
};

/* @skyline must be cleared even if this fails. */
prof_error *prof_skyline_trace(struct prof_skyline *skyline, struct prof_band_graph *graph,
			       size_t columns);

void prof_skyline_clear(struct prof_skyline *skyline);

/* The height of the lowest @level bands together. */
static inline double prof_skyline_height(const struct prof_skyline *skyline, size_t corner,
					 size_t level)
{
	return level ? skyline->tops[corner * skyline->band_count + level - 1] : 0;
}

#endif
