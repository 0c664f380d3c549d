#include "formats/callgrind/write/speller.h"

#define MOST_SPELLINGS ((size_t)1 << 17)

prof_error *prof_speller_open(struct prof_speller *speller)
{
	size_t count = MOST_SPELLINGS;

	if (!speller->rows.of_cell)
		return NULL;
	/* A file can have very many small parts. */
	while (count > 1 && count > speller->cell_count)
		count /= 2;
	speller->mask = count - 1;
	return PROF_NEW(&speller->recent, count);
}

char *prof_spell_costs(const struct prof_speller *speller, char *at, const int64_t *costs)
{
	const prof_id *events = speller->job->events.at;
	size_t columns = speller->job->events.count;

	while (speller->drops_last_zeros && columns > 1 && !costs[events[columns - 1]])
		columns--;
	for (size_t i = 0; i < columns; i++) {
		*at++ = ' ';
		at = prof_store_integer(at, costs[events[i]]);
	}
	*at++ = '\n';
	return at;
}

char *prof_spell_and_keep(const struct prof_speller *speller, char *at, size_t cell)
{
	char *end = prof_spell_costs(
		speller, at, prof_cost_row(speller->rows, cell, speller->job->view.event_count));
	size_t size = (size_t)(end - at);

	if (speller->recent && size <= sizeof speller->recent->text) {
		prof_id row = speller->rows.of_cell[cell];
		struct prof_spelling *spelling = &speller->recent[row & speller->mask];

		spelling->row_plus_one = row + 1;
		spelling->size = (uint8_t)size;
		memcpy(spelling->text, at, size);
	}
	return end;
}
