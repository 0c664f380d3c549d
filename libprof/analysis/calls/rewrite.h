/* Replacing the cells and calls of a view, slice by slice: what focusing and hiding share. */
#ifndef PROF_ANALYSIS_CALLS_REWRITE_H
#define PROF_ANALYSIS_CALLS_REWRITE_H

#include "libprof/analysis/calls/draft.h"
#include "libprof/analysis/calls/graph.h"

struct prof_rewrite {
	struct prof_graph graph;   /* of the slice at hand */
	struct prof_lists entries; /* by component: the calls into it */
	bool guessed;              /* some cost was divided by estimate */
	struct prof_draft draft;
};

/* Adds to the draft the cells and calls that are to replace those of rewrite->graph. */
typedef prof_error *prof_rewrite_fn(struct prof_rewrite *rewrite, void *context);

/* @barriers are as for prof_graph_load(). @estimate is what the view says after a guess. */
prof_error *prof_rewrite_view(struct prof_view *view, const bool *barriers, const char *estimate,
			      prof_rewrite_fn *rewrite_slice, void *context);

#endif
