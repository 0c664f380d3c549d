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
#include "libprof/analysis/report/rests.h"
#include "libprof/base/ranking.h"

struct prof_listed_group {
	struct prof_group group;
	prof_id row;
};

/* Begin with zeros, and clear it even after a failure. */
struct prof_shortlist {
	double *weights; /* by row; 0 for one that has no costs, or was dropped */
	size_t dropped;  /* for lack of room */
	/* Of groups and changes: the listed rows, in the order in which the commands put a tie. */
	PROF_ARRAY(struct prof_listed_group) by_name;
	/* What was dropped. Links and changes have two kinds of sum, and the others one. */
	struct prof_rests rests[2];
};

enum { PROF_REST_OF_CALLERS, PROF_REST_OF_CALLEES };

static inline bool prof_is_listed(const struct prof_shortlist *list, size_t row)
{
	return list->weights[row] > 0;
}

void prof_shortlist_clear(struct prof_shortlist *list);

/* The rest is that of the self costs, and has no owner. */
prof_error *prof_shortlist_groups(struct prof_shortlist *list, const struct prof_view *view,
				  const struct prof_breakdown *breakdown, size_t most);

/*
 * Of the links with an end among the listed @functions, which own the rests. One that has 0.01% of
 * any total is kept whatever the @most.
 */
prof_error *prof_shortlist_links(struct prof_shortlist *list, const struct prof_view *view,
				 const struct prof_links *links,
				 const struct prof_shortlist *functions, size_t most);

/* An entry is listed only if its folder is. Folders own the rests. */
prof_error *prof_shortlist_folders(struct prof_shortlist *list, const struct prof_view *view,
				   const struct prof_folders *folders, size_t most);

/* By the size of their changes. There is a rest for each enum prof_side. */
prof_error *prof_shortlist_changes(struct prof_shortlist *list, const struct prof_line_up *line_up,
				   size_t most);

/* Fill a zeroed @ranking with the @sources that were found and have @lines, heaviest first. */
prof_error *prof_rank_sources(struct prof_ranking *ranking, const struct prof_view *view,
			      const struct prof_lines *lines, const struct prof_sources *sources);

/* Fill @ranking, which says how many, with the groups that have self costs, heaviest first. */
prof_error *prof_rank_groups(struct prof_ranking *ranking, const struct prof_view *view,
			     const struct prof_breakdown *breakdown);

/* Flag in @functions, by function, all the levels of the @most with the greatest self costs. */
prof_error *prof_flag_costliest(bool *functions, struct prof_selection *selection, size_t most);

#endif
