/*
 * Of the millions of lines or instructions in a large profile, most cost exactly what a recent one
 * did. Such cells share a row, until something more is added to one. Rows are @width costs long.
 */
#ifndef PROF_MODEL_SHARING_H
#define PROF_MODEL_SHARING_H

#include "libprof/model/profile.h"

#define PROF_RECENT_ROWS ((size_t)1 << 16)
/* Each search for an equal row misses the cache twice. In a batch, those waits overlap. */
#define PROF_SHARING_BATCH 64

/* The last rows are fresh: one for each of the last cells, and not yet shared. */
struct prof_sharing {
	size_t fresh_count;
	PROF_ARRAY(bool) is_shared;                /* by row, for the others */
	struct prof_slot recent[PROF_RECENT_ROWS]; /* shared rows, by hash */
};

/* From now on, costs are reached only through prof_add_fresh_row() and prof_own_row(). */
prof_error *prof_start_sharing(struct prof_sharing **out, prof_profile *profile);

/* Afterwards no row is fresh, and there is room for a whole batch. */
prof_error *prof_share_fresh_rows(struct prof_sharing *sharing, prof_profile *profile,
				  size_t width);

/* The *@costs of a new cell, all zeros. They move with the next call. */
static inline prof_error *prof_add_fresh_row(struct prof_sharing *sharing, prof_profile *profile,
					     size_t width, int64_t **costs)
{
	if (sharing->fresh_count % PROF_SHARING_BATCH == 0)
		PROF_TRY(prof_share_fresh_rows(sharing, profile, width));
	*costs = profile->cell_costs.at + profile->cell_costs.count;
	profile->cell_costs.count += width;
	profile->cell_rows.at[profile->cell_rows.count++] =
		(prof_id)(sharing->is_shared.count + sharing->fresh_count++);
	return NULL;
}

/* Give as many new cells the rows of @cells. */
prof_error *prof_repeat_rows(struct prof_sharing *sharing, prof_profile *profile, size_t width,
			     struct prof_range cells);

/* The *@costs of an existing @cell, to be added to. They too move with the next call. */
prof_error *prof_own_row(struct prof_sharing *sharing, prof_profile *profile, size_t width,
			 prof_id cell, int64_t **costs);

/* In a finished profile: give @cell a row of its own, if rows are shared. All rows may move. */
prof_error *prof_unshare_row(prof_profile *profile, size_t cell);

/* The costs of such a cell, which may be changed. */
static inline int64_t *prof_unshared_costs(const prof_profile *profile, size_t cell)
{
	return (int64_t *)prof_cell_costs(profile, cell);
}

/* The rows stay shared. */
void prof_sharing_free(struct prof_sharing *sharing);

#endif
