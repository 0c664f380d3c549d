/*
 * What `tree` shows, between the analyses that grow it and the tables that present it. A source
 * adds branches, pruning orders them and folds the small ones, and a layout makes rows of the rest.
 */
#ifndef PROF_ANALYSIS_OUTLINE_H
#define PROF_ANALYSIS_OUTLINE_H

#include "libprof/analysis/calls/call-tree.h"
#include "libprof/analysis/calls/links.h"
#include "libprof/analysis/metrics/metrics.h"

#define PROF_TRUNK 0 /* the branch that stands for the whole view */

/* What a branch is to its parent, where an outline holds both kinds. */
enum prof_relation { PROF_UNRELATED, PROF_CALLER, PROF_CALLEE };

struct prof_branch {
	prof_id parent;
	prof_id function; /* PROF_NONE for the trunk and for a fold */
	prof_id frame;    /* where it makes its calls, or PROF_NONE */
	prof_id group;    /* of the links, if there are any */
	int64_t calls;    /* 0 where unknown */
	enum prof_relation relation;
	bool lacks_costs; /* its row of costs only ranks it */
	bool has_self;
	bool recursive; /* its costs are part of those of a call above it, to the same function */
	bool repeated;  /* its children are under another branch of the same function */
	bool shared;    /* its children and self cost are those of all the calls to its function */
	bool estimated;
	bool cut; /* it has children that were not worked out */

	/* Set by prof_outline_add() and by pruning. */
	uint32_t depth;
	uint32_t folded; /* how many small siblings it stands for */
	prof_id first_child, next_sibling;
};

struct prof_outline {
	const struct prof_view *view;
	const struct prof_metrics *metrics;
	enum prof_direction direction;
	size_t depth, top; /* limits; 0 for none */
	double threshold;  /* a percentage */
	bool insists;      /* if nothing reaches the threshold, the greatest few are shown anyway */
	bool for_people, full_names;

	struct prof_links links;                 /* zeroed if no one needs them */
	PROF_ARRAY(struct prof_branch) branches; /* each comes after its parent */
	PROF_ARRAY(int64_t) costs;               /* for each branch a row, then one of self costs */
	const char **path_names;                 /* by string; see prof_outline_name_paths() */
};

static inline int64_t *prof_branch_costs(const struct prof_outline *outline, size_t branch)
{
	return outline->costs.at + 2 * branch * outline->view->event_count;
}

static inline int64_t *prof_branch_self(const struct prof_outline *outline, size_t branch)
{
	return prof_branch_costs(outline, branch) + outline->view->event_count;
}

static inline prof_id prof_last_branch(const struct prof_outline *outline)
{
	return (prof_id)outline->branches.count - 1;
}

/* The number of the cycle that a branch's function is in, or 0. */
static inline uint32_t prof_branch_cycle(const struct prof_outline *outline, size_t index)
{
	const struct prof_branch *branch = &outline->branches.at[index];
	const uint32_t *cycles = outline->links.functions.cycles;

	return cycles && branch->function != PROF_NONE ? cycles[branch->group] : 0;
}

/* Calls enter a cycle as a whole. A unit is a function's group, or a cycle: those follow. */
static inline size_t prof_unit_count(const struct prof_breakdown *functions)
{
	return functions->groups.count + functions->cycle_count;
}

static inline size_t prof_unit_of(const struct prof_breakdown *functions, size_t group)
{
	uint32_t cycle = functions->cycles[group];

	return cycle ? functions->groups.count + cycle - 1 : group;
}

static inline const int64_t *prof_unit_costs(const struct prof_outline *outline, size_t unit)
{
	const struct prof_breakdown *functions = &outline->links.functions;
	size_t groups = functions->groups.count, width = outline->view->event_count;

	return unit < groups ? functions->inclusive + unit * width
			     : functions->cycle_costs + (unit - groups) * width;
}

/* Whether calls that cost @called leave more of @whole unexplained than rounding would. */
static inline bool prof_falls_short(uint64_t called, uint64_t whole)
{
	return called < whole - whole / 100;
}

/* outline.c */

/* @costs and @self may be NULL for zeros, and must not be the outline's own. */
prof_error *prof_outline_add(struct prof_outline *outline, struct prof_branch branch,
			     const int64_t *costs, const int64_t *self);

/* A branch of @parent for the function @group of the links. */
struct prof_branch prof_function_branch(const struct prof_outline *outline, prof_id parent,
					prof_id group);

/* Add a branch for the function at one end of a link, with the link's costs. */
prof_error *prof_outline_add_link(struct prof_outline *outline, prof_id parent, prof_id link,
				  enum prof_relation end);

/* Link the branches that are to be shown, in their order, and a fold for the others. */
prof_error *prof_outline_prune(struct prof_outline *outline);

/* The branch that is shown after @branch, depth first, or PROF_NONE. */
prof_id prof_outline_next(const struct prof_outline *outline, prof_id branch);

/* The fraction of the total that @costs hold, by the metric that thresholds go by. */
double prof_outline_share(const struct prof_outline *outline, const int64_t *costs);

void prof_outline_close(struct prof_outline *outline);

/* The sources. Each adds to an outline that has its trunk, and all but the first need links. */

prof_error *prof_outline_stacks(struct prof_outline *outline);
prof_error *prof_outline_callees(struct prof_outline *outline);
prof_error *prof_outline_callers(struct prof_outline *outline);
prof_error *prof_outline_neighbours(struct prof_outline *outline, const prof_options *opts);

/* The layouts. */

prof_error *prof_lay_out_rows(prof_table *table, const struct prof_outline *outline,
			      const prof_options *opts);
prof_error *prof_lay_out_contexts(prof_table *table, const struct prof_outline *outline,
				  const prof_options *opts);
prof_error *prof_lay_out_diagram(prof_table *table, const struct prof_outline *outline,
				 const prof_options *opts);

/* names.c. The texts belong to the table or the profile. */

/* After pruning: give each path its base name, and as many folders as tell it from the others. */
prof_error *prof_outline_name_paths(struct prof_outline *outline);

/* Of a branch that has a function. */
struct prof_frame prof_branch_frame(const prof_profile *profile, const struct prof_branch *branch);

const char *prof_branch_name(prof_table *table, const struct prof_outline *outline, prof_id branch);

/* "file:line", or else the object, or NULL. */
const char *prof_branch_place(prof_table *table, const struct prof_outline *outline,
			      prof_id branch);

#endif
