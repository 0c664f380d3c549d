/*
 * Adding costs to cells. Of the millions of lines or instructions in a large profile, most cost
 * exactly what a recent one did. Such cells share a row, until something more is added to one.
 */
#include "libprof/model/builder.h"

#define RECENT_ROWS ((size_t)1 << 16)
/* A row of fewer costs is hardly larger than its number. */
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
	/* Growing in steps keeps the call out of the loop that adds one key after another. */
	PROF_TRY(PROF_EXTEND(&builder->cell_of_key, ((size_t)key | 0xff) + 1, 0xff));
	builder->cell_of_key.at[key] = (prof_id)profile->cell_keys.count;
	return PROF_APPEND(&profile->cell_keys, key);
}

static int64_t *row_at(const prof_builder *builder, size_t row)
{
	return builder->profile->cell_costs.at + row * builder->row_width;
}

/* A heap has millions of rows of one cost, for which a call to memset() would take longest. */
PROF_INLINE prof_error *add_row_of_zeros(prof_profile *profile, size_t width)
{
	if (width == 1)
		return PROF_APPEND(&profile->cell_costs, 0);
	return PROF_EXTEND(&profile->cell_costs, profile->cell_costs.count + width, 0);
}

/* Number the last row, once rows are shared. */
PROF_INLINE prof_error *number_row(prof_builder *builder, bool is_shared, prof_id *row)
{
	*row = (prof_id)builder->row_is_shared.count;
	if (*row >= PROF_NONE - 1)
		return prof_too_many_items();
	return PROF_APPEND(&builder->row_is_shared, is_shared);
}

static prof_error *own_row_among_shared(prof_builder *builder, prof_id key, int64_t **costs)
{
	prof_profile *profile = builder->profile;
	prof_id cell = find_cell(builder, key), row;
	prof_id old = cell == PROF_NONE ? PROF_NONE : profile->cell_rows.at[cell];

	if (old != PROF_NONE && !builder->row_is_shared.at[old]) {
		*costs = row_at(builder, old);
		return NULL;
	}
	PROF_TRY(add_row_of_zeros(profile, builder->row_width));
	PROF_TRY(number_row(builder, false, &row));
	*costs = row_at(builder, row);
	if (old == PROF_NONE) {
		PROF_TRY(add_cell(builder, key));
		return PROF_APPEND(&profile->cell_rows, row);
	}
	memcpy(*costs, row_at(builder, old), builder->row_width * sizeof **costs);
	profile->cell_rows.at[cell] = row;
	return NULL;
}

/* The costs of the cell of @key, which are its alone. They move when a row is added. */
PROF_INLINE prof_error *own_row(prof_builder *builder, prof_id key, int64_t **costs)
{
	if (builder->recent_rows)
		return own_row_among_shared(builder, key, costs);
	if (find_cell(builder, key) == PROF_NONE) {
		PROF_TRY(add_row_of_zeros(builder->profile, builder->row_width));
		PROF_TRY(add_cell(builder, key));
	}
	*costs = row_at(builder, builder->cell_of_key.at[key]);
	return NULL;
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
		cost = cost > row[event] ? cost - row[event] : 0;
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

static prof_error *start_sharing(prof_builder *builder)
{
	prof_profile *profile = builder->profile;

	PROF_TRY(PROF_EXTEND(&builder->row_is_shared, profile->cell_keys.count, false));
	for (prof_id cell = 0; cell < profile->cell_keys.count; cell++)
		PROF_TRY(PROF_APPEND(&profile->cell_rows, cell));
	return PROF_NEW(&builder->recent_rows, RECENT_ROWS);
}

static bool are_equal(const int64_t *a, const int64_t *b, size_t width)
{
	int64_t differences = 0;

	for (size_t event = 0; event < width; event++)
		differences |= a[event] ^ b[event];
	return !differences;
}

/* The new row is made at the end of the others, and dropped again if it is a recent one's twin. */
static prof_error *add_shared_cell(prof_builder *builder, prof_id key, const prof_id *events,
				   const int64_t *costs, size_t count)
{
	prof_profile *profile = builder->profile;
	size_t width = builder->row_width;
	uint64_t mixed = 0;

	if (!builder->recent_rows)
		PROF_TRY(start_sharing(builder));
	PROF_TRY(PROF_RESERVE(&profile->cell_costs, width));

	int64_t *made = profile->cell_costs.at + profile->cell_costs.count;

	memset(made, 0, width * sizeof *made);
	for (size_t i = 0; i < count; i++) {
		PROF_TRY(charge(builder, made, events[i], costs[i]));
		mixed = mixed * 8191 + (uint64_t)costs[i];
	}

	uint32_t hash = prof_hash_words(0, mixed);
	struct prof_slot *recent = &builder->recent_rows[hash % RECENT_ROWS];
	prof_id row = recent->id_plus_one - 1;

	if (recent->hash != hash || row == PROF_NONE ||
	    !are_equal(made, row_at(builder, row), width)) {
		PROF_TRY(number_row(builder, true, &row));
		profile->cell_costs.count += width;
		*recent = (struct prof_slot){hash, row + 1};
	}
	PROF_TRY(add_cell(builder, key));
	return PROF_APPEND(&profile->cell_rows, row);
}

prof_error *prof_builder_add_some(prof_builder *builder, prof_id key, const prof_id *events,
				  const int64_t *costs, size_t count)
{
	int64_t *row = NULL;

	if (prof_keeps_positions(builder->profile) && builder->row_width >= NARROWEST_SHARED &&
	    find_cell(builder, key) == PROF_NONE)
		return add_shared_cell(builder, key, events, costs, count);
	PROF_TRY(own_row(builder, key, &row));
	for (size_t i = 0; i < count; i++)
		PROF_TRY(charge(builder, row, events[i], costs[i]));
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

prof_error *prof_builder_stop_sharing(prof_builder *builder)
{
	prof_profile *profile = builder->profile;
	size_t width = builder->row_width, count = profile->cell_keys.count * width;
	int64_t *costs;

	if (!builder->recent_rows)
		return NULL;
	PROF_TRY(PROF_NEW(&costs, count));
	for (size_t cell = 0; cell < profile->cell_keys.count; cell++)
		memcpy(costs + cell * width, row_at(builder, profile->cell_rows.at[cell]),
		       width * sizeof *costs);
	free(profile->cell_costs.at);
	profile->cell_costs.at = costs;
	profile->cell_costs.count = profile->cell_costs.capacity = count;
	free(profile->cell_rows.at);
	memset(&profile->cell_rows, 0, sizeof profile->cell_rows);
	free(builder->recent_rows);
	builder->recent_rows = NULL;
	return NULL;
}
