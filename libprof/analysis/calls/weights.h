/*
 * One number for a row of costs in several events, which decides how finely it is divided. A weight
 * is about the share of the view's event. The other events count only where that is 0.
 */
#ifndef PROF_ANALYSIS_CALLS_WEIGHTS_H
#define PROF_ANALYSIS_CALLS_WEIGHTS_H

#include "libprof/analysis/calls/graph.h"

struct prof_node_weight {
	float own;    /* of its cells, and of its calls to others */
	float called; /* of the calls to it from others */
};

struct prof_weights {
	size_t width;
	double *of_event; /* the weight of a cost of 1 */
	double piece;     /* a row of costs may be cut once for each such weight that it has */
	struct prof_node_weight *nodes;
};

/* @weights must be closed even if this fails. */
prof_error *prof_weights_open(struct prof_weights *weights, const struct prof_graph *graph);

void prof_weights_close(struct prof_weights *weights);

/* @sizes are the magnitudes of a row of costs. */
double prof_weight_of(const struct prof_weights *weights, const uint64_t *sizes);

#endif
