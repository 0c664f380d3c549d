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

#define SELF PROF_NONE      /* as the target of a parcel */
#define NO_CALLER PROF_NONE /* as the call that a parcel is handed to */

/* How one column of a component's parcels is divided among the calls to it. */
struct division {
	size_t by_event; /* whose costs are the weights; PROF_NONE for equal weights */
	uint64_t uncalled;
	struct prof_split split;
	uint64_t left; /* of the parcels */
};

/* A parcel is a hidden component's self cost, or its calls to one frame: costs, then a count. */
struct hiding {
	const bool *hidden;
	size_t width, joins_left;
	struct division *divisions; /* by column */
	struct prof_split *takings; /* by column */
	int64_t *row;

	struct prof_rewrite *rewrite;
	const struct prof_graph *graph;
	struct prof_tally parcels;   /* by component and target */
	prof_id *latest;             /* by component: the head of a chain of its parcels */
	PROF_ARRAY(prof_id) earlier; /* by parcel */
	PROF_ARRAY(prof_id) at_hand; /* the parcels of one component */
};

static bool is_hidden(const struct hiding *hiding, prof_id node)
{
	return hiding->hidden[hiding->graph->nodes.at[node].function];
}

static prof_id target_of(const struct hiding *hiding, prof_id parcel)
{
	return (prof_id)hiding->parcels.keys.list.at[parcel];
}

static prof_error *add_to_parcel(struct hiding *hiding, prof_id component, prof_id target,
				 const int64_t *costs, int64_t count)
{
	prof_id parcel;

	PROF_TRY(prof_tally_row(&hiding->parcels, prof_pair(component, target), &parcel));
	if (parcel == hiding->earlier.count) {
		PROF_TRY(PROF_APPEND(&hiding->earlier, hiding->latest[component]));
		hiding->latest[component] = parcel;
	}
	int64_t *sums = prof_tally_sums(&hiding->parcels, parcel);

	PROF_TRY(prof_add_costs_checked(sums, costs, hiding->width));
	return prof_add_costs_checked(sums + hiding->width, &count, 1);
}

/* Give the function of @node a call, or a self cost at the site if the target is SELF. */
static prof_error *give(struct hiding *hiding, prof_id node, struct prof_call call,
			const int64_t *costs)
{
	if (is_hidden(hiding, node))
		return add_to_parcel(hiding, hiding->graph->component_of[node], call.target, costs,
				     call.count);
	return call.target == SELF ? prof_rewrite_put_cell(hiding->rewrite, call.site, costs)
				   : prof_rewrite_put_call(hiding->rewrite, call, costs);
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
	return target == SELF ? prof_rewrite_put_cell(hiding->rewrite, PROF_HIDDEN, hiding->row)
			      : NULL;
}

static prof_error *list_parcels(struct hiding *hiding, prof_id component)
{
	hiding->at_hand.count = 0;
	for (prof_id parcel = hiding->latest[component]; parcel != PROF_NONE;
	     parcel = hiding->earlier.at[parcel]) {
		if (!prof_all_zero(prof_tally_sums(&hiding->parcels, parcel), hiding->width + 1))
			PROF_TRY(PROF_APPEND(&hiding->at_hand, parcel));
	}
	return NULL;
}

/* Make PROF_HIDDEN the caller of all that the component calls, and the component's only callee. */
static prof_error *bundle_parcels(struct hiding *hiding, prof_id component)
{
	size_t size = (hiding->width + 1) * sizeof *hiding->row;

	for (size_t i = 0; i < hiding->at_hand.count; i++) {
		int64_t *sums = prof_tally_sums(&hiding->parcels, hiding->at_hand.at[i]);
		struct prof_call call = {PROF_HIDDEN, target_of(hiding, hiding->at_hand.at[i]),
					 sums[hiding->width]};

		if (call.target == SELF || call.target == PROF_HIDDEN)
			continue;
		memcpy(hiding->row, sums, size);
		memset(sums, 0, size);
		PROF_TRY(prof_rewrite_put_call(hiding->rewrite, call, hiding->row));
		PROF_TRY(add_to_parcel(hiding, component, PROF_HIDDEN, hiding->row, call.count));
	}
	hiding->rewrite->guessed = true;
	return list_parcels(hiding, component);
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

/* Sets the whole, and returns among how many it is divided. */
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
	size_t parcels = 0;

	for (size_t i = 0; i < hiding->at_hand.count; i++) {
		int64_t cost = prof_tally_sums(&hiding->parcels, hiding->at_hand.at[i])[column];

		prof_balance_add(&balance, cost);
		parcels += cost != 0;
	}
	*division = (struct division){.by_event = column, .left = prof_balance_gross(balance)};
	division->split.amount = division->left;

	bool is_own = column < hiding->width && weigh_entries(hiding, division, entries);

	division->by_event = is_own ? column : fallback->by_event;
	division->uncalled =
		is_own ? prof_balance_uncalled(balance, division->split.whole) : fallback->uncalled;
	if (weigh_entries(hiding, division, entries) > 1 && column < hiding->width)
		hiding->rewrite->guessed |= parcels > (is_own ? 1 : 0);
}

