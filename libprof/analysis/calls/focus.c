/*
 * Focus on a call graph. What the focused functions call flows down: a function that gets half of
 * its calls' cost from them keeps half of each of its own costs. What their callers spend on them
 * flows up in the same way, so that the callers stay, as they do on stacks.
 */
#include "libprof/analysis/calls/reshape.h"
#include "libprof/analysis/calls/rewrite.h"
#include "libprof/analysis/calls/shares.h"
#include "libprof/base/number.h"

/*
 * Whether a cost arises beneath a focused function. Recursion levels can tell that of a call to
 * one: f'2 is always beneath f, and f never is. What is surely beneath is kept first.
 */
enum nesting { SURELY_BENEATH, MAYBE_BENEATH, NEVER_BENEATH, NESTINGS };

/* Where a component's cost goes: a cell, or a call to another component. */
struct item {
	const int64_t *costs;
	int64_t *kept;
	enum nesting nesting;
};

struct focus {
	const bool *focused;
	bool has_one_function; /* with all its recursion levels */

	struct prof_rewrite *rewrite;
	const struct prof_graph *graph;
	size_t width;
	int64_t *kept_cells, *kept_calls; /* rows, beside the view's */
	uint64_t *to_focus;   /* by component: the cost of its calls that lead into the focus */
	bool *leads_to_focus; /* by call */
	PROF_ARRAY(struct item) items; /* of the component at hand */
};

static bool is_focused(const struct focus *focus, prof_id node)
{
	return focus->focused[focus->graph->nodes.at[node].function];
}

static enum nesting nesting_of(const struct focus *focus, prof_id callee)
{
	const prof_profile *profile = focus->graph->view->profile;
	prof_id function = focus->graph->nodes.at[callee].function;

	if (!is_focused(focus, callee) || !profile->has_recursion_levels)
		return MAYBE_BENEATH;
	if (prof_is_outermost(profile, function))
		return focus->has_one_function ? NEVER_BENEATH : MAYBE_BENEATH;
	return focus->focused[profile->functions.at[function].outermost] ? SURELY_BENEATH
									 : MAYBE_BENEATH;
}

static prof_error *list_items(struct focus *focus, struct prof_list members)
{
	const struct prof_graph *graph = focus->graph;

	focus->items.count = 0;
	for (size_t member = 0; member < members.count; member++) {
		struct prof_list cells = prof_list_at(&graph->cells, members.at[member]);
		struct prof_list calls = prof_list_at(&graph->calls, members.at[member]);

		PROF_TRY(PROF_RESERVE(&focus->items, cells.count + calls.count));
		for (size_t i = 0; i < cells.count; i++)
			focus->items.at[focus->items.count++] = (struct item){
				prof_view_costs(graph->view, cells.at[i]),
				focus->kept_cells + cells.at[i] * focus->width, MAYBE_BENEATH};
		for (size_t i = 0; i < calls.count; i++) {
			if (prof_graph_leaves(graph, calls.at[i]))
				focus->items.at[focus->items.count++] = (struct item){
					prof_view_call_costs(graph->view, calls.at[i]),
					focus->kept_calls + calls.at[i] * focus->width,
					nesting_of(focus, graph->callees[calls.at[i]])};
		}
	}
	return NULL;
}

/* The sizes of one event's costs into and out of the component at hand. */
struct flow {
	uint64_t called, called_kept;
	uint64_t uncalled;
	uint64_t spent, spent_kept;
};

static struct flow measure(const struct focus *focus, struct prof_list entries, size_t event)
{
	struct prof_balance spent = {0};
	struct flow flow = {0};

	for (size_t i = 0; i < entries.count; i++) {
		size_t at = entries.at[i] * focus->width + event;

		flow.called = prof_add_weight(flow.called,
					      prof_magnitude(focus->graph->view->call_costs[at]));
		flow.called_kept =
			prof_add_weight(flow.called_kept, prof_magnitude(focus->kept_calls[at]));
	}
	for (size_t i = 0; i < focus->items.count; i++) {
		prof_balance_add(&spent, focus->items.at[i].costs[event]);
		flow.spent_kept = prof_add_weight(flow.spent_kept,
						  prof_magnitude(focus->items.at[i].kept[event]));
	}
	flow.spent = prof_balance_gross(spent);
	flow.uncalled = prof_balance_uncalled(spent, flow.called);
	return flow;
}

