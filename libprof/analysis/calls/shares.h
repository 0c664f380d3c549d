/*
 * Dividing whole numbers in proportion, so that the parts add up exactly. Proportions go by the
 * sizes of costs: signed weights could cancel out, and give parts far greater than the whole.
 */
#ifndef PROF_ANALYSIS_CALLS_SHARES_H
#define PROF_ANALYSIS_CALLS_SHARES_H

#include "libprof/base/array.h"

static inline uint64_t prof_magnitude(int64_t cost)
{
	return cost < 0 ? -(uint64_t)cost : (uint64_t)cost;
}

/* A part of @cost that has the size @magnitude. */
static inline int64_t prof_signed_like(int64_t cost, uint64_t magnitude)
{
	return (int64_t)(cost < 0 ? -magnitude : magnitude);
}

/* A sum of weights stops at the greatest number. Parts are then less fair, but still add up. */
static inline uint64_t prof_add_weight(uint64_t sum, uint64_t weight)
{
	return sum + weight < sum ? UINT64_MAX : sum + weight;
}

/* The sums of the sizes of some costs, by sign. */
struct prof_balance {
	uint64_t above, below;
};

static inline void prof_balance_add(struct prof_balance *balance, int64_t cost)
{
	uint64_t *sum = cost < 0 ? &balance->below : &balance->above;

	*sum = prof_add_weight(*sum, prof_magnitude(cost));
}

static inline uint64_t prof_balance_gross(struct prof_balance balance)
{
	return prof_add_weight(balance.above, balance.below);
}

/* How much of a function's costs its callers, whose calls weigh @called, do not account for. */
static inline uint64_t prof_balance_uncalled(struct prof_balance balance, uint64_t called)
{
	uint64_t net =
		PROF_MAX(balance.above, balance.below) - PROF_MIN(balance.above, balance.below);

	return net > called ? net - called : 0;
}

/* Both terms are less than @modulus. Returns whether their sum reached it. */
static inline bool prof_add_modulo(uint64_t *sum, uint64_t addend, uint64_t modulus)
{
	bool carries = *sum >= modulus - addend;

	*sum += carries ? addend - modulus : addend;
	return carries;
}

/* @amount x @part / @whole, rounded down; all of it if @part is not less than @whole. */
static inline uint64_t prof_scale(uint64_t amount, uint64_t part, uint64_t whole)
{
	uint64_t product;

	if (part >= whole)
		return amount;
	if (!__builtin_mul_overflow(amount, part, &product))
		return product / whole;
#ifdef __SIZEOF_INT128__
	return (uint64_t)((__uint128_t)amount * part / whole);
#else
	/* Long multiplication, a bit of @amount at a time, dividing as it goes. */
	uint64_t quotient = 0, remainder = 0;

	for (int bit = 63; bit >= 0; bit--) {
		quotient = 2 * quotient + prof_add_modulo(&remainder, remainder, whole);
		if (amount >> bit & 1)
			quotient += prof_add_modulo(&remainder, part, whole);
	}
	return quotient;
#endif
}

/* An amount that is being divided among weights that add up to the whole. */
struct prof_split {
	uint64_t amount, whole;
	uint64_t weighed, given;
};

/* Rounds the running sum and not each part, so no error builds up. */
static inline uint64_t prof_split_next(struct prof_split *split, uint64_t weight)
{
	uint64_t before = split->given;

	if (!weight)
		return 0;
	split->weighed = prof_add_weight(split->weighed, weight);
	split->given = prof_scale(split->amount, split->weighed, split->whole);
	return split->given - before;
}

/* The greatest fraction of its total that any of @count @costs is. */
static inline double prof_greatest_share(const int64_t *costs, const int64_t *totals, size_t count)
{
	double greatest = 0;

	for (size_t i = 0; i < count; i++) {
		double share = (double)prof_magnitude(costs[i]) /
			       (double)PROF_MAX(prof_magnitude(totals[i]), 1);

		greatest = PROF_MAX(greatest, share);
	}
	return greatest;
}

#endif
