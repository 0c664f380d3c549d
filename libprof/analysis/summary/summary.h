/* The costliest groups of a selection, in order; in a coverage profile, the least covered. */
#ifndef PROF_ANALYSIS_SUMMARY_H
#define PROF_ANALYSIS_SUMMARY_H

#include "libprof/analysis/metrics/metrics.h"
#include "libprof/analysis/selection/selection.h"
#include "libprof/analysis/view/group-order.h"
#include "libprof/base/ranking.h"

struct prof_summary {
	const struct prof_view *view;
	const struct prof_metrics *metrics;
	const struct prof_breakdown *breakdown;
	struct prof_ranking ranking; /* its rows are the breakdown's groups */
	size_t unlisted;             /* groups that the ranking leaves out, but for blank ones */
	size_t refused;              /* of those, by "where" */
	bool has_call_counts, has_lower_bounds; /* in any row, listed or not */

	/* The rest is the summary's own. */
	bool least_covered_first;
	size_t lines, lines_run; /* metrics, in a coverage profile */
};

/* @summary must be closed even if this fails. */
prof_error *prof_summary_open(struct prof_summary *summary, struct prof_selection *selection,
			      const struct prof_metrics *metrics, struct prof_group_choice choice,
			      const prof_options *opts);

void prof_summary_close(struct prof_summary *summary);

/* The costs of @group: inclusive if those were asked for, otherwise self. */
static inline const int64_t *prof_summary_costs(const struct prof_summary *summary, prof_id group)
{
	const struct prof_breakdown *breakdown = summary->breakdown;

	return (breakdown->inclusive ? breakdown->inclusive : breakdown->self) +
	       group * summary->view->event_count;
}

/* The most that those can be. A lower bound is ranked by this, so that it stays in sight. */
static inline const int64_t *prof_summary_ceiling(const struct prof_summary *summary, prof_id group)
{
	return summary->breakdown->ceilings ? prof_breakdown_ceiling(summary->breakdown, group)
					    : prof_summary_costs(summary, group);
}

#endif
