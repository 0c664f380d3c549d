#include "formats/callgrind/fields.h"

#include "libprof/base/number.h"

static const char *skip_blanks(const char *at)
{
	while (prof_is_blank(*at))
		at++;
	return at;
}

struct prof_span prof_callgrind_field(const char **cursor, char separator)
{
	const char *start = skip_blanks(*cursor), *end = start;

	while (*end != '\n' && *end != separator && !prof_is_blank(*end))
		end++;
	*cursor = skip_blanks(end);
	return prof_span_between(start, end);
}

bool prof_callgrind_number(struct prof_span field, uint64_t *value)
{
	bool is_hex = field.size > 2 && field.at[0] == '0' && (field.at[1] | 0x20) == 'x';

	return is_hex ? prof_parse_hex(field, value) : prof_parse_u64(field, value);
}

static bool parse_count(struct prof_span field, int64_t *count)
{
	uint64_t value;

	if (!prof_callgrind_number(field, &value) || value > INT64_MAX)
		return false;
	*count = (int64_t)value;
	return true;
}

bool prof_callgrind_cost(struct prof_span field, int64_t *cost)
{
	if (parse_count(field, cost) || prof_parse_i64(field, cost))
		return true;
	*cost = 0;
	return prof_span_is(field, ".");
}

bool prof_callgrind_position(struct prof_span field, uint64_t *last)
{
	bool plus = prof_span_skip(&field, "+"), minus = !plus && prof_span_skip(&field, "-");
	uint64_t value;

	if (!prof_callgrind_number(field, &value))
		return !plus && !minus && prof_span_is(field, "*");
	*last = plus ? *last + value : minus ? *last - value : value;
	return true;
}

prof_error *prof_callgrind_count(const char **cursor, const char *what, int64_t *count)
{
	struct prof_span field = prof_callgrind_field(cursor, '/');

	return parse_count(field, count) ? NULL : prof_bad_count(field, what);
}

prof_error *prof_callgrind_numbers(struct line_layout layout, const char *at,
				   struct position *position, struct line_costs *costs)
{
	for (size_t i = 0; i < layout.position_count; i++) {
		struct prof_span field = prof_callgrind_field(&at, ' ');

		if (!prof_callgrind_position(field, &position->fields[i]))
			return prof_bad_count(field, "a position");
	}
	for (costs->count = 0; *at != '\n'; costs->count++) {
		struct prof_span field = prof_callgrind_field(&at, ' ');

		if (costs->count == layout.column_count)
			return prof_fail(PROF_ERR_SYNTAX,
					 "there are more costs than the %zu of \"events:\"",
					 layout.column_count);
		if (!prof_callgrind_cost(field, &costs->at[costs->count]))
			return prof_bad_count(field, "a cost");
	}
	return NULL;
}
