/* The self and inclusive costs of each group of a view. */
#ifndef PROF_ANALYSIS_BREAKDOWN_H
#define PROF_ANALYSIS_BREAKDOWN_H

#include "libprof/analysis/calls/graph.h"
#include "libprof/analysis/view/grouping.h"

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

	/* What those were worked out from, if the graph has calls; otherwise zeroed. */
	struct prof_graph graph;
	prof_id *node_groups;
	bool *is_signed; /* by event: some cost is negative, so a part may be more than the whole */
};

/* @breakdown must be closed even if this fails. A zeroed one can be closed. */
prof_error *prof_breakdown_open(struct prof_breakdown *breakdown, const struct prof_view *view,
				enum prof_by by, bool inclusive);

/*
 * The same by file, directory, object or line, with inclusive costs if the breakdown of @view by
 * @functions has them. That spares a second search of a call graph.
 */
prof_error *prof_breakdown_open_beside(struct prof_breakdown *breakdown,
				       const struct prof_view *view, enum prof_by by,
				       const struct prof_breakdown *functions);

void prof_breakdown_close(struct prof_breakdown *breakdown);

#endif
