/* gperftools' CPU profile: machine words, in the size and order of the machine that wrote it. */
#include "formats/format.h"
#include "formats/gperftools/maps.h"
#include "formats/gperftools/symbols.h"

#include <endian.h>

#define HEADER_WORDS 5
#define NANOSECONDS_PER_MICROSECOND 1000

enum column { SAMPLES, CPU, COLUMN_COUNT };

struct layout {
	size_t word_size;
	bool big_endian;
};

struct cpu {
	struct prof_input *in;
	struct layout layout;
	int64_t period; /* in nanoseconds */
	struct prof_symbol_table symbols;
	struct prof_raw_stacks stacks;
};

static uint64_t decode_word(const char *bytes, struct layout layout)
{
	uint64_t word;
	uint32_t half;

	if (layout.word_size == sizeof half) {
		memcpy(&half, bytes, sizeof half);
		return layout.big_endian ? be32toh(half) : le32toh(half);
	}
	memcpy(&word, bytes, sizeof word);
	return layout.big_endian ? be64toh(word) : le64toh(word);
}

/* Find the layout in which @head starts with the words 0, 3, 0, a period in microseconds, 0. */
static bool parse_header(struct prof_span head, bool needs_period, struct layout *layout,
			 uint64_t *period)
{
	static const struct layout layouts[] = {{8, false}, {8, true}, {4, false}, {4, true}};

	for (size_t i = 0; i < PROF_COUNT(layouts); i++) {
		uint64_t words[HEADER_WORDS];

		*layout = layouts[i];
		if (head.size < HEADER_WORDS * layout->word_size)
			continue;
		for (size_t word = 0; word < HEADER_WORDS; word++)
			words[word] = decode_word(head.at + word * layout->word_size, *layout);
		*period = words[3];
		if (!words[0] && words[1] == 3 && !words[2] && (words[3] || !needs_period) &&
		    !words[4])
			return true;
	}
	return false;
}

static enum prof_bid cpu_bid(struct prof_span head)
{
	struct prof_span rest = head;
	struct layout layout;
	uint64_t period;

	if (!prof_skip_symbol_table(&rest))
		return PROF_BID_LATER;
	return parse_header(rest, rest.at == head.at, &layout, &period) ? PROF_BID_CERTAIN
									: PROF_BID_NO;
}

static bool read_word(const struct cpu *reader, uint64_t *word)
{
	char bytes[sizeof *word];

	if (prof_input_read(reader->in, bytes, reader->layout.word_size) < reader->layout.word_size)
		return false;
	*word = decode_word(bytes, reader->layout);
	return true;
}

static prof_error *cut(const struct cpu *reader)
{
	return prof_input_cut(reader->in, "the file ends among its samples%s",
			      reader->symbols.is_present ? "" : ", with no memory map");
}

/* Records are a count, a depth and that many addresses. The last is 0, 1, 0. */
static prof_error *read_records(struct cpu *reader)
{
	uint64_t count, depth, address, first = 0;

	while (prof_input_peek(reader->in, 1).size) {
		if (!read_word(reader, &count) || !read_word(reader, &depth))
			return cut(reader);

		int64_t costs[COLUMN_COUNT] = {(int64_t)count};

		if (depth > PROF_MOST_FRAMES)
			return prof_stack_too_deep();
		if (__builtin_mul_overflow(count, reader->period, &costs[CPU]))
			return prof_overflow();
		for (uint64_t i = 0; i < depth; i++) {
			if (!read_word(reader, &address))
				return cut(reader);
			if (i == 0)
				first = address;
			/* Unwinding may repeat the interrupted address. The rest follow calls. */
			if (reader->symbols.is_present)
				PROF_TRY(prof_raw_stacks_push(&reader->stacks, address));
			else if (i != 1 || address != first)
				PROF_TRY(prof_raw_stacks_push(&reader->stacks, address - (i > 0)));
		}
		if (count == 0 && depth == 1 && first == 0)
			return NULL;
		if (count == 0)
			return prof_fail(PROF_ERR_SYNTAX, "a record has no samples: it is damaged");
		PROF_TRY(prof_raw_stacks_queue(&reader->stacks, costs, 0));
	}
	/* `google-pprof --raw` leaves the last record out. */
	return reader->symbols.is_present ? NULL : cut(reader);
}

static prof_error *read_header(struct cpu *reader)
{
	uint64_t period, skipped;

	PROF_TRY(prof_read_symbol_table(&reader->symbols, reader->in));
	reader->in->line = 0;
	if (!parse_header(prof_input_peek(reader->in, HEADER_WORDS * sizeof period),
			  !reader->symbols.is_present, &reader->layout, &period))
		return prof_fail(PROF_ERR_SYNTAX, "there is no header of a gperftools CPU profile");
	/* `google-pprof --raw` puts 1 for the period of any profile, even a heap's. */
	if (reader->symbols.is_present && period == 1)
		period = 0;
	if (__builtin_mul_overflow(period, NANOSECONDS_PER_MICROSECOND, &reader->period))
		return prof_overflow();
	for (size_t i = 0; i < HEADER_WORDS; i++)
		read_word(reader, &skipped);
	return NULL;
}

static prof_error *read_profile(struct cpu *reader, prof_builder *builder)
{
	prof_id events[COLUMN_COUNT] = {[CPU] = PROF_NONE};

	PROF_TRY(read_header(reader));
	PROF_TRY(prof_builder_set_shape(builder, true));
	PROF_TRY(prof_builder_event(builder, prof_span_of("samples"), "", PROF_FLOW,
				    &events[SAMPLES]));
	if (reader->period) {
		PROF_TRY(prof_builder_event(builder, prof_span_of("cpu"), "nanoseconds", PROF_FLOW,
					    &events[CPU]));
		builder->default_event = "cpu";
	}
	PROF_TRY(read_records(reader));
	PROF_TRY(prof_raw_stacks_flush(&reader->stacks));
	if (reader->symbols.is_present)
		return prof_add_symbolised_stacks(builder, &reader->symbols, &reader->stacks,
						  events);
	return prof_add_mapped_stacks(builder, reader->in, &reader->stacks, events);
}

static prof_error *cpu_read(prof_builder *builder, struct prof_input *in)
{
	struct cpu reader = {.in = in, .stacks.costs.width = COLUMN_COUNT};
	prof_error *err = read_profile(&reader, builder);

	prof_symbol_table_clear(&reader.symbols);
	prof_raw_stacks_clear(&reader.stacks);
	return err;
}

const struct prof_format prof_format_gperftools_cpu = {
	.info = {.name = "gperftools-cpu", .is_binary = true},
	.bid = cpu_bid,
	.read = cpu_read,
};
