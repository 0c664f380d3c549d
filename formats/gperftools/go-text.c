/*
 * Go's text profiles, but for the heap's. There are two kinds:
 *
 *	goroutine profile: total 41		--- mutex:
 *	COUNT @ ADDRESS...			cycles/second=2596202605
 *						CYCLES COUNT @ ADDRESS...
 *
 * Comments beneath a row give its labels and name its frames. Events are as in `go tool pprof`.
 */
#include "formats/address-space.h"
#include "formats/format.h"
#include "formats/gperftools/rows.h"

#include <inttypes.h>

#define TOTAL " profile: total "
#define NANOSECONDS 1e9

enum column { COUNT, DELAY, COLUMN_COUNT };

struct reader {
	prof_builder *builder;
	struct prof_input *in;
	struct prof_address_space space;
	prof_id events[COLUMN_COUNT];
	bool has_delays;
	int64_t stated, found;             /* the total count, where there are no delays */
	int64_t cycles_per_second, period; /* where there are */

	/* The latest row. Its addresses are the open stack. */
	bool has_row;
	int64_t costs[COLUMN_COUNT];
	prof_id labels;
	struct prof_raw_stacks addresses;
	struct prof_frame_list frames;
	struct prof_sink key, value;
};

static bool is_of_delays(struct prof_span heading)
{
	return prof_span_is(heading, "--- mutex:") || prof_span_is(heading, "--- contention:");
}

/* Take the name of what is counted off @heading, and leave the total. Empty if it is none. */
static struct prof_span take_kind(struct prof_span *heading)
{
	struct prof_span kind = prof_span_word(heading);

	kind.size = prof_span_skip(heading, TOTAL) ? kind.size : 0;
	return kind;
}

static enum prof_bid go_text_bid(struct prof_span head)
{
	struct prof_span line = prof_head_first_line(head);

	return is_of_delays(line) || take_kind(&line).size ? PROF_BID_CERTAIN : PROF_BID_NO;
}

static prof_error *parse_count(struct prof_span text, int64_t *count)
{
	return prof_parse_i64(text, count) && *count >= 0 ? NULL : prof_bad_count(text, "a count");
}

static prof_error *declare_delays(struct reader *reader)
{
	prof_builder *builder = reader->builder;

	reader->has_delays = true;
	builder->default_event = "delay";
	PROF_TRY(prof_builder_event(builder, prof_span_of("contentions"), "", PROF_FLOW,
				    &reader->events[COUNT]));
	return prof_builder_event(builder, prof_span_of("delay"), "nanoseconds", PROF_FLOW,
				  &reader->events[DELAY]);
}

static prof_error *read_heading(struct reader *reader)
{
	struct prof_span line;

	while (prof_input_line(reader->in, &line) && (!line.size || *line.at == '#'))
		continue;
	PROF_TRY(prof_builder_set_shape(reader->builder, true));
	if (is_of_delays(prof_span_trim(line)))
		return declare_delays(reader);

	struct prof_span kind = take_kind(&line);

	if (!kind.size)
		return prof_fail(PROF_ERR_SYNTAX,
				 "expected \"goroutine" TOTAL "N\", \"--- mutex:\" or the like");
	PROF_TRY(parse_count(line, &reader->stated));
	return prof_builder_event(reader->builder, kind, "", PROF_LEVEL, &reader->events[COUNT]);
}

static prof_error *read_setting(struct reader *reader, struct prof_span line)
{
	if (prof_span_skip(&line, "cycles/second="))
		return parse_count(line, &reader->cycles_per_second);
	if (!prof_span_skip(&line, "sampling period="))
		return prof_fail(PROF_ERR_SYNTAX, "unknown setting \"%.*s\"", PROF_QUOTE(line));
	PROF_TRY(parse_count(line, &reader->period));
	if (reader->period > 1)
		reader->builder->profile->estimate = "scaled up from a sample of the contentions";
	return NULL;
}

static prof_error *take_delay(struct reader *reader, struct prof_span *line)
{
	int64_t cycles, period = PROF_MAX(reader->period, 1);

	if (!reader->cycles_per_second)
		return prof_fail(PROF_ERR_SYNTAX, "a row comes before \"cycles/second=\"");
	PROF_TRY(parse_count(prof_span_word(line), &cycles));
	PROF_TRY(parse_count(prof_span_word(line), &reader->costs[COUNT]));

	double delay =
		(double)cycles * (double)period / ((double)reader->cycles_per_second / NANOSECONDS);

	if (delay >= 0x1p63 ||
	    __builtin_mul_overflow(reader->costs[COUNT], period, &reader->costs[COUNT]))
		return prof_overflow();
	reader->costs[DELAY] = (int64_t)delay;
	return NULL;
}

static prof_error *read_row(struct reader *reader, struct prof_span line)
{
	PROF_TRY(reader->has_delays ? take_delay(reader, &line)
				    : parse_count(prof_span_word(&line), &reader->costs[COUNT]));
	if (!prof_span_is(prof_span_word(&line), "@"))
		return prof_fail(PROF_ERR_SYNTAX, "expected \"@\" after the count");
	reader->has_row = true;
	return prof_push_addresses(&reader->addresses, line, false);
}

