#include "libprof/base/decimal.h"

#include <float.h>
#include <math.h>

#ifdef __SIZEOF_INT128__

/* The number is digits x 10 ^ -places. */
struct decimal {
	uint64_t digits;
	int places;
};

enum rounding { READS_BACK, TOO_COARSE, CLOSE_CALL };

/* Round mantissa x 2 ^ exponent to @out's places. @fives, 5 ^ places, keeps the product exact. */
static enum rounding round_to(struct decimal *out, uint64_t mantissa, int exponent,
			      __uint128_t fives)
{
	int shift = -exponent - out->places;
	__uint128_t exact = mantissa * fives, unit = (__uint128_t)1 << shift;
	__uint128_t below = exact & (unit - 1), error = below < unit / 2 ? below : unit - below;

	out->digits = (uint64_t)(exact >> shift) + (below > unit / 2);
	if (below == unit / 2)
		return CLOSE_CALL;
	/* Here the next doubles are @fives away; the one below a power of two, half that. */
	if (4 * error < fives)
		return READS_BACK;
	if (2 * error > fives)
		return TOO_COARSE;
	return mantissa & (mantissa - 1) ? READS_BACK : CLOSE_CALL;
}

static void lay_out(char *at, struct decimal number)
{
	char digits[PROF_INTEGER_SIZE];
	int count = (int)(prof_store_decimal(digits, number.digits) - digits);
	int power = count - 1 - number.places; /* of the first digit */
	int whole = power < -4 ? 1 : power + 1;

	if (whole > 0) {
		at = mempcpy(at, digits, (size_t)whole);
		*at++ = '.';
	} else {
		at = mempcpy(at, "0.000", (size_t)(2 - whole));
		whole = 0;
	}
	at = mempcpy(at, digits + whole, (size_t)(count - whole));
	while (at[-1] == '0')
		at--;
	at -= at[-1] == '.';
	if (power < -4)
		at = prof_store_decimal(stpcpy(at, power > -10 ? "e-0" : "e-"), (uint64_t)-power);
	*at = '\0';
}

bool prof_print_common_real(double value, struct prof_digits *out)
{
	double size = fabs(value);

	if (!(size >= 1e-15 && size < 1e14))
		return false;

	int exponent;
	uint64_t mantissa = (uint64_t)(frexp(size, &exponent) * 0x1p53);
	/* For 14 digits or 15: a power of two tells the power of ten only so well. */
	struct decimal number = {.places = 13 - (int)floor((exponent - 1) * (M_LN2 / M_LN10))};
	__uint128_t fives = 1;

	for (int i = 0; i < number.places; i++)
		fives *= 5;
	for (;; number.places++, fives *= 5) {
		enum rounding rounding =
			round_to(&number, mantissa, exponent - DBL_MANT_DIG, fives);

		if (rounding == CLOSE_CALL)
			return false;
		if (rounding == READS_BACK)
			break;
	}
	out->text[0] = '-';
	lay_out(out->text + (value < 0), number);
	return true;
}

#else

bool prof_print_common_real(double value, struct prof_digits *out)
{
	(void)value, (void)out;
	return false;
}

#endif
