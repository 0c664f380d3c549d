/* A function's inclusive cost from a call graph: its self cost and its calls, each once. */
#include "libprof/analysis/calls/breakdown.h"
#include "libprof/base/number.h"

/* Recorded calls may pass what they contain by a little: up to this fraction of it. */
#define SLACK 64

struct summing {
	struct prof_breakdown *breakdown;
	const struct prof_graph *graph;
	const prof_profile *profile;
	size_t width;
	int64_t *node_sums, *cycle_sums; /* a row each */
	PROF_ARRAY(int64_t) cycle_costs;
	struct prof_lists entries; /* by component: the calls into it, if functions were merged */
};

static void find_signs(const struct prof_view *view, bool *is_signed)
{
	for (size_t cell = 0; cell < view->cell_count; cell++) {
		for (size_t event = 0; event < view->event_count; event++)
			is_signed[event] |= prof_view_costs(view, cell)[event] < 0;
	}
	for (size_t call = 0; call < view->call_count; call++) {
		for (size_t event = 0; event < view->event_count; event++)
			is_signed[event] |= prof_view_call_costs(view, call)[event] < 0;
	}
}

/* Sets node_sums to the node's self cost and calls, with those @within its cycle or without. */
static prof_error *sum_node(struct summing *summing, prof_id node, bool within)
{
	const struct prof_graph *graph = summing->graph;
	struct prof_list cells = prof_list_at(&graph->cells, node);
	struct prof_list calls = prof_list_at(&graph->calls, node);

	memset(summing->node_sums, 0, summing->width * sizeof *summing->node_sums);
	for (size_t i = 0; i < cells.count; i++)
		PROF_TRY(prof_add_costs_checked(summing->node_sums,
						prof_view_costs(graph->view, cells.at[i]),
						summing->width));
	for (size_t i = 0; i < calls.count; i++) {
		prof_id call = calls.at[i];

		if (within ? graph->callees[call] != node : prof_graph_leaves(graph, call))
			PROF_TRY(prof_add_costs_checked(summing->node_sums,
							prof_view_call_costs(graph->view, call),
							summing->width));
	}
	return NULL;
}

static prof_error *sum_cycle(struct summing *summing, struct prof_list members)
{
	memset(summing->cycle_sums, 0, summing->width * sizeof *summing->cycle_sums);
	for (size_t i = 0; i < members.count; i++) {
		PROF_TRY(sum_node(summing, members.at[i], false));
		PROF_TRY(prof_add_costs_checked(summing->cycle_sums, summing->node_sums,
						summing->width));
	}
	return NULL;
}

/*
 * An outermost level is on a stack at most once, so it cannot cost more than its whole cycle. If
 * one does, the levels came from another input, or were not recorded for these functions.
 */
static prof_error *check_levels(struct summing *summing, struct prof_list members, bool *hold)
{
	for (size_t i = 0; *hold && i < members.count; i++) {
		if (!prof_is_first_level(summing->profile,
					 summing->graph->nodes.at[members.at[i]].function))
			continue;
		PROF_TRY(sum_node(summing, members.at[i], true));
		for (size_t event = 0; event < summing->width; event++) {
			int64_t whole = summing->cycle_sums[event];

			if (!summing->breakdown->is_signed[event] &&
			    summing->node_sums[event] - whole > whole / SLACK)
				*hold = false;
		}
	}
	return NULL;
}

/*
 * A function's inclusive cost is that of its outermost recursion level. But under
 * --separate-callers, f'2'g need not be beneath f'g, which may not even exist. So the row takes
 * the greatest of its levels and its self cost, wherever no cost is negative.
 */
static void update_row(struct summing *summing, prof_id group, bool stands_for_row)
{
	const struct prof_breakdown *breakdown = summing->breakdown;
	const struct prof_view *view = summing->graph->view;
	const int64_t *self = breakdown->self + group * summing->width;
	int64_t *row = breakdown->inclusive + group * summing->width;

	for (size_t event = 0; event < summing->width; event++) {
		int64_t sum = summing->node_sums[event];

		/* Recorded calls stand as they are; apportioned ones must not pass the total. */
		if (view->estimate && !summing->breakdown->is_signed[event])
			sum = PROF_MIN(sum, view->totals[event]);
		if (!summing->breakdown->is_signed[event])
			row[event] = PROF_MAX(PROF_MAX(row[event], self[event]), sum);
		else if (stands_for_row)
			row[event] = sum;
	}
}

/*
 * A merged function costs at least the calls to it from outside the cycle that it has made. If
 * nothing else enters the cycle, that is all of it.
 */
static prof_error *count_entries(struct summing *summing, prof_id node, bool *is_exact)
{
	const struct prof_graph *graph = summing->graph;
	struct prof_list calls = prof_list_at(&summing->entries, graph->component_of[node]);

	*is_exact = true;
	for (size_t event = 0; event < summing->width; event++) {
		int64_t entered = 0, whole = summing->cycle_sums[event];

		for (size_t i = 0; i < calls.count; i++) {
			if (graph->callees[calls.at[i]] == node)
				PROF_TRY(prof_add_costs_checked(
					&entered,
					prof_view_call_costs(graph->view, calls.at[i]) + event, 1));
		}
		if (entered == whole || !summing->breakdown->is_signed[event])
			summing->node_sums[event] =
				PROF_MIN(PROF_MAX(summing->node_sums[event], entered), whole);
		*is_exact &= summing->node_sums[event] == whole;
	}
	return NULL;
}

