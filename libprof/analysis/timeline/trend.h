/*
 * What a series of sizes does over a run: the one rule behind `summary --growth` and graphs.
 *
 * The run is cut into eighths. The floor of each is the least value from there to the end: memory
 * that is never given back, which no spike can lift. Sustained growth is the rise of the floor,
 * less its greatest step (one allocation is no trend) and less the greatest fall to it (nor is a
 * sawtooth), and at most twice its rise in the second half (nor is a cache that fills early). The
 * last twentieth of the run is passed over, because programs free their memory as they exit, and so
 * is a short, steep fall of the total to the end.
 *
 * Only what was recorded counts: the sizes in detailed snapshots, and that no size can be above the
 * total of any other. Estimates would make a slope of a single step.
 */
#ifndef PROF_ANALYSIS_TREND_H
#define PROF_ANALYSIS_TREND_H

#include "libprof/analysis/metrics/metrics.h"
#include "libprof/analysis/timeline/timeline.h"

#define PROF_PERIODS 8

enum prof_trend { PROF_NO_TREND, PROF_STEADY, PROF_GROWING, PROF_SHRINKING, PROF_TRANSIENT };

struct prof_verdict {
	enum prof_trend trend;
	double growth; /* sustained */
};

/* The periods of a timeline, which many sparse series share. */
struct prof_periods {
	const struct prof_timeline *timeline;
	const struct prof_metrics *metrics;
	size_t first, last; /* the samples between which trends are measured */
	double start, end;
	bool has_times;
	bool can_tell;
	double unlisted; /* what lies below the collector's threshold at the last */

	size_t samples[PROF_PERIODS], sample_count;
	double least_totals[PROF_PERIODS]; /* of the snapshots that are no samples */
	size_t period;                     /* of the latest sample */
	bool is_ending;
};

/* A zeroed meter is empty. */
struct prof_trend_meter {
	double least[PROF_PERIODS], peak;
	size_t samples[PROF_PERIODS];
	size_t latest;   /* the sample that it was last in, counting from 1 */
	bool has_halved; /* from its peak so far */
};

/* Sizes are by the measure of @metrics, or by the timeline's event if that is NULL. */
void prof_periods_open(struct prof_periods *periods, const struct prof_timeline *timeline,
		       const struct prof_metrics *metrics);

/* Go to each of the timeline's samples in turn. True if its values are to be added. */
bool prof_periods_advance(struct prof_periods *periods, size_t slice);

/* The series has @value in the latest sample. Zeros may be left out. */
void prof_trend_add(struct prof_trend_meter *meter, const struct prof_periods *periods,
		    double value);

/* @function is the series' own, or PROF_NONE. */
struct prof_verdict prof_judge(const struct prof_trend_meter *meter,
			       const struct prof_periods *periods, prof_id function);

/* "steady", "growing", "shrinking" or "transient"; NULL where the data cannot tell. */
const char *prof_trend_name(enum prof_trend trend);

#endif
