/*
 * The text heap profiles of gperftools and of Go. The header and each row are
 *
 *	LIVE_OBJECTS: LIVE_BYTES [ALL_OBJECTS: ALL_BYTES] @ ...
 *
 * ending in a tag that says how it was sampled, or in addresses. Go follows a row with its frames.
 */
#include "formats/format.h"
#include "formats/gperftools/heap-counts.h"
#include "formats/gperftools/maps.h"
#include "formats/gperftools/rows.h"
#include "formats/gperftools/symbols.h"

#include <inttypes.h>
#include <math.h>

#define HEADING "heap profile:"

struct counts {
	int64_t at[COLUMN_COUNT];
};

struct heap {
	prof_builder *builder;
	struct prof_input *in;
	prof_id events[COLUMN_COUNT];
	uint64_t interval; /* the mean number of bytes between samples */
	bool is_exact;     /* the heap profiler's own, which ends in a memory map */
	int64_t stated[COLUMN_COUNT], found[COLUMN_COUNT]; /* totals, as sampled */
	PROF_ARRAY(struct counts) subtotals;               /* if exact, after each row */
	struct prof_symbol_table symbols;

	/* The latest row, whose addresses are the open stack of the unnamed. */
	bool has_row;
	int64_t row[COLUMN_COUNT];
	struct prof_frame_list frames;

	struct prof_raw_stacks unnamed;
	struct prof_tally named; /* by stack */
};

/* Blank lines and tcmalloc's "%warn" lines may come first. */
static bool is_preamble(struct prof_span line)
{
	return !line.size || *line.at == '%';
}

static enum prof_bid heap_bid(struct prof_span head)
{
	struct prof_span line;

	if (!prof_skip_symbol_table(&head))
		return PROF_BID_LATER;
	do
		line = prof_span_trim(prof_span_field(&head, '\n'));
	while (head.size && is_preamble(line));
	return prof_span_starts(line, HEADING) ? PROF_BID_CERTAIN : PROF_BID_NO;
}

/* Take the four counts and the '@' off @line. */
static prof_error *parse_counts(struct prof_span *line, int64_t *counts)
{
	PROF_TRY(prof_parse_heap_counts(line, counts));
	if (!prof_span_skip(line, "@"))
		return prof_fail(PROF_ERR_SYNTAX, "expected \"@\" after the counts");
	return NULL;
}

static prof_error *parse_tag(struct heap *heap, struct prof_span tag)
{
	struct prof_span rate = tag, kind = prof_span_field(&rate, '/');
	bool is_go = prof_span_is(kind, "heap");
	bool is_sampled = is_go || prof_span_is(kind, "heap_v2") || prof_span_is(kind, "heapz_v2");

	heap->is_exact = prof_span_is(kind, "heapprofile");
	if (heap->is_exact || prof_span_starts(kind, "growth"))
		return NULL;
	if (!is_sampled || (rate.size && !prof_parse_u64(rate, &heap->interval)))
		return prof_fail(PROF_ERR_SYNTAX, "unknown kind of heap profile \"%.*s\"",
				 PROF_QUOTE(tag));
	if (is_go)
		heap->interval /= 2;
	if (heap->interval > 1)
		heap->builder->profile->estimate = PROF_SAMPLED_HEAP;
	return NULL;
}

/* Most sampling producers count no freed memory, and put the live pair or zeros in its place. */
static bool counts_allocations(const struct heap *heap)
{
	const int64_t *stated = heap->stated;

	return heap->is_exact ||
	       (stated[ALLOC_OBJECTS] && stated[ALLOC_OBJECTS] != stated[INUSE_OBJECTS]) ||
	       (stated[ALLOC_SPACE] && stated[ALLOC_SPACE] != stated[INUSE_SPACE]);
}

static prof_error *read_header(struct heap *heap)
{
	struct prof_span line;

	while (prof_input_line(heap->in, &line) && is_preamble(line))
		continue;
	line = prof_span_trim(line);
	if (!prof_span_skip(&line, HEADING))
		return prof_fail(PROF_ERR_SYNTAX, "expected \"" HEADING "\"");
	PROF_TRY(parse_counts(&line, heap->stated));
	PROF_TRY(parse_tag(heap, prof_span_trim(line)));
	return prof_declare_heap_events(heap->builder, counts_allocations(heap), heap->events);
}

