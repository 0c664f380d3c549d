/* The self and inclusive costs of each group of a view. */
#ifndef PROF_ANALYSIS_BREAKDOWN_H
#define PROF_ANALYSIS_BREAKDOWN_H

#include "libprof/analysis/view/grouping.h"
#include "libprof/analysis/view/view.h"

/* Rows are indexed by group, up to groups.count, and hold one value an event. */
struct prof_breakdown {
	struct prof_grouping groups;
	int64_t *self;
	int64_t *inclusive;       /* NULL unless asked for */
	bool inclusive_estimated; /* for anything but functions, from a call graph */

	/* With inclusive costs by function from a call graph; otherwise NULL. */
	int64_t *call_counts; /* how often each was called */
	uint32_t *cycles;     /* the number of its cycle, from 1, or 0 */
	int64_t *cycle_costs; /* the row of cycle N is at N - 1 */
	size_t cycle_count;
};

/* @breakdown must be closed even if this fails. A zeroed one can be closed. */
prof_error *prof_breakdown_open(struct prof_breakdown *breakdown, const struct prof_view *view,
				enum prof_by by, bool inclusive);

void prof_breakdown_close(struct prof_breakdown *breakdown);

#endif
