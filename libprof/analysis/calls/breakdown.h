/* The self and inclusive costs of each group of a view. */
#ifndef PROF_ANALYSIS_CALLS_BREAKDOWN_H
#define PROF_ANALYSIS_CALLS_BREAKDOWN_H

#include "libprof/analysis/calls/graph.h"
#include "libprof/analysis/calls/stack-walk.h"
#include "libprof/analysis/view/grouping.h"

/* Rows are indexed by group, up to groups.count, and hold one value an event. */
struct prof_breakdown {
	struct prof_grouping groups;
	int64_t *self;
	int64_t *inclusive;       /* NULL unless asked for */
	bool inclusive_estimated; /* for anything but functions, from a call graph */

	/* With inclusive costs by function, unless from stacks without counts; otherwise NULL. */
	int64_t *call_counts; /* how often each was called */

	/* With inclusive costs by function from a call graph; otherwise NULL. */
	uint32_t *cycles;     /* the number of its cycle, from 1, or 0 */
	int64_t *cycle_costs; /* the row of cycle N is at N - 1 */
	size_t cycle_count;
	int64_t *ceilings; /* NULL without cycles; see prof_breakdown_ceiling() */

	/* What those were worked out from, if the graph has calls; otherwise NULL. */
	const struct prof_graph *graph;
	prof_id *node_groups;
	bool *is_signed; /* by event: some cost is negative, so a part may be more than the whole */
};

/* The self costs. @breakdown must be closed even if this fails. A zeroed one can be closed. */
prof_error *prof_breakdown_open(struct prof_breakdown *breakdown, const struct prof_view *view,
				enum prof_by by);

void prof_breakdown_close(struct prof_breakdown *breakdown);

/*
 * The most that the inclusive costs of @group can be. Where that is more than breakdown->inclusive,
 * as in a cycle, those are only a lower bound.
 */
static inline const int64_t *prof_breakdown_ceiling(const struct prof_breakdown *breakdown,
						    size_t group)
{
	return (breakdown->ceilings ? breakdown->ceilings : breakdown->inclusive) +
	       group * breakdown->groups.profile->events.count;
}

bool prof_is_lower_bound(const struct prof_breakdown *breakdown, size_t group);

/* Of a breakdown by function: each function's group, or PROF_NONE. Release it with free(). */
prof_error *prof_groups_of_functions(prof_id **out, const struct prof_breakdown *functions);

/* Each of the next four adds the inclusive costs, for one kind of view and of group. */

/* Where no call leaves its group, so that they are the self costs. */
prof_error *prof_include_nothing(struct prof_breakdown *breakdown, size_t event_count);

prof_error *prof_include_from_stacks(struct prof_breakdown *breakdown,
				     const struct prof_stack_walk *walk);

/* inclusive-functions.c. @graph must outlive @functions. */
prof_error *prof_include_by_function(struct prof_breakdown *functions,
				     const struct prof_graph *graph);

/* inclusive-places.c: by file, directory, object or line, from the result of the one above. */
prof_error *prof_include_by_place(struct prof_breakdown *breakdown,
				  const struct prof_breakdown *functions);

/* For those four: zeros as self costs for the groups past the first @known, and as inclusive. */
prof_error *prof_breakdown_complete_rows(struct prof_breakdown *breakdown, size_t known,
					 size_t event_count);

#endif
