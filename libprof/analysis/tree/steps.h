/* The steps of prof_outline_open(), and what they share. */
#ifndef PROF_ANALYSIS_TREE_STEPS_H
#define PROF_ANALYSIS_TREE_STEPS_H

#include "libprof/analysis/tree/outline.h"

/* Each of these adds branches to an outline that has its root. All but the first need links. */
prof_error *prof_outline_stacks(struct prof_outline *outline, struct prof_selection *selection);
prof_error *prof_outline_callees(struct prof_outline *outline);
prof_error *prof_outline_callers(struct prof_outline *outline);
prof_error *prof_outline_neighbours(struct prof_outline *outline, struct prof_selection *selection,
				    const prof_options *opts);

/* Link the branches that are to be shown, in their order, and a fold for the others. */
prof_error *prof_outline_prune(struct prof_outline *outline);

/* After pruning, if request.folds_runtime. */
prof_error *prof_outline_fold_runtime(struct prof_outline *outline);

/* @costs and @self may be NULL for zeros, and must not be the outline's own. */
prof_error *prof_outline_add(struct prof_outline *outline, struct prof_branch branch,
			     const int64_t *costs, const int64_t *self);

/* A branch of @parent for the function @group of the links. */
struct prof_branch prof_function_branch(const struct prof_outline *outline, prof_id parent,
					prof_id group);

/* Add a branch for the function at one end of a link, with the link's costs. */
prof_error *prof_outline_add_link(struct prof_outline *outline, prof_id parent, prof_id link,
				  enum prof_relation end);

static inline prof_id prof_last_branch(const struct prof_outline *outline)
{
	return (prof_id)outline->branches.count - 1;
}

/*
 * Calls enter a cycle as a whole, so each cycle is collapsed into one vertex. The vertices are the
 * functions' groups, and after them the cycles.
 */
static inline size_t prof_vertex_count(const struct prof_breakdown *functions)
{
	return functions->groups.count + functions->cycle_count;
}

static inline size_t prof_vertex_of(const struct prof_breakdown *functions, size_t group)
{
	uint32_t cycle = functions->cycles[group];

	return cycle ? functions->groups.count + cycle - 1 : group;
}

static inline const int64_t *prof_vertex_costs(const struct prof_outline *outline, size_t vertex)
{
	const struct prof_breakdown *functions = outline->links->functions;
	size_t groups = functions->groups.count, width = outline->view->event_count;

	return vertex < groups ? functions->inclusive + vertex * width
			       : functions->cycle_costs + (vertex - groups) * width;
}

/* Whether calls that cost @called leave more of @whole unexplained than rounding would. */
static inline bool prof_falls_short(uint64_t called, uint64_t whole)
{
	return called < whole - whole / 100;
}

#endif
