/* GHC's event log, of +RTS -l: what its events mean. */
#include "formats/format.h"
#include "formats/ghc/bands.h"
#include "formats/ghc/censuses.h"
#include "formats/ghc/places.h"
#include "formats/ghc/records.h"
#include "formats/hp/cost-centres.h"

#include <inttypes.h>
#include <stdio.h>

#define NANOSECONDS 1e9

/* The events that are read. The others tell of threads, sparks and the collector's work. */
enum {
	PROGRAM_ARGS = 30,
	PROCESS_ID = 32,
	WALL_CLOCK_TIME = 43,
	HEAP_SIZE = 50,
	HEAP_LIVE = 51,
	USER_MARKER = 58,
	BLOCKS_SIZE = 91,
	HEAP_PROF_BEGIN = 160,
	COST_CENTRE = 161,
	CENSUS_BEGIN = 162,
	BAND_OF_STACK = 163,
	BAND_OF_LABEL = 164,
	CENSUS_END = 165,
	BIOGRAPHY_BEGIN = 166,
	TICK = 167,
	TIME_PROF_BEGIN = 168,
	INFO_TABLE = 169,
	KINDS
};

enum { BY_RETAINER = 5, BY_INFO_TABLE = 8 };

static const char *const breakdowns[] = {NULL,         "cost centre", "module",    "closure",
					 "type",       "retainer",    "biography", "closure type",
					 "info table", "era"};

struct eventlog {
	prof_builder *builder;
	struct prof_input *in;
	struct ghc_records records;
	uint64_t latest; /* of all times, in nanoseconds */
	size_t marker_count;

	struct ghc_bands bands;
	uint64_t breakdown;
	struct ghc_censuses censuses;
	struct ghc_censuses collections; /* the live data after each major one, as a lone band */

	struct prof_flows ticks;
	uint64_t tick_nanoseconds;
	prof_id tick_event, thread; /* PROF_NONE before the first tick */
};

static double seconds(uint64_t nanoseconds)
{
	return (double)nanoseconds / NANOSECONDS;
}

PROF_INLINE prof_error *take_bytes(struct prof_span *fields, int64_t *bytes)
{
	uint64_t size = prof_ghc_take_number(fields, 8);

	*bytes = (int64_t)size;
	if (size > INT64_MAX)
		return prof_fail(PROF_ERR_LIMIT, "the size %" PRIu64 " does not fit in 64 bits",
				 size);
	return NULL;
}

/* Take a stack of cost centres, which starts with its depth, and give its key. */
PROF_INLINE prof_error *take_stack(struct eventlog *log, struct prof_span fields, prof_id *key)
{
	size_t depth = (uint8_t)prof_ghc_take_number(&fields, 1);

	if (fields.size < depth * GHC_ID_SIZE)
		return prof_fail(PROF_ERR_SYNTAX, "a stack has %zu of its %zu cost centres",
				 fields.size / GHC_ID_SIZE, depth);
	fields.size = depth * GHC_ID_SIZE;
	return prof_ghc_band_key(&log->bands, GHC_STACK, fields, key);
}

static prof_error *read_arguments(struct eventlog *log, struct ghc_record *event)
{
	struct prof_sink command = {0};

	while (event->payload.size) {
		prof_put(&command, command.size ? " " : "");
		prof_put_span(&command, prof_span_field(&event->payload, '\0'));
	}
	return prof_sink_close(&command,
			       prof_intern(log->builder, prof_span_of(prof_sink_text(&command)),
					   &log->builder->labels.command));
}

static prof_error *read_pid(struct eventlog *log, struct ghc_record *event)
{
	log->builder->labels.pid = (uint32_t)prof_ghc_take_number(&event->payload, 4);
	return NULL;
}

static prof_error *read_date(struct eventlog *log, struct ghc_record *event)
{
	time_t time = (time_t)prof_ghc_take_number(&event->payload, 8);
	struct tm parts;
	char date[40];

	if (!gmtime_r(&time, &parts) || !strftime(date, sizeof date, "%F %R UTC", &parts))
		return NULL;
	return prof_intern_text(log->builder, prof_span_of(date), &log->builder->profile->date);
}