/* Keep up to @amount of the items that have this @nesting, and return how much that was. */
static uint64_t keep_items(struct focus *focus, size_t event, enum nesting nesting, uint64_t amount)
{
	const struct item *items = focus->items.at;
	struct prof_split split = {0};
	size_t ways = 0;

	for (size_t i = 0; i < focus->items.count; i++) {
		if (items[i].nesting == nesting && items[i].costs[event]) {
			split.whole =
				prof_add_weight(split.whole, prof_magnitude(items[i].costs[event]));
			ways++;
		}
	}
	split.amount = PROF_MIN(amount, split.whole);
	focus->rewrite->guessed |= ways > 1 && amount < split.whole;
	for (size_t i = 0; i < focus->items.count; i++) {
		int64_t cost = items[i].costs[event];

		if (items[i].nesting == nesting)
			items[i].kept[event] = prof_signed_like(
				cost, prof_split_next(&split, prof_magnitude(cost)));
	}
	return split.amount;
}

static void flow_down(struct focus *focus, prof_id component)
{
	struct prof_list entries = prof_list_at(&focus->rewrite->entries, component);

	for (size_t event = 0; event < focus->width; event++) {
		struct flow flow = measure(focus, entries, event);
		uint64_t amount = flow.called_kept
					  ? prof_scale(flow.spent, flow.called_kept,
						       prof_add_weight(flow.called, flow.uncalled))
					  : 0;

		for (enum nesting nesting = 0; amount && nesting < NESTINGS; nesting++)
			amount -= keep_items(focus, event, nesting, amount);
	}
}

static uint64_t not_yet_kept(const struct focus *focus, prof_id call, size_t event)
{
	size_t at = call * focus->width + event;

	return prof_magnitude(focus->graph->view->call_costs[at]) -
	       prof_magnitude(focus->kept_calls[at]);
}

/* Keep @amount more of @call, which the calls to its caller must then keep too. */
static void keep_call(struct focus *focus, prof_id call, size_t event, uint64_t amount)
{
	const struct prof_graph *graph = focus->graph;
	uint64_t *to_focus =
		&focus->to_focus[graph->component_of[graph->callers[call]] * focus->width + event];
	size_t at = call * focus->width + event;

	focus->kept_calls[at] += prof_signed_like(graph->view->call_costs[at], amount);
	focus->leads_to_focus[call] |= amount > 0;
	*to_focus = prof_add_weight(*to_focus, amount);
}

static void flow_up(struct focus *focus, prof_id component, size_t event, uint64_t uncalled)
{
	struct prof_list entries = prof_list_at(&focus->rewrite->entries, component);
	struct prof_split split = {.whole = uncalled};
	size_t ways = uncalled > 0;

	for (size_t i = 0; i < entries.count; i++) {
		split.whole =
			prof_add_weight(split.whole, not_yet_kept(focus, entries.at[i], event));
		ways += not_yet_kept(focus, entries.at[i], event) > 0;
	}
	split.amount = PROF_MIN(focus->to_focus[component * focus->width + event], split.whole);
	focus->rewrite->guessed |= ways > 1 && split.amount && split.amount < split.whole;
	for (size_t i = 0; i < entries.count; i++)
		keep_call(focus, entries.at[i], event,
			  prof_split_next(&split, not_yet_kept(focus, entries.at[i], event)));
}

/* The calls within a component keep the same share as the component does. */
static void keep_inner_calls(struct focus *focus, struct prof_list members, size_t event,
			     struct flow flow)
{
	for (size_t member = 0; flow.spent_kept && member < members.count; member++) {
		struct prof_list calls = prof_list_at(&focus->graph->calls, members.at[member]);

		for (size_t i = 0; i < calls.count; i++) {
			size_t at = calls.at[i] * focus->width + event;
			int64_t cost = focus->graph->view->call_costs[at];

			if (!prof_graph_leaves(focus->graph, calls.at[i]))
				focus->kept_calls[at] = prof_signed_like(
					cost, prof_scale(prof_magnitude(cost), flow.spent_kept,
							 flow.spent));
		}
	}
}

