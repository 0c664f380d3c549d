/*
 * jemalloc's heap dumps. The totals, and then each stack, have a row for all threads and one for
 * each. A memory map follows.
 *
 *	heap_v2/INTERVAL
 *	  t*: 122: 11105 [0: 0]
 *	@ 0x7f46702a2630 0x55959ab165dc
 *	  t*: 2: 643 [0: 0]
 *	  t0: 2: 643 [0: 0]
 */
#include "formats/format.h"
#include "formats/gperftools/heap-counts.h"
#include "formats/gperftools/maps.h"
#include "formats/gperftools/rows.h"
#include "formats/gperftools/symbols.h"

#include <math.h>

#define HEADING "heap_v2/"
#define ALL_THREADS "t*:"

struct dump {
	prof_builder *builder;
	struct prof_input *in;
	prof_id events[COLUMN_COUNT];
	uint64_t interval; /* the mean number of bytes between samples */
	struct prof_symbol_table symbols;
	struct prof_raw_stacks stacks;
	bool awaits_counts; /* of the open stack */
};

static enum prof_bid jemalloc_bid(struct prof_span head)
{
	if (!prof_skip_symbol_table(&head))
		return PROF_BID_LATER;
	return prof_span_starts(prof_head_first_line(head), HEADING) ? PROF_BID_CERTAIN
								     : PROF_BID_NO;
}

/* The next line that is not blank. */
static bool next_line(const struct dump *dump, struct prof_span *line)
{
	while (prof_input_line(dump->in, line) && !line->size)
		continue;
	*line = prof_span_trim(*line);
	return line->size;
}

/* The totals are unsampled apart from the rows, so the two do not add up and cannot be compared. */
static prof_error *read_header(struct dump *dump)
{
	int64_t totals[COLUMN_COUNT];
	struct prof_span line;

	next_line(dump, &line);
	if (!prof_span_skip(&line, HEADING) || !prof_parse_u64(line, &dump->interval))
		return prof_fail(PROF_ERR_SYNTAX, "expected \"" HEADING "\" and a number of bytes");
	if (dump->interval > 1)
		dump->builder->profile->estimate = PROF_SAMPLED_HEAP;
	next_line(dump, &line);
	if (!prof_span_skip(&line, ALL_THREADS))
		return prof_fail(PROF_ERR_SYNTAX, "expected the totals, after \"" ALL_THREADS "\"");
	PROF_TRY(prof_parse_heap_counts(&line, totals));
	return prof_declare_heap_events(dump->builder, totals[ALLOC_OBJECTS] != 0, dump->events);
}

static prof_error *read_counts(struct dump *dump, struct prof_span line)
{
	int64_t counts[COLUMN_COUNT];

	PROF_TRY(prof_parse_heap_counts(&line, counts));
	PROF_TRY(prof_unsample(counts, dump->interval, round));
	dump->awaits_counts = false;
	return prof_raw_stacks_add(&dump->stacks, counts);
}

static prof_error *read_line(struct dump *dump, struct prof_span line)
{
	struct prof_span rest = line;

	if (dump->awaits_counts) {
		if (prof_span_skip(&rest, ALL_THREADS))
			return read_counts(dump, rest);
		return prof_fail(PROF_ERR_SYNTAX,
				 "expected a stack's counts, after \"" ALL_THREADS
				 "\", found \"%.*s\"",
				 PROF_QUOTE(line));
	}
	if (prof_span_skip(&rest, "@")) {
		dump->awaits_counts = true;
		return prof_push_addresses(&dump->stacks, rest, dump->symbols.is_present);
	}
	if (prof_span_skip(&rest, "t") && rest.size && prof_is_digit(*rest.at))
		return prof_builder_pass_over(dump->builder, "each thread's share");
	return prof_fail(PROF_ERR_SYNTAX, "expected \"@\" and a stack, found \"%.*s\"",
			 PROF_QUOTE(line));
}

static prof_error *read_rows(struct dump *dump)
{
	struct prof_span line;

	while (next_line(dump, &line)) {
		if (prof_span_is(line, PROF_MAPS_HEADING) && !dump->awaits_counts)
			return NULL;
		if (dump->in->unterminated && !prof_span_ends(line, "]"))
			break;
		PROF_TRY(read_line(dump, line));
	}
	if (dump->symbols.is_present && !dump->awaits_counts)
		return NULL;
	return prof_input_cut(dump->in, "the file ends before its memory map");
}

static prof_error *read_dump(struct dump *dump)
{
	PROF_TRY(prof_read_symbol_table(&dump->symbols, dump->in));
	PROF_TRY(read_header(dump));
	PROF_TRY(read_rows(dump));
	if (dump->symbols.is_present)
		return prof_add_symbolised_stacks(dump->builder, &dump->symbols, &dump->stacks,
						  dump->events);
	return prof_add_mapped_stacks(dump->builder, dump->in, &dump->stacks, dump->events);
}

static prof_error *jemalloc_read(prof_builder *builder, struct prof_input *in)
{
	struct dump dump = {.builder = builder, .in = in, .stacks.costs.width = COLUMN_COUNT};
	prof_error *err = read_dump(&dump);

	prof_symbol_table_clear(&dump.symbols);
	prof_raw_stacks_clear(&dump.stacks);
	return err;
}

const struct prof_format prof_format_jemalloc = {
	.info = {.name = "jemalloc"},
	.bid = jemalloc_bid,
	.read = jemalloc_read,
	.dumps_are_numbered = true,
};
