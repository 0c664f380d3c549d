/*
 * Hiding in a call graph. Callees first, each hidden component hands its self cost and its calls
 * to its callers, in proportion to what their calls to it cost.
 */
#include "libprof/analysis/calls/reshape.h"
#include "libprof/analysis/calls/rewrite.h"
#include "libprof/analysis/calls/shares.h"
#include "libprof/base/keys.h"
#include "libprof/base/number.h"

/*
 * Joining every caller to every callee can square the number of calls. After this many joins, and
 * as many more for each call, callers reach their callees through PROF_HIDDEN instead.
 */
#define BASE_JOINS 200000
#define JOINS_PER_CALL 4

#define SELF PROF_NONE      /* as the target of an item */
#define NO_CALLER PROF_NONE /* as the call that an item is passed to */

/* How one column of a component's items is divided among the calls to it. */
struct division {
	size_t by_event; /* whose costs are the weights; PROF_NONE for equal weights */
	uint64_t uncalled;
	struct prof_split split;
	uint64_t left; /* what the items still hold */
};

/*
 * An item is what a hidden component has to pass on: its self cost, or its calls to one frame. Its
 * columns are the events' costs, and then a count of calls.
 */
struct hiding {
	const bool *hidden;
	size_t width, joins_left;
	struct division *divisions; /* by column */
	struct prof_split *shares;  /* by column: one caller's, to be split among the items */
	int64_t *row;

	struct prof_rewrite *rewrite;
	const struct prof_graph *graph;
	struct prof_tally items;     /* by component and target */
	prof_id *latest;             /* by component: the head of a chain of its items */
	PROF_ARRAY(prof_id) earlier; /* by item */
	PROF_ARRAY(prof_id) current; /* the items of one component */
};

static bool is_hidden(const struct hiding *hiding, prof_id node)
{
	return hiding->hidden[hiding->graph->nodes.at[node].function];
}

static prof_id target_of(const struct hiding *hiding, prof_id item)
{
	return (prof_id)hiding->items.keys.list.at[item];
}

static prof_error *add_to_item(struct hiding *hiding, prof_id component, prof_id target,
			       const int64_t *costs, int64_t count)
{
	prof_id item;

	PROF_TRY(prof_tally_row(&hiding->items, prof_pair(component, target), &item));
	if (item == hiding->earlier.count) {
		PROF_TRY(PROF_APPEND(&hiding->earlier, hiding->latest[component]));
		hiding->latest[component] = item;
	}
	int64_t *sums = prof_tally_sums(&hiding->items, item);

	PROF_TRY(prof_add_costs_checked(sums, costs, hiding->width));
	return prof_add_costs_checked(sums + hiding->width, &count, 1);
}

/* Give the function of @node a call, or a self cost at the site if the target is SELF. */
static prof_error *give(struct hiding *hiding, prof_id node, struct prof_call call,
			const int64_t *costs)
{
	if (is_hidden(hiding, node))
		return add_to_item(hiding, hiding->graph->component_of[node], call.target, costs,
				   call.count);
	return call.target == SELF ? prof_draft_add_cell(&hiding->rewrite->draft, call.site, costs)
				   : prof_draft_add_call(&hiding->rewrite->draft, call, costs);
}

static prof_error *give_row(struct hiding *hiding, prof_id call, prof_id target)
{
	const struct prof_graph *graph = hiding->graph;

	if (prof_all_zero(hiding->row, hiding->width + 1))
		return NULL;
	if (call != NO_CALLER)
		return give(hiding, graph->callers[call],
			    (struct prof_call){graph->view->calls[call].site, target,
					       hiding->row[hiding->width]},
			    hiding->row);
	/* With no caller left, a callee becomes an outermost function. */
	return target == SELF
		       ? prof_draft_add_cell(&hiding->rewrite->draft, PROF_HIDDEN, hiding->row)
		       : NULL;
}

