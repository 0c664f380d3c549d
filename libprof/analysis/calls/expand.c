/*
 * Guessing stacks from a call graph. Callers first, all of each function's cells and calls are
 * divided among its contexts: the stacks that call it. So self costs stay exact, whatever the calls
 * say.
 *
 * Most functions of a large program are light: they weigh less than one piece. Such a function is
 * not divided, but goes to one of its callers, which is picked at random by weight.
 */
#include "libprof/analysis/calls/apportion.h"
#include "libprof/analysis/calls/draft.h"
#include "libprof/analysis/calls/guessed-stacks.h"
#include "libprof/analysis/calls/reshape.h"
#include "libprof/base/keys.h"
#include "libprof/base/number.h"

#include <math.h>

#define ROUNDS 3 /* of a cycle, so that all its entries get their share of it */

/* A stack that calls a function which is not light. */
struct context {
	prof_id next; /* in the function's queue */
	bool is_queued;
};

struct node_state {
	prof_id queue;     /* the latest of its contexts that wait for their share */
	prof_id caller;    /* a stack that has called it; if it is light, the one that was picked */
	prof_id site;      /* if light: the frame that calls it from that stack, or PROF_NONE */
	float weight_seen; /* if light: of the callers that have been picked among */
	bool is_light, has_caller, is_finished;
};

/* One of a function's cells, or one of its calls to another. */
struct item {
	const int64_t *costs;
	prof_id frame;
	prof_id callee; /* a node, or PROF_NONE */
};

struct expansion {
	const struct prof_graph *graph;
	size_t width;
	struct prof_lists callers; /* by node: the calls to it */
	struct prof_weights weights;
	struct prof_apportioner apportioner;
	struct item item; /* the one that is being divided */

	struct prof_keys context_keys; /* by node and stack */
	PROF_ARRAY(struct context) contexts;
	PROF_ARRAY(uint64_t) context_sizes; /* a row each: of its calls since it was queued */
	struct node_state *states;
	uint64_t *done; /* a row for each node: what earlier rounds have divided */

	struct prof_guessed_stacks stacks;
	struct prof_draft draft;

	/* One row each. */
	struct prof_balance *balances;
	uint64_t *sizes;
	int64_t *costs;
};

static size_t item_count(const struct prof_graph *graph, prof_id node)
{
	return prof_list_at(&graph->cells, node).count + prof_list_at(&graph->calls, node).count;
}

/* False for a call of the function to itself, which adds nothing. */
static bool item_at(const struct prof_graph *graph, prof_id node, size_t index, struct item *item)
{
	const struct prof_view *view = graph->view;
	struct prof_list cells = prof_list_at(&graph->cells, node);

	if (index < cells.count) {
		*item = (struct item){prof_view_costs(view, cells.at[index]),
				      view->keys[cells.at[index]], PROF_NONE};
		return true;
	}
	prof_id call = prof_list_at(&graph->calls, node).at[index - cells.count];

	*item = (struct item){prof_view_call_costs(view, call), view->calls[call].site,
			      graph->callees[call]};
	return item->callee != node;
}

static const uint64_t *sizes_of(struct expansion *expansion, const int64_t *costs)
{
	for (size_t event = 0; event < expansion->width; event++)
		expansion->sizes[event] = prof_magnitude(costs[event]);
	return expansion->sizes;
}

/* Sum the costs of the items of @node, by sign, into expansion->balances. */
static void balance_node(struct expansion *expansion, prof_id node)
{
	size_t count = item_count(expansion->graph, node);
	struct item item;

	memset(expansion->balances, 0, expansion->width * sizeof *expansion->balances);
	for (size_t i = 0; i < count; i++) {
		if (!item_at(expansion->graph, node, i, &item))
			continue;
		for (size_t event = 0; event < expansion->width; event++)
			prof_balance_add(&expansion->balances[event], item.costs[event]);
	}
}

/* Note that @stack makes calls to @node that cost a row of @sizes. */
static prof_error *add_context(struct expansion *expansion, prof_id node, prof_id stack,
			       const uint64_t *sizes)
{
	size_t width = expansion->width;
	prof_id index;

	PROF_TRY(prof_keys_add(&expansion->context_keys, prof_pair(node, stack), &index));
	PROF_TRY(PROF_EXTEND(&expansion->contexts, (size_t)index + 1, 0));
	PROF_TRY(PROF_EXTEND(&expansion->context_sizes, ((size_t)index + 1) * width, 0));
	uint64_t *called = expansion->context_sizes.at + index * width;

	for (size_t event = 0; event < width; event++)
		called[event] = prof_add_weight(called[event], sizes[event]);
	if (!expansion->contexts.at[index].is_queued) {
		expansion->contexts.at[index] =
			(struct context){expansion->states[node].queue, true};
		expansion->states[node].queue = index;
	}
	return NULL;
}

