#include "render/graph/axis.h"

#include "libprof/base/amounts.h"
#include "libprof/base/array.h"
#include "libprof/base/units.h"
#include "libprof/model/profile.h"

#include <math.h>
#include <stdio.h>

#define MOST_DECIMALS 2
#define TALLEST_CURVE 6 /* times the peak */

/* Ticks any closer than this share of their own size would be lost in rounding. */
#define FINEST_SHARE 1e-13

/* The least of 1, 2 and 5 times a power of ten that reaches @value. */
static double round_up(double value, int *exponent)
{
	static const double figures[] = {1, 2, 5};

	for (*exponent = (int)floor(log10(value));; ++*exponent) {
		for (size_t i = 0; i < PROF_COUNT(figures); i++) {
			if (figures[i] * pow(10, *exponent) >= value)
				return figures[i] * pow(10, *exponent);
		}
	}
}

void prof_axis_divide(struct prof_axis *axis, double least_share)
{
	struct prof_scale scale = prof_scale_of(axis->unit);
	bool is_ordinal = prof_is_ordinal(axis->unit);
	double least =
		fmax((axis->high - axis->low) * fmin(least_share, 1), axis->high * FINEST_SHARE);
	int power = 0, exponent;

	/* An unknown unit may well have fractions, which show if the whole axis is that short. */
	if (is_ordinal || scale.dimension == PROF_DIMENSION_BYTES ||
	    (scale.dimension == PROF_DIMENSION_COUNT && axis->high - axis->low >= 1))
		least = fmax(least, 1);
	least = fmax(least, 1e-15);
	while (!is_ordinal && scale.suffixes[power + 1] &&
	       2 * pow(scale.step, power + 1) <= axis->high * scale.factor)
		power++;
	do {
		axis->divisor = pow(scale.step, power) / scale.factor;
		axis->suffix = scale.suffixes[power];
		axis->step = round_up(least / axis->divisor, &exponent) * axis->divisor;
	} while (-exponent > (axis->high / axis->divisor < 1000 ? MOST_DECIMALS : 0) && power--);
	axis->decimals = PROF_MAX(-exponent, 0);
	axis->first_tick = ceil(axis->low / axis->step - 1e-9);

	double count = floor(axis->high / axis->step + 1e-9) - axis->first_tick + 1;

	axis->tick_count = count > 0 && isfinite(axis->step) ? (size_t)count : 0;
}

double prof_axis_tick(const struct prof_axis *axis, size_t index)
{
	return (axis->first_tick + (double)index) * axis->step;
}

struct prof_digits prof_axis_label(const struct prof_axis *axis, size_t index)
{
	double value = prof_axis_tick(axis, index) / axis->divisor;
	struct prof_digits label = {"0"};

	if (axis->names)
		return axis->names[lround(value - axis->first_name)];
	if (value == 0)
		return label;
	if (axis->decimals)
		label = prof_fixed(value, axis->decimals);
	else
		label = fabs(value) < 1e18 ? prof_amount(llround(value), NULL)
					   : prof_shortest(value);

	size_t size = strlen(label.text);

	snprintf(label.text + size, sizeof label.text - size, "%s", axis->suffix);
	return label;
}

bool prof_curve_is_in_scale(const struct prof_bands *bands, const struct prof_band_curve *curve)
{
	return (double)curve->greatest->value <= TALLEST_CURVE * (double)prof_bands_peak(bands);
}
