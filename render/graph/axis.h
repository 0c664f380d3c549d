/* An axis, with round and distinct ticks. */
#ifndef PROF_GRAPH_AXIS_H
#define PROF_GRAPH_AXIS_H

#include "libprof/analysis/bands/bands.h"
#include "libprof/base/number.h"

struct prof_axis {
	double low, high;
	const char *unit; /* as the profile has it */
	/* What to write at the whole numbers from @first_name on, in their place; or NULL. */
	struct prof_digits *names;
	double first_name;

	/* Set by prof_axis_divide(). */
	size_t tick_count;
	double first_tick, step;
	double divisor; /* of the labels */
	const char *suffix;
	int decimals;
};

/* Place ticks at least @least_share of the axis apart. */
void prof_axis_divide(struct prof_axis *axis, double least_share);

double prof_axis_tick(const struct prof_axis *axis, size_t index);
struct prof_digits prof_axis_label(const struct prof_axis *axis, size_t index);

/* How far along the axis @value is, from 0 to 1. */
static inline double prof_axis_share(const struct prof_axis *axis, double value)
{
	return (value - axis->low) / (axis->high - axis->low);
}

/* Whether the axis is to take in @curve. One that is far taller would leave the bands no room. */
bool prof_curve_is_in_scale(const struct prof_bands *bands, const struct prof_band_curve *curve);

#endif
