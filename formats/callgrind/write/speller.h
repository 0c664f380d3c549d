/* Costs as text. Where cells share rows, a row is spelt once and then copied. */
#ifndef PROF_FORMATS_CALLGRIND_WRITE_SPELLER_H
#define PROF_FORMATS_CALLGRIND_WRITE_SPELLER_H

#include "formats/export/export.h"

struct prof_spelling {
	prof_id row_plus_one;
	uint8_t size;
	char text[59];
};

/* The most that is stored for a line of costs, with room for a position before it. */
#define PROF_COST_LINE_SIZE(job)                                                                   \
	((PROF_INTEGER_SIZE + 1) * ((job)->events.count + 2) + sizeof(struct prof_spelling))

/* Set the first four, and the rest to zeros. */
struct prof_speller {
	const struct prof_export *job;
	struct prof_cost_rows rows;
	size_t cell_count;
	bool drops_last_zeros;

	struct prof_spelling *recent; /* by row; release it with free() */
	size_t mask;
};

prof_error *prof_speller_open(struct prof_speller *speller);

/* Store the job's events out of a row of @costs, each after a space, and then a newline. */
char *prof_spell_costs(const struct prof_speller *speller, char *at, const int64_t *costs);

/* For prof_spell_cell(). */
char *prof_spell_and_keep(const struct prof_speller *speller, char *at, size_t cell);

/* As prof_spell_costs(), for the row of a @cell. The cells after it are expected next. */
static inline char *prof_spell_cell(const struct prof_speller *speller, char *at, size_t cell)
{
	if (!speller->recent)
		return prof_spell_and_keep(speller, at, cell);

	const prof_id *row = &speller->rows.of_cell[cell];
	const struct prof_spelling *spelling = &speller->recent[*row & speller->mask];

	if (cell + PROF_LOOK_AHEAD < speller->cell_count)
		prof_fetch_bytes(&speller->recent[row[PROF_LOOK_AHEAD] & speller->mask],
				 sizeof *spelling);
	if (spelling->row_plus_one != *row + 1)
		return prof_spell_and_keep(speller, at, cell);
	memcpy(at, spelling->text, sizeof spelling->text);
	return at + spelling->size;
}

#endif
