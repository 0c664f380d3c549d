/*
 * The numbers on a line of Callgrind's syntax, in all their forms and with all their errors. They
 * are read in place, relying on the '\n' that ends every line.
 */
#ifndef PROF_FORMATS_CALLGRIND_FIELDS_H
#define PROF_FORMATS_CALLGRIND_FIELDS_H

#include "formats/callgrind/scan.h"
#include "libprof/model/profile.h"

/* One value for each word of "positions:". */
struct position {
	uint64_t fields[MOST_POSITIONS];
};

/* What the header says a line holds. */
struct line_layout {
	size_t position_count, column_count;
};

struct line_costs {
	size_t count;
	int64_t at[PROF_MOST_EVENTS];
};

/* The next field, up to a blank or @separator. It is empty at the end of the line. */
struct prof_span prof_callgrind_field(const char **cursor, char separator);

/* Decimal, or hexadecimal after "0x". */
bool prof_callgrind_number(struct prof_span field, uint64_t *value);

/* A count, or a negative one, or the "." that old Cachegrind wrote for 0. */
bool prof_callgrind_cost(struct prof_span field, int64_t *cost);

/* "N", or relative to *@last: "+N", "-N" or "*". */
bool prof_callgrind_position(struct prof_span field, uint64_t *last);

/* Take a count, which messages call @what, up to a '/' or the next field. */
prof_error *prof_callgrind_count(const char **cursor, const char *what, int64_t *count);

/* Read the rest of a line: a position, which may be relative to *@position, and then costs. */
prof_error *prof_callgrind_numbers(struct line_layout layout, const char *at,
				   struct position *position, struct line_costs *costs);

#endif
