/* The lines from which one function calls another. */
#ifndef PROF_ANALYSIS_TREE_CALL_SITES_H
#define PROF_ANALYSIS_TREE_CALL_SITES_H

#include "libprof/analysis/metrics/metrics.h"
#include "libprof/analysis/selection/selection.h"

struct prof_call_site {
	prof_id link;
	prof_id file; /* a string; not the caller's own, if the call is in inlined code */
	uint32_t line;
	int64_t calls;        /* 0 where unknown */
	const int64_t *costs; /* of those calls */
	bool has_costs;       /* false where recursion would count a cost more than once */
};

/* A zeroed set is empty. */
struct prof_call_sites {
	PROF_ARRAY(struct prof_call_site) list; /* a link's stand together, the costliest first */
	struct prof_range *of_link;
	struct prof_tally costs;
};

/*
 * The sites of the links that touch a function which @is_subject flags, by group. Calls with no
 * known line have none. @view is that of @selection, or the one that it is a coarse form of. @sites
 * must be cleared even if this fails.
 */
prof_error *prof_find_call_sites(struct prof_call_sites *sites, struct prof_selection *selection,
				 const struct prof_view *view, const struct prof_metrics *metrics,
				 const bool *is_subject);

void prof_call_sites_clear(struct prof_call_sites *sites);

#endif
