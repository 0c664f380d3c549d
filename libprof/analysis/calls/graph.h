/* The cells and calls of a view without stacks, arranged by function, and its cycles. */
#ifndef PROF_ANALYSIS_CALLS_GRAPH_H
#define PROF_ANALYSIS_CALLS_GRAPH_H

#include "libprof/analysis/calls/lists.h"
#include "libprof/analysis/view/view.h"

/* A function that has a cell, calls or is called. Each recursion level is a node of its own. */
struct prof_graph_node {
	prof_id function;
	prof_id frame; /* one of its frames: in its own file, if any is */
};

/* A zeroed graph is empty. */
struct prof_graph {
	const struct prof_view *view;
	PROF_ARRAY(struct prof_graph_node) nodes;
	prof_id *node_of;               /* by function; PROF_NONE for one that is absent */
	prof_id *owners;                /* the node of each cell */
	prof_id *callers, *callees;     /* the nodes of each call */
	struct prof_lists cells, calls; /* by node: its cells, and the calls that it makes */

	/*
	 * A component is a cycle, or a node that is in none. Callees come before their callers.
	 * The members of a cycle begin with an entry, and callers come first as far as they can.
	 */
	size_t component_count;
	prof_id *component_of; /* by node */
	struct prof_lists members;
};

/*
 * Arrange @view. Calls to the functions that @barriers flags, which may be NULL, close no cycle
 * and have no say in the order. A graph can be loaded again from a view of the same profile, in a
 * time that does not depend on the profile's size. It must be cleared even if this fails.
 */
prof_error *prof_graph_load(struct prof_graph *graph, const struct prof_view *view,
			    const bool *barriers);

void prof_graph_clear(struct prof_graph *graph);

/* List by component the calls that come from another. */
prof_error *prof_graph_list_entries(const struct prof_graph *graph, struct prof_lists *entries);

/* Whether @call goes from one component to another. */
static inline bool prof_graph_leaves(const struct prof_graph *graph, size_t call)
{
	return graph->component_of[graph->callers[call]] !=
	       graph->component_of[graph->callees[call]];
}

static inline const int64_t *prof_view_call_costs(const struct prof_view *view, size_t call)
{
	return view->call_costs + call * view->event_count;
}

/* The function f, for a frame of f or of f'2. */
static inline prof_id prof_outermost_of_frame(const prof_profile *profile, prof_id frame)
{
	return profile->functions.at[profile->frames.at[frame].function].outermost;
}

/* That of every frame, for a loop over millions of stacks. Release it with free(). */
prof_error *prof_functions_of_frames(prof_id **out, const prof_profile *profile);

static inline bool prof_is_outermost(const prof_profile *profile, prof_id function)
{
	return profile->functions.at[function].outermost == function;
}

/* Whether recursion levels, where they hold, keep @function from being beneath itself. */
static inline bool prof_is_first_level(const prof_profile *profile, prof_id function)
{
	return prof_is_outermost(profile, function) &&
	       prof_nesting_of(profile, function) != PROF_NESTS_BY_MERGING;
}

#endif
