#include "libprof/analysis/summary/trend.h"

#include <math.h>

#define EXIT_BEGINS 0.95  /* of the run */
#define LEAST_GROWTH 0.05 /* of the peak, for a series to be called growing */

void prof_timeline_advance(struct prof_timeline *timeline, double time)
{
	if (timeline->is_ending) {
		timeline->period = PROF_PERIODS;
		return;
	}

	double length = timeline->end - timeline->start;
	double position = length > 0 ? (time - timeline->start) / length : 0;

	timeline->period = (size_t)fmin(fmax(position * PROF_PERIODS, 0), PROF_PERIODS - 1);
	timeline->samples[timeline->period]++;
	timeline->is_ending = position >= EXIT_BEGINS;
}

void prof_trend_add(struct prof_trend_meter *meter, const struct prof_timeline *timeline,
		    double value)
{
	size_t period = timeline->period;

	meter->peak = fmax(meter->peak, value);
	if (period < PROF_PERIODS && (!meter->samples[period]++ || value < meter->least[period]))
		meter->least[period] = value;
}

struct prof_verdict prof_judge(const struct prof_trend_meter *meter,
			       const struct prof_timeline *timeline)
{
	double lows[PROF_PERIODS], rise = 0, greatest_step = 0;
	size_t count = 0;

	for (size_t i = 0; i < PROF_PERIODS; i++) {
		if (timeline->samples[i])
			lows[count++] =
				meter->samples[i] < timeline->samples[i] ? 0 : meter->least[i];
	}
	if (!count)
		return (struct prof_verdict){PROF_STEADY, 0};

	double last = lows[count - 1], level = last;

	for (size_t i = count - 1; i--;) {
		double step = level - fmin(level, lows[i]);

		rise += step;
		greatest_step = fmax(greatest_step, step);
		level -= step;
	}

	/* Two samples have only the one step to go by. */
	struct prof_verdict verdict = {PROF_STEADY, count > 2 ? rise - greatest_step : rise};

	if (verdict.growth > 0 && verdict.growth >= LEAST_GROWTH * meter->peak)
		verdict.trend = PROF_GROWING;
	else if (last < meter->peak / 2)
		verdict.trend = last > 0 && fmax(lows[0], lows[count > 2]) >= meter->peak / 2
					? PROF_SHRINKING
					: PROF_TRANSIENT;
	return verdict;
}

struct prof_verdict prof_judge_series(const double *times, const double *values, size_t count)
{
	struct prof_timeline timeline = {.start = count ? times[0] : 0,
					 .end = count ? times[count - 1] : 0};
	struct prof_trend_meter meter = {0};

	for (size_t i = 0; i < count; i++) {
		prof_timeline_advance(&timeline, times[i]);
		prof_trend_add(&meter, &timeline, values[i]);
	}
	return prof_judge(&meter, &timeline);
}

const char *prof_trend_name(enum prof_trend trend)
{
	static const char *const names[] = {"steady", "growing", "shrinking", "transient"};

	return names[trend];
}