static prof_error *read_size(struct eventlog *log, struct ghc_record *event)
{
	int64_t bytes;
	prof_id curve;

	PROF_TRY(take_bytes(&event->payload, &bytes));
	PROF_TRY(prof_builder_curve(log->builder, event->kind == HEAP_SIZE ? "heap size" : "blocks",
				    "bytes", &curve));
	return prof_builder_add_point(log->builder, curve, seconds(event->nanoseconds), bytes);
}

static prof_error *read_live_data(struct eventlog *log, struct ghc_record *event)
{
	int64_t bytes;

	PROF_TRY(take_bytes(&event->payload, &bytes));
	if (log->censuses.list.count)
		return NULL;
	PROF_TRY(prof_ghc_begin_census(&log->collections, seconds(event->nanoseconds)));
	PROF_TRY(prof_ghc_measure(&log->collections, 0, bytes));
	return prof_ghc_end_census(&log->collections);
}

static prof_error *read_marker(struct eventlog *log, struct ghc_record *event)
{
	if (++log->marker_count > PROF_MOST_MARKS)
		return NULL;
	return prof_builder_mark(log->builder, seconds(event->nanoseconds),
				 prof_span_field(&event->payload, '\0'));
}

static prof_error *read_breakdown(struct eventlog *log, struct ghc_record *event)
{
	log->breakdown = prof_ghc_take_number(&event->payload, 4);
	return NULL;
}

static prof_error *read_cost_centre(struct eventlog *log, struct ghc_record *event)
{
	uint64_t id = prof_ghc_take_number(&event->payload, GHC_ID_SIZE);

	return prof_ghc_define(&log->bands.cost_centres, id, &event->payload, 3);
}

static prof_error *read_info_table(struct eventlog *log, struct ghc_record *event)
{
	uint64_t address = prof_ghc_take_number(&event->payload, 8);

	PROF_TRY(prof_ghc_define(&log->bands.info_tables, address, &event->payload, 6));
	/* GHC 9.6 and 9.10 count one byte more than they write. */
	if (event->payload.size == 1)
		prof_ghc_give_back_byte(&log->records);
	return NULL;
}

static prof_error *begin_census(struct eventlog *log, struct ghc_record *event)
{
	return prof_ghc_begin_census(&log->censuses, seconds(event->nanoseconds));
}

/* What was dragged or void is known only at exit, so these are all written then. */
static prof_error *begin_biography(struct eventlog *log, struct ghc_record *event)
{
	return prof_ghc_begin_census(&log->censuses,
				     seconds(prof_ghc_take_number(&event->payload, 8)));
}

static prof_error *end_census(struct eventlog *log, struct ghc_record *event)
{
	(void)event;
	return prof_ghc_end_census(&log->censuses);
}

static prof_error *read_band(struct eventlog *log, struct ghc_record *event)
{
	int64_t bytes;
	prof_id key = 0;

	PROF_TRY(take_bytes(&event->payload, &bytes));
	if (event->kind == BAND_OF_STACK)
		PROF_TRY(take_stack(log, event->payload, &key));
	else
		PROF_TRY(prof_ghc_band_key(&log->bands, GHC_LABEL,
					   prof_span_field(&event->payload, '\0'), &key));
	return prof_ghc_measure(&log->censuses, key, bytes);
}

static prof_error *read_tick_interval(struct eventlog *log, struct ghc_record *event)
{
	log->tick_nanoseconds = prof_ghc_take_number(&event->payload, 8);
	return NULL;
}

static prof_error *read_tick(struct eventlog *log, struct ghc_record *event)
{
	prof_id key = 0;

	if (log->tick_event == PROF_NONE) {
		PROF_TRY(prof_declare_ghc_ticks(log->builder, log->tick_nanoseconds,
						&log->tick_event));
		PROF_TRY(prof_flows_thread(&log->ticks, &log->thread));
	}
	PROF_TRY(take_stack(log, event->payload, &key));
	return prof_flows_add(&log->ticks, event->nanoseconds, log->thread, key, log->tick_event,
			      1);
}

