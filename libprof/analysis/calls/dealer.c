#include "libprof/analysis/calls/dealer.h"

#include <math.h>
#include <string.h>

/* Where the pieces of one row go. */
struct hand {
	prof_take_fn *take;
	void *context;
};

prof_error *prof_dealer_open(struct prof_dealer *dealer, size_t width)
{
	*dealer = (struct prof_dealer){.width = width};
	PROF_TRY(PROF_NEW(&dealer->events, width));
	return PROF_NEW(&dealer->sizes, width);
}

void prof_dealer_clear(struct prof_dealer *dealer)
{
	free(dealer->events);
	free(dealer->takers.at);
	free(dealer->taker_sizes.at);
	free(dealer->sizes);
	*dealer = (struct prof_dealer){0};
}

double prof_weight_of(const struct prof_dealer *dealer, const uint64_t *sizes)
{
	double weight = 0;

	for (size_t event = 0; event < dealer->width; event++)
		weight += (double)sizes[event] * dealer->events[event].unit_weight;
	return weight;
}

/* In steps of the golden ratio. */
double prof_dealer_draw(struct prof_dealer *dealer)
{
	dealer->phase += 0.6180339887498949;
	dealer->phase -= dealer->phase >= 1;
	return dealer->phase;
}

void prof_dealer_drop_takers(struct prof_dealer *dealer)
{
	dealer->takers.count = dealer->taker_sizes.count = 0;
}

prof_error *prof_dealer_add_taker(struct prof_dealer *dealer, prof_id stack, const uint64_t *sizes)
{
	double before = dealer->takers.count ? PROF_LAST(&dealer->takers)->reach : 0;

	PROF_TRY(PROF_RESERVE(&dealer->taker_sizes, dealer->width));
	memcpy(dealer->taker_sizes.at + dealer->taker_sizes.count, sizes,
	       dealer->width * sizeof *sizes);
	dealer->taker_sizes.count += dealer->width;
	return PROF_APPEND(&dealer->takers,
			   (struct prof_taker){stack, before + prof_weight_of(dealer, sizes)});
}

/* Where the calls cost nothing in an event, it goes by what they cost in the others. */
static void weigh_takers_instead(struct prof_dealer *dealer, size_t event)
{
	double all = PROF_LAST(&dealer->takers)->reach, before = 0;

	for (size_t i = 0; i < dealer->takers.count; i++) {
		double reach = dealer->takers.at[i].reach;
		uint64_t size = all > 0 ? (uint64_t)((reach - before) / all * 0x1p40) : 1;

		dealer->taker_sizes.at[i * dealer->width + event] = size;
		dealer->events[event].brought += size;
		before = reach;
	}
}

void prof_dealer_plan(struct prof_dealer *dealer, size_t event, uint64_t whole, uint64_t *dealt,
		      bool is_last)
{
	struct prof_dealt_event *plan = &dealer->events[event];

	plan->brought = 0;
	for (size_t i = 0; i < dealer->takers.count; i++)
		plan->brought = prof_add_weight(plan->brought,
						dealer->taker_sizes.at[i * dealer->width + event]);
	plan->whole = whole;
	plan->from = *dealt;
	plan->to = *dealt = is_last ? whole : prof_add_weight(*dealt, plan->brought);
	if (!plan->brought)
		weigh_takers_instead(dealer, event);
}

static prof_error *hand_to(const struct prof_dealer *dealer, size_t taker, struct hand hand)
{
	return hand.take(hand.context, dealer->takers.at[taker].stack, dealer->sizes);
}

/* Give @taker the next part of each event's split, by its @weights, or else by @weight. */
static prof_error *give_part(struct prof_dealer *dealer, size_t taker, const uint64_t *weights,
			     uint64_t weight, struct hand hand)
{
	uint64_t any = 0;

	for (size_t event = 0; event < dealer->width; event++)
		any |= dealer->sizes[event] = prof_split_next(&dealer->events[event].split,
							      weights ? weights[event] : weight);
	return any ? hand_to(dealer, taker, hand) : NULL;
}

/* The taker that lies at @fraction of the sum of their weights. */
static size_t taker_at(const struct prof_dealer *dealer, double fraction)
{
	double point = fraction * PROF_LAST(&dealer->takers)->reach;
	size_t low = 0, high = dealer->takers.count - 1;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (dealer->takers.at[middle].reach <= point)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static prof_error *deal_to_sample(struct prof_dealer *dealer, size_t pieces, struct hand hand)
{
	double phase = prof_dealer_draw(dealer);

	for (size_t event = 0; event < dealer->width; event++)
		dealer->events[event].split =
			(struct prof_split){.amount = dealer->sizes[event], .whole = pieces};
	for (size_t first = 0, end; first < pieces; first = end) {
		size_t taker = taker_at(dealer, ((double)first + phase) / (double)pieces);

		for (end = first + 1; end < pieces; end++) {
			if (taker_at(dealer, ((double)end + phase) / (double)pieces) != taker)
				break;
		}
		PROF_TRY(give_part(dealer, taker, NULL, end - first, hand));
	}
	return NULL;
}

static prof_error *deal_to_all(struct prof_dealer *dealer, struct hand hand)
{
	for (size_t event = 0; event < dealer->width; event++)
		dealer->events[event].split = (struct prof_split){
			.amount = dealer->sizes[event], .whole = dealer->events[event].brought};
	for (size_t taker = 0; taker < dealer->takers.count; taker++)
		PROF_TRY(give_part(dealer, taker, dealer->taker_sizes.at + taker * dealer->width, 0,
				   hand));
	return NULL;
}

prof_error *prof_deal(struct prof_dealer *dealer, const int64_t *costs, bool even_nothing,
		      prof_take_fn *take, void *context)
{
	struct hand hand = {take, context};

	for (size_t event = 0; event < dealer->width; event++) {
		const struct prof_dealt_event *plan = &dealer->events[event];
		uint64_t size = prof_magnitude(costs[event]);

		dealer->sizes[event] = prof_scale(size, plan->to, plan->whole) -
				       prof_scale(size, plan->from, plan->whole);
	}

	double weight = prof_weight_of(dealer, dealer->sizes);

	if (weight == 0)
		return even_nothing ? hand_to(dealer, taker_at(dealer, 0.5), hand) : NULL;
	if (dealer->takers.count == 1)
		return hand_to(dealer, 0, hand);

	size_t pieces = (size_t)(fmin(weight, 1) / dealer->piece) + 1;

	return pieces < dealer->takers.count ? deal_to_sample(dealer, pieces, hand)
					     : deal_to_all(dealer, hand);
}
