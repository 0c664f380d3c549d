#include "libprof/model/sharing.h"

prof_error *prof_start_sharing(struct prof_sharing **out, prof_profile *profile)
{
	if (!(*out = calloc(1, sizeof **out)))
		return prof_no_memory();
	PROF_TRY(PROF_EXTEND(&(*out)->is_shared, profile->cell_keys.count, false));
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
static prof_id row_with_hash(const struct prof_sharing *sharing, uint32_t hash)
{
	struct prof_slot slot = sharing->recent[hash % PROF_RECENT_ROWS];

	return slot.hash == hash ? slot.id_plus_one - 1 : PROF_NONE;
}

/* Drop the fresh rows that equal a recent one, and close the gaps. */
static prof_error *drop_duplicates(struct prof_sharing *sharing, prof_profile *profile,
				   size_t width)
{
	if (!sharing->fresh_count)
		return NULL;

	size_t count = sharing->fresh_count, size = width * sizeof(int64_t);
	prof_id first = (prof_id)sharing->is_shared.count, kept = first, match;
	prof_id *numbers = profile->cell_rows.at + profile->cell_rows.count - count;
	int64_t *rows = profile->cell_costs.at;
	uint32_t hashes[PROF_SHARING_BATCH];

	for (size_t i = 0; i < count; i++) {
		hashes[i] = hash_row(rows + (first + i) * width, width);
		prof_fetch(&sharing->recent[hashes[i] % PROF_RECENT_ROWS]);
	}
	for (size_t i = 0; i < count; i++) {
		match = row_with_hash(sharing, hashes[i]);
		prof_fetch_bytes(rows + (match == PROF_NONE ? 0 : match) * width, size);
	}
	for (size_t i = 0; i < count; i++) {
		const int64_t *row = rows + (first + i) * width;

		numbers[i] = match = row_with_hash(sharing, hashes[i]);
		if (match != PROF_NONE && memcmp(row, rows + match * width, size) == 0)
			continue;
		memmove(rows + kept * width, row, size);
		numbers[i] = kept++;
		sharing->recent[hashes[i] % PROF_RECENT_ROWS] = (struct prof_slot){hashes[i], kept};
	}
	sharing->fresh_count = 0;
	profile->cell_costs.count = kept * width;
	return PROF_EXTEND(&sharing->is_shared, kept, true);
}

prof_error *prof_share_fresh_rows(struct prof_sharing *sharing, prof_profile *profile, size_t width)
{
	PROF_TRY(drop_duplicates(sharing, profile, width));
	if (sharing->is_shared.count >= PROF_NONE - 1 - PROF_SHARING_BATCH)
		return prof_too_many_items();
	PROF_TRY(PROF_RESERVE(&profile->cell_rows, PROF_SHARING_BATCH));
	PROF_TRY(PROF_RESERVE(&profile->cell_costs, PROF_SHARING_BATCH * width));
	memset(profile->cell_costs.at + profile->cell_costs.count, 0,
	       PROF_SHARING_BATCH * width * sizeof *profile->cell_costs.at);
	return NULL;
}

prof_error *prof_repeat_rows(struct prof_sharing *sharing, prof_profile *profile, size_t width,
			     struct prof_range cells)
{
	PROF_TRY(drop_duplicates(sharing, profile, width));
	PROF_TRY(PROF_RESERVE(&profile->cell_rows, cells.count));
	for (size_t i = 0; i < cells.count; i++) {
		prof_id row = profile->cell_rows.at[cells.first + i];

		sharing->is_shared.at[row] = true;
		profile->cell_rows.at[profile->cell_rows.count++] = row;
	}
	return NULL;
}

static prof_error *copy_row(prof_profile *profile, size_t width, size_t cell)
{
	size_t copy = profile->cell_costs.count / width;

	if (copy >= PROF_NONE - 1)
		return prof_too_many_items();
	PROF_TRY(PROF_RESERVE(&profile->cell_costs, width));
	memcpy(profile->cell_costs.at + copy * width,
	       prof_cost_row(prof_cell_rows(profile), cell, width), width * sizeof(int64_t));
	profile->cell_costs.count += width;
	profile->cell_rows.at[cell] = (prof_id)copy;
	return NULL;
}

prof_error *prof_own_row(struct prof_sharing *sharing, prof_profile *profile, size_t width,
			 prof_id cell, int64_t **costs)
{
	prof_id row = profile->cell_rows.at[cell];

	/* Copy on write. The copy is never shared again, since more is likely to be added to it. */
	if (row < sharing->is_shared.count && sharing->is_shared.at[row]) {
		PROF_TRY(drop_duplicates(sharing, profile, width));
		PROF_TRY(copy_row(profile, width, cell));
		PROF_TRY(PROF_APPEND(&sharing->is_shared, false));
	}
	*costs = profile->cell_costs.at + profile->cell_rows.at[cell] * width;
	return NULL;
}

prof_error *prof_unshare_row(prof_profile *profile, size_t cell)
{
	if (!profile->cell_rows.at)
		return NULL;
	return copy_row(profile, profile->events.count, cell);
}

void prof_sharing_free(struct prof_sharing *sharing)
{
	if (sharing)
		free(sharing->is_shared.at);
	free(sharing);
}