/* Take a string in Go's quotes off @rest. Rare escapes, such as \x00, stay as they are written. */
static bool take_quoted(struct prof_span *rest, struct prof_sink *text)
{
	text->size = 0;
	if (!prof_span_skip(rest, "\""))
		return false;
	for (; rest->size && *rest->at != '"'; rest->at++, rest->size--) {
		if (prof_span_starts(*rest, "\\\"") || prof_span_starts(*rest, "\\\\"))
			prof_span_skip(rest, "\\");
		prof_put_char(text, *rest->at);
	}
	return prof_span_skip(rest, "\"");
}

static prof_error *bad_labels(struct prof_span text)
{
	return prof_fail(PROF_ERR_SYNTAX, "expected labels, as in {\"key\":\"value\"}, found %.*s",
			 PROF_QUOTE(text));
}

/* {"key":"value", "key":"value"} */
static prof_error *read_labels(struct reader *reader, struct prof_span text)
{
	struct prof_span rest = text;

	if (prof_span_is(text, "{}"))
		return NULL;
	for (const char *before = "{"; prof_span_skip(&rest, before); before = ", ") {
		if (!take_quoted(&rest, &reader->key) || !prof_span_skip(&rest, ":") ||
		    !take_quoted(&rest, &reader->value))
			return bad_labels(text);
		PROF_TRY(prof_add_label(reader->builder, prof_span_of(prof_sink_text(&reader->key)),
					prof_span_of(prof_sink_text(&reader->value)),
					&reader->labels));
	}
	return prof_span_is(rest, "}") ? NULL : bad_labels(text);
}

static prof_error *read_comment(struct reader *reader, struct prof_span text)
{
	if (!reader->has_row)
		return NULL;
	if (prof_span_skip(&text, "labels: "))
		return read_labels(reader, text);
	return prof_read_go_frame(&reader->frames, reader->builder, text);
}

static prof_error *end_row(struct reader *reader)
{
	struct prof_frame_list *frames = &reader->frames;
	size_t unnamed = frames->ids.count ? 0 : reader->addresses.open.count;
	prof_id stack;

	if (!reader->has_row)
		return NULL;
	for (size_t i = 0; i < unnamed; i++)
		PROF_TRY(prof_name_address(&reader->space, NULL, reader->addresses.open.at[i],
					   frames));
	PROF_TRY(prof_intern_frames(reader->builder, frames->ids.at, frames->ids.count, &stack));
	PROF_TRY(prof_label_stack(reader->builder, reader->labels, &stack));
	for (size_t column = COUNT; column <= (reader->has_delays ? DELAY : COUNT); column++)
		PROF_TRY(prof_builder_add_one(reader->builder, stack, reader->events[column],
					      reader->costs[column]));
	reader->found += reader->costs[COUNT];
	reader->has_row = false;
	reader->labels = PROF_NO_LABELS;
	frames->ids.count = reader->addresses.open.count = 0;
	return NULL;
}

static prof_error *read_line(struct reader *reader, struct prof_span line)
{
	if (!line.size)
		return NULL;
	if (prof_span_skip(&line, "#"))
		return read_comment(reader, prof_span_trim(line));
	PROF_TRY(end_row(reader));
	if (reader->has_delays && prof_span_find(line, "="))
		return read_setting(reader, line);
	return read_row(reader, line);
}

/* Go ends a row with its last frame's ":LINE", and a profile that has no rows with a setting. */
static bool may_end_with(struct prof_span line)
{
	while (line.size && prof_is_digit(line.at[line.size - 1]))
		line.size--;
	return !line.size || prof_span_ends(line, ":") || prof_span_ends(line, "=") ||
	       prof_span_is(line, "#\t0x");
}

static prof_error *check_total(const struct reader *reader)
{
	if (reader->has_delays || reader->found == reader->stated)
		return NULL;
	if (reader->found < reader->stated)
		return prof_input_cut(reader->in, "the file ends among its rows");
	return prof_input_flaw(reader->in,
			       "the rows add up to %" PRId64 ", but the header says %" PRId64,
			       reader->found, reader->stated);
}

static prof_error *read_profile(struct reader *reader)
{
	struct prof_span line;

	PROF_TRY(read_heading(reader));
	PROF_TRY(prof_begin_dump(reader->builder));
	while (prof_input_line(reader->in, &line)) {
		line = prof_span_trim(line);
		if (reader->in->unterminated && (!may_end_with(line) || prof_is_digit(*line.at))) {
			reader->has_row &= *line.at != '#';
			PROF_TRY(prof_input_cut(reader->in, "the file ends inside a row"));
			break;
		}
		PROF_TRY(read_line(reader, line));
	}
	PROF_TRY(end_row(reader));
	return check_total(reader);
}

static prof_error *go_text_read(prof_builder *builder, struct prof_input *in)
{
	struct reader reader = {
		.builder = builder, .in = in, .space = {.builder = builder, .opts = in->opts}};
	prof_error *err = read_profile(&reader);

	prof_raw_stacks_clear(&reader.addresses);
	free(reader.frames.ids.at);
	return prof_sink_close(&reader.key, prof_sink_close(&reader.value, err));
}

const struct prof_format prof_format_go_text = {
	.info = {.name = "go-text"},
	.bid = go_text_bid,
	.read = go_text_read,
	.dumps_are_numbered = true,
};
