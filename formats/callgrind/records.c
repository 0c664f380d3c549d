/* Read backwards, the log of records is the call tree from the top down. */
#include "formats/callgrind/records.h"

#define BATCH_SIZE 1024

/* A record whose callees are being read. */
struct record {
	const uint16_t *first_call, *next_call; /* in the log; the last call is taken first */
	prof_id frame;                          /* of its self costs */
	struct prof_call_path hashes;
	/* What its caller says it cost, less its self cost and its calls so far. It may wrap. */
	uint64_t rounding;
	int64_t figure_count; /* of those, each of which was rounded */
};

struct replay {
	const prof_profile *profile;
	struct prof_columns columns;
	const uint16_t *start, *end; /* of what is left of the log */
	bool ignores_last_calls;
	bool is_in_order;
	PROF_ARRAY(struct record) open; /* each is the caller of the next */
	struct prof_made_calls batch;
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

/* Take the next call of @caller, which must be to @record. */
PROF_INLINE void take_call(struct replay *replay, struct record *caller, struct record *record,
			   int64_t self_cost, struct prof_made_call *made)
{
	const prof_profile *profile = replay->profile;

	made->cost = take_cost(&caller->next_call);

	const struct prof_call *call = &profile->calls.at[take_number(&caller->next_call)];

	if (call->site != caller->frame)
		made->site = call->site;
	replay->is_in_order &= profile->frames.at[call->target].function ==
			       profile->frames.at[record->frame].function;
	caller->rounding -= (uint64_t)made->cost;
	caller->figure_count++;
	record->rounding = (uint64_t)made->cost - (uint64_t)self_cost;
	record->figure_count = 2;
}

/* Move the last record of the log into the batch. */
PROF_INLINE prof_error *take_record(struct replay *replay)
{
	PROF_TRY(PROF_RESERVE(&replay->open, 1));

	uint32_t level = (uint32_t)replay->open.count++;
	struct record *record = &replay->open.at[level];
	int64_t *costs = replay->batch.self_costs + replay->batch.count * replay->columns.count;
	struct prof_made_call *made = &replay->batch.at[replay->batch.count++];
	size_t size = (size_t)take_number(&replay->end);

	*record = (struct record){.first_call = replay->end - size, .next_call = replay->end};
	replay->end -= size;
	for (size_t column = replay->columns.count; column--;)
		costs[column] = take_cost(&replay->end);
	record->frame = (prof_id)take_number(&replay->end);
	if (replay->ignores_last_calls)
		record->next_call = record->first_call;
	replay->ignores_last_calls = false;
	*made = (struct prof_made_call){.level = level, .site = PROF_NONE, .frame = record->frame};
	if (level)
		take_call(replay, record - 1, record, costs[0], made);

	struct prof_call_path hashes = prof_hash_call(made, (level ? record - 1 : record)->hashes);

	made->hashes = hashes;
	record->hashes = hashes;
	return NULL;
}

/* Whether the call to @record cost what it and its own calls did, give or take their rounding. */
PROF_INLINE bool adds_up(const struct record *record)
{
	int64_t rounding = (int64_t)record->rounding;

	return -record->figure_count <= rounding && rounding <= record->figure_count;
}

PROF_INLINE void close_finished_records(struct replay *replay)
{
	for (; replay->open.count; replay->open.count--) {
		const struct record *record = PROF_LAST(&replay->open);

		if (record->next_call != record->first_call)
			return;
		if (replay->open.count > 1)
			replay->is_in_order &= adds_up(record);
	}
}

static bool goes_on(const struct replay *replay)
{
	return replay->is_in_order && replay->end > replay->start;
}

static prof_error *fill_batch(struct replay *replay)
{
	for (replay->batch.count = 0; goes_on(replay) && replay->batch.count < BATCH_SIZE;) {
		PROF_TRY(take_record(replay));
		close_finished_records(replay);
		replay->is_in_order &= replay->open.count < PROF_MOST_FRAMES;
	}
	return NULL;
}

/*
 * Check the order of the records, and add them to @rebuilt unless it is NULL. What no record lists
 * is outermost: {main}, a shutdown function, or what a cut file ends with.
 */
static prof_error *replay_log(struct replay *replay, const struct prof_records *records,
			      struct prof_rebuilt_stacks *rebuilt)
{
	replay->start = records->log.at + 1;
	replay->end = records->log.at + records->log.count;
	replay->is_in_order = true;
	replay->open.count = 0;
	while (goes_on(replay)) {
		PROF_TRY(fill_batch(replay));
		if (rebuilt)
			PROF_TRY(prof_rebuilt_add(rebuilt, replay->columns, replay->batch));
	}
	replay->is_in_order &= !replay->open.count;
	return NULL;
}

static prof_error *rebuild(struct replay *replay, struct prof_records *records,
			   struct prof_rebuilt_stacks *rebuilt, bool is_cut)
{
	PROF_TRY(PROF_NEW(&replay->batch.at, BATCH_SIZE));
	PROF_TRY(PROF_NEW(&replay->batch.self_costs, BATCH_SIZE * replay->columns.count));
	PROF_TRY(PROF_RESERVE(&records->log, LOG_MOST_UNITS));
	records->log.count = (size_t)(close_record(records) - records->log.at);
	/* If a list of calls is cut short, there is no telling where its callees begin. */
	if (is_cut) {
		PROF_TRY(replay_log(replay, records, NULL));
		replay->ignores_last_calls = !replay->is_in_order;
	}
	PROF_TRY(prof_rebuilt_begin(rebuilt, replay->profile));
	PROF_TRY(replay_log(replay, records, rebuilt));
	rebuilt->part_count += replay->is_in_order;
	return NULL;
}

prof_error *prof_records_end(struct prof_records *records, prof_builder *builder,
			     struct prof_columns columns, bool is_cut)
{
	struct replay replay = {.profile = builder->profile, .columns = columns};
	bool has_same_events =
		!builder->rebuilt.width || builder->rebuilt.width == builder->row_width;
	prof_error *err = NULL;

	if (records->is_logging && has_same_events)
		err = rebuild(&replay, records, &builder->rebuilt, is_cut);
	free(replay.batch.at);
	free(replay.batch.self_costs);
	free(replay.open.at);
	prof_records_abandon(records);
	return err;
}
