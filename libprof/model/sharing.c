#include "libprof/model/sharing.h"

#define RECENT_ROWS ((size_t)1 << 16)
/* Each search for a twin misses the cache twice. In a batch, those waits overlap. */
#define BATCH 64

enum ownership {
	FRESH, /* it will be shared, once its batch is full */
	SHARED,
	OWN /* for good: a cell that is added to again may be so any number of times */
};

struct prof_sharing {
	PROF_ARRAY(uint8_t) ownership; /* by row */
	prof_id batch[BATCH];          /* the cells of the last rows */
	size_t batch_count;
	struct prof_slot recent[RECENT_ROWS]; /* shared rows, by hash */
};

prof_error *prof_start_sharing(struct prof_sharing **out, prof_profile *profile)
{
	PROF_TRY(PROF_NEW(out, 1));
	PROF_TRY(PROF_EXTEND(&(*out)->ownership, profile->cell_keys.count, OWN));
	for (prof_id cell = 0; cell < profile->cell_keys.count; cell++)
		PROF_TRY(PROF_APPEND(&profile->cell_rows, cell));
	return NULL;
}

static uint32_t hash_row(const int64_t *row, size_t width)
{
	uint64_t mixed = 0;

#pragma GCC unroll 4
	for (size_t event = 0; event < width; event++)
		mixed = (mixed << 11 | mixed >> 53) + (uint64_t)row[event];
	return prof_hash_words(0, mixed);
}

/* The recent row that has this @hash, or PROF_NONE. */
static prof_id likely_twin(const struct prof_sharing *sharing, uint32_t hash)
{
	struct prof_slot slot = sharing->recent[hash % RECENT_ROWS];

	return slot.hash == hash ? slot.id_plus_one - 1 : PROF_NONE;
}

/* Drop the rows of the batch that have a twin, and move the others up. */
static void share_batch(struct prof_sharing *sharing, prof_profile *profile, size_t width)
{
	prof_id first = (prof_id)(sharing->ownership.count - BATCH), kept = first, twin;
	int64_t *rows = profile->cell_costs.at;
	uint32_t hashes[BATCH];

	for (size_t i = 0; i < BATCH; i++) {
		hashes[i] = hash_row(rows + (first + i) * width, width);
		prof_fetch(&sharing->recent[hashes[i] % RECENT_ROWS]);
	}
	for (size_t i = 0; i < BATCH; i++) {
		twin = likely_twin(sharing, hashes[i]);
		prof_fetch_bytes(rows + (twin == PROF_NONE ? 0 : twin) * width,
				 width * sizeof *rows);
	}
	for (size_t i = 0; i < BATCH; i++) {
		const int64_t *row = rows + (first + i) * width;
		bool is_fresh = sharing->ownership.at[first + i] == FRESH;

		twin = is_fresh ? likely_twin(sharing, hashes[i]) : PROF_NONE;
		if (twin != PROF_NONE && !memcmp(row, rows + twin * width, width * sizeof *row)) {
			profile->cell_rows.at[sharing->batch[i]] = twin;
			continue;
		}
		if (is_fresh)
			sharing->recent[hashes[i] % RECENT_ROWS] =
				(struct prof_slot){hashes[i], kept + 1};
		memmove(rows + kept * width, row, width * sizeof *row);
		sharing->ownership.at[kept] = is_fresh ? SHARED : OWN;
		profile->cell_rows.at[sharing->batch[i]] = kept++;
	}
	sharing->ownership.count = kept;
	sharing->batch_count = 0;
	profile->cell_costs.count = kept * width;
}

/* Give @cell a new row: a copy of the one that it shared, if it had any. */
static prof_error *add_row(struct prof_sharing *sharing, prof_profile *profile, size_t width,
			   prof_id cell)
{
	bool is_new = cell == profile->cell_rows.count;

	if (sharing->batch_count == BATCH)
		share_batch(sharing, profile, width);

	size_t row = sharing->ownership.count;

	if (row >= PROF_NONE - 1)
		return prof_too_many_items();
	PROF_TRY(PROF_RESERVE(&profile->cell_costs, width));
	PROF_TRY(PROF_APPEND(&sharing->ownership, is_new ? FRESH : OWN));
	sharing->batch[sharing->batch_count++] = cell;
	profile->cell_costs.count += width;

	int64_t *rows = profile->cell_costs.at;

	if (is_new) {
		memset(rows + row * width, 0, width * sizeof *rows);
		return PROF_APPEND(&profile->cell_rows, (prof_id)row);
	}
	memcpy(rows + row * width, rows + profile->cell_rows.at[cell] * width,
	       width * sizeof *rows);
	profile->cell_rows.at[cell] = (prof_id)row;
	return NULL;
}

prof_error *prof_own_row(struct prof_sharing *sharing, prof_profile *profile, size_t width,
			 prof_id cell, int64_t **costs)
{
	if (cell == profile->cell_rows.count ||
	    sharing->ownership.at[profile->cell_rows.at[cell]] == SHARED)
		PROF_TRY(add_row(sharing, profile, width, cell));
	*costs = profile->cell_costs.at + profile->cell_rows.at[cell] * width;
	return NULL;
}

prof_error *prof_stop_sharing(struct prof_sharing **sharing, prof_profile *profile, size_t width)
{
	size_t count = profile->cell_keys.count * width;
	int64_t *costs;

	if (!*sharing)
		return NULL;
	PROF_TRY(PROF_NEW(&costs, count));
	for (size_t cell = 0; cell < profile->cell_keys.count; cell++)
		memcpy(costs + cell * width, prof_row(prof_cell_rows(profile), cell, width),
		       width * sizeof *costs);
	free(profile->cell_costs.at);
	profile->cell_costs.at = costs;
	profile->cell_costs.count = profile->cell_costs.capacity = count;
	free(profile->cell_rows.at);
	memset(&profile->cell_rows, 0, sizeof profile->cell_rows);
	prof_sharing_free(*sharing);
	*sharing = NULL;
	return NULL;
}

void prof_sharing_free(struct prof_sharing *sharing)
{
	if (sharing)
		free(sharing->ownership.at);
	free(sharing);
}
