/* The clock of a view, and the part of it that the options "start" and "end" choose. */
#ifndef PROF_ANALYSIS_TIMELINE_WINDOW_H
#define PROF_ANALYSIS_TIMELINE_WINDOW_H

#include "libprof/analysis/view/view.h"
#include "libprof/options/options.h"

/* Callgrind's dumps go by number, on which the threads of a process agree. */
static inline bool prof_is_timed_by_number(const struct prof_view *view, size_t slice)
{
	return view->profile->events.at[view->event].rule == PROF_FLOW &&
	       prof_slice_snapshot(view, slice)->part;
}

static inline double prof_slice_time(const struct prof_view *view, size_t slice)
{
	const struct prof_snapshot *snapshot = prof_slice_snapshot(view, slice);

	return prof_is_timed_by_number(view, slice) ? snapshot->part : snapshot->time;
}

static inline bool prof_window_holds(const struct prof_view *view, double time)
{
	return time >= view->window.start && time <= view->window.end;
}

static inline bool prof_slice_in_window(const struct prof_view *view, size_t slice)
{
	return prof_window_holds(view, prof_slice_time(view, slice));
}

/* The unit of those times, as recorded, or "dumps". */
const char *prof_view_time_unit(const struct prof_view *view);

/* Narrow view->window as the options say. One of the view's slices must lie within it. */
prof_error *prof_read_window(struct prof_view *view, const prof_options *opts);

#endif
