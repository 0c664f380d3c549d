/* Two profiles side by side: the events that they share, and their costs in rows that line up. */
#ifndef PROF_ANALYSIS_COMPARISON_H
#define PROF_ANALYSIS_COMPARISON_H

#include "libprof/analysis/calls/breakdown.h"
#include "libprof/analysis/diff/matching.h"
#include "libprof/analysis/metrics/metrics.h"

/* Its rows of costs have one value for each shared event. */
struct prof_compared {
	prof_options *opts; /* with this side's own snapshot */
	struct prof_view view;
	struct prof_grouping groups;
	prof_id *events; /* the profile's event for each shared one */
	int64_t *totals, *costs;
	prof_id *examples; /* a group of each row, or PROF_NONE if the row is not on this side */
};

struct prof_comparison {
	struct prof_compared sides[PROF_SIDES];
	PROF_ARRAY(prof_event) events;
	PROF_ARRAY(struct prof_definition) definitions;
	size_t leading_event;
	struct prof_metrics metrics;
	size_t row_count;
	struct prof_row_facts {
		bool has_many_names;
		/* Either makes inclusive costs a lower bound, and is false without those. */
		bool is_merged, is_in_cycle;
	} * rows;
	bool inclusive_estimated;
};

/* @comparison must be closed even if this fails. A zeroed one can be closed. */
prof_error *prof_comparison_open(struct prof_comparison *comparison,
				 const prof_profile *old_profile, const prof_profile *new_profile,
				 const prof_options *opts);

void prof_comparison_close(struct prof_comparison *comparison);

static inline int64_t *prof_compared_costs(const struct prof_comparison *comparison,
					   enum prof_side side, size_t row)
{
	return comparison->sides[side].costs + row * comparison->events.count;
}

#endif
