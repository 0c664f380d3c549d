/*
 * The text heap profiles of gperftools and of Go. The header and each row are
 *
 *	LIVE_OBJECTS: LIVE_BYTES [ALL_OBJECTS: ALL_BYTES] @ ...
 *
 * ending in a tag that says how it was sampled, or in addresses. Go follows a row with its frames.
 */
#include "formats/format.h"
#include "formats/gperftools/maps.h"
#include "formats/gperftools/symbols.h"

#include <inttypes.h>
#include <math.h>

#define HEADING "heap profile:"

enum column { ALLOC_OBJECTS, ALLOC_SPACE, INUSE_OBJECTS, INUSE_SPACE, COLUMN_COUNT };

static const struct {
	const char *name, *unit;
	prof_rule rule;
} columns[COLUMN_COUNT] = {
	[ALLOC_OBJECTS] = {"alloc_objects", "", PROF_RUNNING_TOTAL},
	[ALLOC_SPACE] = {"alloc_space", "bytes", PROF_RUNNING_TOTAL},
	[INUSE_OBJECTS] = {"inuse_objects", "", PROF_LEVEL},
	[INUSE_SPACE] = {"inuse_space", "bytes", PROF_LEVEL},
};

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
	static const struct {
		enum column column;
		char end;
	} fields[] = {
		{INUSE_OBJECTS, ':'}, {INUSE_SPACE, '['}, {ALLOC_OBJECTS, ':'}, {ALLOC_SPACE, ']'}};

	for (size_t i = 0; i < PROF_COUNT(fields); i++) {
		struct prof_span text = prof_span_trim(prof_span_field(line, fields[i].end));

		if (!prof_parse_i64(text, &counts[fields[i].column]))
			return prof_bad_count(text, "a count, as in \"1: 64 [2: 128] @\"");
	}
	*line = prof_span_trim(*line);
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
		heap->builder->profile->estimate = "scaled up from a sample of the allocations";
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
	PROF_TRY(prof_builder_set_shape(heap->builder, true));
	heap->builder->default_event = columns[INUSE_SPACE].name;
	heap->events[ALLOC_OBJECTS] = heap->events[ALLOC_SPACE] = PROF_NONE;
	for (size_t i = counts_allocations(heap) ? 0 : INUSE_OBJECTS; i < COLUMN_COUNT; i++)
		PROF_TRY(prof_builder_event(heap->builder, prof_span_of(columns[i].name),
					    columns[i].unit, columns[i].rule, &heap->events[i]));
	return NULL;
}

/* Divide a @pair of objects and bytes by the chance that an object of their mean size is seen. */
static prof_error *unsample(int64_t *pair, uint64_t interval)
{
	if (interval <= 1 || pair[0] <= 0 || pair[1] <= 0)
		return NULL;

	double scale = 1 / (1 - exp(-(double)pair[1] / (double)pair[0] / (double)interval));

	for (size_t i = 0; i < 2; i++) {
		double scaled = (double)pair[i] * scale;

		if (scaled >= 0x1p63)
			return prof_overflow();
		pair[i] = (int64_t)scaled;
	}
	return NULL;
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
	PROF_TRY(unsample(&heap->row[ALLOC_OBJECTS], heap->interval));
	PROF_TRY(unsample(&heap->row[INUSE_OBJECTS], heap->interval));
	if (!heap->frames.ids.count)
		return prof_raw_stacks_add(&heap->unnamed, heap->row);

	PROF_TRY(prof_intern_frames(heap->builder, heap->frames.ids.at, heap->frames.ids.count,
				    &stack));
	heap->frames.ids.count = heap->unnamed.open.count = 0;
	return prof_tally_add(&heap->named, stack, heap->row);
}

static prof_error *read_row(struct heap *heap, struct prof_span line)
{
	struct prof_span word;
	uint64_t address;

	PROF_TRY(parse_counts(&line, heap->row));
	while ((word = prof_span_word(&line)).size) {
		if (!prof_parse_hex(word, &address))
			return prof_fail(PROF_ERR_SYNTAX, "expected an address, found \"%.*s\"",
					 PROF_QUOTE(word));
		/* The address is a return address, which may belong to the line after the call. */
		PROF_TRY(prof_raw_stacks_push(&heap->unnamed, address - !heap->symbols.is_present));
	}
	heap->has_row = true;
	return NULL;
}

/* "#	0x4ba6a4	main.main+0xe4	./main.go:13". Other comments are passed over. */
static prof_error *read_go_frame(struct heap *heap, struct prof_span line)
{
	struct prof_span address = prof_span_word(&line);
	prof_location place = {0};
	uint64_t number;

	if (!heap->has_row || !prof_span_starts(address, "0x") ||
	    !prof_parse_hex(address, &place.address))
		return NULL;

	const char *plus = prof_span_find(line, "+0x");

	if (plus) {
		struct prof_span file = prof_span_between(plus, prof_span_end(line));

		prof_span_word(&file);

		const char *colon = memrchr(file.at, ':', file.size);

		if (colon &&
		    prof_parse_u64(prof_span_between(colon + 1, prof_span_end(file)), &number) &&
		    number <= UINT32_MAX) {
			place.line = (uint32_t)number;
			file = prof_span_between(file.at, colon);
		}
		PROF_TRY(prof_intern_text(heap->builder, prof_span_trim(file), &place.file));
		PROF_TRY(prof_intern_text(heap->builder,
					  prof_span_trim(prof_span_between(line.at, plus)),
					  &place.function));
	}
	return prof_frame_list_add(&heap->frames, heap->builder, &place);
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
			heap->found[i], columns[i].name, heap->stated[i]);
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
			PROF_TRY(read_go_frame(heap, line));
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
