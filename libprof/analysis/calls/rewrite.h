/* Replacing the cells and calls of a view, slice by slice: what focusing and hiding share. */
#ifndef PROF_ANALYSIS_REWRITE_H
#define PROF_ANALYSIS_REWRITE_H

#include "libprof/analysis/calls/graph.h"

struct prof_rewrite {
	struct prof_graph graph;   /* of the slice at hand */
	struct prof_lists entries; /* by component: the calls into it */
	bool guessed;              /* a cost was divided, and could have been in other ways */

	PROF_ARRAY(prof_id) keys;
	PROF_ARRAY(int64_t) costs;
	PROF_ARRAY(struct prof_call) calls;
	PROF_ARRAY(int64_t) call_costs;
};

/* Puts the cells and calls that are to replace those of rewrite->graph. */
typedef prof_error *prof_rewrite_fn(struct prof_rewrite *rewrite, void *context);

/* @barriers are as for prof_graph_load(). @estimate is what the view says after a guess. */
prof_error *prof_rewrite_view(struct prof_view *view, const bool *barriers, const char *estimate,
			      prof_rewrite_fn *rewrite_slice, void *context);

prof_error *prof_rewrite_put_cell(struct prof_rewrite *rewrite, prof_id key, const int64_t *costs);

prof_error *prof_rewrite_put_call(struct prof_rewrite *rewrite, struct prof_call call,
				  const int64_t *costs);

/* Give @view all that was put, in place of its own cells and calls. The slices are left alone. */
void prof_rewrite_hand_over(struct prof_rewrite *rewrite, struct prof_view *view);

void prof_rewrite_clear(struct prof_rewrite *rewrite);

#endif