/* A payload starts with bytes that are of no use here, and may end with some that are newer. */
static const struct meaning {
	prof_error *(*read)(struct eventlog *log, struct ghc_record *event);
	size_t skipped, needed;
} meanings[KINDS] = {
	[PROGRAM_ARGS] = {read_arguments, 4, 0},
	[PROCESS_ID] = {read_pid, 4, 4},
	[WALL_CLOCK_TIME] = {read_date, 4, 8},
	[HEAP_SIZE] = {read_size, 4, 8},
	[HEAP_LIVE] = {read_live_data, 4, 8},
	[USER_MARKER] = {read_marker, 0, 0},
	[BLOCKS_SIZE] = {read_size, 4, 8},
	[HEAP_PROF_BEGIN] = {read_breakdown, 9, 4},
	[COST_CENTRE] = {read_cost_centre, 0, GHC_ID_SIZE},
	[CENSUS_BEGIN] = {begin_census, 0, 0},
	[BAND_OF_STACK] = {read_band, 1, 9},
	[BAND_OF_LABEL] = {read_band, 1, 9},
	[CENSUS_END] = {end_census, 0, 0},
	[BIOGRAPHY_BEGIN] = {begin_biography, 8, 8},
	[TICK] = {read_tick, 12, 1},
	[TIME_PROF_BEGIN] = {read_tick_interval, 0, 8},
	[INFO_TABLE] = {read_info_table, 0, 8},
};

static prof_error *read_event(struct eventlog *log, struct ghc_record *event)
{
	log->latest = PROF_MAX(log->latest, event->nanoseconds);
	if (event->kind >= KINDS || !meanings[event->kind].read)
		return NULL;

	const struct meaning *meaning = &meanings[event->kind];

	if (event->payload.size < meaning->skipped + meaning->needed)
		return prof_fail(PROF_ERR_SYNTAX, "event %u has %zu of the %zu bytes that it needs",
				 event->kind, event->payload.size,
				 meaning->skipped + meaning->needed);
	event->payload.at += meaning->skipped;
	event->payload.size -= meaning->skipped;
	return meaning->read(log, event);
}

static prof_error *read_events(struct eventlog *log)
{
	struct ghc_records *records = &log->records;
	prof_error *err = prof_ghc_records_open(records, log->in);
	struct ghc_record event;

	while (!err && prof_ghc_next_record(records, &event))
		err = read_event(log, &event);
	if (err)
		return prof_ghc_locate(records, err);
	if (records->error)
		return records->error;
	if (records->is_whole)
		return prof_ghc_end_census(&log->censuses);
	return prof_input_cut(
		log->in,
		"the log ends at byte %" PRIu64 "%s. A program that is running or was "
		"killed has not written its latest events",
		records->offset, log->censuses.is_open ? ", in a census that is left out" : "");
}

static prof_error *add_heap(struct eventlog *log, struct ghc_censuses *censuses,
			    const prof_id *stack_of_key, const char *description)
{
	prof_builder *builder = log->builder;
	prof_id event;

	builder->default_event = "bytes";
	PROF_TRY(prof_builder_event(builder, prof_span_of("bytes"), "bytes", PROF_LEVEL, &event));
	PROF_TRY(prof_intern_text(builder, prof_span_of(description),
				  &builder->profile->events.at[event].description));
	return prof_ghc_add_censuses(censuses, builder, event, stack_of_key,
				     log->tick_event == PROF_NONE ? NULL : &log->ticks,
				     log->records.is_whole ? seconds(log->latest) : 0);
}

