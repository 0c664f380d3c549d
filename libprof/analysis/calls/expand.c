/*
 * Guessing stacks from a call graph. Callers first, each function's cells and calls are dealt out
 * whole to the stacks that arrive at it, in proportion to what those bring. So self costs stay
 * exact, whatever the calls say.
 *
 * Dealing everything to every stack would make one for each path, and paths multiply. So a cost is
 * cut into no more pieces than its size earns it, and if that is fewer than the stacks, the pieces
 * go to an even sample of them. That keeps the callers' shares right on the whole.
 */
#include "libprof/analysis/calls/reshape.h"
#include "libprof/analysis/calls/rewrite.h"
#include "libprof/analysis/calls/shares.h"
#include "libprof/base/keys.h"
#include "libprof/base/number.h"

#include <math.h>

#define MOST_PIECES 100000 /* beyond one for each cell and call */
#define TURNS 3            /* round a cycle, so that all its entries get their share of it */
#define LONGEST_LOOP 128   /* that is taken out of a stack */

/* Some formats write each stack in full, so the more functions, the less deep they may be. */
#define FRAMES_IN_ALL 8000000
#define LEAST_DEPTH_LIMIT 64
#define GREATEST_DEPTH_LIMIT 1024

/* A stack that calls a function. */
struct arrival {
	prof_id next; /* in the function's queue */
	bool is_queued;
};

struct destination {
	prof_id queue; /* its latest arrival */
	prof_id home;  /* a stack that has called it, for when none is in the queue */
	bool is_finished;
};

/* What is known of one event while a function is dealt out. */
struct column {
	double unit_weight;          /* of a cost of 1 */
	struct prof_balance balance; /* of the function's cells and calls */
	uint64_t whole;              /* their size */
	uint64_t from, to;           /* the part of that which is dealt in this turn */
	uint64_t brought;            /* by the stacks at hand */
	struct prof_split split;
};

/* A stack that the function at hand is dealt to. */
struct taker {
	prof_id stack;
	double reach; /* the sum of its weight and those of the takers before it */
};

struct expansion {
	struct prof_rewrite rewrite;
	const struct prof_graph *graph;
	const struct prof_view *view;
	size_t width, depth_limit;
	double piece;              /* the weight that earns one */
	double phase;              /* where the next sample starts, from 0 to 1 */
	struct prof_lists callers; /* by node: the calls to it */

	struct prof_keys site_keys; /* by frame and calling stack */
	PROF_ARRAY(prof_id) sites;  /* their stacks */
	PROF_ARRAY(struct prof_stack) stacks;
	struct prof_keys arrival_keys; /* by node and stack */
	PROF_ARRAY(struct arrival) arrivals;
	PROF_ARRAY(uint64_t) arrival_sizes; /* a row each */
	struct destination *destinations;   /* by node */
	uint64_t *dealt;                    /* a row for each node */

	struct column *columns;
	PROF_ARRAY(struct taker) takers;
	PROF_ARRAY(uint64_t) taker_sizes; /* a row each */
	uint64_t *sizes;                  /* one row */
	int64_t *costs;                   /* one row */
};

