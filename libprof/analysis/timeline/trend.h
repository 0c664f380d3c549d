/*
 * What a site's memory does over a run: the one rule behind `summary --growth`, its gate and the
 * verdicts of a graph. docs/figures.md states it.
 *
 * Only what was recorded counts: the sizes in detailed snapshots, and that no size can be above the
 * total of any other. Estimates would make a slope of a single step.
 */
#ifndef PROF_ANALYSIS_TIMELINE_TREND_H
#define PROF_ANALYSIS_TIMELINE_TREND_H

#include "libprof/analysis/timeline/periods.h"

enum prof_trend { PROF_NO_TREND, PROF_STEADY, PROF_GROWING, PROF_SHRINKING, PROF_TRANSIENT };

struct prof_verdict {
	enum prof_trend trend;
	bool is_in_doubt;     /* it has no trend because the samples are too few to tell */
	bool may_hide_growth; /* it is what lies below the collector's threshold, and that grows */
	double growth;        /* sustained; if in doubt, as much as it may be */
};

/* @function is the site's own, or PROF_NONE. */
struct prof_verdict prof_judge(const struct prof_history *history,
			       const struct prof_periods *periods, prof_id function);

/* Whether a site of @function only follows the others, or holds many, so that it has no trend. */
static inline bool prof_is_no_site(prof_id function)
{
	return function == PROF_HEAP_ADMIN || function == PROF_BELOW_THRESHOLD ||
	       function == PROF_HIDDEN;
}

/* "steady", "growing", "shrinking" or "transient"; NULL for no trend. */
const char *prof_trend_name(enum prof_trend trend);

#endif
