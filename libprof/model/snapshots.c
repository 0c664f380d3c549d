#include "libprof/model/builder.h"

/* Spread @rows rows of @from costs out to @to costs each, in place, from the back. */
static void widen_rows(int64_t *costs, size_t rows, size_t from, size_t to)
{
	while (rows--) {
		memmove(costs + rows * to, costs + rows * from, from * sizeof *costs);
		memset(costs + rows * to + from, 0, (to - from) * sizeof *costs);
	}
}

static prof_error *make_room_for_new_events(prof_builder *builder)
{
	prof_profile *profile = builder->profile;
	size_t from = builder->row_width, to = profile->events.count;

	if (from == to)
		return NULL;
	/* The rest of a batch would be given rows of the old width. */
	if (builder->sharing)
		PROF_TRY(prof_share_fresh_rows(builder->sharing, profile, from));

	size_t rows = from ? profile->cell_costs.count / from : 0;

	PROF_TRY(PROF_EXTEND(&profile->totals, profile->snapshots.count * to, 0));
	PROF_TRY(PROF_EXTEND(&profile->cell_costs, rows * to, 0));
	PROF_TRY(PROF_EXTEND(&profile->call_costs, profile->calls.count * to, 0));
	widen_rows(profile->totals.at, profile->snapshots.count, from, to);
	widen_rows(profile->cell_costs.at, rows, from, to);
	widen_rows(profile->call_costs.at, profile->calls.count, from, to);
	builder->row_width = to;
	return NULL;
}

prof_error *prof_builder_resume(prof_builder *builder)
{
	builder->open = true;
	return make_room_for_new_events(builder);
}

static bool folds_into_last(const prof_builder *builder)
{
	const prof_profile *profile = builder->profile;

	if (!profile->snapshots.count)
		return false;
	if (builder->merges_by_union)
		return true;
	return !builder->is_heap && !(profile->kept & PROF_KEEP_PARTS) &&
	       prof_builder_snapshot(builder)->pid == builder->labels.pid;
}

static prof_error *fold_into_last(prof_builder *builder)
{
	struct prof_snapshot *last = prof_builder_snapshot(builder);

	if (last->pid != builder->labels.pid)
		last->pid = 0;
	if (last->thread != builder->labels.thread)
		last->thread = 0;
	if (last->part != builder->labels.part)
		last->part = 0;
	return prof_builder_resume(builder);
}

static prof_error *add_snapshot(prof_builder *builder)
{
	prof_profile *profile = builder->profile;
	struct prof_snapshot snapshot = builder->labels;

	if (profile->snapshots.count >= PROF_NONE - 1)
		return prof_too_many_items();
	PROF_TRY(make_room_for_new_events(builder));
	snapshot.cells = (struct prof_range){(uint32_t)profile->cell_keys.count, 0};
	snapshot.calls = (struct prof_range){(uint32_t)profile->calls.count, 0};
	snapshot.jumps = (struct prof_range){(uint32_t)profile->jumps.count, 0};
	snapshot.descriptions = (struct prof_range){(uint32_t)profile->descriptions.count, 0};
	snapshot.detailed = true;
	PROF_TRY(PROF_EXTEND(&profile->totals, profile->totals.count + builder->row_width, 0));
	PROF_TRY(PROF_APPEND(&profile->snapshots, snapshot));

	for (size_t event = 0; event < builder->row_width; event++) {
		struct prof_reach *reach = &builder->reach.at[event];

		if (profile->events.at[event].rule == PROF_FLOW)
			reach->before = reach->above + reach->below;
		else
			*reach = (struct prof_reach){0};
	}
	builder->first_cell = profile->cell_keys.count;
	builder->open = true;
	return NULL;
}

prof_error *prof_builder_begin(prof_builder *builder)
{
	prof_builder_close(builder);
	if (builder->earlier_events && !builder->shares_an_event)
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "no event in common with the inputs before it: it counts %s, and "
				 "they count %s",
				 PROF_LAST(&builder->profile->events)->name,
				 builder->profile->events.at[0].name);
	builder->part_count++;
	return folds_into_last(builder) ? fold_into_last(builder) : add_snapshot(builder);
}

static void end_range(struct prof_range *range, size_t end)
{
	range->count = (uint32_t)end - range->first;
}

void prof_builder_close(prof_builder *builder)
{
	prof_profile *profile = builder->profile;

	if (!builder->open)
		return;

	struct prof_snapshot *snapshot = prof_builder_snapshot(builder);
	int64_t *totals = profile->totals.at + profile->totals.count - builder->row_width;

	end_range(&snapshot->cells, profile->cell_keys.count);
	end_range(&snapshot->calls, profile->calls.count);
	end_range(&snapshot->jumps, profile->jumps.count);
	end_range(&snapshot->descriptions, profile->descriptions.count);
	for (size_t event = 0; event < builder->row_width; event++) {
		const struct prof_reach *reach = &builder->reach.at[event];

		totals[event] = reach->above + reach->below - reach->before;
	}
	builder->open = false;
}

prof_error *prof_time_goes_back(double from, double to)
{
	return prof_fail(PROF_ERR_SYNTAX, "the time goes back from %s to %s",
			 prof_shortest(from).text, prof_shortest(to).text);
}

prof_error *prof_builder_describe(prof_builder *builder, prof_id string)
{
	return PROF_APPEND(&builder->profile->descriptions, string);
}

prof_error *prof_builder_add_unplaced(prof_builder *builder, prof_id event, int64_t cost)
{
	prof_builder_snapshot(builder)->detailed = false;
	return prof_reach_add(&builder->reach.at[event], cost) ? NULL : prof_overflow();
}
