/*
 * Guessing stacks from a call graph. Callers first, each function's cells and calls are dealt out
 * whole to the stacks that arrive at it. So self costs stay exact, whatever the calls say.
 *
 * Most functions of a large program are light: they weigh less than one piece. Such a function is
 * not divided, but goes to one of its callers, who is drawn by weight.
 */
#include "libprof/analysis/calls/dealer.h"
#include "libprof/analysis/calls/guessed-stacks.h"
#include "libprof/analysis/calls/reshape.h"
#include "libprof/analysis/calls/rewrite.h"
#include "libprof/analysis/view/cells.h"
#include "libprof/base/number.h"

#include <math.h>

#define MOST_PIECES 100000 /* beyond one for each cell and call */
#define TURNS 3            /* round a cycle, so that all its entries get their share of it */

/* A stack that calls a function which is not light. */
struct arrival {
	prof_id next; /* in the function's queue */
	bool is_queued;
};

struct destination {
	float weight, weight_called; /* of its cells and calls; of the calls to it */
	float weight_drawn;          /* light: of the callers that have been drawn among */
	prof_id queue;               /* its latest arrival */
	prof_id home;                /* a stack that has called it; light: the one that was drawn */
	prof_id site;                /* light: the frame that follows home, or PROF_NONE */
	bool is_light, has_drawn, is_finished;
};

/* A cell, or a call to another function. */
struct outlet {
	const int64_t *costs;
	prof_id frame;
	prof_id callee; /* a node, or PROF_NONE */
};

struct expansion {
	struct prof_rewrite rewrite;
	const struct prof_graph *graph;
	const struct prof_view *view;
	size_t width;
	struct prof_lists callers; /* by node: the calls to it */
	struct prof_guessed_stacks stacks;
	struct prof_dealer dealer;
	struct outlet outlet; /* the one that is being dealt */

	struct prof_keys arrival_keys; /* by node and stack */
	PROF_ARRAY(struct arrival) arrivals;
	PROF_ARRAY(uint64_t) arrival_sizes; /* a row each */
	struct destination *destinations;   /* by node */
	uint64_t *dealt;                    /* a row for each node */

	/* One row each. */
	struct prof_balance *balances;
	uint64_t *sizes;
	int64_t *costs;
};

static size_t outlet_count(const struct prof_graph *graph, prof_id node)
{
	return prof_list_at(&graph->cells, node).count + prof_list_at(&graph->calls, node).count;
}

/* False for a call of the function to itself, which adds nothing. */
static bool outlet_at(const struct prof_graph *graph, prof_id node, size_t index,
		      struct outlet *outlet)
{
	const struct prof_view *view = graph->view;
	struct prof_list cells = prof_list_at(&graph->cells, node);

	if (index < cells.count) {
		*outlet = (struct outlet){prof_view_costs(view, cells.at[index]),
					  view->keys[cells.at[index]], PROF_NONE};
		return true;
	}
	prof_id call = prof_list_at(&graph->calls, node).at[index - cells.count];

	*outlet = (struct outlet){prof_view_call_costs(view, call), view->calls[call].site,
				  graph->callees[call]};
	return outlet->callee != node;
}

static const uint64_t *sizes_of(struct expansion *expansion, const int64_t *costs)
{
	for (size_t event = 0; event < expansion->width; event++)
		expansion->sizes[event] = prof_magnitude(costs[event]);
	return expansion->sizes;
}

static void balance_node(struct expansion *expansion, prof_id node)
{
	size_t count = outlet_count(expansion->graph, node);
	struct outlet outlet;

	memset(expansion->balances, 0, expansion->width * sizeof *expansion->balances);
	for (size_t i = 0; i < count; i++) {
		if (!outlet_at(expansion->graph, node, i, &outlet))
			continue;
		for (size_t event = 0; event < expansion->width; event++)
			prof_balance_add(&expansion->balances[event], outlet.costs[event]);
	}
}

