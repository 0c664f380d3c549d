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

	meter->peak = value > meter->peak ? value : meter->peak;
	if (period < PROF_PERIODS && (!meter->samples[period]++ || value < meter->least[period]))
		meter->least[period] = value;
}

/* @lows has the least value of each of @count periods, of which @early are in the first half. */
static double sustained_growth(const double *lows, size_t count, size_t early)
{
	double level = lows[count - 1], rise = 0, late_rise = 0, greatest_step = 0,
	       greatest_fall = 0;

	for (size_t i = count - 1; i--;) {
		double step = level - fmin(level, lows[i]);

		greatest_fall = fmax(greatest_fall, lows[i] - level);
		greatest_step = fmax(greatest_step, step);
		rise += step;
		late_rise += i + 1 >= early ? step : 0;
		level -= step;
	}

	/* Two samples have only the one step to go by. */
	if (count == 2)
		return rise;
	return fmax(0, fmin(rise - greatest_step - greatest_fall, 2 * late_rise));
}

struct prof_verdict prof_judge(const struct prof_trend_meter *meter,
			       const struct prof_timeline *timeline)
{
	double lows[PROF_PERIODS];
	size_t count = 0, early = 0;

	for (size_t i = 0; i < PROF_PERIODS; i++) {
		if (!timeline->samples[i])
			continue;
		lows[count++] = meter->samples[i] < timeline->samples[i] ? 0 : meter->least[i];
		early += i < PROF_PERIODS / 2;
	}
	if (!count)
		return (struct prof_verdict){PROF_STEADY, 0};

	struct prof_verdict verdict = {PROF_STEADY, sustained_growth(lows, count, early)};
	double last = lows[count - 1];

	if (verdict.growth > 0 && verdict.growth >= LEAST_GROWTH * meter->peak)
		verdict.trend = PROF_GROWING;
	else if (last < meter->peak / 2)
		verdict.trend = last > 0 && fmax(lows[0], lows[count > 2]) >= meter->peak / 2
					? PROF_SHRINKING
					: PROF_TRANSIENT;
	return verdict;
}

const char *prof_trend_name(enum prof_trend trend)
{
	static const char *const names[] = {"steady", "growing", "shrinking", "transient"};

	return names[trend];
}