static prof_error *add_censuses(struct eventlog *log, const prof_id *stack_of_key)
{
	const char *by =
		log->breakdown < PROF_COUNT(breakdowns) ? breakdowns[log->breakdown] : NULL;
	char description[40];

	snprintf(description, sizeof description, "live bytes%s%s", by ? " by " : "", by ? by : "");
	log->builder->profile->sampling_advice = PROF_GHC_SAMPLING_ADVICE;
	if (log->breakdown == BY_RETAINER)
		prof_note(log->in->opts,
			  "%s: GHC may give a retainer set a new number in each census, which "
			  "hides its "
			  "trend; --rename 's/^\\([0-9]+\\)//' gives each set one band",
			  log->in->name);
	if (log->breakdown == BY_INFO_TABLE && !log->bands.info_tables.strings.count)
		prof_note(log->in->opts,
			  "%s: the bands are addresses; to name them, build with -finfo-table-map "
			  "-fdistinct-constructor-tables",
			  log->in->name);
	return add_heap(log, &log->censuses, stack_of_key, description);
}

static const char *how_to_get_a_census(const struct eventlog *log)
{
	if (!log->records.is_whole)
		return "GHC holds events back until the program exits, as on Ctrl-C, or since 9.2 "
		       "as "
		       "+RTS --eventlog-flush-interval says. The run's .hp file is up to date";
	return log->breakdown ? PROF_GHC_SAMPLING_ADVICE : "for a census, run with +RTS -l -hT";
}

static prof_error *add_collections(struct eventlog *log)
{
	prof_builder *builder = log->builder;
	prof_id frame, stack;

	prof_note(log->in->opts,
		  "%s: the log has no census, so this is only the size of the live data after each "
		  "major collection; %s",
		  log->in->name, how_to_get_a_census(log));
	builder->profile->sampling_advice = "run with +RTS -l -hT -i0.01";
	PROF_TRY(prof_intern_location(builder, &(prof_location){.function = "live data"}, &frame));
	PROF_TRY(prof_intern_frames(builder, &frame, 1, &stack));
	return add_heap(log, &log->collections, &stack, "live bytes after a major collection");
}

static prof_error *add_snapshots(struct eventlog *log, const prof_id *stack_of_key)
{
	if (log->marker_count > PROF_MOST_MARKS)
		prof_warn(log->in->opts, "%s: only the first %d of %zu markers are kept",
			  log->in->name, PROF_MOST_MARKS, log->marker_count);
	if (log->censuses.list.count)
		return add_censuses(log, stack_of_key);
	if (log->tick_event != PROF_NONE)
		return prof_flows_finish(&log->ticks, stack_of_key);
	if (log->collections.list.count)
		return add_collections(log);
	return prof_fail(PROF_ERR_UNSUITABLE,
			 "the log has no census, time sample or major collection; %s",
			 how_to_get_a_census(log));
}

static prof_error *eventlog_read(prof_builder *builder, struct prof_input *in)
{
	struct eventlog log = {.builder = builder, .in = in, .tick_event = PROF_NONE};
	prof_id *stack_of_key = NULL;
	prof_error *err;

	if (!(err = prof_builder_set_shape(builder, true)) &&
	    !(err = prof_flows_open(&log.ticks, builder, PROF_FROM_ZERO)) &&
	    !(err = prof_flows_mind_window(&log.ticks, in->opts)) && !(err = read_events(&log)) &&
	    !(err = prof_ghc_name_bands(&stack_of_key, &log.bands, builder, in)))
		err = add_snapshots(&log, stack_of_key);
	free(stack_of_key);
	prof_ghc_records_clear(&log.records);
	prof_ghc_bands_clear(&log.bands);
	prof_ghc_censuses_clear(&log.censuses);
	prof_ghc_censuses_clear(&log.collections);
	prof_flows_clear(&log.ticks);
	return err;
}

static enum prof_bid eventlog_bid(struct prof_span head)
{
	return prof_span_starts(head, GHC_LOG_MAGIC "hetb") ? PROF_BID_CERTAIN : PROF_BID_NO;
}

const struct prof_format prof_format_ghc_eventlog = {
	.info = {.name = "ghc-eventlog", .is_binary = true},
	.bid = eventlog_bid,
	.read = eventlog_read,
	.has_timeline = true,
};
