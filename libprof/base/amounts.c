#include "libprof/base/amounts.h"

#include "libprof/base/units.h"

#include <math.h>

struct prof_digits prof_digits_join(const char *first, const char *second)
{
	struct prof_digits result = {{0}};
	size_t size = strlen(first);

	memcpy(result.text, first, size + 1);
	if (size + strlen(second) < sizeof result.text)
		memcpy(result.text + size, second, strlen(second) + 1);
	return result;
}

static struct prof_digits grouped(int64_t value)
{
	struct prof_digits result = {{0}};
	char plain[PROF_INTEGER_SIZE], *at = result.text;
	const char *end =
		prof_store_decimal(plain, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);

	if (value < 0)
		*at++ = '-';
	for (const char *digit = plain; digit < end; digit++) {
		if (digit > plain && (end - digit) % 3 == 0)
			*at++ = ',';
		*at++ = *digit;
	}
	return result;
}

static struct prof_digits scaled(double value, struct prof_scale scale)
{
	double would_round_up = scale.step - 0.5 * pow(10, -scale.decimals);
	size_t power = 0;

	value *= scale.factor;
	for (; fabs(value) >= would_round_up && scale.suffixes[power + 1]; power++)
		value /= scale.step;

	int decimals = power || value != floor(value) ? scale.decimals : 0;

	return prof_digits_join(prof_fixed(value, decimals).text, scale.suffixes[power]);
}

/* A real keeps about four significant digits. */
static struct prof_digits unscaled(prof_value value)
{
	if (value.type == PROF_INTEGER)
		return grouped(value.as.integer);

	double size = fabs(value.as.real);

	if (size >= 1e18 || size < 1e-12)
		return prof_shortest(value.as.real);
	if (size >= 1e4)
		return grouped(llround(value.as.real));
	if (size >= 10)
		return prof_fixed(value.as.real, size >= 1000 ? 1 : 2);
	return prof_fixed(value.as.real, size >= 0.001 ? 4 : 1 - (int)floor(log10(size)));
}

struct prof_digits prof_amount_of(prof_value value, const char *unit)
{
	struct prof_scale scale = prof_scale_of(unit);
	double number = prof_number_of(value);

	if (number == 0)
		return prof_digits_join("0", "");
	if (scale.dimension == PROF_DIMENSION_COUNT)
		return unscaled(value);
	return prof_digits_join(scaled(number, scale).text, scale.tail);
}

struct prof_digits prof_amount(int64_t value, const char *unit)
{
	return prof_amount_of(prof_integer(value), unit);
}

struct prof_digits prof_percent_to(double fraction, int decimals)
{
	double value = fraction == 0 ? 0 : 100 * fraction, least = pow(10, -decimals);

	if (!isfinite(value))
		return prof_digits_join("n/a", "");
	if (value > 0 && value < least / 2)
		return prof_digits_join(
			prof_digits_join("<", prof_fixed(least, decimals).text).text, "%");
	if (value < 0 && value > -least / 2)
		value = 0;
	if (value < 100 && value > 100 - least)
		value = 100 - least;
	return prof_digits_join(prof_fixed(value, decimals).text, "%");
}

struct prof_digits prof_percent(double fraction)
{
	return prof_percent_to(fraction, 1);
}
