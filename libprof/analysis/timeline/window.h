/* The clock of a view, and the part of it that the options "start" and "end" choose. */
#ifndef PROF_ANALYSIS_TIMELINE_WINDOW_H
#define PROF_ANALYSIS_TIMELINE_WINDOW_H

#include "libprof/analysis/view/view.h"
#include "libprof/options/options.h"

/* For a refusal of a profile that has no timeline. */
#define PROF_TIMELINE_INPUTS                                                                       \
	"a Massif, heaptrack, .hp, event log or perf file, or a series of dumps"

/* Callgrind's dumps go by number, on which the threads of a process agree. */
static inline bool prof_is_timed_by_number(const struct prof_view *view, size_t slice)
{
	return view->profile->events.at[view->event].rule == PROF_FLOW &&
	       prof_slice_snapshot(view, slice)->part;
}

/* The seconds that each snapshot of time samples covers, around its time; 0 for any other. */
static inline double prof_view_time_step(const struct prof_view *view)
{
	return prof_is_heap(view->profile) ? 0 : view->profile->time_step;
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

/* The part of the window that the steps at the times @first to @last cover. */
struct prof_window prof_span_of_steps(const struct prof_view *view, double first, double last);

/* The unit of those times, as recorded, or "dumps". */
const char *prof_view_time_unit(const struct prof_view *view);

/* The window that the options ask for, in @unit. */
prof_error *prof_parse_window(struct prof_window *window, const char *unit,
			      const prof_options *opts);

/* Narrow view->window as the options say. One of the view's slices must lie within it. */
prof_error *prof_read_window(struct prof_view *view, const prof_options *opts);

#endif
