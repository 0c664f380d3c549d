/* Two profiles side by side: the events that they share, and a view of each. */
#ifndef PROF_ANALYSIS_COMPARISON_H
#define PROF_ANALYSIS_COMPARISON_H

#include "libprof/analysis/diff/pairing.h"
#include "libprof/analysis/metrics/metrics.h"
#include "libprof/analysis/selection/selection.h"

struct prof_compared {
	prof_options *opts;               /* with this side's own snapshot */
	struct prof_selection *selection; /* the one below, unless the caller lends another */
	struct prof_selection own_selection;
	prof_id *events; /* the profile's event for each shared one */
	int64_t *totals; /* of the shared events */
};

struct prof_comparison {
	struct prof_compared sides[PROF_SIDES];
	PROF_ARRAY(prof_event) events;
	PROF_ARRAY(struct prof_definition) definitions;
	size_t leading_event;
	struct prof_metrics metrics; /* of the shared events */
};

/* @comparison must be closed even if this fails. A zeroed one can be closed. */
prof_error *prof_comparison_open(struct prof_comparison *comparison,
				 const prof_profile *old_profile, const prof_profile *new_profile,
				 const prof_options *opts);

void prof_comparison_close(struct prof_comparison *comparison);

static inline const struct prof_view *prof_compared_view(const struct prof_comparison *comparison,
							 enum prof_side side)
{
	return &comparison->sides[side].selection->view;
}

/* One of the comparison's metrics, from @costs in the events of @side. */
prof_value prof_compared_value(const struct prof_comparison *comparison, enum prof_side side,
			       size_t metric, const int64_t *costs);

struct prof_change {
	prof_value before, after, difference;
	prof_value growth; /* the difference as a fraction of before */
};

struct prof_change prof_change_between(prof_value before, prof_value after);

/* Gaining or losing a value is a change too. */
bool prof_is_changed(struct prof_change change);

#endif
