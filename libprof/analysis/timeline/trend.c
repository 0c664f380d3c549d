#include "libprof/analysis/timeline/trend.h"

#include <math.h>

#define EXIT_BEGINS 0.95  /* of the run */
#define LONGEST_EXIT 0.15 /* of the run, if the total falls steeply */
#define LEAST_GROWTH 0.05 /* of the peak, for a series to be called growing */

static const struct prof_snapshot *snapshot_at(const struct prof_timeline *timeline, size_t slice)
{
	return &timeline->view->profile->snapshots.at[timeline->view->slices.at[slice].snapshot];
}

static double time_at(const struct prof_timeline *timeline, size_t slice)
{
	return timeline->has_times ? snapshot_at(timeline, slice)->time : (double)slice;
}

static double size_of(const struct prof_timeline *timeline, const int64_t *sums)
{
	const struct prof_metrics *metrics = timeline->metrics;

	return metrics ? prof_number_of(prof_metric_value(metrics, metrics->measure, sums))
		       : (double)sums[timeline->view->event];
}

static double total_at(const struct prof_timeline *timeline, size_t slice)
{
	const struct prof_view *view = timeline->view;

	return size_of(timeline,
		       prof_snapshot_totals(view->profile, view->slices.at[slice].snapshot));
}

/* Where no snapshot is detailed, the others must do. */
static bool is_sample(const struct prof_timeline *timeline, size_t slice)
{
	return !timeline->has_detail || snapshot_at(timeline, slice)->detailed;
}

/* The last slice before a short, steep fall of the total to the @end: the program is tidying up. */
static size_t before_exit(const struct prof_timeline *timeline, size_t first, size_t end)
{
	size_t top = end;

	for (size_t at = end; at > first && total_at(timeline, at - 1) >= total_at(timeline, at);
	     at--)
		top = total_at(timeline, at - 1) > total_at(timeline, at) ? at - 1 : top;

	double fall = time_at(timeline, end) - time_at(timeline, top);
	bool is_exit = total_at(timeline, end) <= total_at(timeline, top) * 0.75 &&
		       fall <= LONGEST_EXIT * (time_at(timeline, end) - time_at(timeline, first));

	return is_exit ? top : end;
}

static size_t sample_up_to(const struct prof_timeline *timeline, size_t slice)
{
	while (slice > timeline->first && !is_sample(timeline, slice))
		slice--;
	return slice;
}

static void choose_span(struct prof_timeline *timeline, size_t first, size_t end)
{
	for (timeline->first = first; !is_sample(timeline, timeline->first);)
		timeline->first++;

	/* GHC writes an empty sample when it exits, whatever is still alive. */
	bool ends_empty = end > timeline->first + 1 && total_at(timeline, end) == 0;
	size_t final = sample_up_to(timeline, end - ends_empty);

	timeline->start = time_at(timeline, timeline->first);
	timeline->end = time_at(timeline, final);
	timeline->last = sample_up_to(timeline, PROF_MIN(before_exit(timeline, first, end), final));
	/* Better to go by a sample from the exit than to lose much of the run. */
	if (timeline->last <= timeline->first ||
	    timeline->end - time_at(timeline, timeline->last) >
		    (timeline->end - time_at(timeline, first)) / 4)
		timeline->last = final;
	timeline->can_tell =
		timeline->start < timeline->end &&
		(is_sample(timeline, end) ||
		 timeline->end >= (time_at(timeline, first) + time_at(timeline, end)) / 2);
}

static double below_threshold(const struct prof_timeline *timeline, size_t slice)
{
	const struct prof_view *view = timeline->view;
	struct prof_range cells = view->slices.at[slice].cells;
	double sum = 0;

	for (size_t cell = cells.first; cell < (size_t)cells.first + cells.count; cell++) {
		if (view->profile->frames.at[prof_view_frame(view, cell)].function ==
		    PROF_BELOW_THRESHOLD)
			sum += size_of(timeline, prof_view_costs(view, cell));
	}
	return sum;
}

void prof_timeline_open(struct prof_timeline *timeline, const struct prof_view *view,
			struct prof_range slices, const struct prof_metrics *metrics)
{
	size_t first = slices.first, end = first + slices.count - 1;

	*timeline = (struct prof_timeline){.view = view, .metrics = metrics};
	timeline->has_times = snapshot_at(timeline, first)->time < snapshot_at(timeline, end)->time;
	for (size_t slice = first; slice <= end && !timeline->has_detail; slice++)
		timeline->has_detail = snapshot_at(timeline, slice)->detailed;
	for (size_t period = 0; period < PROF_PERIODS; period++)
		timeline->least_totals[period] = INFINITY;
	choose_span(timeline, first, end);
	timeline->unlisted = below_threshold(timeline, timeline->last);
}

