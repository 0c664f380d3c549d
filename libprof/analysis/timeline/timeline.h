/*
 * One event of a view over time. Every command takes its peak, its last sample and its area from
 * here, so that they agree.
 */
#ifndef PROF_ANALYSIS_TIMELINE_H
#define PROF_ANALYSIS_TIMELINE_H

#include "libprof/analysis/timeline/window.h"
#include "libprof/base/number.h"

/* A heap's snapshot, or the dumps that all threads made at one time. */
struct prof_sample {
	double time;
	double progress; /* what trends go by: the time, unless the snapshots know better */
	int64_t total;
	struct prof_range slices; /* in the timeline's order of them */
	/* The nearest detailed samples, among all, or PROF_NONE: itself, if it is detailed. */
	prof_id before, after;
};

struct prof_timeline {
	const struct prof_view *view;
	size_t event;
	bool is_flow;
	const char *time_unit;
	double step; /* see prof_view_time_step() */

	/* Those in the view's window: at least one. The indexes below count from there. */
	struct prof_sample *samples;
	size_t count, detailed_count;
	size_t peak;          /* the sample with the greatest total */
	size_t detailed_peak; /* the same among the detailed ones, if there are any */
	size_t last;          /* the last of those that does more than close the file */
	size_t before_exit;   /* the same, but before the program began to free its memory */
	size_t teardown;      /* where that begins, detailed or not; the end, if there is none */
	int64_t sum;          /* of the totals, if the event is a flow */
	double area;          /* total x time, by the trapezoid rule; for a flow, the sum */

	PROF_ARRAY(struct prof_sample) all; /* samples outside the window serve to interpolate */
	prof_id *slice_order;
};

enum prof_sampling {
	PROF_BY_TIME,    /* the slices of a flow that have one time are one sample */
	PROF_BY_SNAPSHOT /* each slice is a sample, in the view's order */
};

/*
 * The view's slices are of one process, and need no cells yet. @timeline must be closed even if
 * this fails. A zeroed one can be closed.
 */
prof_error *prof_timeline_open(struct prof_timeline *timeline, const struct prof_view *view,
			       size_t event, enum prof_sampling sampling);

void prof_timeline_close(struct prof_timeline *timeline);

/* Work out the peaks and the area again, after a change to the totals. */
void prof_timeline_add_up(struct prof_timeline *timeline);

/* If not, its total is exact, but where that arises can only be estimated. */
static inline bool prof_sample_is_detailed(const struct prof_sample *sample)
{
	return sample->before == sample->after && sample->before != PROF_NONE;
}

/* Where the window begins among all the samples. For a heap, that is its snapshot's number. */
static inline size_t prof_timeline_offset(const struct prof_timeline *timeline)
{
	return (size_t)(timeline->samples - timeline->all.at);
}

/* The first sample that is detailed, if any is. */
size_t prof_timeline_first(const struct prof_timeline *timeline);

/* The last sample, detailed or not, that does more than close the file. */
size_t prof_timeline_end(const struct prof_timeline *timeline);

/* Whether the last sample was taken while the program was freeing its memory to exit. */
static inline bool prof_ends_in_teardown(const struct prof_timeline *timeline)
{
	return timeline->before_exit < timeline->last;
}

static inline double prof_timeline_duration(const struct prof_timeline *timeline)
{
	return timeline->samples[timeline->count - 1].time - timeline->samples->time;
}

/* "50 ms", where there is a step. */
struct prof_digits prof_timeline_step_words(const struct prof_timeline *timeline);

/* Whether any sample, even outside the window, is detailed. */
static inline bool prof_timeline_has_detail(const struct prof_timeline *timeline)
{
	return timeline->samples->before != PROF_NONE || timeline->samples->after != PROF_NONE;
}

static inline bool prof_is_estimated_at(const struct prof_timeline *timeline, size_t index)
{
	return prof_timeline_has_detail(timeline) &&
	       !prof_sample_is_detailed(&timeline->samples[index]);
}

static inline bool prof_timeline_has_estimates(const struct prof_timeline *timeline)
{
	return prof_timeline_has_detail(timeline) && timeline->detailed_count < timeline->count;
}

/* The @index'th of the view's slices that make up @sample. */
static inline const struct prof_slice *prof_sample_slice(const struct prof_timeline *timeline,
							 const struct prof_sample *sample,
							 size_t index)
{
	return &timeline->view->slices.at[timeline->slice_order[sample->slices.first + index]];
}

/* The first of those, as recorded. */
static inline const struct prof_snapshot *prof_sample_snapshot(const struct prof_timeline *timeline,
							       const struct prof_sample *sample)
{
	return prof_slice_snapshot(timeline->view, timeline->slice_order[sample->slices.first]);
}

/* If not, what has come down by its last sample stays down, and was not freed in order to exit. */
static inline bool prof_may_end_in_exit(const struct prof_timeline *timeline)
{
	return !prof_sample_snapshot(timeline, timeline->samples)->has_no_exit;
}

/* In a series, the input that @sample is, as it was given. Otherwise "". */
static inline const char *prof_sample_input(const struct prof_timeline *timeline,
					    const struct prof_sample *sample)
{
	return prof_string(timeline->view->profile, prof_sample_snapshot(timeline, sample)->point);
}

/* Visit the view's cells that belong to @sample. */
#define PROF_EACH_CELL(cell, timeline, sample)                                                     \
	for (size_t part_ = 0; part_ < (sample)->slices.count; part_++)                            \
		for (size_t(cell) = prof_sample_slice(timeline, sample, part_)->cells.first,       \
		    end_ = (cell) + prof_sample_slice(timeline, sample, part_)->cells.count;       \
		     (cell) < end_; (cell)++)

static inline int64_t prof_cell_value(const struct prof_timeline *timeline, size_t cell)
{
	return prof_view_costs(timeline->view, cell)[timeline->event];
}

#endif