static prof_error *end_row(struct heap *heap)
{
	prof_id stack;

	if (!heap->has_row)
		return NULL;
	heap->has_row = false;
	PROF_TRY(prof_add_costs_checked(heap->found, heap->row, COLUMN_COUNT));
	if (heap->is_exact) {
		PROF_TRY(PROF_EXTEND(&heap->subtotals, heap->subtotals.count + 1, 0));
		memcpy(PROF_LAST(&heap->subtotals)->at, heap->found, sizeof heap->found);
	}
	if (heap->interval > 1)
		PROF_TRY(prof_unsample(heap->row, heap->interval, trunc));
	if (!heap->frames.ids.count)
		return prof_raw_stacks_add(&heap->unnamed, heap->row);

	PROF_TRY(prof_intern_frames(heap->builder, heap->frames.ids.at, heap->frames.ids.count,
				    &stack));
	heap->frames.ids.count = heap->unnamed.open.count = 0;
	return prof_tally_add(&heap->named, stack, heap->row);
}

static prof_error *read_row(struct heap *heap, struct prof_span line)
{
	PROF_TRY(parse_counts(&line, heap->row));
	PROF_TRY(prof_push_addresses(&heap->unnamed, line, heap->symbols.is_present));
	heap->has_row = true;
	return NULL;
}

/* With HEAP_PROFILE_MMAP, the rows of mapped regions come first, and the header leaves them out. */
static bool header_counts_later_rows(const struct heap *heap)
{
	for (size_t row = 0; row < heap->subtotals.count; row++) {
		size_t column = 0;
		int64_t sum;

		while (column < COLUMN_COUNT &&
		       !__builtin_add_overflow(heap->subtotals.at[row].at[column],
					       heap->stated[column], &sum) &&
		       sum == heap->found[column])
			column++;
		if (column == COLUMN_COUNT)
			return true;
	}
	return false;
}

static prof_error *check_totals(const struct heap *heap, bool has_map)
{
	bool lists_mappings = header_counts_later_rows(heap);

	for (size_t i = COLUMN_COUNT; i-- && !lists_mappings;) {
		if (heap->events[i] == PROF_NONE || heap->found[i] == heap->stated[i])
			continue;
		if (!has_map && heap->found[i] < heap->stated[i])
			return prof_input_cut(heap->in, "the file ends among its rows");
		/* gperftools leaves out the rows that do not fit its buffer. */
		return prof_input_flaw(
			heap->in, "the rows add up to %" PRId64 " %s, but the header says %" PRId64,
			heap->found[i], heap->builder->profile->events.at[heap->events[i]].name,
			heap->stated[i]);
	}
	if (!has_map && heap->is_exact && !heap->symbols.is_present)
		return prof_input_cut(heap->in, "the file ends before its memory map");
	return NULL;
}

static prof_error *read_rows(struct heap *heap)
{
	struct prof_span line;
	bool has_map = false;

	while (!has_map && prof_input_line(heap->in, &line)) {
		line = prof_span_trim(line);
		if (prof_span_skip(&line, "#")) {
			if (heap->has_row)
				PROF_TRY(prof_read_go_frame(&heap->frames, heap->builder, line));
			continue;
		}
		if (!line.size)
			continue;
		PROF_TRY(end_row(heap));
		has_map = prof_span_is(line, PROF_MAPS_HEADING) ||
			  prof_span_starts(line, "--- Memory map");

		prof_error *err = has_map ? NULL : read_row(heap, line);

		if (err && heap->in->unterminated && prof_error_kind_of(err) == PROF_ERR_SYNTAX) {
			prof_error_free(err);
			return prof_input_cut(heap->in, "the file ends inside a row");
		}
		PROF_TRY(err);
	}
	PROF_TRY(end_row(heap));
	return check_totals(heap, has_map);
}

static prof_error *read_profile(struct heap *heap)
{
	PROF_TRY(prof_read_symbol_table(&heap->symbols, heap->in));
	PROF_TRY(read_header(heap));
	PROF_TRY(read_rows(heap));
	if (heap->symbols.is_present)
		PROF_TRY(prof_add_symbolised_stacks(heap->builder, &heap->symbols, &heap->unnamed,
						    heap->events));
	else
		PROF_TRY(prof_add_mapped_stacks(heap->builder, heap->in, &heap->unnamed,
						heap->events));
	return prof_add_stack_tally(heap->builder, &heap->named, heap->events);
}

static prof_error *heap_read(prof_builder *builder, struct prof_input *in)
{
	struct heap heap = {
		.builder = builder,
		.in = in,
		.unnamed.costs.width = COLUMN_COUNT,
		.named.width = COLUMN_COUNT,
	};
	prof_error *err = read_profile(&heap);

	prof_raw_stacks_clear(&heap.unnamed);
	prof_tally_clear(&heap.named);
	prof_symbol_table_clear(&heap.symbols);
	free(heap.subtotals.at);
	free(heap.frames.ids.at);
	return err;
}

const struct prof_format prof_format_gperftools_heap = {
	.info = {.name = "gperftools-heap"},
	.bid = heap_bid,
	.read = heap_read,
	.dumps_are_numbered = true,
};