static prof_error *keep_callees(struct focus *focus)
{
	for (prof_id component = (prof_id)focus->graph->component_count; component--;) {
		struct prof_list members = prof_list_at(&focus->graph->members, component);

		PROF_TRY(list_items(focus, members));
		if (!is_focused(focus, members.at[0])) {
			flow_down(focus, component);
			continue;
		}
		for (size_t i = 0; i < focus->items.count; i++)
			memcpy(focus->items.at[i].kept, focus->items.at[i].costs,
			       focus->width * sizeof(int64_t));
	}
	return NULL;
}

static prof_error *keep_callers(struct focus *focus)
{
	const struct prof_graph *graph = focus->graph;

	for (prof_id call = 0; call < graph->view->call_count; call++) {
		if (!is_focused(focus, graph->callees[call]))
			continue;
		for (size_t event = 0; event < focus->width; event++)
			keep_call(focus, call, event, not_yet_kept(focus, call, event));
	}
	for (prof_id component = 0; component < graph->component_count; component++) {
		struct prof_list members = prof_list_at(&graph->members, component);
		struct prof_list entries = prof_list_at(&focus->rewrite->entries, component);

		if (is_focused(focus, members.at[0]))
			continue;
		PROF_TRY(list_items(focus, members));
		for (size_t event = 0; event < focus->width; event++) {
			struct flow flow = measure(focus, entries, event);

			flow_up(focus, component, event, flow.uncalled);
			keep_inner_calls(focus, members, event, flow);
		}
	}
	return NULL;
}

/* Calls beneath the focus are fewer by the share that is kept of their cost. */
static int64_t kept_count(const struct focus *focus, size_t call)
{
	const struct prof_view *view = focus->graph->view;
	size_t at = call * focus->width + view->event;
	uint64_t count = (uint64_t)view->calls[call].count;

	if (focus->leads_to_focus[call] || !count)
		return (int64_t)count;
	count = prof_scale(count, prof_magnitude(focus->kept_calls[at]),
			   prof_magnitude(view->call_costs[at]));
	return (int64_t)PROF_MAX(count, 1);
}

static prof_error *put_kept(struct focus *focus)
{
	const struct prof_graph *graph = focus->graph;

	for (size_t cell = 0; cell < graph->view->cell_count; cell++) {
		const int64_t *kept = focus->kept_cells + cell * focus->width;

		if (is_focused(focus, graph->owners[cell]) || !prof_all_zero(kept, focus->width))
			PROF_TRY(prof_draft_add_cell(&focus->rewrite->draft,
						     graph->view->keys[cell], kept));
	}
	for (size_t i = 0; i < graph->view->call_count; i++) {
		const int64_t *kept = focus->kept_calls + i * focus->width;
		struct prof_call call = graph->view->calls[i];

		call.count = kept_count(focus, i);
		if (is_focused(focus, graph->callers[i]) || is_focused(focus, graph->callees[i]) ||
		    !prof_all_zero(kept, focus->width))
			PROF_TRY(prof_draft_add_call(&focus->rewrite->draft, call, kept));
	}
	return NULL;
}

static prof_error *focus_slice(struct prof_rewrite *rewrite, void *context)
{
	const struct prof_view *view = rewrite->graph.view;
	struct focus focus = *(const struct focus *)context;
	prof_error *err;

	focus.rewrite = rewrite;
	focus.graph = &rewrite->graph;
	if (!(err = PROF_NEW(&focus.kept_cells, view->cell_count * focus.width)) &&
	    !(err = PROF_NEW(&focus.kept_calls, view->call_count * focus.width)) &&
	    !(err = PROF_NEW(&focus.to_focus, focus.graph->component_count * focus.width)) &&
	    !(err = PROF_NEW(&focus.leads_to_focus, view->call_count)) &&
	    !(err = keep_callees(&focus)) && !(err = keep_callers(&focus)))
		err = put_kept(&focus);
	free(focus.kept_cells);
	free(focus.kept_calls);
	free(focus.to_focus);
	free(focus.leads_to_focus);
	free(focus.items.at);
	return err;
}

prof_error *prof_focus_calls(struct prof_view *view, const bool *focused)
{
	struct focus focus = {.focused = focused, .width = view->event_count};
	size_t count = 0;

	for (prof_id function = 0; function < view->profile->functions.count; function++)
		count += focused[function] && prof_is_outermost(view->profile, function);
	focus.has_one_function = count == 1;
	return prof_rewrite_view(view, focused,
				 "functions that are also used outside the focus are counted in "
				 "proportion to their calls' costs",
				 focus_slice, &focus);
}
