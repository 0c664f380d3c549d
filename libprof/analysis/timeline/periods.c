#include "libprof/analysis/timeline/periods.h"

#include <math.h>

#define LEAST_PERIODS 3
#define DWINDLING 0.75

static double size_of(const struct prof_periods *periods, const int64_t *sums)
{
	const struct prof_metrics *metrics = periods->metrics;

	return metrics ? prof_number_of(prof_metric_value(metrics, metrics->measure, sums))
		       : (double)sums[periods->timeline->event];
}

static double total_at(const struct prof_periods *periods, size_t index)
{
	const struct prof_timeline *timeline = periods->timeline;
	prof_id snapshot = prof_sample_slice(timeline, &timeline->samples[index], 0)->snapshot;

	return size_of(periods, prof_snapshot_totals(timeline->view->profile, snapshot));
}

static bool has_unlisted(const struct prof_view *view)
{
	for (size_t i = 0; i < view->stack_count; i++) {
		if (view->profile->frames.at[view->stacks[i].frame].function ==
		    PROF_BELOW_THRESHOLD)
			return true;
	}
	return !view->has_stacks;
}

static double unlisted_at(const struct prof_periods *periods, size_t index)
{
	const struct prof_timeline *timeline = periods->timeline;
	double sum = 0;

	PROF_EACH_CELL(cell, timeline, &timeline->samples[index]) {
		if (prof_view_function(timeline->view, cell) == PROF_BELOW_THRESHOLD)
			sum += size_of(periods, prof_view_costs(timeline->view, cell));
	}
	return sum;
}

/* An empty heap needs no tree. */
static bool is_sample(const struct prof_timeline *timeline, size_t index)
{
	return index <= timeline->last &&
	       (!prof_is_estimated_at(timeline, index) || !timeline->samples[index].total);
}

/* Snapshots that all have one time are spaced evenly. */
static double position_of(const struct prof_timeline *timeline, size_t index, size_t end)
{
	double length = timeline->samples[end].progress - timeline->samples->progress;

	return length > 0
		       ? (timeline->samples[index].progress - timeline->samples->progress) / length
		       : (double)index / (double)PROF_MAX(end, 1);
}

/* The end has a period of its own, so that the latest step is not lost. */
static size_t period_at(double position)
{
	return (size_t)(position * (PROF_MOST_PERIODS - 1));
}

/* Without snapshots in the gap before the sample @index, the total may have done anything. */
static double smooth_gain(const struct prof_periods *periods, size_t index)
{
	size_t first = index;
	double jump = 0;

	while (first && !is_sample(periods->timeline, first - 1))
		first--;
	if (index - first < 2)
		return INFINITY;
	first += (index - first - 1) / 2;
	for (size_t i = first; i < index; i++)
		jump = fmax(jump, total_at(periods, i + 1) - total_at(periods, i));
	return total_at(periods, index) - total_at(periods, first) - jump;
}

/* The last sample before an empty period takes its place, so that a rise is not put off past it. */
static bool begins_period(const struct prof_timeline *timeline, const struct prof_period *latest,
			  size_t index)
{
	size_t end = timeline->before_exit, next = index + 1;
	double position = position_of(timeline, index, end);

	if (!latest || period_at(position) > period_at(latest->position))
		return true;
	while (next <= end && !is_sample(timeline, next))
		next++;
	return next <= end && position > latest->position &&
	       period_at(position_of(timeline, next, end)) > period_at(position) + 1;
}

static void list_periods(struct prof_periods *periods)
{
	const struct prof_timeline *timeline = periods->timeline;
	bool may_be_unlisted = has_unlisted(timeline->view);
	struct prof_period *period = NULL;

	for (size_t i = 0; i <= timeline->before_exit; i++) {
		double position = position_of(timeline, i, timeline->before_exit);

		if (is_sample(timeline, i)) {
			double unlisted = may_be_unlisted ? unlisted_at(periods, i) : 0;

			if (begins_period(timeline, period, i)) {
				period = &periods->list[periods->count++];
				*period =
					(struct prof_period){position, i, .least_total = INFINITY,
							     .smooth_gain = smooth_gain(periods, i),
							     .least_unlisted = INFINITY};
			}
			period->sample_count++;
			period->least_unlisted = fmin(period->least_unlisted, unlisted);
			period->most_unlisted = fmax(period->most_unlisted, unlisted);
		}
		if (period)
			period->least_total = fmin(period->least_total, total_at(periods, i));
	}
}

void prof_periods_open(struct prof_periods *periods, const struct prof_timeline *timeline,
		       const struct prof_metrics *metrics)
{
	double totals[PROF_MOST_PERIODS];

	*periods = (struct prof_periods){.timeline = timeline, .metrics = metrics};
	list_periods(periods);
	for (size_t i = 0; i < periods->count; i++)
		totals[i] = periods->list[i].least_total;
	periods->usual_total = prof_quantile(totals, periods->count, 0.5);
	/* Not to the end of the file: GHC's closing sample adds the time that the censuses took. */
	periods->has_late_sample =
		position_of(timeline, timeline->last, prof_timeline_end(timeline)) >= 0.5;
	periods->can_tell = periods->has_late_sample && periods->count >= LEAST_PERIODS;
}

bool prof_periods_advance(struct prof_periods *periods, size_t index)
{
	periods->sample = index;
	while (periods->period + 1 < periods->count &&
	       periods->list[periods->period + 1].first <= index)
		periods->period++;
	return is_sample(periods->timeline, index);
}

double prof_epilogue_after(const struct prof_periods *periods, const struct prof_period *held,
			   const struct prof_period *freed, double size)
{
	size_t release = held->first + 1, end = periods->timeline->teardown;

	while (release < freed->first && total_at(periods, release) >= size)
		release++;
	/* Destructors that allocate or pause can hide a teardown, but the heap still dwindles. */
	if (release >= end || total_at(periods, end) < DWINDLING * freed->least_total)
		return 0;
	return 1 - position_of(periods->timeline, release, end);
}

static int compare_sizes(const void *a, const void *b, void *context)
{
	(void)context;
	return PROF_ORDER(*(const double *)a, *(const double *)b);
}

double prof_quantile(double *sizes, size_t count, double share)
{
	prof_sort(sizes, count, sizeof *sizes, compare_sizes, NULL);
	return count ? sizes[(size_t)(share * (double)(count - 1))] : 0;
}
