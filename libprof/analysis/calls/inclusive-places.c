/*
 * The inclusive cost of a file, directory, object or line from a call graph: its self cost and the
 * calls that leave it. That counts twice what comes back (libc calls main, which calls libc), and
 * misses the calls within a cycle, so it is then held to what the functions' costs allow.
 */
#include "libprof/analysis/calls/breakdown.h"
#include "libprof/base/number.h"

struct estimate {
	struct prof_breakdown *breakdown;
	const struct prof_breakdown *functions;
	const struct prof_graph *graph;
	size_t width;
	prof_id *of_cell, *of_call; /* groups */
	prof_id *of_node;           /* by node: the group of the whole function, or PROF_NONE */
	int64_t *ceilings; /* by group: the inclusive costs of the functions with code there */
	prof_id *latest_functions; /* by group: the last one added to its ceiling */
};

static void add_saturating(int64_t *sums, const int64_t *costs, size_t width)
{
	for (size_t event = 0; event < width; event++) {
		if (__builtin_add_overflow(sums[event], costs[event], &sums[event]))
			sums[event] = costs[event] < 0 ? INT64_MIN : INT64_MAX;
	}
}

static const int64_t *function_costs(const struct estimate *estimate, prof_id node)
{
	return estimate->functions->inclusive +
	       estimate->functions->node_groups[node] * estimate->width;
}

static prof_error *find_groups(struct estimate *estimate)
{
	const struct prof_graph *graph = estimate->graph;
	const struct prof_view *view = graph->view;
	struct prof_grouping *groups = &estimate->breakdown->groups;
	prof_id snapshot = view->slices.at[0].snapshot;
	size_t known = groups->count;

	PROF_TRY(PROF_NEW(&estimate->of_cell, view->cell_count));
	PROF_TRY(PROF_NEW(&estimate->of_call, view->call_count));
	PROF_TRY(prof_new_ids(&estimate->of_node, graph->nodes.count));
	for (size_t cell = 0; cell < view->cell_count; cell++)
		PROF_TRY(prof_group_of(groups, view->keys[cell], snapshot,
				       &estimate->of_cell[cell]));
	for (size_t call = 0; call < view->call_count; call++)
		PROF_TRY(prof_group_of(groups, view->calls[call].site, snapshot,
				       &estimate->of_call[call]));
	for (size_t node = 0; groups->by != PROF_BY_LINE && node < graph->nodes.count; node++)
		PROF_TRY(prof_group_of(groups, graph->nodes.at[node].frame, snapshot,
				       &estimate->of_node[node]));
	PROF_TRY(prof_breakdown_complete_rows(estimate->breakdown, known, estimate->width));
	PROF_TRY(PROF_NEW(&estimate->ceilings, groups->count * estimate->width));
	return prof_new_ids(&estimate->latest_functions, groups->count);
}

static void add_to_group(struct estimate *estimate, prof_id group, prof_id node,
			 const int64_t *costs)
{
	prof_id function = estimate->functions->node_groups[node];
	size_t width = estimate->width;

	add_saturating(estimate->breakdown->inclusive + group * width, costs, width);
	if (estimate->latest_functions[group] != function)
		add_saturating(estimate->ceilings + group * width, function_costs(estimate, node),
			       width);
	estimate->latest_functions[group] = function;
}

/*
 * Inlined code counts for its own @group, and for that of the function that it is in. A call adds
 * nothing to @called, its callee's group, which has those costs already.
 */
static void charge(struct estimate *estimate, prof_id group, prof_id node, prof_id called,
		   const int64_t *costs)
{
	prof_id enclosing = estimate->of_node[node];

	if (group != called)
		add_to_group(estimate, group, node, costs);
	if (enclosing != PROF_NONE && enclosing != group && enclosing != called)
		add_to_group(estimate, enclosing, node, costs);
}

/* What an outermost level calls is beneath it exactly once, even within a cycle. */
static bool counts_once(const struct estimate *estimate, size_t call)
{
	const struct prof_graph *graph = estimate->graph;
	const struct prof_breakdown *functions = estimate->functions;
	prof_id caller = graph->callers[call];

	return prof_graph_leaves(graph, call) ||
	       (caller != graph->callees[call] &&
		!functions->cycles[functions->node_groups[caller]] &&
		prof_is_outermost(graph->view->profile, graph->nodes.at[caller].function));
}

static void add_costs(struct estimate *estimate)
{
	const struct prof_graph *graph = estimate->graph;
	const struct prof_view *view = graph->view;

	for (size_t cell = 0; cell < view->cell_count; cell++)
		charge(estimate, estimate->of_cell[cell], graph->owners[cell], PROF_NONE,
		       prof_view_costs(view, cell));
	for (size_t call = 0; call < view->call_count; call++) {
		if (counts_once(estimate, call))
			charge(estimate, estimate->of_call[call], graph->callers[call],
			       estimate->of_node[graph->callees[call]],
			       prof_view_call_costs(view, call));
	}
}

static void lower_to(const struct estimate *estimate, size_t group, const int64_t *ceiling)
{
	int64_t *row = estimate->breakdown->inclusive + group * estimate->width;

	for (size_t event = 0; event < estimate->width; event++) {
		if (!estimate->functions->is_signed[event])
			row[event] = PROF_MIN(row[event], ceiling[event]);
	}
}

static void raise_to(const struct estimate *estimate, size_t group, const int64_t *floor)
{
	int64_t *row = estimate->breakdown->inclusive + group * estimate->width;

	for (size_t event = 0; event < estimate->width; event++) {
		if (!estimate->functions->is_signed[event])
			row[event] = PROF_MAX(row[event], floor[event]);
	}
}

static void keep_within_bounds(const struct estimate *estimate)
{
	size_t count = estimate->breakdown->groups.count;

	for (size_t group = 0; group < count; group++)
		lower_to(estimate, group, estimate->ceilings + group * estimate->width);
	for (prof_id node = 0; node < estimate->graph->nodes.count; node++) {
		if (estimate->of_node[node] != PROF_NONE)
			raise_to(estimate, estimate->of_node[node], function_costs(estimate, node));
	}
	for (size_t group = 0; group < count; group++)
		lower_to(estimate, group, estimate->graph->view->totals);
}

prof_error *prof_include_by_place(struct prof_breakdown *breakdown,
				  const struct prof_breakdown *functions)
{
	struct estimate estimate = {.breakdown = breakdown,
				    .functions = functions,
				    .graph = functions->graph,
				    .width = functions->graph->view->event_count};
	prof_error *err = find_groups(&estimate);

	if (!err) {
		add_costs(&estimate);
		keep_within_bounds(&estimate);
		breakdown->inclusive_estimated = true;
	}
	free(estimate.of_cell);
	free(estimate.of_call);
	free(estimate.of_node);
	free(estimate.ceilings);
	free(estimate.latest_functions);
	return err;
}
