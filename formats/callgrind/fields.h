/*
 * The numbers on a line of Callgrind's syntax, in all their forms. They are read in place, relying
 * on the '\n' that ends every line.
 */
#ifndef PROF_FORMATS_CALLGRIND_FIELDS_H
#define PROF_FORMATS_CALLGRIND_FIELDS_H

#include "formats/callgrind/plain-line.h"
#include "libprof/model/profile.h"

#define MOST_POSITIONS 3

/* What the header says a line holds. */
struct line_layout {
	size_t position_count, column_count;
	bool needs_positions; /* their values, and not only their soundness */
};

/* One value for each word of "positions:". */
struct position {
	uint64_t fields[MOST_POSITIONS];
};

struct line_costs {
	size_t count;
	int64_t at[PROF_MOST_EVENTS];
};

/* The general code behind take_count() and take_numbers(). */
prof_error *prof_callgrind_count(const char **cursor, const char *what, int64_t *count);
prof_error *prof_callgrind_numbers(const struct line_layout *layout, const char **cursor,
				   struct position *position, struct line_costs *costs);

/* Take a count, which messages call @what, up to a '/' or the next field. */
PROF_INLINE prof_error *take_count(const char **cursor, const char *what, int64_t *count)
{
	struct prof_span digits = leading_digits(*cursor);
	char after = *prof_span_end(digits);

	if (!digits.size || (after != ' ' && after != '/'))
		return prof_callgrind_count(cursor, what, count);
	*count = (int64_t)plain_number(digits);
	*cursor = prof_span_end(digits);
	return NULL;
}

PROF_INLINE bool take_plain_numbers(const struct line_layout *layout, const char **cursor,
				    struct position *position, struct line_costs *costs)
{
	struct prof_span fields[MOST_POSITIONS];
	struct plain_line line;
	size_t count = 0;

	if (!split_plain_line(*cursor, &line))
		return false;
	for (size_t i = 0; i < layout->position_count; i++) {
		if (!line.starts || !is_plain_position(fields[i] = take_plain_field(&line)))
			return false;
	}
	if (line.signs & line.starts)
		return false;
	while (line.starts)
		costs->at[count++] = (int64_t)plain_number(take_plain_field(&line));
	if (count > layout->column_count)
		return false;
	for (size_t i = 0; layout->needs_positions && i < layout->position_count; i++)
		position->fields[i] = plain_position(fields[i], position->fields[i]);
	costs->count = count;
	*cursor = line.newline + 1;
	return true;
}

/* Take the rest of a line: a position, which may be relative to *@position, and then costs. */
PROF_INLINE prof_error *take_numbers(const struct line_layout *layout, const char **cursor,
				     struct position *position, struct line_costs *costs)
{
	if (take_plain_numbers(layout, cursor, position, costs))
		return NULL;

	/* A copy, so that the caller's cursor can stay in a register. */
	const char *at = *cursor;
	prof_error *err = prof_callgrind_numbers(layout, &at, position, costs);

	*cursor = at;
	return err;
}

#endif
