/* Numbers to and from text, the same in every locale. Never use strtod() or "%f". */
#ifndef PROF_BASE_NUMBER_H
#define PROF_BASE_NUMBER_H

#include "libprof/base/text.h"

#include <endian.h>

/* No number of this many digits or fewer can pass 63 bits. */
#define PROF_SAFE_DIGITS 18

/* Each of these takes the whole of @text, and is false if that is no number or does not fit. */
bool prof_parse_u64(struct prof_span text, uint64_t *out);
bool prof_parse_i64(struct prof_span text, int64_t *out);  /* with an optional '-' */
bool prof_parse_hex(struct prof_span text, uint64_t *out); /* with or without "0x" */
bool prof_parse_real(struct prof_span text, double *out);  /* finite; a comma is a point */

/* Why @text, which prof_parse_i64() refused, is not the @what that was expected. */
PROF_NEVER_NULL prof_error *prof_bad_count(struct prof_span text, const char *what);

/* A number as text, returned by value so that it can stand in a list of arguments. */
struct prof_digits {
	char text[48];
};

/* With exactly @decimals places, at most 17. */
struct prof_digits prof_fixed(double value, int decimals);

/* The shortest text that reads back as @value, which is finite; plain digits where sensible. */
struct prof_digits prof_shortest(double value);

/* The room that the functions below need. They add no NUL, but may spoil 3 bytes past the end. */
#define PROF_INTEGER_SIZE 21

#define PROF_FOUR_ZEROS 0x30303030U

/* The digits of a @value below 10,000, a byte for each, the first lowest. */
static inline uint32_t prof_four_digits(uint32_t value)
{
	uint32_t hundreds = value / 100, pairs = hundreds | (value - 100 * hundreds) << 16;
	uint32_t tens = pairs * 103 >> 10 & 0x000f000f;

	return tens | (pairs - 10 * tens) << 8;
}

/* Lengths come in no order, so this does not branch on them. */
static inline char *prof_store_short_decimal(char *out, uint32_t value)
{
	uint32_t digits = prof_four_digits(value);
	unsigned leading_zeros = (unsigned)__builtin_ctz(digits | 1 << 24) / 8;

	digits = htole32((digits | PROF_FOUR_ZEROS) >> 8 * leading_zeros);
	memcpy(out, &digits, sizeof digits);
	return out + 4 - leading_zeros;
}

char *prof_store_long_decimal(char *out, uint64_t value);

/* Store the digits of @value, and return their end. */
static inline char *prof_store_decimal(char *out, uint64_t value)
{
	return value > 9999 ? prof_store_long_decimal(out, value)
			    : prof_store_short_decimal(out, (uint32_t)value);
}

static inline char *prof_store_integer(char *out, int64_t value)
{
	if (value >= 0)
		return prof_store_decimal(out, (uint64_t)value);
	*out = '-';
	return prof_store_long_decimal(out + 1, 0 - (uint64_t)value);
}

/* Add @count costs to @sums. For self costs of one profile, whose every sum is known to fit. */
static inline void prof_add_costs(int64_t *sums, const int64_t *costs, size_t count)
{
	for (size_t i = 0; i < count; i++)
		sums[i] += costs[i];
}

/* The same for sums that may not fit, such as the costs of calls. */
prof_error *prof_add_costs_checked(int64_t *sums, const int64_t *costs, size_t count);

bool prof_all_zero(const int64_t *costs, size_t count);

PROF_NEVER_NULL prof_error *prof_overflow(void);

#endif