/* Let @stack bring a row of @sizes to @node. */
static prof_error *arrive(struct expansion *expansion, prof_id node, prof_id stack,
			  const uint64_t *sizes)
{
	size_t width = expansion->width;
	prof_id index;

	PROF_TRY(prof_keys_add(&expansion->arrival_keys, prof_pair(node, stack), &index));
	PROF_TRY(PROF_EXTEND(&expansion->arrivals, (size_t)index + 1, 0));
	PROF_TRY(PROF_EXTEND(&expansion->arrival_sizes, ((size_t)index + 1) * width, 0));
	uint64_t *brought = expansion->arrival_sizes.at + index * width;

	for (size_t event = 0; event < width; event++)
		brought[event] = prof_add_weight(brought[event], sizes[event]);
	if (!expansion->arrivals.at[index].is_queued) {
		expansion->arrivals.at[index] =
			(struct arrival){expansion->destinations[node].queue, true};
		expansion->destinations[node].queue = index;
	}
	return NULL;
}

/* A caller of a light function takes the place of those before it, as often as its share is. */
static void draw_caller(struct expansion *expansion, struct destination *callee, prof_id stack,
			prof_id site, double weight)
{
	callee->weight_drawn += (float)weight;
	if (!callee->has_drawn ||
	    prof_dealer_draw(&expansion->dealer) * callee->weight_drawn < weight) {
		callee->home = stack;
		callee->site = site;
	}
	callee->has_drawn = true;
}

/* Give a row of @sizes of the outlet at hand to its function when that is called from @stack. */
static prof_error *take(void *context, prof_id stack, const uint64_t *sizes)
{
	struct expansion *expansion = context;
	const struct outlet *outlet = &expansion->outlet;

	if (outlet->callee == PROF_NONE) {
		for (size_t event = 0; event < expansion->width; event++)
			expansion->costs[event] =
				prof_signed_like(outlet->costs[event], sizes[event]);
		PROF_TRY(prof_guess_leaf(&expansion->stacks, outlet->frame, &stack));
		return prof_rewrite_put_cell(&expansion->rewrite, stack, expansion->costs);
	}
	if (expansion->destinations[outlet->callee].is_light) {
		draw_caller(expansion, &expansion->destinations[outlet->callee], stack,
			    outlet->frame, prof_weight_of(&expansion->dealer, sizes));
		return NULL;
	}
	PROF_TRY(prof_guess_caller(&expansion->stacks, outlet->frame, outlet->callee, &stack));
	return arrive(expansion, outlet->callee, stack, sizes);
}

/* Make the outlet at @index the one at hand. False if it is a call that can lead to nothing new. */
static bool turn_to_outlet(struct expansion *expansion, prof_id node, size_t index)
{
	struct outlet *outlet = &expansion->outlet;

	return outlet_at(expansion->graph, node, index, outlet) &&
	       (outlet->callee == PROF_NONE ||
		!expansion->destinations[outlet->callee].is_finished);
}

static prof_error *deal_light_node(struct expansion *expansion, prof_id node, bool is_last)
{
	struct destination *destination = &expansion->destinations[node];
	const struct outlet *outlet = &expansion->outlet;
	prof_id stack = destination->home;

	if (destination->is_finished || !(destination->has_drawn || is_last))
		return NULL;
	destination->is_finished = true;
	if (destination->site != PROF_NONE)
		PROF_TRY(prof_guess_caller(&expansion->stacks, destination->site, node, &stack));
	for (size_t i = 0; i < outlet_count(expansion->graph, node); i++) {
		if (turn_to_outlet(expansion, node, i) &&
		    (outlet->callee != PROF_NONE ||
		     !prof_all_zero(outlet->costs, expansion->width)))
			PROF_TRY(take(expansion, stack, sizes_of(expansion, outlet->costs)));
	}
	return NULL;
}

/* Make the arrivals in a function's queue the takers. */
static prof_error *take_queue(struct expansion *expansion, struct destination *destination)
{
	prof_dealer_drop_takers(&expansion->dealer);
	while (destination->queue != PROF_NONE) {
		prof_id index = destination->queue;
		uint64_t *sizes = expansion->arrival_sizes.at + index * expansion->width;

		destination->home = (prof_id)expansion->arrival_keys.list.at[index];
		PROF_TRY(prof_dealer_add_taker(&expansion->dealer, destination->home, sizes));
		memset(sizes, 0, expansion->width * sizeof *sizes);
		expansion->arrivals.at[index].is_queued = false;
		destination->queue = expansion->arrivals.at[index].next;
	}
	return NULL;
}

