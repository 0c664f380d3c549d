#include "render/graph/axis.h"

#include "libprof/base/array.h"
#include "libprof/table/wording.h"

#include <math.h>
#include <stdio.h>

#define MOST_DECIMALS 2

/* Ticks any closer than this share of their own size would be lost in rounding. */
#define FINEST_SHARE 1e-13

#define MOST_SCALES 7

/* The multiples in which a unit is written. */
static const struct ladder {
	const char *unit, *other_name;
	double ratio;
	const char *suffixes[MOST_SCALES];
	bool divisible;
} ladders[] = {
	{"bytes", "B", 1024, {" B", " KiB", " MiB", " GiB", " TiB", " PiB", " EiB"}, false},
	{"ms", "milliseconds", 1000, {" ms", " s"}, true},
	{"s", "seconds", 1000, {" s"}, true},
	{"dumps", "", 1000, {""}, false},
	{NULL, NULL, 1000, {"", " k", " M", " G", " T", " P", " E"}, false},
};

static const struct ladder *ladder_of(const char *unit)
{
	const struct ladder *ladder = ladders;

	while (ladder->unit && !(*unit && (strcmp(unit, ladder->unit) == 0 ||
					   strcmp(unit, ladder->other_name) == 0)))
		ladder++;
	return ladder;
}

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
	const struct ladder *ladder = ladder_of(axis->unit);
	double least =
		fmax((axis->high - axis->low) * fmin(least_share, 1), axis->high * FINEST_SHARE);
	int rung = 0, exponent;

	/* An unknown unit may well have fractions, which show if the whole axis is that short. */
	if (!ladder->divisible && (ladder->unit || axis->high - axis->low >= 1))
		least = fmax(least, 1);
	least = fmax(least, 1e-15);
	while (rung + 1 < MOST_SCALES && ladder->suffixes[rung + 1] &&
	       2 * pow(ladder->ratio, rung + 1) <= axis->high)
		rung++;
	do {
		axis->divisor = pow(ladder->ratio, rung);
		axis->suffix = ladder->suffixes[rung];
		axis->step = round_up(least / axis->divisor, &exponent) * axis->divisor;
	} while (-exponent > (axis->high / axis->divisor < 1000 ? MOST_DECIMALS : 0) && rung--);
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
