/* Read backwards, the log of records is the call tree from the top down. */
#include "formats/callgrind/records.h"

/* A record whose callees are being read. */
struct record {
	const uint16_t *first_call, *next_call; /* in the log; the last call is taken first */
	prof_id called_from;                    /* a stack, or PROF_NONE */
	prof_id frame, stack, cell;             /* of its self costs */
	/* What its caller says it cost, less its self cost and its calls so far. It may wrap. */
	uint64_t rounding;
	int64_t figure_count; /* of those, each of which was rounded */
};

struct replay {
	prof_builder *builder;
	struct prof_columns columns;
	bool only_checks; /* the order, and adds no stacks */
	bool ignores_last_calls;
	bool is_in_order;
	PROF_ARRAY(struct record) open; /* each is the caller of the next */
};

prof_error *prof_records_begin(struct prof_records *records, const prof_builder *builder)
{
	if (builder->rebuilt.part_count + 1 != builder->part_count || builder->is_heap ||
	    builder->merges_by_union)
		return NULL;
	records->is_logging = true;
	/* Reading a number backwards stops at the last unit of the one before. */
	return PROF_APPEND(&records->log, 0);
}

void prof_records_abandon(struct prof_records *records)
{
	free(records->log.at);
	*records = (struct prof_records){0};
}

/* The number that ends at *@end, which moves to its start. */
PROF_INLINE uint64_t take_number(const uint16_t **end)
{
	const uint16_t *at = *end - 1;
	uint64_t number = *at;

	while (at[-1] & LOG_UNIT_MORE)
		number = number << LOG_UNIT_BITS | (*--at & ~LOG_UNIT_MORE);
	*end = at;
	return number;
}

PROF_INLINE int64_t take_cost(const uint16_t **end)
{
	uint64_t number = take_number(end);

	return (int64_t)(number >> 1 ^ (0 - (number & 1)));
}

/* Add the self @costs of @record, which @caller called at the frame @site, unless it is NULL. */
PROF_INLINE prof_error *add_to_stack(struct replay *replay, struct record *record,
				     const struct record *caller, prof_id site,
				     const int64_t *costs)
{
	struct prof_rebuilt_stacks *rebuilt = &replay->builder->rebuilt;

	record->called_from = caller ? caller->stack : PROF_NONE;
	if (caller && site != caller->frame)
		PROF_TRY(prof_rebuilt_stack(rebuilt, site, caller->called_from,
					    &record->called_from));
	PROF_TRY(prof_rebuilt_stack(rebuilt, record->frame, record->called_from, &record->stack));
	PROF_TRY(prof_rebuilt_cell(rebuilt, record->stack, &record->cell));
	rebuilt->calls.at[record->cell].count += caller != NULL;

	/* The builder has seen the same costs, and checked that any sum of them fits. */
	int64_t *sums = rebuilt->costs.at + record->cell * rebuilt->width;

	for (size_t column = 0; column < replay->columns.count; column++)
		sums[replay->columns.events[column]] += costs[column];
	return NULL;
}

/* Take the next call of @caller, which must be to @record. Returns its site. */
PROF_INLINE prof_id take_call(struct replay *replay, struct record *caller, struct record *record,
			      int64_t self_cost)
{
	const prof_profile *profile = replay->builder->profile;
	uint64_t cost = (uint64_t)take_cost(&caller->next_call);
	const struct prof_call *call = &profile->calls.at[take_number(&caller->next_call)];

	replay->is_in_order &= profile->frames.at[call->target].function ==
			       profile->frames.at[record->frame].function;
	caller->rounding -= cost;
	caller->figure_count++;
	record->rounding = cost - (uint64_t)self_cost;
	record->figure_count = 2;
	return call->site;
}

/* Check what the call to @record cost, now that all its own calls have been taken. */
PROF_INLINE void settle_call(struct replay *replay, const struct record *record)
{
	int64_t rounding = (int64_t)record->rounding;

	replay->is_in_order &=
		-record->figure_count <= rounding && rounding <= record->figure_count;
	if (replay->is_in_order && !replay->only_checks && replay->columns.events[0] == 0)
		replay->builder->rebuilt.calls.at[record->cell].rounding += rounding;
}

/* Take the record that ends at *@end. @costs has room for a row. */
PROF_INLINE prof_error *take_record(struct replay *replay, const uint16_t **end, int64_t *costs)
{
	PROF_TRY(PROF_RESERVE(&replay->open, 1));

	struct record *record = &replay->open.at[replay->open.count];
	struct record *caller = replay->open.count++ ? record - 1 : NULL;
	size_t size = (size_t)take_number(end);

	*record = (struct record){.first_call = *end - size, .next_call = *end};
	*end -= size;
	for (size_t column = replay->columns.count; column--;)
		costs[column] = take_cost(end);
	record->frame = (prof_id)take_number(end);
	if (replay->ignores_last_calls)
		record->next_call = record->first_call;
	replay->ignores_last_calls = false;

	prof_id site = caller ? take_call(replay, caller, record, costs[0]) : PROF_NONE;

	return replay->only_checks ? NULL : add_to_stack(replay, record, caller, site, costs);
}

PROF_INLINE void close_finished_records(struct replay *replay)
{
	for (; replay->open.count; replay->open.count--) {
		const struct record *record = PROF_LAST(&replay->open);

		if (record->next_call != record->first_call)
			return;
		if (replay->open.count > 1)
			settle_call(replay, record);
	}
}

/* What no record lists is outermost: {main}, a shutdown function, or what a cut file ends with. */
static prof_error *replay_log(struct replay *replay, const struct prof_records *records)
{
	const uint16_t *end = records->log.at + records->log.count;
	int64_t costs[PROF_MOST_EVENTS] = {0};

	replay->is_in_order = true;
	replay->open.count = 0;
	while (replay->is_in_order && end > records->log.at + 1 &&
	       replay->open.count < PROF_MOST_FRAMES) {
		PROF_TRY(take_record(replay, &end, costs));
		close_finished_records(replay);
	}
	replay->is_in_order &= !replay->open.count;
	return NULL;
}

static prof_error *rebuild(struct replay *replay, struct prof_records *records, bool is_cut)
{
	prof_builder *builder = replay->builder;

	PROF_TRY(PROF_RESERVE(&records->log, LOG_MOST_UNITS));
	records->log.count = (size_t)(close_record(records) - records->log.at);
	/* If a list of calls is cut short, there is no telling where its callees begin. */
	if (is_cut) {
		replay->only_checks = true;
		PROF_TRY(replay_log(replay, records));
		replay->only_checks = false;
		replay->ignores_last_calls = !replay->is_in_order;
	}
	PROF_TRY(prof_rebuilt_begin(&builder->rebuilt, builder->profile));
	PROF_TRY(replay_log(replay, records));
	builder->rebuilt.part_count += replay->is_in_order;
	return NULL;
}

prof_error *prof_records_end(struct prof_records *records, prof_builder *builder,
			     struct prof_columns columns, bool is_cut)
{
	struct replay replay = {.builder = builder, .columns = columns};
	bool has_same_events =
		!builder->rebuilt.width || builder->rebuilt.width == builder->row_width;
	prof_error *err = NULL;

	if (records->is_logging && has_same_events)
		err = rebuild(&replay, records, is_cut);
	free(replay.open.at);
	prof_records_abandon(records);
	return err;
}
