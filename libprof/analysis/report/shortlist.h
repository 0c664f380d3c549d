/*
 * Choosing the rows that a report has room for. Its reader can switch between events, so a row
 * weighs what its greatest share of any total does.
 */
#ifndef PROF_ANALYSIS_REPORT_SHORTLIST_H
#define PROF_ANALYSIS_REPORT_SHORTLIST_H

#include "libprof/analysis/annotate/lines.h"
#include "libprof/analysis/calls/links.h"
#include "libprof/analysis/diff/line-up.h"
#include "libprof/analysis/report/folders.h"
#include "libprof/base/ranking.h"

/* Release the weights with free(), even after a failure. */
struct prof_shortlist {
	double *weights; /* by row; 0 for one that has no costs, or was dropped */
	size_t dropped;  /* for lack of room */
};

static inline bool prof_is_listed(const struct prof_shortlist *list, size_t row)
{
	return list->weights[row] > 0;
}

prof_error *prof_shortlist_groups(struct prof_shortlist *list, const struct prof_view *view,
				  const struct prof_breakdown *breakdown, size_t most);

/* Of the links with an end among the listed @functions. */
prof_error *prof_shortlist_links(struct prof_shortlist *list, const struct prof_view *view,
				 const struct prof_links *links,
				 const struct prof_shortlist *functions, size_t most);

/* An entry is listed only if its folder is. */
prof_error *prof_shortlist_folders(struct prof_shortlist *list, const struct prof_view *view,
				   const struct prof_folders *folders, size_t most);

/* By the size of their changes. */
prof_error *prof_shortlist_changes(struct prof_shortlist *list, const struct prof_line_up *line_up,
				   size_t most);

/* Fill a zeroed @ranking with the @sources that were found and have @lines, heaviest first. */
prof_error *prof_rank_sources(struct prof_ranking *ranking, const struct prof_view *view,
			      const struct prof_lines *lines, const struct prof_sources *sources);

#endif