static prof_error *list_items(struct hiding *hiding, prof_id component)
{
	hiding->current.count = 0;
	for (prof_id item = hiding->latest[component]; item != PROF_NONE;
	     item = hiding->earlier.at[item]) {
		if (!prof_all_zero(prof_tally_sums(&hiding->items, item), hiding->width + 1))
			PROF_TRY(PROF_APPEND(&hiding->current, item));
	}
	return NULL;
}

/* Make PROF_HIDDEN the caller of all that the component calls, and the component's only callee. */
static prof_error *route_through_hidden(struct hiding *hiding, prof_id component)
{
	size_t size = (hiding->width + 1) * sizeof *hiding->row;

	for (size_t i = 0; i < hiding->current.count; i++) {
		int64_t *sums = prof_tally_sums(&hiding->items, hiding->current.at[i]);
		struct prof_call call = {PROF_HIDDEN, target_of(hiding, hiding->current.at[i]),
					 sums[hiding->width]};

		if (call.target == SELF || call.target == PROF_HIDDEN)
			continue;
		memcpy(hiding->row, sums, size);
		memset(sums, 0, size);
		PROF_TRY(prof_draft_add_call(&hiding->rewrite->draft, call, hiding->row));
		PROF_TRY(add_to_item(hiding, component, PROF_HIDDEN, hiding->row, call.count));
	}
	hiding->rewrite->guessed = true;
	return list_items(hiding, component);
}

static uint64_t weight_of(const struct hiding *hiding, const struct division *division,
			  prof_id call)
{
	if (call == NO_CALLER)
		return division->uncalled;
	if (division->by_event == PROF_NONE)
		return 1;
	return prof_magnitude(prof_view_call_costs(hiding->graph->view, call)[division->by_event]);
}

/* Sum the weights of the calls in @entries, and return how many have any. */
static size_t weigh_entries(const struct hiding *hiding, struct division *division,
			    struct prof_list entries)
{
	size_t ways = division->uncalled > 0;

	division->split.whole = division->uncalled;
	for (size_t i = 0; i < entries.count; i++) {
		uint64_t weight = weight_of(hiding, division, entries.at[i]);

		division->split.whole = prof_add_weight(division->split.whole, weight);
		ways += weight > 0;
	}
	return ways;
}

/* Where the calls cost nothing, and for counts, the weights are those of @fallback. */
static void plan_division(struct hiding *hiding, struct prof_list entries, size_t column,
			  const struct division *fallback)
{
	struct division *division = &hiding->divisions[column];
	struct prof_balance balance = {0};
	size_t items = 0;

	for (size_t i = 0; i < hiding->current.count; i++) {
		int64_t cost = prof_tally_sums(&hiding->items, hiding->current.at[i])[column];

		prof_balance_add(&balance, cost);
		items += cost != 0;
	}
	*division = (struct division){.by_event = column, .left = prof_balance_gross(balance)};
	division->split.amount = division->left;

	bool is_own = column < hiding->width && weigh_entries(hiding, division, entries);

	division->by_event = is_own ? column : fallback->by_event;
	division->uncalled =
		is_own ? prof_balance_uncalled(balance, division->split.whole) : fallback->uncalled;
	if (weigh_entries(hiding, division, entries) > 1 && column < hiding->width)
		hiding->rewrite->guessed |= items > (is_own ? 1 : 0);
}

/*
 * Pass a share of each item to the caller of @call. It comes out of what the items still hold, so
 * that rounding changes no caller's or callee's sum.
 */
