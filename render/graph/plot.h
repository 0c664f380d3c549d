/* The plot of a band graph, while it is painted. */
#ifndef PROF_GRAPH_PLOT_H
#define PROF_GRAPH_PLOT_H

#include "render/graph/graph.h"

#include <math.h>

/* In ems. */
#define MARKER_RADIUS 0.3

struct plot {
	struct prof_band_graph *graph;
	struct prof_canvas *canvas;
	struct prof_box outer, inner; /* with and without the labels */
	double em;
	struct prof_font font;
	struct prof_stroke axis;
};

static inline double x_of(const struct plot *plot, double time)
{
	double share = fmin(fmax(prof_axis_share(&plot->graph->x, time), 0), 1);

	return plot->inner.x + share * plot->inner.width;
}

static inline double y_of(const struct plot *plot, double value)
{
	return plot->inner.y +
	       (1 - fmin(prof_axis_share(&plot->graph->y, value), 1)) * plot->inner.height;
}

/* curves.c */

void prof_paint_curves(const struct plot *plot);

/* marks.c */

/* How much room the marks' labels want above the plot. */
double prof_mark_labels_height(const struct plot *plot);

/* Labels go in the top @height of plot->outer. Their lines leave a gap for the box @spared. */
void prof_paint_marks(const struct plot *plot, double height, struct prof_box spared);

#endif
