/* Every function's callers and callees, with their costs, from a view of either shape. */
#ifndef PROF_ANALYSIS_CALLS_LINKS_H
#define PROF_ANALYSIS_CALLS_LINKS_H

#include "libprof/analysis/calls/breakdown.h"
#include "libprof/analysis/calls/lists.h"

/* All the calls from one function to another, or to itself. */
struct prof_link {
	prof_id caller, callee; /* groups of the breakdown */
	int64_t count;          /* 0 where unknown */
	bool recursive;         /* each of the calls was made within the callee, or its cycle */
	/* False, with costs of 0, where a call graph counts them again at each turn of a cycle. */
	bool has_costs;
};

struct prof_links {
	const struct prof_breakdown *functions; /* by function, with inclusive costs */
	PROF_ARRAY(struct prof_link) list;
	struct prof_tally costs;            /* a row for each link; nothing is in one row twice */
	struct prof_lists callers, callees; /* by group: the links to it, and those from it */
};

/*
 * @walk is that of a view with stacks, and otherwise NULL. @functions must outlive @links, which
 * must be closed even if this fails. A zeroed set can be closed.
 */
prof_error *prof_links_open(struct prof_links *links, const struct prof_view *view,
			    const struct prof_breakdown *functions,
			    const struct prof_stack_walk *walk);

void prof_links_close(struct prof_links *links);

/* The link from the group @caller to @callee, which must exist. */
static inline struct prof_link *prof_link_between(const struct prof_links *links, prof_id caller,
						  prof_id callee)
{
	return &links->list.at[prof_keys_find(&links->costs.keys, prof_pair(caller, callee))];
}

/* Whether @view says of any function what called it. */
bool prof_knows_calls(const struct prof_view *view);

static inline const int64_t *prof_link_costs(const struct prof_links *links, size_t link)
{
	return prof_tally_sums(&links->costs, link);
}

#endif
