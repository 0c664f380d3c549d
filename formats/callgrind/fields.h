/*
 * The numbers on a line of Callgrind's syntax. Nearly all of a large profile is these, so they are
 * read in place, relying on the '\n' that ends every line. Each function takes a cursor and moves
 * it past the field and the blanks after it; on failure it is left at the field.
 */
#ifndef PROF_FORMATS_CALLGRIND_FIELDS_H
#define PROF_FORMATS_CALLGRIND_FIELDS_H

#include "libprof/base/number.h"

static inline const char *skip_blanks(const char *at)
{
	while (prof_is_blank(*at))
		at++;
	return at;
}

/* The field at @at, for a message or a slow conversion. */
static inline struct prof_span field_at(const char *at)
{
	return (struct prof_span){at, strcspn(at, " \t\r\n/")};
}

/* Hexadecimal, very long, or followed by something other than one space. */
static inline bool take_unusual_number(const char **cursor, uint64_t *value)
{
	struct prof_span field = field_at(*cursor);
	bool is_hex = field.size > 2 && field.at[0] == '0' && (field.at[1] | 0x20) == 'x';

	if (!(is_hex ? prof_parse_hex(field, value) : prof_parse_u64(field, value)))
		return false;
	*cursor = skip_blanks(prof_span_end(field));
	return true;
}

static inline bool take_number(const char **cursor, uint64_t *value)
{
	const char *start = *cursor, *at = start;
	uint64_t sum = 0;

	for (; prof_is_digit(*at); at++)
		sum = sum * 10 + (uint64_t)(*at - '0');
	if ((size_t)(at - start) - 1 >= PROF_SAFE_DIGITS || (*at != ' ' && *at != '\n'))
		return take_unusual_number(cursor, value);
	*cursor = skip_blanks(at);
	*value = sum;
	return true;
}

static inline bool take_count(const char **cursor, int64_t *count)
{
	const char *at = *cursor;
	uint64_t value;

	if (!take_number(&at, &value) || value > INT64_MAX)
		return false;
	*count = (int64_t)value;
	*cursor = at;
	return true;
}

/* A count, or a negative one, or the "." that old Cachegrind wrote for 0. */
static inline bool take_cost(const char **cursor, int64_t *cost)
{
	if (take_count(cursor, cost))
		return true;

	struct prof_span field = field_at(*cursor);

	*cost = 0;
	if (!prof_span_is(field, ".") && !prof_parse_i64(field, cost))
		return false;
	*cursor = skip_blanks(prof_span_end(field));
	return true;
}

/* "N", or relative to *@field: "+N", "-N" or "*". */
static inline bool take_position_field(const char **cursor, uint64_t *field)
{
	const char *at = *cursor;
	char sign = *at;
	uint64_t value;

	if (sign == '*' && (at[1] == '\n' || prof_is_blank(at[1]))) {
		*cursor = skip_blanks(at + 1);
		return true;
	}
	at += sign == '+' || sign == '-';
	if (!take_number(&at, &value))
		return false;
	*field = sign == '+' ? *field + value : sign == '-' ? *field - value : value;
	*cursor = at;
	return true;
}

#endif
