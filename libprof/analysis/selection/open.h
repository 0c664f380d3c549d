/* Making the view that the options ask for. */
#ifndef PROF_ANALYSIS_SELECTION_OPEN_H
#define PROF_ANALYSIS_SELECTION_OPEN_H

#include "libprof/analysis/view/view.h"

enum prof_view_flags {
	/* Every snapshot of the chosen heap, detailed or not, and not one. They do not add up. */
	PROF_VIEW_SERIES = 1 << 0,
	/* For a timeline: one process, as of a heap, even if processes' costs would add up. */
	PROF_VIEW_ONE_PROCESS = 1 << 1,
	/* For a gate: the heaps of all processes, one after another. */
	PROF_VIEW_EVERY_PROCESS = 1 << 2,
	/* Leave allocator frames on the stacks, and take the whole run. */
	PROF_VIEW_AS_RECORDED = 1 << 3,
	/* With PROF_VIEW_AS_RECORDED: charge a heap to the user's code all the same. */
	PROF_VIEW_CHARGED = 1 << 4
};

/* @view must be closed even if this fails. A zeroed view can be closed. */
prof_error *prof_view_open(struct prof_view *view, const prof_profile *profile,
			   const prof_options *opts, unsigned flags);

/*
 * A limit on nothing is always met. So in a gate, each pattern of "focus", and "label", must match
 * in @view or in @other, the old side of a comparison, which may be NULL.
 */
prof_error *prof_check_focus_of_gate(const struct prof_view *view, const struct prof_view *other,
				     const prof_options *opts);

#endif