static prof_error *deal_node(struct expansion *expansion, prof_id node, bool is_last)
{
	struct destination *destination = &expansion->destinations[node];
	const struct outlet *outlet = &expansion->outlet;

	if (destination->is_light)
		return deal_light_node(expansion, node, is_last);
	if (destination->queue == PROF_NONE) {
		if (!is_last)
			return NULL;
		memset(expansion->sizes, 0, expansion->width * sizeof *expansion->sizes);
		PROF_TRY(arrive(expansion, node, destination->home, expansion->sizes));
	}
	PROF_TRY(take_queue(expansion, destination));
	balance_node(expansion, node);
	for (size_t event = 0; event < expansion->width; event++)
		prof_dealer_plan(&expansion->dealer, event,
				 prof_balance_gross(expansion->balances[event]),
				 &expansion->dealt[node * expansion->width + event], is_last);
	destination->is_finished = is_last;
	/* A call that costs nothing may be the only way to a function that costs something. */
	for (size_t i = 0; i < outlet_count(expansion->graph, node); i++) {
		if (turn_to_outlet(expansion, node, i))
			PROF_TRY(prof_deal(&expansion->dealer, outlet->costs,
					   outlet->callee != PROF_NONE, take, expansion));
	}
	return NULL;
}

static const uint64_t *uncalled_sizes(struct expansion *expansion, prof_id node)
{
	struct prof_list calls = prof_list_at(&expansion->callers, node);
	uint64_t *sizes = expansion->sizes;

	memset(sizes, 0, expansion->width * sizeof *sizes);
	for (size_t i = 0; i < calls.count; i++) {
		const int64_t *costs = prof_view_call_costs(expansion->view, calls.at[i]);

		if (expansion->graph->callers[calls.at[i]] == node)
			continue;
		for (size_t event = 0; event < expansion->width; event++)
			sizes[event] = prof_add_weight(sizes[event], prof_magnitude(costs[event]));
	}
	balance_node(expansion, node);
	for (size_t event = 0; event < expansion->width; event++) {
		if (sizes[event] || event == expansion->view->event)
			sizes[event] =
				prof_balance_uncalled(expansion->balances[event], sizes[event]);
	}
	return sizes;
}

/* What the calls to @node do not account for starts a stack, unless it is a recording error. */
static prof_error *start_stack(struct expansion *expansion, prof_id node)
{
	struct destination *destination = &expansion->destinations[node];
	double slack = fmin(destination->weight_called, 1) / 100;
	double uncalled = destination->weight - destination->weight_called;

	if (destination->is_light) {
		if (uncalled > slack)
			draw_caller(expansion, destination, PROF_NONE, PROF_NONE, uncalled);
		return NULL;
	}

	const uint64_t *sizes = uncalled_sizes(expansion, node);

	return prof_weight_of(&expansion->dealer, sizes) > slack
		       ? arrive(expansion, node, PROF_NONE, sizes)
		       : NULL;
}

static prof_error *deal_component(struct expansion *expansion, struct prof_list members)
{
	for (size_t i = 0; i < members.count; i++)
		PROF_TRY(start_stack(expansion, members.at[i]));
	for (int turns = members.count > 1 ? TURNS : 1; turns--;) {
		for (size_t i = 0; i < members.count; i++)
			PROF_TRY(deal_node(expansion, members.at[i], !turns));
	}
	return NULL;
}

/* A weight is about a share of the view's event. The other events count where that is 0. */
static void weigh_events(struct expansion *expansion)
{
	const struct prof_view *view = expansion->view;
	uint64_t *totals = expansion->sizes;

	for (size_t cell = 0; cell < view->cell_count; cell++) {
		const int64_t *costs = prof_view_costs(view, cell);

		prof_view_fetch_ahead(view, cell);
		for (size_t event = 0; event < expansion->width; event++)
			totals[event] =
				prof_add_weight(totals[event], prof_magnitude(costs[event]));
	}
	for (size_t event = 0; event < expansion->width; event++)
		expansion->dealer.events[event].unit_weight =
			(event == view->event ? 1 : 0.01 / (double)expansion->width) /
			((double)totals[event] + 1);
}

static float weight_of_row(struct expansion *expansion, const int64_t *costs)
{
	return (float)prof_weight_of(&expansion->dealer, sizes_of(expansion, costs));
}