/* Reservoir sampling: each caller of a light function is picked as often as its share says. */
static void pick_caller(struct expansion *expansion, struct node_state *callee, prof_id stack,
			prof_id site, double weight)
{
	callee->weight_seen += (float)weight;
	if (!callee->has_caller ||
	    prof_next_fraction(&expansion->apportioner) * callee->weight_seen < weight) {
		callee->caller = stack;
		callee->site = site;
	}
	callee->has_caller = true;
}

/* Record that the current item costs a row of @sizes when its function is called from @stack. */
static prof_error *add_portion(void *data, prof_id stack, const uint64_t *sizes)
{
	struct expansion *expansion = data;
	const struct item *item = &expansion->item;

	if (item->callee == PROF_NONE) {
		for (size_t event = 0; event < expansion->width; event++)
			expansion->costs[event] =
				prof_signed_like(item->costs[event], sizes[event]);
		PROF_TRY(prof_stacks_append(&expansion->stacks.list, item->frame, stack, &stack));
		return prof_draft_add_cell(&expansion->draft, stack, expansion->costs);
	}
	if (expansion->states[item->callee].is_light) {
		pick_caller(expansion, &expansion->states[item->callee], stack, item->frame,
			    prof_weight_of(&expansion->weights, sizes));
		return NULL;
	}
	PROF_TRY(prof_guess_caller(&expansion->stacks, item->frame, item->callee, &stack));
	return add_context(expansion, item->callee, stack, sizes);
}

/* Make the item at @index the current one. False if it is a call that can lead to nothing new. */
static bool select_item(struct expansion *expansion, prof_id node, size_t index)
{
	struct item *item = &expansion->item;

	return item_at(expansion->graph, node, index, item) &&
	       (item->callee == PROF_NONE || !expansion->states[item->callee].is_finished);
}

static prof_error *expand_light_node(struct expansion *expansion, prof_id node, bool is_last)
{
	struct node_state *state = &expansion->states[node];
	const struct item *item = &expansion->item;
	prof_id stack = state->caller;

	if (state->is_finished || !(state->has_caller || is_last))
		return NULL;
	state->is_finished = true;
	if (state->site != PROF_NONE)
		PROF_TRY(prof_guess_caller(&expansion->stacks, state->site, node, &stack));
	for (size_t i = 0; i < item_count(expansion->graph, node); i++) {
		if (select_item(expansion, node, i) &&
		    (item->callee != PROF_NONE || !prof_all_zero(item->costs, expansion->width)))
			PROF_TRY(add_portion(expansion, stack, sizes_of(expansion, item->costs)));
	}
	return NULL;
}

/* Empty a function's queue of contexts, making them the callers to divide its costs among. */
static prof_error *dequeue_contexts(struct expansion *expansion, struct node_state *state)
{
	prof_apportion_clear_callers(&expansion->apportioner);
	while (state->queue != PROF_NONE) {
		prof_id index = state->queue;
		uint64_t *sizes = expansion->context_sizes.at + index * expansion->width;

		state->caller = (prof_id)expansion->context_keys.list.at[index];
		PROF_TRY(prof_apportion_add_caller(&expansion->apportioner, state->caller, sizes));
		memset(sizes, 0, expansion->width * sizeof *sizes);
		expansion->contexts.at[index].is_queued = false;
		state->queue = expansion->contexts.at[index].next;
	}
	return NULL;
}

static prof_error *expand_node(struct expansion *expansion, prof_id node, bool is_last)
{
	struct node_state *state = &expansion->states[node];
	const struct item *item = &expansion->item;

	if (state->is_light)
		return expand_light_node(expansion, node, is_last);
	if (state->queue == PROF_NONE) {
		if (!is_last)
			return NULL;
		memset(expansion->sizes, 0, expansion->width * sizeof *expansion->sizes);
		PROF_TRY(add_context(expansion, node, state->caller, expansion->sizes));
	}
	PROF_TRY(dequeue_contexts(expansion, state));
	balance_node(expansion, node);
	for (size_t event = 0; event < expansion->width; event++)
		prof_apportion_plan(&expansion->apportioner, event,
				    prof_balance_gross(expansion->balances[event]),
				    &expansion->done[node * expansion->width + event], is_last);
	state->is_finished = is_last;
	/* A call that costs nothing may be the only way to a function that costs something. */
	for (size_t i = 0; i < item_count(expansion->graph, node); i++) {
		if (select_item(expansion, node, i))
			PROF_TRY(prof_apportion(&expansion->apportioner, item->costs,
						item->callee != PROF_NONE));
	}
	return NULL;
}

