/* Folding away what only the source view needs, so that the other sections have less to do. */
#ifndef PROF_REPORT_COARSEN_H
#define PROF_REPORT_COARSEN_H

#include "libprof/analysis/calls/rewrite.h"

/* A call graph with its lines and parts merged into one slice. A zeroed one can be cleared. */
struct prof_coarse {
	struct prof_rewrite merged;
	/*
	 * The few frames that remain are gathered, since looking them up among millions would take
	 * longer than the analyses do. This borrows all else from the real profile.
	 */
	prof_profile stand_in;
};

/* Only reads @view. It makes nothing of one that has stacks, or has nothing to merge. */
prof_error *prof_coarsen(struct prof_coarse *coarse, const struct prof_view *view);

/* Give the same @view what was made, if anything. It must be closed before @coarse is cleared. */
void prof_coarse_hand_over(struct prof_coarse *coarse, struct prof_view *view);

void prof_coarse_clear(struct prof_coarse *coarse);

#endif
