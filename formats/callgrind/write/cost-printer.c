#include "formats/callgrind/write/cost-printer.h"

#define MOST_CACHED_ROWS ((size_t)1 << 17)

prof_error *prof_cost_printer_open(struct prof_cost_printer *printer)
{
	size_t count = MOST_CACHED_ROWS;

	if (!printer->rows.of_cell)
		return NULL;
	/* A file can have very many small parts. */
	while (count > 1 && count > printer->cell_count)
		count /= 2;
	printer->mask = count - 1;
	return PROF_NEW(&printer->cache, count);
}

char *prof_print_costs(const struct prof_cost_printer *printer, char *at, const int64_t *costs)
{
	const prof_id *events = printer->job->events.at;
	size_t columns = printer->job->events.count;

	while (printer->drops_last_zeros && columns > 1 && !costs[events[columns - 1]])
		columns--;
	for (size_t i = 0; i < columns; i++) {
		*at++ = ' ';
		at = prof_store_integer(at, costs[events[i]]);
	}
	*at++ = '\n';
	return at;
}

char *prof_print_and_cache(const struct prof_cost_printer *printer, char *at, size_t cell)
{
	char *end = prof_print_costs(
		printer, at, prof_cost_row(printer->rows, cell, printer->job->view.event_count));
	size_t size = (size_t)(end - at);

	if (printer->cache && size <= sizeof printer->cache->text) {
		prof_id row = printer->rows.of_cell[cell];
		struct prof_printed_row *cached = &printer->cache[row & printer->mask];

		cached->row_plus_one = row + 1;
		cached->size = (uint8_t)size;
		memcpy(cached->text, at, size);
	}
	return end;
}
