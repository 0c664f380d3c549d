/* Merging the lines and parts of a call graph, so that questions on functions have less to do. */
#ifndef PROF_ANALYSIS_CALLS_COARSEN_H
#define PROF_ANALYSIS_CALLS_COARSEN_H

#include "libprof/analysis/view/view.h"

/* False if @view has stacks, or nothing to merge. */
bool prof_can_coarsen(const struct prof_view *view);

/*
 * Leave @view one slice, and one frame for each function and file. Finding those few among
 * millions would take longer than the analyses do, so the view is pointed at @stand_in, a profile
 * that has only them and borrows all else. Free stand_in->frames.at, even if this fails.
 */
prof_error *prof_coarsen(struct prof_view *view, prof_profile *stand_in);

#endif
