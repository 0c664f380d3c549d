/*
 * The answer to `tree`. One of four analyses adds a branch for each function in each place, and
 * pruning then orders the branches and folds the small ones.
 */
#ifndef PROF_ANALYSIS_TREE_OUTLINE_H
#define PROF_ANALYSIS_TREE_OUTLINE_H

#include "libprof/analysis/calls/call-tree.h"
#include "libprof/analysis/tree/call-sites.h"

#define PROF_ROOT 0 /* the branch that stands for the whole view */

/* What a branch is to its parent, where an outline holds both kinds. */
enum prof_relation { PROF_UNRELATED, PROF_CALLER, PROF_CALLEE };

struct prof_branch {
	prof_id parent;
	prof_id function;        /* PROF_NONE for the root, a fold and a run */
	prof_id frame;           /* where it makes its calls, or PROF_NONE */
	prof_id group;           /* of the links, if there are any */
	int64_t calls;           /* 0 where unknown */
	struct prof_range sites; /* of a caller or callee: in the outline's call sites */
	enum prof_relation relation;
	bool lacks_costs;    /* of its calls; its row has the function's, for sorting */
	bool is_lower_bound; /* it has the inclusive costs of a member of a cycle */
	bool has_self;
	bool recursive; /* its costs are part of those of a call above it, to the same function */
	bool repeated;  /* its children are under another branch of the same function */
	bool shared;    /* its children and self cost are those of all the calls to its function */
	bool estimated;
	bool cut; /* it has children that were not worked out */

	/* Set by prof_outline_add() and by pruning. */
	uint32_t depth;
	uint32_t folded;     /* how many small siblings it stands for */
	uint32_t run_length; /* how many frames of the runtime it stands for, one above another */
	bool run_starts_up;  /* they start the program or a thread */
	prof_id first_child, next_sibling;
};

/* What to show. The caller settles the defaults, which depend on who will read the answer. */
struct prof_outline_request {
	enum prof_direction direction;
	size_t depth, top;   /* limits; 0 for none */
	double threshold;    /* a percentage */
	bool shows_greatest; /* if nothing reaches the threshold, keep the greatest few anyway */
	bool stops_at_main;  /* bottom up on a call graph, leave out how main() was started */
	bool drops_tiny_folds;
	bool folds_runtime; /* one branch for a run of start-up or standard library frames */
};

struct prof_outline {
	const struct prof_view *view;
	const struct prof_metrics *metrics;
	struct prof_outline_request request;
	const struct prof_links *links;          /* NULL if it was made from stacks */
	PROF_ARRAY(struct prof_branch) branches; /* each comes after its parent */
	PROF_ARRAY(int64_t) costs;               /* for each branch a row, then one of self costs */
	struct prof_call_sites call_sites;       /* with the option "function" */
};

/*
 * With the option "function", each matching function has its callers and callees beneath it.
 * @outline must be closed even if this fails. A zeroed one can be closed.
 */
prof_error *prof_outline_open(struct prof_outline *outline, struct prof_selection *selection,
			      const struct prof_metrics *metrics,
			      struct prof_outline_request request, const prof_options *opts);

void prof_outline_close(struct prof_outline *outline);

/* The branch that is shown after @branch, depth first, or PROF_NONE. */
prof_id prof_outline_next(const struct prof_outline *outline, prof_id branch);

/* The fraction of the total that @costs hold, by the metric that thresholds go by. */
double prof_outline_share(const struct prof_outline *outline, const int64_t *costs);

static inline int64_t *prof_branch_costs(const struct prof_outline *outline, size_t branch)
{
	return outline->costs.at + 2 * branch * outline->view->event_count;
}

static inline int64_t *prof_branch_self(const struct prof_outline *outline, size_t branch)
{
	return prof_branch_costs(outline, branch) + outline->view->event_count;
}

/* The most that a branch can cost, by which it is chosen and ordered. */
static inline const int64_t *prof_branch_ceiling(const struct prof_outline *outline, size_t index)
{
	const struct prof_branch *branch = &outline->branches.at[index];

	return branch->is_lower_bound
		       ? prof_breakdown_ceiling(outline->links->functions, branch->group)
		       : prof_branch_costs(outline, index);
}

static inline const struct prof_call_site *prof_branch_sites(const struct prof_outline *outline,
							     const struct prof_branch *branch)
{
	return outline->call_sites.list.at + branch->sites.first;
}

/* The number of the cycle that a branch's function is in, or 0. */
static inline uint32_t prof_branch_cycle(const struct prof_outline *outline, size_t index)
{
	const struct prof_branch *branch = &outline->branches.at[index];
	const uint32_t *cycles = outline->links ? outline->links->functions->cycles : NULL;

	return cycles && branch->function != PROF_NONE ? cycles[branch->group] : 0;
}

#endif