/* Takes from what is left of the parcels, so that rounding changes no caller's or callee's sum. */
static prof_error *hand_to(struct hiding *hiding, prof_id call)
{
	for (size_t column = 0; column <= hiding->width; column++) {
		struct division *division = &hiding->divisions[column];
		uint64_t amount =
			prof_split_next(&division->split, weight_of(hiding, division, call));

		hiding->takings[column] =
			(struct prof_split){.amount = amount, .whole = division->left};
		division->left -= amount;
	}
	for (size_t i = 0; i < hiding->at_hand.count; i++) {
		int64_t *sums = prof_tally_sums(&hiding->parcels, hiding->at_hand.at[i]);

		for (size_t column = 0; column <= hiding->width; column++) {
			hiding->row[column] = prof_signed_like(
				sums[column], prof_split_next(&hiding->takings[column],
							      prof_magnitude(sums[column])));
			sums[column] -= hiding->row[column];
		}
		PROF_TRY(give_row(hiding, call, target_of(hiding, hiding->at_hand.at[i])));
	}
	return NULL;
}

static prof_error *hide_component(struct hiding *hiding, prof_id component)
{
	struct prof_list entries = prof_list_at(&hiding->rewrite->entries, component);
	struct division evenly = {.by_event = PROF_NONE, .uncalled = !entries.count};
	size_t leading = hiding->graph->view->event;

	PROF_TRY(list_parcels(hiding, component));
	if (hiding->at_hand.count > 2) {
		if (entries.count > hiding->joins_left / hiding->at_hand.count)
			PROF_TRY(bundle_parcels(hiding, component));
		else
			hiding->joins_left -= entries.count * hiding->at_hand.count;
	}
	plan_division(hiding, entries, leading, &evenly);
	for (size_t column = 0; column <= hiding->width; column++) {
		if (column != leading)
			plan_division(hiding, entries, column, &hiding->divisions[leading]);
	}
	for (size_t i = 0; i < entries.count; i++)
		PROF_TRY(hand_to(hiding, entries.at[i]));
	return hand_to(hiding, NO_CALLER);
}

static prof_error *hide_slice(struct prof_rewrite *rewrite, void *context)
{
	const struct prof_graph *graph = &rewrite->graph;
	const struct prof_view *view = graph->view;
	struct hiding *hiding = context;

	hiding->rewrite = rewrite;
	hiding->graph = graph;
	hiding->earlier.count = 0;
	prof_tally_clear(&hiding->parcels);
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
				.parcels.width = columns};
	bool *visible;
	prof_error *err;

	PROF_TRY(PROF_NEW(&visible, function_count));
	for (size_t function = 0; function < function_count; function++)
		visible[function] = !hidden[function];
	if (!(err = PROF_NEW(&hiding.divisions, columns)) &&
	    !(err = PROF_NEW(&hiding.takings, columns)) && !(err = PROF_NEW(&hiding.row, columns)))
		err = prof_rewrite_view(view, visible,
					"hidden functions are divided among their callers in "
					"proportion to the calls' costs",
					hide_slice, &hiding);
	prof_tally_clear(&hiding.parcels);
	free(hiding.divisions);
	free(hiding.takings);
	free(hiding.row);
	free(hiding.latest);
	free(hiding.earlier.at);
	free(hiding.at_hand.at);
	free(visible);
	return err;
}
