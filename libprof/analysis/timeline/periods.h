/*
 * A run, up to its teardown, cut into equal periods. A site's least size in each is all that its
 * trend needs, so following a site takes the same memory however many samples there are.
 */
#ifndef PROF_ANALYSIS_TIMELINE_PERIODS_H
#define PROF_ANALYSIS_TIMELINE_PERIODS_H

#include "libprof/analysis/metrics/metrics.h"
#include "libprof/analysis/timeline/timeline.h"

#define PROF_MOST_PERIODS 64

/* With fewer periods that have a sample, a sawtooth may pass for a leak. */
#define PROF_FEW_PERIODS 12

struct prof_period {
	double position; /* of its first sample, from 0 to 1 */
	size_t first, sample_count;
	double least_total; /* until the next period, in snapshots with or without detail */
	double smooth_gain; /* of the total in the later half of the gap before it, less one jump */
	double least_unlisted, most_unlisted; /* what lies below the collector's threshold */
};

/* Those that have a sample. Samples are the detailed snapshots, or all if none ever is. */
struct prof_periods {
	const struct prof_timeline *timeline;
	const struct prof_metrics *metrics;
	struct prof_period list[PROF_MOST_PERIODS];
	size_t count;
	double usual_total;   /* the median of the periods' */
	bool has_late_sample; /* in the second half of the run */
	bool can_tell;        /* it has, and there are enough of them for a trend */

	size_t sample, period; /* the current ones */
};

/* One site's sizes. A zeroed history is empty. */
struct prof_history {
	double peak;
	double before_exit, last; /* in those samples of the timeline */

	/* The rest is for periods.h and trend.c. */
	size_t period, sample_count; /* how many of the period's samples it was in */
	double low, high;
	double widest_range; /* between its sizes in one period */
	double lows[PROF_MOST_PERIODS];
};

/* Sizes are by the measure of @metrics, or by the timeline's event if that is NULL. */
void prof_periods_open(struct prof_periods *periods, const struct prof_timeline *timeline,
		       const struct prof_metrics *metrics);

/* Go to each index of the timeline in turn. True if it is a sample, whose sizes are to be added. */
bool prof_periods_advance(struct prof_periods *periods, size_t index);

/* Give a site its @size in the current sample, once. A size of 0 may be left out. */
static inline void prof_history_add(struct prof_history *history,
				    const struct prof_periods *periods, double size)
{
	history->peak = PROF_MAX(history->peak, size);
	if (periods->sample == periods->timeline->last)
		history->last = size;
	if (periods->sample == periods->timeline->before_exit)
		history->before_exit = size;
	if (periods->sample > periods->timeline->before_exit)
		return;
	if (history->period != periods->period || !history->sample_count) {
		history->period = periods->period;
		history->sample_count = 0;
		history->low = history->high = size;
	}
	history->low = PROF_MIN(history->low, size);
	history->high = PROF_MAX(history->high, size);
	history->widest_range = PROF_MAX(history->widest_range, history->high - history->low);
	if (++history->sample_count == periods->list[periods->period].sample_count)
		history->lows[periods->period] = history->low;
}

/*
 * The share of the run, up to its teardown, that surely follows a site's fall below @size between
 * two periods. A total below @size shows that fall sooner than the next sample does.
 */
double prof_epilogue_after(const struct prof_periods *periods, const struct prof_period *held,
			   const struct prof_period *freed, double size);

/* The size that @share of @count @sizes lie at or below, or 0 if there are none. It sorts them. */
double prof_quantile(double *sizes, size_t count, double share);

#endif
