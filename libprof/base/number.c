#include "libprof/base/number.h"

#include "libprof/base/decimal.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

bool prof_parse_u64(struct prof_span text, uint64_t *out)
{
	uint64_t value = 0;

	for (size_t i = 0; i < text.size; i++) {
		if (!prof_is_digit(text.at[i]) || __builtin_mul_overflow(value, 10, &value) ||
		    __builtin_add_overflow(value, (uint64_t)(text.at[i] - '0'), &value))
			return false;
	}
	*out = value;
	return text.size > 0;
}

bool prof_parse_i64(struct prof_span text, int64_t *out)
{
	bool negative = prof_span_skip(&text, "-");
	uint64_t size;

	if (!prof_parse_u64(text, &size) || size > (uint64_t)INT64_MAX + negative)
		return false;
	*out = (int64_t)(negative ? 0 - size : size);
	return true;
}

bool prof_parse_hex(struct prof_span text, uint64_t *out)
{
	uint64_t value = 0;

	if (!prof_span_skip(&text, "0x"))
		prof_span_skip(&text, "0X");
	for (size_t i = 0; i < text.size; i++) {
		char c = text.at[i];
		unsigned letter = (unsigned)((c | 0x20) - 'a');

		if (value >> 60 || (!prof_is_digit(c) && letter >= 6))
			return false;
		value = value << 4 | (prof_is_digit(c) ? (unsigned)(c - '0') : letter + 10);
	}
	*out = value;
	return text.size > 0;
}

/* Up to 15 digits and a power of ten are both exact, so their quotient is correctly rounded. */
static bool parse_short_real(struct prof_span text, double *out)
{
	uint64_t digits = 0, scale = 0;

	if (!text.size || text.size > 15 || !prof_is_digit(text.at[0]))
		return false;
	for (size_t i = 0; i < text.size; i++) {
		if (prof_is_digit(text.at[i])) {
			digits = digits * 10 + (uint64_t)(text.at[i] - '0');
			scale *= 10;
		} else if (!scale && (text.at[i] == '.' || text.at[i] == ',')) {
			scale = 1;
		} else {
			return false;
		}
	}
	*out = (double)digits / (double)(scale ? scale : 1);
	return true;
}

bool prof_parse_real(struct prof_span text, double *out)
{
	char copy[400], *end;

	if (parse_short_real(text, out))
		return true;
	if (!text.size || text.size >= sizeof copy)
		return false;
	for (size_t i = 0; i < text.size; i++) {
		if (!text.at[i] || !strchr("0123456789+-.,eE", text.at[i]))
			return false;
		copy[i] = (char)(text.at[i] == ',' ? '.' : text.at[i]);
	}
	copy[text.size] = '\0';

	locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);

	if (!plain)
		return false;
	*out = strtod_l(copy, &end, plain);
	freelocale(plain);
	return !*end && isfinite(*out);
}

prof_error *prof_bad_count(struct prof_span text, const char *what)
{
	struct prof_span digits = text;
	size_t count = 0;

	prof_span_skip(&digits, "-");
	while (count < digits.size && prof_is_digit(digits.at[count]))
		count++;
	if (count > PROF_SAFE_DIGITS && count == digits.size)
		return prof_fail(PROF_ERR_LIMIT, "the number %.*s does not fit in 64 bits",
				 PROF_QUOTE(text));
	if (!text.size)
		return prof_fail(PROF_ERR_SYNTAX, "expected %s, found the end of the line", what);
	return prof_fail(PROF_ERR_SYNTAX, "expected %s, found \"%.*s\"", what, PROF_QUOTE(text));
}

/* The host program's locale may have put any string where the point belongs. */
static struct prof_digits print_real(double value, int precision, bool fixed)
{
	struct prof_digits digits;

	snprintf(digits.text, sizeof digits.text, fixed ? "%.*f" : "%.*g", precision, value);

	char *point = digits.text + strspn(digits.text, "-0123456789");

	if (isfinite(value) && *point && *point != 'e') {
		const char *fraction = point + strcspn(point, "0123456789");

		*point = '.';
		memmove(point + 1, fraction, strlen(fraction) + 1);
	}
	return digits;
}

struct prof_digits prof_fixed(double value, int decimals)
{
	return fabs(value) < 1e24 ? print_real(value, decimals, true)
				  : print_real(value, 17, false);
}

struct prof_digits prof_shortest(double value)
{
	struct prof_digits digits;
	double back;

	if (prof_print_common_real(value, &digits))
		return digits;
	if (value == floor(value) && fabs(value) < 1e20)
		return print_real(value == 0 ? 0 : value, 0, true);
	for (int precision = 15; precision < 17; precision++) {
		digits = print_real(value, precision, false);
		if (prof_parse_real(prof_span_of(digits.text), &back) && back == value)
			return digits;
	}
	return print_real(value, 17, false);
}

char *prof_store_long_decimal(char *out, uint64_t value)
{
	uint32_t groups[4];
	size_t count = 0;

	for (; value > 9999; value /= 10000)
		groups[count++] = (uint32_t)(value % 10000);
	out = prof_store_short_decimal(out, (uint32_t)value);
	while (count) {
		uint32_t text = htole32(prof_four_digits(groups[--count]) | PROF_FOUR_ZEROS);

		out = mempcpy(out, &text, sizeof text);
	}
	return out;
}

prof_error *prof_add_costs_checked(int64_t *sums, const int64_t *costs, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (__builtin_add_overflow(sums[i], costs[i], &sums[i]))
			return prof_overflow();
	}
	return NULL;
}

bool prof_all_zero(const int64_t *costs, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (costs[i])
			return false;
	}
	return true;
}

prof_error *prof_overflow(void)
{
	return prof_fail(PROF_ERR_LIMIT, "a sum of costs does not fit in 64 bits");
}
