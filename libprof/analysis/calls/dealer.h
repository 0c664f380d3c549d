/*
 * Dealing the costs of one function out to the stacks that call it, in proportion to what those
 * bring. Dealing everything to every stack would make one for each path, and paths multiply. So a
 * cost is cut into no more pieces than its weight earns it, and if that is fewer than the stacks,
 * the pieces go to an even sample of them. That keeps the callers' shares right on the whole.
 */
#ifndef PROF_ANALYSIS_DEALER_H
#define PROF_ANALYSIS_DEALER_H

#include "libprof/analysis/calls/shares.h"

/* Takes the row of @sizes that falls to @stack. */
typedef prof_error *prof_take_fn(void *context, prof_id stack, const uint64_t *sizes);

/* What is known of one event. */
struct prof_dealt_event {
	double unit_weight; /* of a cost of 1 */
	uint64_t whole;     /* the size of the function's costs */
	uint64_t from, to;  /* the part of that which is dealt in this turn */
	uint64_t brought;   /* by the takers */
	struct prof_split split;
};

struct prof_taker {
	prof_id stack;
	double reach; /* the sum of its weight and those of the takers before it */
};

struct prof_dealer {
	size_t width;
	struct prof_dealt_event *events;
	double piece; /* the weight that earns one */
	double phase;
	PROF_ARRAY(struct prof_taker) takers;
	PROF_ARRAY(uint64_t) taker_sizes; /* a row each */
	uint64_t *sizes;                  /* one row */
};

/* Then set each event's unit_weight, and the piece. Clear @dealer even if this fails. */
prof_error *prof_dealer_open(struct prof_dealer *dealer, size_t width);

void prof_dealer_clear(struct prof_dealer *dealer);

double prof_weight_of(const struct prof_dealer *dealer, const uint64_t *sizes);

/* The next of a sequence that is spread evenly from 0 to 1. */
double prof_dealer_draw(struct prof_dealer *dealer);

/* A turn: drop the takers, add one or more, plan each event, and deal each row of costs. */
void prof_dealer_drop_takers(struct prof_dealer *dealer);
prof_error *prof_dealer_add_taker(struct prof_dealer *dealer, prof_id stack, const uint64_t *sizes);

/*
 * Of the @whole, *@dealt was in earlier turns, and is brought up to date. The takers get only as
 * much as they bring, unless the turn @is_last.
 */
void prof_dealer_plan(struct prof_dealer *dealer, size_t event, uint64_t whole, uint64_t *dealt,
		      bool is_last);

/* With @even_nothing, someone takes a row that is all zeros too. */
prof_error *prof_deal(struct prof_dealer *dealer, const int64_t *costs, bool even_nothing,
		      prof_take_fn *take, void *context);

#endif