bool prof_timeline_advance(struct prof_timeline *timeline, size_t slice)
{
	if (slice < timeline->first || slice > timeline->last || timeline->is_ending)
		return false;

	double length = timeline->end - timeline->start;
	double position = length > 0 ? (time_at(timeline, slice) - timeline->start) / length : 0;
	size_t period = (size_t)fmin(fmax(position * PROF_PERIODS, 0), PROF_PERIODS - 1);

	if (!is_sample(timeline, slice)) {
		if (position < EXIT_BEGINS)
			timeline->least_totals[period] =
				fmin(timeline->least_totals[period], total_at(timeline, slice));
		return false;
	}
	timeline->period = period;
	timeline->samples[period]++;
	timeline->sample_count++;
	timeline->is_ending = position >= EXIT_BEGINS;
	return true;
}

void prof_trend_add(struct prof_trend_meter *meter, const struct prof_timeline *timeline,
		    double value)
{
	size_t period = timeline->period;
	bool was_absent = meter->latest + 1 < timeline->sample_count;

	meter->has_halved |= (was_absent ? 0 : value) < meter->peak / 2;
	meter->peak = PROF_MAX(meter->peak, value);
	meter->latest = timeline->sample_count;
	if (!meter->samples[period]++ || value < meter->least[period])
		meter->least[period] = value;
}

/* The least value in a period. */
struct low {
	double value;
	size_t period;
};

/* How much of the way from one period to a later one lies in the second half. */
static double late_share(size_t from, size_t to)
{
	size_t start = PROF_MAX(from, PROF_PERIODS / 2);

	return to > start ? (double)(to - start) / (double)(to - from) : 0;
}

static double sustained_growth(const struct low *lows, size_t count)
{
	double level = lows[count - 1].value;
	double rise = 0, late_rise = 0, greatest_step = 0, greatest_fall = 0;

	for (size_t i = count - 1; i--;) {
		double step = level - fmin(level, lows[i].value);

		greatest_fall = fmax(greatest_fall, lows[i].value - level);
		greatest_step = fmax(greatest_step, step);
		rise += step;
		late_rise += step * late_share(lows[i].period, lows[i + 1].period);
		level -= step;
	}

	/* Two samples have only the one step to go by. */
	if (count == 2)
		return rise;
	return fmax(0, fmin(rise - greatest_step - greatest_fall, round(2 * late_rise)));
}

static struct prof_verdict measure(const struct prof_trend_meter *meter,
				   const struct prof_timeline *timeline)
{
	struct low lows[PROF_PERIODS];
	size_t count = 0;

	for (size_t i = 0; i < PROF_PERIODS; i++) {
		bool was_absent = meter->samples[i] < timeline->samples[i];

		if (timeline->samples[i])
			lows[count++] = (struct low){was_absent ? 0 : meter->least[i], i};
		if (count)
			lows[count - 1].value =
				fmin(lows[count - 1].value, timeline->least_totals[i]);
	}
	if (!count)
		return (struct prof_verdict){PROF_NO_TREND, 0};

	struct prof_verdict verdict = {PROF_STEADY, sustained_growth(lows, count)};
	double early = fmax(lows[0].value, lows[count > 2].value), last = lows[count - 1].value;
	/* A late rise leaves the last floor far below the peak, just as a fall does. */
	bool has_fallen = meter->has_halved || meter->latest < timeline->sample_count;

	if (verdict.growth > 0 && verdict.growth >= LEAST_GROWTH * meter->peak)
		verdict.trend = PROF_GROWING;
	else if (has_fallen && last < meter->peak / 2)
		verdict.trend =
			last > 0 && early >= meter->peak / 2 ? PROF_SHRINKING : PROF_TRANSIENT;
	return verdict;
}

struct prof_verdict prof_judge(const struct prof_trend_meter *meter,
			       const struct prof_timeline *timeline, prof_id function)
{
	struct prof_verdict verdict = measure(meter, timeline);
	/* These only follow the other sites, and the collector's threshold. */
	bool is_echo = function == PROF_HEAP_ADMIN || function == PROF_BELOW_THRESHOLD ||
		       function == PROF_HIDDEN;
	bool may_be_unlisted = meter->peak > 0 && meter->peak <= timeline->unlisted &&
			       meter->latest < timeline->sample_count;

	if (!timeline->can_tell || is_echo || may_be_unlisted)
		verdict.trend = PROF_NO_TREND;
	return verdict;
}

const char *prof_trend_name(enum prof_trend trend)
{
	static const char *const names[] = {NULL, "steady", "growing", "shrinking", "transient"};

	return names[trend];
}
