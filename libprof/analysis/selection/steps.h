/* The steps of prof_view_open(), in their order. */
#ifndef PROF_ANALYSIS_SELECTION_STEPS_H
#define PROF_ANALYSIS_SELECTION_STEPS_H

#include "libprof/analysis/selection/open.h"
#include "libprof/analysis/view/cells.h"

/* processes.c: give the view an empty slice for each snapshot of the processes to show. */
prof_error *prof_select_processes(struct prof_view *view, const prof_options *opts, unsigned flags);

/* snapshots.c: keep the slices that are to be added up, unless it @is_series. */
prof_error *prof_select_snapshots(struct prof_view *view, const prof_options *opts, bool is_series);

/* spacetime.c, which comes last: turn a heap's series into one slice of costs x duration. */
prof_error *prof_integrate_over_time(struct prof_view *view, bool is_focused);

/* filter.c: the options "focus" and "hide". */
prof_error *prof_apply_focus(struct prof_view *view, const prof_options *opts);
prof_error *prof_apply_hide(struct prof_view *view, const prof_options *opts);

/* allocators.c: charge a heap's memory to the code that asked for it. */
prof_error *prof_skip_allocators(struct prof_view *view, const prof_options *opts, bool warn);

/* rename.c: after those, which go by the recorded names. */
prof_error *prof_apply_rename(struct prof_view *view, const prof_options *opts);

#endif
