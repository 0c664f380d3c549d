/* A view's arrays: borrowing them from the profile, and copying them when they must change. */
#include "libprof/analysis/view/cells.h"

#include "libprof/base/number.h"

/* Ranges of a profile's cells or calls, laid end to end. */
struct run {
	uint32_t first, count;
	bool has_gaps;
};

/* Returns where @range lies within the run. */
static struct prof_range extend_run(struct run *run, struct prof_range range)
{
	struct prof_range within = {run->count, range.count};

	if (!run->count && range.count)
		run->first = range.first;
	run->has_gaps |= range.count && range.first != run->first + run->count;
	run->count += range.count;
	return within;
}

static void copy_items(void *to, size_t at, const void *from, struct prof_range range, size_t size)
{
	if (range.count)
		memcpy((char *)to + at * size, (const char *)from + range.first * size,
		       range.count * size);
}

static prof_error *copy_slices(struct prof_view *view)
{
	const prof_profile *profile = view->profile;
	struct prof_view_storage *own = &view->own;
	size_t row_size = view->event_count * sizeof *own->costs;

	PROF_TRY(PROF_NEW(&own->keys, view->cell_count));
	PROF_TRY(PROF_NEW(&own->costs, view->cell_count * view->event_count));
	if (profile->cell_calls.count)
		PROF_TRY(PROF_NEW(&own->cell_calls, view->cell_count));
	PROF_TRY(PROF_NEW(&own->calls, view->call_count));
	PROF_TRY(PROF_NEW(&own->call_costs, view->call_count * view->event_count));
	for (size_t i = 0; i < view->slices.count; i++) {
		const struct prof_snapshot *from = prof_slice_snapshot(view, i);
		size_t cell = view->slices.at[i].cells.first, call = view->slices.at[i].calls.first;

		copy_items(own->keys, cell, profile->cell_keys.at, from->cells, sizeof *own->keys);
		for (size_t k = 0; k < from->cells.count; k++)
			memcpy(own->costs + (cell + k) * view->event_count,
			       prof_cell_costs(profile, from->cells.first + k), row_size);
		if (own->cell_calls)
			copy_items(own->cell_calls, cell, profile->cell_calls.at, from->cells,
				   sizeof *own->cell_calls);
		copy_items(own->calls, call, profile->calls.at, from->calls, sizeof *own->calls);
		copy_items(own->call_costs, call, profile->call_costs.at, from->calls, row_size);
	}
	view->keys = own->keys;
	view->rows = (struct prof_cost_rows){.costs = own->costs};
	view->cell_calls = own->cell_calls;
	view->calls = own->calls;
	view->call_costs = own->call_costs;
	return NULL;
}

prof_error *prof_gather_cells(struct prof_view *view)
{
	const prof_profile *profile = view->profile;
	struct run cells = {0}, calls = {0};

	for (size_t i = 0; i < view->slices.count; i++) {
		view->slices.at[i].cells = extend_run(&cells, prof_slice_snapshot(view, i)->cells);
		view->slices.at[i].calls = extend_run(&calls, prof_slice_snapshot(view, i)->calls);
	}
	view->cell_count = cells.count;
	view->call_count = calls.count;
	if (cells.has_gaps || calls.has_gaps)
		return copy_slices(view);
	if (cells.count) {
		view->keys = profile->cell_keys.at + cells.first;
		view->rows = prof_cost_rows_from(prof_cell_rows(profile), cells.first,
						 view->event_count);
	}
	if (profile->cell_calls.count)
		view->cell_calls = profile->cell_calls.at + cells.first;
	if (calls.count) {
		view->calls = profile->calls.at + calls.first;
		view->call_costs = prof_call_costs(profile, calls.first);
	}
	return NULL;
}

static void clear_event(int64_t *costs, struct prof_range rows, size_t event, size_t width)
{
	for (size_t row = rows.first; row < (size_t)rows.first + rows.count; row++)
		costs[row * width + event] = 0;
}

prof_error *prof_view_combine_by_rule(struct prof_view *view)
{
	if (!view->own.costs)
		PROF_TRY(copy_slices(view));
	for (size_t event = 0; event < view->event_count; event++) {
		prof_id kept = view->origin.snapshot_by_rule[view->profile->events.at[event].rule];

		for (size_t i = 0; i < view->slices.count && kept != PROF_NONE; i++) {
			const struct prof_slice *slice = &view->slices.at[i];

			if (slice->snapshot == kept)
				continue;
			clear_event(view->own.costs, slice->cells, event, view->event_count);
			clear_event(view->own.call_costs, slice->calls, event, view->event_count);
		}
	}
	prof_view_sum_totals(view);
	return NULL;
}

prof_error *prof_view_own_keys(struct prof_view *view)
{
	if (view->own.keys)
		return NULL;
	PROF_TRY(PROF_NEW(&view->own.keys, view->cell_count));
	if (view->cell_count)
		memcpy(view->own.keys, view->keys, view->cell_count * sizeof *view->keys);
	view->keys = view->own.keys;
	return NULL;
}

prof_error *prof_view_own_cell_calls(struct prof_view *view)
{
	if (!view->cell_calls)
		return NULL;
	if (!view->own.cell_calls)
		PROF_TRY(PROF_NEW(&view->own.cell_calls, view->cell_count));
	for (size_t cell = 0; cell < view->cell_count; cell++)
		view->own.cell_calls[cell] =
			(struct prof_cell_calls){.count = view->cell_calls[cell].count};
	view->cell_calls = view->own.cell_calls;
	return NULL;
}

