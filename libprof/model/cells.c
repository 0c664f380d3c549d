/* Adding costs to cells. */
#include "libprof/model/builder.h"

/* A row of fewer costs is hardly larger than its number would be. */
#define NARROWEST_SHARED 3

/* The cell of @key in the open snapshot, or PROF_NONE. */
PROF_INLINE prof_id find_cell(const prof_builder *builder, prof_id key)
{
	prof_id cell = key < builder->cell_of_key.count ? builder->cell_of_key.at[key] : PROF_NONE;

	return cell < builder->first_cell ? PROF_NONE : cell;
}

/* Its row is the caller's to add. */
PROF_INLINE prof_error *add_cell(prof_builder *builder, prof_id key)
{
	prof_profile *profile = builder->profile;

	if (profile->cell_keys.count >= PROF_NONE - 1)
		return prof_too_many_items();
	PROF_TRY(PROF_COVER(&builder->cell_of_key, key));
	builder->cell_of_key.at[key] = (prof_id)profile->cell_keys.count;
	return PROF_APPEND(&profile->cell_keys, key);
}

/* A heap has millions of rows of one cost, for which a call to memset() would take longest. */
PROF_INLINE prof_error *add_row_of_zeros(prof_profile *profile, size_t width)
{
	if (width == 1)
		return PROF_APPEND(&profile->cell_costs, 0);
	return PROF_EXTEND(&profile->cell_costs, profile->cell_costs.count + width, 0);
}

/* The costs of @cell, which are its alone. They move when a row is added. */
PROF_INLINE prof_error *row_of_cell(prof_builder *builder, prof_id cell, int64_t **costs)
{
	if (builder->sharing)
		return prof_own_row(builder->sharing, builder->profile, builder->row_width, cell,
				    costs);
	*costs = builder->profile->cell_costs.at + cell * builder->row_width;
	return NULL;
}

/* The same for the cell of @key, which is added if it is new. */
PROF_INLINE prof_error *own_row(prof_builder *builder, prof_id key, int64_t **costs)
{
	prof_profile *profile = builder->profile;
	prof_id cell = find_cell(builder, key);
	size_t width = builder->row_width;

	if (cell == PROF_NONE) {
		cell = (prof_id)profile->cell_keys.count;
		PROF_TRY(add_cell(builder, key));
		if (builder->sharing)
			return prof_add_fresh_row(builder->sharing, profile, width, costs);
		PROF_TRY(add_row_of_zeros(profile, width));
	}
	return row_of_cell(builder, cell, costs);
}

PROF_INLINE prof_error *charge(prof_builder *builder, int64_t *row, prof_id event, int64_t cost)
{
	if (!prof_reach_add(&builder->reach.at[event], cost))
		return prof_overflow();
	row[event] += cost;
	return NULL;
}

PROF_INLINE prof_error *merge(prof_builder *builder, int64_t *row, prof_id event, int64_t cost)
{
	if (builder->profile->events.at[event].rule == PROF_UNION)
		cost = PROF_MAX(cost, row[event]) - row[event];
	return charge(builder, row, event, cost);
}

prof_error *prof_builder_add(prof_builder *builder, prof_id key, const int64_t *costs)
{
	int64_t *row = NULL;

	PROF_TRY(own_row(builder, key, &row));
	for (prof_id event = 0; event < builder->row_width; event++)
		PROF_TRY(merge(builder, row, event, costs[event]));
	return NULL;
}

prof_error *prof_builder_add_one(prof_builder *builder, prof_id key, prof_id event, int64_t cost)
{
	int64_t *row = NULL;

	PROF_TRY(own_row(builder, key, &row));
	return merge(builder, row, event, cost);
}

prof_error *prof_builder_add_measures(prof_builder *builder, prof_id event,
				      const struct prof_measure *measures, size_t count)
{
	int64_t *row = NULL;

	for (size_t i = 0; i < count; i++) {
		PROF_TRY(own_row(builder, measures[i].key, &row));
		PROF_TRY(charge(builder, row, event, measures[i].cost));
	}
	return NULL;
}

prof_error *prof_builder_add_some(prof_builder *builder, prof_id key, const prof_id *events,
				  const int64_t *costs, size_t count)
{
	int64_t *row = NULL;

	if (!builder->sharing && prof_keeps_positions(builder->profile) &&
	    builder->row_width >= NARROWEST_SHARED)
		PROF_TRY(prof_start_sharing(&builder->sharing, builder->profile));
	PROF_TRY(own_row(builder, key, &row));
	for (size_t i = 0; i < count; i++)
		PROF_TRY(builder->merges_by_union ? merge(builder, row, events[i], costs[i])
						  : charge(builder, row, events[i], costs[i]));
	return NULL;
}

prof_error *prof_builder_repeat(prof_builder *builder)
{
	prof_profile *profile = builder->profile;
	size_t before = profile->snapshots.count - 2;
	struct prof_range cells = profile->snapshots.at[before].cells;

	for (size_t event = 0; event < builder->row_width; event++) {
		if (!prof_reach_add(&builder->reach.at[event],
				    prof_snapshot_totals(profile, before)[event]))
			return prof_overflow();
	}
	if (!builder->sharing)
		PROF_TRY(prof_start_sharing(&builder->sharing, profile));
	PROF_TRY(prof_repeat_rows(builder->sharing, profile, builder->row_width, cells));
	for (size_t cell = cells.first; cell < (size_t)cells.first + cells.count; cell++)
		PROF_TRY(add_cell(builder, profile->cell_keys.at[cell]));
	return NULL;
}

prof_error *prof_builder_amend(prof_builder *builder, size_t snapshot, prof_id cell, prof_id event,
			       int64_t cost)
{
	int64_t *row = NULL;

	PROF_TRY(row_of_cell(builder, cell, &row));
	PROF_TRY(charge(builder, row, event, cost));
	prof_snapshot_totals(builder->profile, snapshot)[event] += cost;
	if (snapshot + 1 < builder->profile->snapshots.count)
		builder->reach.at[event].before += cost;
	return NULL;
}

bool prof_builder_has_room(const prof_builder *builder, const prof_id *events, const int64_t *costs,
			   size_t count)
{
	for (size_t i = 0; i < count; i++) {
		struct prof_reach reach = builder->reach.at[events[i]];

		if (!prof_reach_add(&reach, costs[i]))
			return false;
	}
	return true;
}
