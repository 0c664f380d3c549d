/* The upper edge of every band, at no more times than the output can show. */
#ifndef PROF_GRAPH_SKYLINE_H
#define PROF_GRAPH_SKYLINE_H

#include "render/graph/graph.h"

/* A band that holds something at a corner. */
struct prof_storey {
	double top; /* above 1 where the y axis is too short */
	prof_id band;
	prof_id next_corner; /* at which it holds something, or PROF_NONE */
};

/* Straight lines join the corners. Both directions are shares of their axes. */
struct prof_skyline {
	size_t corner_count, band_count;
	double *x;
	bool is_crowded; /* so that not every band can be followed through every corner */

	/* The rest is the skyline's own. */
	PROF_ARRAY(struct prof_storey) storeys; /* by corner, then from the bottom up */
	size_t *first_storeys;                  /* by corner, and one more */
	prof_id *first_corners;                 /* by band, or PROF_NONE */
};

/* @skyline must be cleared even if this fails. */
prof_error *prof_skyline_trace(struct prof_skyline *skyline, struct prof_band_graph *graph,
			       size_t columns);

void prof_skyline_clear(struct prof_skyline *skyline);

/* The height of the lowest @level bands together. */
double prof_skyline_height(const struct prof_skyline *skyline, size_t corner, size_t level);

/* The first corner at which @band holds something, or PROF_NONE. */
static inline prof_id prof_first_corner(const struct prof_skyline *skyline, size_t band)
{
	return skyline->first_corners[band];
}

/* The next one after such a @corner. */
prof_id prof_next_corner(const struct prof_skyline *skyline, size_t band, size_t corner);

#endif