prof_error *prof_view_note_labels(struct prof_view *view)
{
	if (!prof_has_labels(view->profile))
		return NULL;
	PROF_TRY(PROF_NEW(&view->own.cell_labels, view->cell_count));
	for (size_t cell = 0; cell < view->cell_count; cell++)
		view->own.cell_labels[cell] = prof_labels_of(view->profile, view->keys[cell]);
	view->cell_labels = view->own.cell_labels;
	return NULL;
}

void prof_view_adopt_cells(struct prof_view *view, prof_id *keys, int64_t *costs, size_t count)
{
	free(view->own.cell_labels);
	view->cell_labels = view->own.cell_labels = NULL;
	free(view->own.cell_calls);
	view->cell_calls = view->own.cell_calls = NULL;
	free(view->own.keys);
	free(view->own.costs);
	view->keys = view->own.keys = keys;
	view->rows = (struct prof_cost_rows){.costs = view->own.costs = costs};
	view->cell_count = count;
}

static prof_error *new_cells(const struct prof_view *view, size_t count, prof_id **keys,
			     int64_t **costs)
{
	PROF_TRY(PROF_NEW(keys, count));

	prof_error *err = PROF_NEW(costs, count * view->event_count);

	if (err)
		free(*keys);
	return err;
}

static void copy_cell(const struct prof_view *view, size_t cell, prof_id *keys, int64_t *costs,
		      size_t at)
{
	keys[at] = view->keys[cell];
	memcpy(costs + at * view->event_count, prof_view_costs(view, cell),
	       view->event_count * sizeof *costs);
}

prof_error *prof_view_unplaced_key(struct prof_view *view, prof_id *key)
{
	struct prof_stack *stacks;

	*key = PROF_NOT_DETAILED;
	if (!view->has_stacks)
		return NULL;
	PROF_TRY(PROF_NEW(&stacks, view->stack_count + 1));
	if (view->stack_count)
		memcpy(stacks, view->stacks, view->stack_count * sizeof *stacks);
	stacks[view->stack_count] = (struct prof_stack){*key, PROF_NONE, 1};
	free(view->own.stacks);
	view->stacks = view->own.stacks = stacks;
	*key = (prof_id)view->stack_count++;
	return NULL;
}

prof_error *prof_view_add_unplaced(struct prof_view *view)
{
	size_t count = view->cell_count;
	prof_id key, *keys;
	int64_t *costs;

	PROF_TRY(prof_view_unplaced_key(view, &key));
	PROF_TRY(new_cells(view, count + 1, &keys, &costs));

	int64_t *rest = costs + count * view->event_count;

	keys[count] = key;
	memcpy(rest, prof_slice_totals(view, 0), view->event_count * sizeof *rest);
	for (size_t cell = 0; cell < count; cell++) {
		copy_cell(view, cell, keys, costs, cell);
		for (size_t event = 0; event < view->event_count; event++)
			rest[event] -= prof_view_costs(view, cell)[event];
	}
	count += !prof_all_zero(rest, view->event_count);
	prof_view_adopt_cells(view, keys, costs, count);
	view->slices.at[0].cells.count = (uint32_t)count;
	return NULL;
}

prof_error *prof_view_keep_cells(struct prof_view *view, const bool *kept)
{
	uint32_t count = 0;
	prof_id *keys;
	int64_t *costs;

	PROF_TRY(prof_view_own_cell_calls(view));
	PROF_TRY(new_cells(view, view->cell_count, &keys, &costs));

	struct prof_cell_calls *calls = view->own.cell_calls;

	view->own.cell_calls = NULL;
	for (size_t i = 0; i < view->slices.count; i++) {
		struct prof_range old = view->slices.at[i].cells;
		uint32_t first = count;

		for (size_t cell = old.first; cell < old.first + old.count; cell++) {
			if (!kept[view->keys[cell]])
				continue;
			if (calls)
				calls[count] = calls[cell];
			copy_cell(view, cell, keys, costs, count++);
		}
		view->slices.at[i].cells = (struct prof_range){first, count - first};
	}
	prof_view_adopt_cells(view, keys, costs, count);
	view->cell_calls = view->own.cell_calls = calls;
	return NULL;
}

void prof_view_sum_totals(struct prof_view *view)
{
	memset(view->totals, 0, view->event_count * sizeof *view->totals);
	for (size_t cell = 0; cell < view->cell_count; cell++)
		prof_add_costs(view->totals, prof_view_costs(view, cell), view->event_count);
}

prof_error *prof_view_borrow_slice(struct prof_view *view, const struct prof_view *series,
				   size_t slice, bool is_focused)
{
	struct prof_slice own = series->slices.at[slice];
	struct prof_view part = *series;
	size_t width = series->event_count;

	if (own.cells.count) {
		part.keys += own.cells.first;
		part.rows = prof_cost_rows_from(part.rows, own.cells.first, width);
	}
	if (part.cell_calls)
		part.cell_calls += own.cells.first;
	if (part.cell_labels)
		part.cell_labels += own.cells.first;
	if (own.calls.count) {
		part.calls += own.calls.first;
		part.call_costs += own.calls.first * width;
	}
	own.cells.first = own.calls.first = 0;
	part.cell_count = own.cells.count;
	part.call_count = own.calls.count;
	part.slices.at = &own;
	part.slices.count = 1;
	part.snapshot = part.origin.peak = own.snapshot;
	part.origin.number = slice;
	part.origin.whole = is_focused ? prof_snapshot_totals(part.profile, own.snapshot) : NULL;
	PROF_TRY(prof_view_borrow(view, &part));
	prof_view_sum_totals(view);
	return NULL;
}