/* The part of the costs of @node that the calls to it do not account for. */
static const uint64_t *uncalled_sizes(struct expansion *expansion, prof_id node)
{
	struct prof_list calls = prof_list_at(&expansion->callers, node);
	uint64_t *sizes = expansion->sizes;

	memset(sizes, 0, expansion->width * sizeof *sizes);
	for (size_t i = 0; i < calls.count; i++) {
		const int64_t *costs = prof_view_call_costs(expansion->graph->view, calls.at[i]);

		if (expansion->graph->callers[calls.at[i]] == node)
			continue;
		for (size_t event = 0; event < expansion->width; event++)
			sizes[event] = prof_add_weight(sizes[event], prof_magnitude(costs[event]));
	}
	balance_node(expansion, node);
	for (size_t event = 0; event < expansion->width; event++) {
		if (sizes[event] || event == expansion->graph->view->event)
			sizes[event] =
				prof_balance_uncalled(expansion->balances[event], sizes[event]);
	}
	return sizes;
}

/* @node also begins a stack if the calls to it fall short of its cost by more than rounding. */
static prof_error *start_stack(struct expansion *expansion, prof_id node)
{
	struct node_state *state = &expansion->states[node];
	struct prof_node_weight weight = expansion->weights.nodes[node];
	double slack = fmin(weight.called, 1) / 100, uncalled = weight.own - weight.called;

	if (state->is_light) {
		if (uncalled > slack)
			pick_caller(expansion, state, PROF_NONE, PROF_NONE, uncalled);
		return NULL;
	}

	const uint64_t *sizes = uncalled_sizes(expansion, node);

	return prof_weight_of(&expansion->weights, sizes) > slack
		       ? add_context(expansion, node, PROF_NONE, sizes)
		       : NULL;
}

static prof_error *expand_component(struct expansion *expansion, struct prof_list members)
{
	for (size_t i = 0; i < members.count; i++)
		PROF_TRY(start_stack(expansion, members.at[i]));
	for (int rounds = members.count > 1 ? ROUNDS : 1; rounds--;) {
		for (size_t i = 0; i < members.count; i++)
			PROF_TRY(expand_node(expansion, members.at[i], !rounds));
	}
	return NULL;
}

static prof_error *expand(struct expansion *expansion)
{
	const struct prof_graph *graph = expansion->graph;
	const struct prof_weights *weights = &expansion->weights;
	size_t width = expansion->width;

	PROF_TRY(prof_lists_fill(&expansion->callers, graph->nodes.count, graph->callees,
				 graph->view->call_count));
	PROF_TRY(prof_weights_open(&expansion->weights, graph));
	PROF_TRY(prof_apportioner_open(&expansion->apportioner, weights, add_portion, expansion));
	PROF_TRY(PROF_NEW(&expansion->states, graph->nodes.count));
	PROF_TRY(PROF_NEW(&expansion->done, graph->nodes.count * width));
	PROF_TRY(PROF_NEW(&expansion->balances, width));
	PROF_TRY(PROF_NEW(&expansion->sizes, width));
	PROF_TRY(PROF_NEW(&expansion->costs, width));
	for (size_t node = 0; node < graph->nodes.count; node++)
		expansion->states[node] =
			(struct node_state){PROF_NONE, PROF_NONE, PROF_NONE,
					    .is_light = weights->nodes[node].own < weights->piece};
	for (size_t component = graph->component_count; component--;)
		PROF_TRY(expand_component(expansion, prof_list_at(&graph->members, component)));
	return NULL;
}

prof_error *prof_expand_graph(struct prof_view *view, const struct prof_graph *graph)
{
	struct expansion expansion = {.graph = graph,
				      .width = view->event_count,
				      .stacks.graph = graph,
				      .draft.width = view->event_count};
	prof_error *err = expand(&expansion);

	if (!err) {
		prof_draft_install(&expansion.draft, view);
		prof_guessed_stacks_install(&expansion.stacks, view);
		view->estimate =
			view->estimate
				? "the costs are estimates, and the stacks are guessed from a call "
				  "graph"
				: "the stacks are guessed from a call graph; self costs are exact";
	}
	prof_draft_clear(&expansion.draft);
	prof_lists_clear(&expansion.callers);
	prof_guessed_stacks_clear(&expansion.stacks);
	prof_weights_close(&expansion.weights);
	prof_apportioner_close(&expansion.apportioner);
	prof_keys_clear(&expansion.context_keys);
	free(expansion.contexts.at);
	free(expansion.context_sizes.at);
	free(expansion.states);
	free(expansion.done);
	free(expansion.balances);
	free(expansion.sizes);
	free(expansion.costs);
	return err;
}

prof_error *prof_expand_calls(struct prof_view *view)
{
	struct prof_graph graph = {0};
	prof_error *err;

	if (view->has_stacks)
		return NULL;
	if (!view->call_count)
		return prof_frames_to_stacks(view);
	if (!(err = prof_graph_load(&graph, view, NULL)))
		err = prof_expand_graph(view, &graph);
	prof_graph_clear(&graph);
	return err;
}