static prof_error *pass_to_caller(struct hiding *hiding, prof_id call)
{
	for (size_t column = 0; column <= hiding->width; column++) {
		struct division *division = &hiding->divisions[column];
		uint64_t amount =
			prof_split_next(&division->split, weight_of(hiding, division, call));

		hiding->shares[column] =
			(struct prof_split){.amount = amount, .whole = division->left};
		division->left -= amount;
	}
	for (size_t i = 0; i < hiding->current.count; i++) {
		int64_t *sums = prof_tally_sums(&hiding->items, hiding->current.at[i]);

		for (size_t column = 0; column <= hiding->width; column++) {
			hiding->row[column] = prof_signed_like(
				sums[column], prof_split_next(&hiding->shares[column],
							      prof_magnitude(sums[column])));
			sums[column] -= hiding->row[column];
		}
		PROF_TRY(give_row(hiding, call, target_of(hiding, hiding->current.at[i])));
	}
	return NULL;
}

static prof_error *hide_component(struct hiding *hiding, prof_id component)
{
	struct prof_list entries = prof_list_at(&hiding->rewrite->entries, component);
	struct division evenly = {.by_event = PROF_NONE, .uncalled = !entries.count};
	size_t leading = hiding->graph->view->event;

	PROF_TRY(list_items(hiding, component));
	if (hiding->current.count > 2) {
		if (entries.count > hiding->joins_left / hiding->current.count)
			PROF_TRY(route_through_hidden(hiding, component));
		else
			hiding->joins_left -= entries.count * hiding->current.count;
	}
	plan_division(hiding, entries, leading, &evenly);
	for (size_t column = 0; column <= hiding->width; column++) {
		if (column != leading)
			plan_division(hiding, entries, column, &hiding->divisions[leading]);
	}
	for (size_t i = 0; i < entries.count; i++)
		PROF_TRY(pass_to_caller(hiding, entries.at[i]));
	return pass_to_caller(hiding, NO_CALLER);
}

static prof_error *hide_slice(struct prof_rewrite *rewrite, void *context)
{
	const struct prof_graph *graph = &rewrite->graph;
	const struct prof_view *view = graph->view;
	struct hiding *hiding = context;

	hiding->rewrite = rewrite;
	hiding->graph = graph;
	hiding->earlier.count = 0;
	prof_tally_clear(&hiding->items);
	free(hiding->latest);
	PROF_TRY(prof_new_ids(&hiding->latest, graph->component_count));

	for (size_t cell = 0; cell < view->cell_count; cell++)
		PROF_TRY(give(hiding, graph->owners[cell],
			      (struct prof_call){view->keys[cell], SELF, 0},
			      prof_view_costs(view, cell)));
	for (size_t call = 0; call < view->call_count; call++) {
		if (!is_hidden(hiding, graph->callees[call]))
			PROF_TRY(give(hiding, graph->callers[call], view->calls[call],
				      prof_view_call_costs(view, call)));
	}
	for (prof_id component = 0; component < graph->component_count; component++) {
		if (hiding->latest[component] != PROF_NONE)
			PROF_TRY(hide_component(hiding, component));
	}
	return NULL;
}

prof_error *prof_hide_calls(struct prof_view *view, const bool *hidden)
{
	size_t function_count = view->profile->functions.count, columns = view->event_count + 1;
	struct hiding hiding = {.hidden = hidden,
				.width = view->event_count,
				.joins_left = BASE_JOINS + JOINS_PER_CALL * view->call_count,
				.items.width = columns};
	bool *visible;
	prof_error *err;

	PROF_TRY(PROF_NEW(&visible, function_count));
	for (size_t function = 0; function < function_count; function++)
		visible[function] = !hidden[function];
	if (!(err = PROF_NEW(&hiding.divisions, columns)) &&
	    !(err = PROF_NEW(&hiding.shares, columns)) && !(err = PROF_NEW(&hiding.row, columns)))
		err = prof_rewrite_view(view, visible,
					"hidden functions are divided among their callers in "
					"proportion to the calls' costs",
					hide_slice, &hiding);
	prof_tally_clear(&hiding.items);
	free(hiding.divisions);
	free(hiding.shares);
	free(hiding.row);
	free(hiding.latest);
	free(hiding.earlier.at);
	free(hiding.current.at);
	free(visible);
	return err;
}
