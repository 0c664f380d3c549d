#include "libprof/analysis/timeline/trend.h"

#include <math.h>

#define EXIT_BEGINS 0.95  /* of the run */
#define LONGEST_EXIT 0.15 /* of the run, if the total falls steeply */
#define LEAST_GROWTH 0.05 /* of the peak, for a series to be called growing */

static const struct prof_sample *sample_at(const struct prof_periods *periods, size_t slice)
{
	return &periods->timeline->samples[slice];
}

static double time_at(const struct prof_periods *periods, size_t slice)
{
	return periods->has_times ? sample_at(periods, slice)->time : (double)slice;
}

static double size_of(const struct prof_periods *periods, const int64_t *sums)
{
	const struct prof_metrics *metrics = periods->metrics;

	return metrics ? prof_number_of(prof_metric_value(metrics, metrics->measure, sums))
		       : (double)sums[periods->timeline->event];
}

static double total_at(const struct prof_periods *periods, size_t slice)
{
	const struct prof_slice *first =
		prof_sample_slice(periods->timeline, sample_at(periods, slice), 0);

	return size_of(periods,
		       prof_snapshot_totals(periods->timeline->view->profile, first->snapshot));
}

/* Where no snapshot is detailed, the others must do. */
static bool is_sample(const struct prof_periods *periods, size_t slice)
{
	return !periods->timeline->detailed_count ||
	       prof_sample_is_detailed(sample_at(periods, slice));
}

/* The last slice before a short, steep fall of the total to the @end: the program is tidying up. */
static size_t before_exit(const struct prof_periods *periods, size_t first, size_t end)
{
	size_t top = end;

	for (size_t at = end; at > first && total_at(periods, at - 1) >= total_at(periods, at);
	     at--)
		top = total_at(periods, at - 1) > total_at(periods, at) ? at - 1 : top;

	double fall = time_at(periods, end) - time_at(periods, top);
	bool is_exit = total_at(periods, end) <= total_at(periods, top) * 0.75 &&
		       fall <= LONGEST_EXIT * (time_at(periods, end) - time_at(periods, first));

	return is_exit ? top : end;
}

static size_t sample_up_to(const struct prof_periods *periods, size_t slice)
{
	while (slice > periods->first && !is_sample(periods, slice))
		slice--;
	return slice;
}

static void choose_span(struct prof_periods *periods, size_t first, size_t end)
{
	for (periods->first = first; !is_sample(periods, periods->first);)
		periods->first++;

	size_t final = PROF_MAX(periods->timeline->last, periods->first);

	periods->start = time_at(periods, periods->first);
	periods->end = time_at(periods, final);
	periods->last = sample_up_to(periods, PROF_MIN(before_exit(periods, first, end), final));
	/* Better to go by a sample from the exit than to lose much of the run. */
	if (periods->last <= periods->first || periods->end - time_at(periods, periods->last) >
						       (periods->end - time_at(periods, first)) / 4)
		periods->last = final;
	periods->can_tell = periods->start < periods->end &&
			    (is_sample(periods, end) ||
			     periods->end >= (time_at(periods, first) + time_at(periods, end)) / 2);
}

static double below_threshold(const struct prof_periods *periods, size_t slice)
{
	const struct prof_view *view = periods->timeline->view;
	double sum = 0;

	PROF_EACH_CELL(cell, periods->timeline, sample_at(periods, slice)) {
		if (prof_view_function(view, cell) == PROF_BELOW_THRESHOLD)
			sum += size_of(periods, prof_view_costs(view, cell));
	}
	return sum;
}

void prof_periods_open(struct prof_periods *periods, const struct prof_timeline *timeline,
		       const struct prof_metrics *metrics)
{
	size_t first = 0, end = timeline->count - 1;

	end -= end && prof_sample_snapshot(timeline, &timeline->samples[end])->closes_file;
	*periods = (struct prof_periods){.timeline = timeline, .metrics = metrics};
	periods->has_times = prof_timeline_duration(timeline) > 0;
	for (size_t period = 0; period < PROF_PERIODS; period++)
		periods->least_totals[period] = INFINITY;
	choose_span(periods, first, end);
	periods->unlisted = below_threshold(periods, periods->last);
}

bool prof_periods_advance(struct prof_periods *periods, size_t slice)
{
	if (slice < periods->first || slice > periods->last || periods->is_ending)
		return false;

	double length = periods->end - periods->start;
	double position = length > 0 ? (time_at(periods, slice) - periods->start) / length : 0;
	size_t period = (size_t)fmin(fmax(position * PROF_PERIODS, 0), PROF_PERIODS - 1);

	if (!is_sample(periods, slice)) {
		if (position < EXIT_BEGINS)
			periods->least_totals[period] =
				fmin(periods->least_totals[period], total_at(periods, slice));
		return false;
	}
	periods->period = period;
	periods->samples[period]++;
	periods->sample_count++;
	periods->is_ending = position >= EXIT_BEGINS;
	return true;
}

void prof_trend_add(struct prof_trend_meter *meter, const struct prof_periods *periods,
		    double value)
{
	size_t period = periods->period;
	bool was_absent = meter->latest + 1 < periods->sample_count;

	meter->has_halved |= (was_absent ? 0 : value) < meter->peak / 2;
	meter->peak = PROF_MAX(meter->peak, value);
	meter->latest = periods->sample_count;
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
				   const struct prof_periods *periods)
{
	struct low lows[PROF_PERIODS];
	size_t count = 0;

	for (size_t i = 0; i < PROF_PERIODS; i++) {
		bool was_absent = meter->samples[i] < periods->samples[i];

		if (periods->samples[i])
			lows[count++] = (struct low){was_absent ? 0 : meter->least[i], i};
		if (count)
			lows[count - 1].value =
				fmin(lows[count - 1].value, periods->least_totals[i]);
	}
	if (!count)
		return (struct prof_verdict){PROF_NO_TREND, 0};

	struct prof_verdict verdict = {PROF_STEADY, sustained_growth(lows, count)};
	double early = fmax(lows[0].value, lows[count > 2].value), last = lows[count - 1].value;
	/* A late rise leaves the last floor far below the peak, just as a fall does. */
	bool has_fallen = meter->has_halved || meter->latest < periods->sample_count;

	if (verdict.growth > 0 && verdict.growth >= LEAST_GROWTH * meter->peak)
		verdict.trend = PROF_GROWING;
	else if (has_fallen && last < meter->peak / 2)
		verdict.trend =
			last > 0 && early >= meter->peak / 2 ? PROF_SHRINKING : PROF_TRANSIENT;
	return verdict;
}

struct prof_verdict prof_judge(const struct prof_trend_meter *meter,
			       const struct prof_periods *periods, prof_id function)
{
	struct prof_verdict verdict = measure(meter, periods);
	/* These only follow the other sites, and the collector's threshold. */
	bool is_echo = function == PROF_HEAP_ADMIN || function == PROF_BELOW_THRESHOLD ||
		       function == PROF_HIDDEN;
	bool may_be_unlisted = meter->peak > 0 && meter->peak <= periods->unlisted &&
			       meter->latest < periods->sample_count;

	if (!periods->can_tell || is_echo || may_be_unlisted)
		verdict.trend = PROF_NO_TREND;
	return verdict;
}

const char *prof_trend_name(enum prof_trend trend)
{
	static const char *const names[] = {NULL, "steady", "growing", "shrinking", "transient"};

	return names[trend];
}