/* A cell, or a call to another function. */
struct outlet {
	const int64_t *costs;
	prof_id frame;
	prof_id callee; /* a node, or PROF_NONE */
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

static void balance_node(struct expansion *expansion, prof_id node)
{
	size_t count = outlet_count(expansion->graph, node);
	struct outlet outlet;

	for (size_t event = 0; event < expansion->width; event++)
		expansion->columns[event].balance = (struct prof_balance){0};
	for (size_t i = 0; i < count; i++) {
		if (!outlet_at(expansion->graph, node, i, &outlet))
			continue;
		for (size_t event = 0; event < expansion->width; event++)
			prof_balance_add(&expansion->columns[event].balance, outlet.costs[event]);
	}
}

/* About the share of the view's event that a row of @sizes is. */
static double weight_of(const struct expansion *expansion, const uint64_t *sizes)
{
	double weight = 0;

	for (size_t event = 0; event < expansion->width; event++)
		weight += (double)sizes[event] * expansion->columns[event].unit_weight;
	return weight;
}

static prof_error *add_stack(struct expansion *expansion, prof_id frame, prof_id caller,
			     prof_id *stack)
{
	uint32_t depth = caller == PROF_NONE ? 1 : expansion->stacks.at[caller].depth + 1;

	if (expansion->stacks.count >= PROF_NONE)
		return prof_too_many_items();
	*stack = (prof_id)expansion->stacks.count;
	return PROF_APPEND(&expansion->stacks, (struct prof_stack){frame, caller, depth});
}

/* Only the stacks that make calls are looked up: cells are far more, and seldom repeat. */
static prof_error *add_site(struct expansion *expansion, prof_id frame, prof_id caller,
			    prof_id *stack)
{
	prof_id index;

	PROF_TRY(prof_keys_add(&expansion->site_keys, prof_pair(frame, caller), &index));
	if (index < expansion->sites.count) {
		*stack = expansion->sites.at[index];
		return NULL;
	}
	PROF_TRY(add_stack(expansion, frame, caller, stack));
	return PROF_APPEND(&expansion->sites, *stack);
}

/* Let @stack bring the row of sizes to @node. */
static prof_error *arrive(struct expansion *expansion, prof_id node, prof_id stack)
{
	size_t width = expansion->width;
	prof_id index;

	PROF_TRY(prof_keys_add(&expansion->arrival_keys, prof_pair(node, stack), &index));
	PROF_TRY(PROF_EXTEND(&expansion->arrivals, (size_t)index + 1, 0));
	PROF_TRY(PROF_EXTEND(&expansion->arrival_sizes, ((size_t)index + 1) * width, 0));
	uint64_t *sizes = expansion->arrival_sizes.at + index * width;

	for (size_t event = 0; event < width; event++)
		sizes[event] = prof_add_weight(sizes[event], expansion->sizes[event]);
	if (!expansion->arrivals.at[index].is_queued) {
		expansion->arrivals.at[index] =
			(struct arrival){expansion->destinations[node].queue, true};
		expansion->destinations[node].queue = index;
	}
	return NULL;
}

/* The part of @stack that ends in @node, within the cycle that it ends in; or PROF_NONE. */
static prof_id find_on_stack(const struct expansion *expansion, prof_id stack, prof_id node)
{
	const struct prof_graph *graph = expansion->graph;

	for (int step = 0; stack != PROF_NONE && step < LONGEST_LOOP; step++) {
		prof_id frame = expansion->stacks.at[stack].frame;
		prof_id caller =
			graph->node_of[expansion->view->profile->frames.at[frame].function];

		if (caller == node)
			return stack;
		if (graph->component_of[caller] != graph->component_of[node])
			break;
		stack = expansion->stacks.at[stack].caller;
	}
	return PROF_NONE;
}

/* Give the row of sizes of @outlet to the function when it is called from @stack. */
static prof_error *give(struct expansion *expansion, const struct outlet *outlet, prof_id stack)
{
	if (outlet->callee == PROF_NONE) {
		for (size_t event = 0; event < expansion->width; event++)
			expansion->costs[event] =
				prof_signed_like(outlet->costs[event], expansion->sizes[event]);
		PROF_TRY(add_stack(expansion, outlet->frame, stack, &stack));
		return prof_rewrite_put_cell(&expansion->rewrite, stack, expansion->costs);
	}
	prof_id earlier = find_on_stack(expansion, stack, outlet->callee);

	if (earlier != PROF_NONE)
		stack = expansion->stacks.at[earlier].caller;
	else if (stack == PROF_NONE ||
		 expansion->stacks.at[stack].depth + 1 < expansion->depth_limit)
		PROF_TRY(add_site(expansion, outlet->frame, stack, &stack));
	return arrive(expansion, outlet->callee, stack);
}

/* Give @taker the next part of each event's split, by its @weights, or else by @weight. */
static prof_error *give_part(struct expansion *expansion, const struct outlet *outlet, size_t taker,
			     const uint64_t *weights, uint64_t weight)
{
	uint64_t any = 0;

	for (size_t event = 0; event < expansion->width; event++)
		any |= expansion->sizes[event] = prof_split_next(&expansion->columns[event].split,
								 weights ? weights[event] : weight);
	return any ? give(expansion, outlet, expansion->takers.at[taker].stack) : NULL;
}

/* The taker that lies at @fraction of the sum of their weights. */
static size_t taker_at(const struct expansion *expansion, double fraction)
{
	double point = fraction * PROF_LAST(&expansion->takers)->reach;
	size_t low = 0, high = expansion->takers.count - 1;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (expansion->takers.at[middle].reach <= point)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static prof_error *deal_to_sample(struct expansion *expansion, const struct outlet *outlet,
				  size_t pieces)
{
	/* Steps of the golden ratio spread the samples of one outlet after another evenly. */
	double phase = expansion->phase = fmod(expansion->phase + 0.6180339887498949, 1);

	for (size_t event = 0; event < expansion->width; event++)
		expansion->columns[event].split =
			(struct prof_split){.amount = expansion->sizes[event], .whole = pieces};
	for (size_t first = 0, end; first < pieces; first = end) {
		size_t taker = taker_at(expansion, ((double)first + phase) / (double)pieces);

		for (end = first + 1; end < pieces; end++) {
			if (taker_at(expansion, ((double)end + phase) / (double)pieces) != taker)
				break;
		}
		PROF_TRY(give_part(expansion, outlet, taker, NULL, end - first));
	}
	return NULL;
}

static prof_error *deal_to_all(struct expansion *expansion, const struct outlet *outlet)
{
	for (size_t event = 0; event < expansion->width; event++)
		expansion->columns[event].split =
			(struct prof_split){.amount = expansion->sizes[event],
					    .whole = expansion->columns[event].brought};
	for (size_t taker = 0; taker < expansion->takers.count; taker++)
		PROF_TRY(give_part(expansion, outlet, taker,
				   expansion->taker_sizes.at + taker * expansion->width, 0));
	return NULL;
}

static prof_error *deal_outlet(struct expansion *expansion, const struct outlet *outlet)
{
	bool is_call = outlet->callee != PROF_NONE;

	if (is_call && expansion->destinations[outlet->callee].is_finished)
		return NULL;
	for (size_t event = 0; event < expansion->width; event++) {
		const struct column *column = &expansion->columns[event];
		uint64_t size = prof_magnitude(outlet->costs[event]);

		expansion->sizes[event] = prof_scale(size, column->to, column->whole) -
					  prof_scale(size, column->from, column->whole);
	}
	double weight = weight_of(expansion, expansion->sizes);

	/* A call that costs nothing may be the only way to a function that costs something. */
	if (weight == 0)
		return is_call ? give(expansion, outlet,
				      expansion->takers.at[taker_at(expansion, 0.5)].stack)
			       : NULL;
	if (expansion->takers.count == 1)
		return give(expansion, outlet, expansion->takers.at[0].stack);

	size_t pieces = (size_t)(fmin(weight, 1) / expansion->piece) + 1;

	return pieces < expansion->takers.count ? deal_to_sample(expansion, outlet, pieces)
						: deal_to_all(expansion, outlet);
}

/* Make the arrivals in the queue of @node the takers. */
static prof_error *take_queue(struct expansion *expansion, prof_id node)
{
	struct destination *destination = &expansion->destinations[node];
	size_t width = expansion->width;
	double reach = 0;

	expansion->takers.count = expansion->taker_sizes.count = 0;
	while (destination->queue != PROF_NONE) {
		prof_id index = destination->queue;
		uint64_t *sizes = expansion->arrival_sizes.at + index * width;

		reach += weight_of(expansion, sizes);
		destination->home = (prof_id)expansion->arrival_keys.list.at[index];
		PROF_TRY(PROF_APPEND(&expansion->takers, (struct taker){destination->home, reach}));
		for (size_t event = 0; event < width; event++) {
			PROF_TRY(PROF_APPEND(&expansion->taker_sizes, sizes[event]));
			sizes[event] = 0;
		}
		expansion->arrivals.at[index].is_queued = false;
		destination->queue = expansion->arrivals.at[index].next;
	}
	return NULL;
}

/* Where the calls cost nothing in an event, it goes by what they cost in the others. */
static void weigh_takers_instead(struct expansion *expansion, size_t event)
{
	double all = PROF_LAST(&expansion->takers)->reach, before = 0;

	for (size_t i = 0; i < expansion->takers.count; i++) {
		double reach = expansion->takers.at[i].reach;
		uint64_t size = all > 0 ? (uint64_t)((reach - before) / all * 0x1p40) : 1;

		expansion->taker_sizes.at[i * expansion->width + event] = size;
		expansion->columns[event].brought += size;
		before = reach;
	}
}

/* Before the last turn round a cycle, the takers get only as much as they bring. */
static void plan_turn(struct expansion *expansion, prof_id node, size_t event, bool is_last)
{
	struct column *column = &expansion->columns[event];
	uint64_t *dealt = &expansion->dealt[node * expansion->width + event];

	column->brought = 0;
	for (size_t i = 0; i < expansion->takers.count; i++)
		column->brought = prof_add_weight(
			column->brought, expansion->taker_sizes.at[i * expansion->width + event]);
	column->whole = prof_balance_gross(column->balance);
	column->from = *dealt;
	column->to = *dealt = is_last ? column->whole : prof_add_weight(*dealt, column->brought);
	if (!column->brought)
		weigh_takers_instead(expansion, event);
}

static prof_error *deal_node(struct expansion *expansion, prof_id node, bool is_last)
{
	struct destination *destination = &expansion->destinations[node];
	struct outlet outlet;

	if (destination->queue == PROF_NONE) {
		if (!is_last)
			return NULL;
		memset(expansion->sizes, 0, expansion->width * sizeof *expansion->sizes);
		PROF_TRY(arrive(expansion, node, destination->home));
	}
	PROF_TRY(take_queue(expansion, node));
	balance_node(expansion, node);
	for (size_t event = 0; event < expansion->width; event++)
		plan_turn(expansion, node, event, is_last);
	destination->is_finished = is_last;
	for (size_t i = 0; i < outlet_count(expansion->graph, node); i++) {
		if (outlet_at(expansion->graph, node, i, &outlet))
			PROF_TRY(deal_outlet(expansion, &outlet));
	}
	return NULL;
}

/* What the calls to @node do not account for starts a stack, unless it is a recording error. */
static prof_error *start_stack(struct expansion *expansion, prof_id node)
{
	struct prof_list calls = prof_list_at(&expansion->callers, node);
	double weight_called = 0;

	balance_node(expansion, node);
	for (size_t event = 0; event < expansion->width; event++) {
		uint64_t called = 0;

		for (size_t i = 0; i < calls.count; i++) {
			if (expansion->graph->callers[calls.at[i]] != node)
				called = prof_add_weight(
					called, prof_magnitude(prof_view_call_costs(
							expansion->view, calls.at[i])[event]));
		}
		expansion->sizes[event] =
			called || event == expansion->view->event
				? prof_balance_uncalled(expansion->columns[event].balance, called)
				: 0;
		weight_called += (double)called * expansion->columns[event].unit_weight;
	}
	return weight_of(expansion, expansion->sizes) > fmin(weight_called, 1) / 100
		       ? arrive(expansion, node, PROF_NONE)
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

static void choose_scales(struct expansion *expansion)
{
	const struct prof_view *view = expansion->view;
	size_t width = expansion->width,
	       depth = FRAMES_IN_ALL / (expansion->graph->nodes.count + 1);
	double weight = 1;

	for (size_t cell = 0; cell < view->cell_count; cell++) {
		for (size_t event = 0; event < width; event++)
			expansion->sizes[event] =
				prof_add_weight(expansion->sizes[event],
						prof_magnitude(prof_view_costs(view, cell)[event]));
	}
	for (size_t event = 0; event < width; event++) {
		double total = (double)expansion->sizes[event] + 1;

		/* The other events have a say where this one has none. */
		expansion->columns[event].unit_weight =
			(event == view->event ? 1 : 0.01 / (double)width) / total;
	}
	for (size_t call = 0; call < view->call_count; call++) {
		for (size_t event = 0; event < width; event++)
			expansion->sizes[event] =
				prof_magnitude(prof_view_call_costs(view, call)[event]);
		weight += fmin(weight_of(expansion, expansion->sizes), 1);
	}
	expansion->piece = weight / MOST_PIECES;
	expansion->depth_limit = PROF_MIN(PROF_MAX(depth, LEAST_DEPTH_LIMIT), GREATEST_DEPTH_LIMIT);
}

static prof_error *expand(struct expansion *expansion)
{
	const struct prof_graph *graph = expansion->graph;
	size_t width = expansion->width;

	PROF_TRY(prof_graph_load(&expansion->rewrite.graph, expansion->view, NULL));
	PROF_TRY(prof_lists_fill(&expansion->callers, graph->nodes.count, graph->callees,
				 expansion->view->call_count));
	PROF_TRY(PROF_NEW(&expansion->destinations, graph->nodes.count));
	PROF_TRY(PROF_NEW(&expansion->dealt, graph->nodes.count * width));
	PROF_TRY(PROF_NEW(&expansion->columns, width));
	PROF_TRY(PROF_NEW(&expansion->sizes, width));
	PROF_TRY(PROF_NEW(&expansion->costs, width));
	for (size_t node = 0; node < graph->nodes.count; node++)
		expansion->destinations[node] = (struct destination){PROF_NONE, PROF_NONE, false};
	choose_scales(expansion);
	for (size_t component = graph->component_count; component--;)
		PROF_TRY(deal_component(expansion, prof_list_at(&graph->members, component)));
	return NULL;
}

static void hand_over(struct expansion *expansion, struct prof_view *view)
{
	if (view->call_count)
		view->estimate = view->estimate ? "the costs are estimates, and the stacks are "
						  "guessed from a call graph"
						: "the stacks are guessed from a call graph; self "
						  "costs are exact";
	prof_rewrite_hand_over(&expansion->rewrite, view);
	free(view->own.stacks);
	view->stacks = view->own.stacks = expansion->stacks.at;
	view->stack_count = expansion->stacks.count;
	view->has_stacks = true;
	expansion->stacks.at = NULL;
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
	expansion.graph = &expansion.rewrite.graph;
	prof_error *err = expand(&expansion);

	if (!err)
		hand_over(&expansion, view);
	prof_rewrite_clear(&expansion.rewrite);
	prof_lists_clear(&expansion.callers);
	prof_keys_clear(&expansion.site_keys);
	free(expansion.sites.at);
	prof_keys_clear(&expansion.arrival_keys);
	free(expansion.stacks.at);
	free(expansion.arrivals.at);
	free(expansion.arrival_sizes.at);
	free(expansion.destinations);
	free(expansion.dealt);
	free(expansion.columns);
	free(expansion.takers.at);
	free(expansion.taker_sizes.at);
	free(expansion.sizes);
	free(expansion.costs);
	return err;
}
