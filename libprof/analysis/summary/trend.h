/*
 * What a series of sizes does over a run: the one rule behind `summary --growth` and graphs.
 *
 * The run is cut into eighths. The floor of each is the least value from there to the end: memory
 * that is never given back, which no spike can lift. Sustained growth is the rise of the floor,
 * less its greatest step (one allocation is no trend) and less the greatest fall to it (nor is a
 * sawtooth), and at most twice its rise in the second half (nor is a cache that fills early). The
 * last twentieth of the run is passed over, because programs free their memory as they exit.
 */
#ifndef PROF_ANALYSIS_TREND_H
#define PROF_ANALYSIS_TREND_H

#include <stdbool.h>
#include <stddef.h>

enum prof_trend { PROF_STEADY, PROF_GROWING, PROF_SHRINKING, PROF_TRANSIENT };

struct prof_verdict {
	enum prof_trend trend;
	double growth; /* sustained */
};

/* "steady", "growing", "shrinking" or "transient" */
const char *prof_trend_name(enum prof_trend trend);

/* Many sparse series share a timeline. Leave out a final sample in which the whole heap is empty.
 */

#define PROF_PERIODS 8

/* Set start and end, and zero the rest. */
struct prof_timeline {
	double start, end;
	size_t samples[PROF_PERIODS];
	size_t period; /* of the latest sample; PROF_PERIODS once the program is exiting */
	bool is_ending;
};

/* A zeroed meter is empty. */
struct prof_trend_meter {
	double least[PROF_PERIODS], peak;
	size_t samples[PROF_PERIODS];
};

void prof_timeline_advance(struct prof_timeline *timeline, double time);

/* The series has @value in the timeline's latest sample. Zeros may be left out. */
void prof_trend_add(struct prof_trend_meter *meter, const struct prof_timeline *timeline,
		    double value);

struct prof_verdict prof_judge(const struct prof_trend_meter *meter,
			       const struct prof_timeline *timeline);

#endif