static void weigh_nodes(struct expansion *expansion)
{
	const struct prof_graph *graph = expansion->graph;
	const struct prof_view *view = expansion->view;
	struct destination *nodes = expansion->destinations;
	double all = 1;

	for (size_t cell = 0; cell < view->cell_count; cell++) {
		prof_view_fetch_ahead(view, cell);
		nodes[graph->owners[cell]].weight +=
			weight_of_row(expansion, prof_view_costs(view, cell));
	}
	for (size_t call = 0; call < view->call_count; call++) {
		float weight = weight_of_row(expansion, prof_view_call_costs(view, call));

		all += fmin(weight, 1);
		if (graph->callers[call] != graph->callees[call]) {
			nodes[graph->callers[call]].weight += weight;
			nodes[graph->callees[call]].weight_called += weight;
		}
	}
	expansion->dealer.piece = all / MOST_PIECES;
	for (size_t node = 0; node < graph->nodes.count; node++) {
		nodes[node].is_light = nodes[node].weight < expansion->dealer.piece;
		nodes[node].queue = nodes[node].home = nodes[node].site = PROF_NONE;
	}
}

static prof_error *expand(struct expansion *expansion, struct prof_view *view)
{
	const struct prof_graph *graph = expansion->graph;
	size_t width = expansion->width;

	PROF_TRY(prof_graph_load(&expansion->rewrite.graph, view, NULL));
	PROF_TRY(prof_lists_fill(&expansion->callers, graph->nodes.count, graph->callees,
				 view->call_count));
	PROF_TRY(prof_dealer_open(&expansion->dealer, width));
	PROF_TRY(PROF_NEW(&expansion->destinations, graph->nodes.count));
	PROF_TRY(PROF_NEW(&expansion->dealt, graph->nodes.count * width));
	PROF_TRY(PROF_NEW(&expansion->balances, width));
	PROF_TRY(PROF_NEW(&expansion->sizes, width));
	PROF_TRY(PROF_NEW(&expansion->costs, width));
	weigh_events(expansion);
	weigh_nodes(expansion);
	for (size_t component = graph->component_count; component--;)
		PROF_TRY(deal_component(expansion, prof_list_at(&graph->members, component)));
	view->estimate =
		view->estimate
			? "the costs are estimates, and the stacks are guessed from a call graph"
			: "the stacks are guessed from a call graph; self costs are exact";
	prof_rewrite_hand_over(&expansion->rewrite, view);
	return NULL;
}

/* Without calls there is nothing to guess: each cell is a stack of one frame. */
static prof_error *stand_alone(struct prof_guessed_stacks *stacks, struct prof_view *view)
{
	PROF_TRY(prof_view_own_keys(view));
	for (prof_id cell = 0; cell < view->cell_count; cell++) {
		PROF_TRY(PROF_APPEND(&stacks->list,
				     (struct prof_stack){view->keys[cell], PROF_NONE, 1}));
		view->own.keys[cell] = cell;
	}
	return NULL;
}

static void hand_over(struct prof_guessed_stacks *stacks, struct prof_view *view)
{
	free(view->own.stacks);
	view->stacks = view->own.stacks = stacks->list.at;
	view->stack_count = stacks->list.count;
	view->has_stacks = true;
	stacks->list.at = NULL;
	if (view->slices.count) {
		view->slices.at[0] = (struct prof_slice){.snapshot = view->slices.at[0].snapshot,
							 .cells.count = (uint32_t)view->cell_count};
		view->slices.count = 1;
	}
}

prof_error *prof_expand_calls(struct prof_view *view)
{
	struct expansion expansion = {.view = view, .width = view->event_count};

	if (view->has_stacks)
		return NULL;
	expansion.stacks.graph = expansion.graph = &expansion.rewrite.graph;

	prof_error *err =
		view->call_count ? expand(&expansion, view) : stand_alone(&expansion.stacks, view);

	if (!err)
		hand_over(&expansion.stacks, view);
	prof_rewrite_clear(&expansion.rewrite);
	prof_lists_clear(&expansion.callers);
	prof_guessed_stacks_clear(&expansion.stacks);
	prof_dealer_clear(&expansion.dealer);
	prof_keys_clear(&expansion.arrival_keys);
	free(expansion.arrivals.at);
	free(expansion.arrival_sizes.at);
	free(expansion.destinations);
	free(expansion.dealt);
	free(expansion.balances);
	free(expansion.sizes);
	free(expansion.costs);
	return err;
}
