/* The steps of prof_view_open(), in their order. */
#ifndef PROF_ANALYSIS_SELECTION_STEPS_H
#define PROF_ANALYSIS_SELECTION_STEPS_H

#include "libprof/analysis/selection/open.h"
#include "libprof/analysis/view/cells.h"

/* select.c: give the view an empty slice for each snapshot that it is to hold. */
prof_error *prof_select_snapshots(struct prof_view *view, const prof_options *opts,
				  bool whole_series);

/* spacetime.c: turn the slices of a heap into one, of costs times their duration. */
prof_error *prof_integrate_over_time(struct prof_view *view);

/* filter.c: the options "focus" and "hide". */
prof_error *prof_apply_focus(struct prof_view *view, const prof_options *opts);
prof_error *prof_apply_hide(struct prof_view *view, const prof_options *opts);

/* allocators.c: charge a heap's memory to the code that asked for it. */
prof_error *prof_skip_allocators(struct prof_view *view, const prof_options *opts, bool warn);

#endif
