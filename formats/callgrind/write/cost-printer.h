/* Costs as text. Where cells share a row of costs, its text is made once and then copied. */
#ifndef PROF_FORMATS_CALLGRIND_WRITE_COST_PRINTER_H
#define PROF_FORMATS_CALLGRIND_WRITE_COST_PRINTER_H

#include "formats/export/export.h"

struct prof_printed_row {
	prof_id row_plus_one;
	uint8_t size;
	char text[59];
};

/* The most that is stored for a line of costs, with room for a position before it. */
#define PROF_COST_LINE_SIZE(job)                                                                   \
	((PROF_INTEGER_SIZE + 1) * ((job)->events.count + 2) + sizeof(struct prof_printed_row))

/* Set the members above the blank line, zero the others, and call prof_cost_printer_open(). */
struct prof_cost_printer {
	const struct prof_export *job;
	struct prof_cost_rows rows;
	size_t cell_count;
	bool drops_last_zeros;

	struct prof_printed_row *cache; /* by row; release it with free() */
	size_t mask;
};

prof_error *prof_cost_printer_open(struct prof_cost_printer *printer);

/* Store the job's events out of a row of @costs, each after a space, and then a newline. */
char *prof_print_costs(const struct prof_cost_printer *printer, char *at, const int64_t *costs);

/* What prof_print_cell() does for a row that is not in the cache. */
char *prof_print_and_cache(const struct prof_cost_printer *printer, char *at, size_t cell);

/* As prof_print_costs(), for the row of a @cell. The cells after it are expected next. */
static inline char *prof_print_cell(const struct prof_cost_printer *printer, char *at, size_t cell)
{
	if (!printer->cache)
		return prof_print_and_cache(printer, at, cell);

	const prof_id *row = &printer->rows.of_cell[cell];
	const struct prof_printed_row *cached = &printer->cache[*row & printer->mask];

	if (cell + PROF_LOOK_AHEAD < printer->cell_count)
		prof_fetch_bytes(&printer->cache[row[PROF_LOOK_AHEAD] & printer->mask],
				 sizeof *cached);
	if (cached->row_plus_one != *row + 1)
		return prof_print_and_cache(printer, at, cell);
	memcpy(at, cached->text, sizeof cached->text);
	return at + cached->size;
}

#endif
