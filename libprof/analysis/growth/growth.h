/* The sites of a heap, ranked by sustained growth. */
#ifndef PROF_ANALYSIS_GROWTH_H
#define PROF_ANALYSIS_GROWTH_H

#include "libprof/analysis/timeline/trend.h"
#include "libprof/analysis/view/grouping.h"
#include "libprof/base/ranking.h"

struct prof_growing_site {
	struct prof_verdict verdict;
	struct prof_history history;
	double first;  /* its size in the first sample */
	size_t latest; /* the growth's own: the sample that its sums are from, counting from 1 */
};

/* Sizes are by the measure of the metrics. */
struct prof_growth {
	const struct prof_metrics *metrics;
	struct prof_timeline timeline;
	struct prof_periods periods;
	struct prof_grouping groups;
	PROF_ARRAY(struct prof_growing_site) sites; /* by group */
	struct prof_ranking ranking;
	size_t sample_count; /* the detailed ones, up to the last */
	int64_t *totals;     /* in the last */
	double peak;

	/* The rest is its own. */
	PROF_ARRAY(int64_t) sums;    /* a row for each site */
	PROF_ARRAY(prof_id) present; /* the sites of the latest sample */
};

/*
 * Judge the sites of @view, one heap's series, which are its groups @by. With fewer than two
 * detailed samples, all are in doubt. @growth must be closed even if this fails, and not move.
 */
prof_error *prof_growth_open(struct prof_growth *growth, const struct prof_view *view,
			     const struct prof_metrics *metrics, enum prof_by by);

/* Fill the ranking with at most @most sites that meet the options "threshold" and "where". */
prof_error *prof_growth_rank(struct prof_growth *growth, size_t most, const prof_options *opts);

void prof_growth_close(struct prof_growth *growth);

/* From the first sample to the last, with every step and spike. */
static inline double prof_site_change(const struct prof_growing_site *site)
{
	return site->history.last - site->first;
}

/* The costs of @site in the last sample. */
static inline int64_t *prof_growth_sums(const struct prof_growth *growth, prof_id site)
{
	return growth->sums.at + site * growth->timeline.view->event_count;
}

#endif