static prof_error *number_cycle(struct summing *summing, uint32_t *number)
{
	size_t end = summing->cycle_costs.count;

	PROF_TRY(PROF_EXTEND(&summing->cycle_costs, end + summing->width, 0));
	prof_add_costs(summing->cycle_costs.at + end, summing->cycle_sums, summing->width);
	*number = (uint32_t)++summing->breakdown->cycle_count;
	return NULL;
}

/* A member costs no more than its cycle, nor than its calls, which may count a cost many times. */
static prof_error *raise_ceiling(struct summing *summing, prof_id node)
{
	struct prof_breakdown *breakdown = summing->breakdown;
	const struct prof_graph *graph = summing->graph;
	struct prof_list calls = prof_list_at(&graph->calls, node);

	if (!breakdown->ceilings)
		PROF_TRY(PROF_NEW(&breakdown->ceilings, breakdown->groups.count * summing->width));

	int64_t *ceiling = breakdown->ceilings + breakdown->node_groups[node] * summing->width;

	for (size_t event = 0; event < summing->width; event++) {
		int64_t room = summing->cycle_sums[event], most = summing->node_sums[event];

		if (breakdown->is_signed[event])
			continue;
		for (size_t i = 0; i < calls.count; i++) {
			prof_id call = calls.at[i];

			if (graph->callees[call] != node && !prof_graph_leaves(graph, call))
				most += PROF_MIN(prof_view_call_costs(graph->view, call)[event],
						 room - most);
		}
		ceiling[event] = PROF_MAX(ceiling[event], most);
	}
	return NULL;
}

/* The other rows are exact, and an event with negative costs has no bounds. */
static void complete_ceilings(struct prof_breakdown *functions, size_t width)
{
	for (size_t i = 0; functions->ceilings && i < functions->groups.count * width; i++) {
		if (functions->is_signed[i % width] ||
		    functions->ceilings[i] < functions->inclusive[i])
			functions->ceilings[i] = functions->inclusive[i];
	}
}

static prof_error *include_component(struct summing *summing, struct prof_list members)
{
	bool is_cycle = members.count > 1, levels_hold = summing->profile->has_recursion_levels;
	uint32_t cycle = 0;

	if (is_cycle) {
		PROF_TRY(sum_cycle(summing, members));
		PROF_TRY(check_levels(summing, members, &levels_hold));
	}
	for (size_t i = 0; i < members.count; i++) {
		prof_id node = members.at[i], group = summing->breakdown->node_groups[node];
		prof_id function = summing->graph->nodes.at[node].function;
		prof_id outermost = summing->profile->functions.at[function].outermost;
		enum prof_nesting nesting = prof_nesting_of(summing->profile, function);
		bool is_exact = nesting == PROF_NESTS_NEVER ||
				(levels_hold && prof_is_first_level(summing->profile, function));
		bool stands_for_row =
			function == outermost || summing->graph->node_of[outermost] == PROF_NONE;

		PROF_TRY(sum_node(summing, node, is_exact));
		if (is_cycle && nesting == PROF_NESTS_BY_MERGING)
			PROF_TRY(count_entries(summing, node, &is_exact));
		update_row(summing, group, stands_for_row);
		if (!is_cycle || is_exact || !stands_for_row)
			continue;
		if (!cycle)
			PROF_TRY(number_cycle(summing, &cycle));
		summing->breakdown->cycles[group] = cycle;
		PROF_TRY(raise_ceiling(summing, node));
	}
	return NULL;
}

static prof_error *add_rows(struct prof_breakdown *breakdown)
{
	const struct prof_graph *graph = breakdown->graph;
	const struct prof_view *view = graph->view;
	size_t known = breakdown->groups.count;

	PROF_TRY(PROF_NEW(&breakdown->node_groups, graph->nodes.count));
	for (size_t node = 0; node < graph->nodes.count; node++)
		PROF_TRY(prof_group_of(&breakdown->groups, graph->nodes.at[node].frame,
				       view->slices.at[0].snapshot, &breakdown->node_groups[node]));
	PROF_TRY(prof_breakdown_complete_rows(breakdown, known, view->event_count));
	PROF_TRY(PROF_NEW(&breakdown->cycles, breakdown->groups.count));
	PROF_TRY(PROF_NEW(&breakdown->call_counts, breakdown->groups.count));
	for (size_t call = 0; call < view->call_count; call++) {
		int64_t *count =
			&breakdown->call_counts[breakdown->node_groups[graph->callees[call]]];

		if (__builtin_add_overflow(*count, view->calls[call].count, count))
			return prof_overflow();
	}
	return NULL;
}

prof_error *prof_include_by_function(struct prof_breakdown *functions,
				     const struct prof_graph *graph)
{
	const struct prof_view *view = graph->view;
	struct summing summing = {.breakdown = functions,
				  .graph = graph,
				  .profile = view->profile,
				  .width = view->event_count};
	prof_error *err = NULL;

	functions->graph = graph;
	PROF_TRY(add_rows(functions));
	PROF_TRY(PROF_NEW(&functions->is_signed, summing.width));
	find_signs(view, functions->is_signed);
	PROF_TRY(PROF_NEW(&summing.node_sums, 2 * summing.width));
	summing.cycle_sums = summing.node_sums + summing.width;
	if (view->profile->nesting)
		err = prof_graph_list_entries(graph, &summing.entries);
	/* Callers first, so that cycles are numbered from the top. */
	for (size_t component = graph->component_count; !err && component--;)
		err = include_component(&summing, prof_list_at(&graph->members, component));
	complete_ceilings(functions, summing.width);
	functions->cycle_costs = summing.cycle_costs.at;
	free(summing.node_sums);
	prof_lists_clear(&summing.entries);
	return err;
}
