/* Callgrind and Cachegrind files: recognising them, and sorting their lines by kind. */
#include "formats/callgrind/reader.h"

#include "formats/writers.h"

enum key { OB, FL, FI, FN, COB, CFI, CFN, JFI, JFN, FRFN, CALLS, JUMP, JCND, IGNORED, NO_KEY };

#define KEY(a, b, c, d, e)                                                                         \
	((uint64_t)(a) << 32 | (uint64_t)(b) << 24 | (uint64_t)(c) << 16 | (uint64_t)(d) << 8 | (e))

/* The key of the "key=value" line at *@cursor, which is moved to the value. */
static enum key take_key(const char **cursor)
{
	const char *at = *cursor;
	uint64_t letters = 0;

	for (; *at >= 'a' && *at <= 'z' && at - *cursor < 6; at++)
		letters = letters << 8 | (uint64_t)*at;
	if (*at != '=')
		return NO_KEY;
	*cursor = at + 1;
	switch (letters) {
	case KEY(0, 0, 0, 'o', 'b'):
		return OB;
	case KEY(0, 0, 0, 'f', 'l'):
		return FL;
	case KEY(0, 0, 0, 'f', 'i'):
	case KEY(0, 0, 0, 'f', 'e'):
		return FI;
	case KEY(0, 0, 0, 'f', 'n'):
		return FN;
	case KEY(0, 0, 'c', 'o', 'b'):
		return COB;
	case KEY(0, 0, 'c', 'f', 'i'):
	case KEY(0, 0, 'c', 'f', 'l'):
		return CFI;
	case KEY(0, 0, 'c', 'f', 'n'):
		return CFN;
	case KEY(0, 0, 'j', 'f', 'i'):
		return JFI;
	case KEY(0, 0, 'j', 'f', 'n'):
		return JFN;
	case KEY(0, 'f', 'r', 'f', 'n'):
		return FRFN;
	case KEY('c', 'a', 'l', 'l', 's'):
	case KEY('c', 'a', 'l', 'l', 's') | (uint64_t)'r' << 40:
		return CALLS;
	case KEY(0, 'j', 'u', 'm', 'p'):
		return JUMP;
	case KEY(0, 'j', 'c', 'n', 'd'):
		return JCND;
	case KEY(0, 0, 'r', 'e', 'c'):
	case KEY(0, 0, 0, 'b', 'b'):
	case KEY(0, 0, 0, 'l', 'n'):
		return IGNORED;
	default:
		return NO_KEY;
	}
}

static struct prof_span take_rest_of_line(struct prof_input *in)
{
	const char *start = in->cursor, *end = rawmemchr(start, '\n');

	in->cursor = end + 1;
	return prof_span_trim(prof_span_between(start, end));
}

PROF_INLINE prof_error *read_name(struct callgrind_reader *reader, enum prof_name_space space,
				  prof_id *string)
{
	const char *at = reader->in->cursor;
	struct prof_span id = leading_digits(at + 1);
	const char *end = prof_span_end(id);

	/* Most are a bare "(id)". */
	if (*at == '(' && id.size && end[0] == ')' && end[1] == '\n') {
		*string = prof_names_small(&reader->names.tables[space], plain_number(id));
		if (*string != PROF_NONE) {
			reader->in->cursor = end + 2;
			return NULL;
		}
	}
	return prof_names_resolve(&reader->names, space, take_rest_of_line(reader->in), string);
}

static prof_error *read_file(struct callgrind_reader *reader, bool of_function)
{
	reader->cell = NULL;
	PROF_TRY(read_name(reader, PROF_FILE_NAMES, &reader->file));
	/* Bazaar's converter writes "fi=" where "fl=" belongs. */
	if (of_function || !reader->has_seen_fl)
		reader->function_file = reader->file;
	reader->has_seen_fl |= of_function;
	if (of_function && reader->producer == BY_CACHEGRIND)
		reader->function.id = PROF_NONE;
	return NULL;
}

static prof_error *read_function(struct callgrind_reader *reader)
{
	struct prof_named_function *function;
	prof_id name;

	reader->cell = NULL;
	reader->file = reader->function_file;
	PROF_TRY(read_name(reader, PROF_FUNCTION_NAMES, &name));
	PROF_TRY(
		prof_names_function(&reader->names, name, reader->file, reader->object, &function));
	reader->function = *function;
	return NULL;
}

static prof_error *read_keyed_line(struct callgrind_reader *reader, enum key key)
{
	prof_id unused;

	if (key != FL && key != FN && key != FI && !reader->declares_itself)
		prof_callgrind_rule_out_cachegrind(reader);
	switch (key) {
	case OB:
		return read_name(reader, PROF_OBJECT_NAMES, &reader->object);
	case FL:
	case FI:
		return read_file(reader, key == FL);
	case FN:
		return read_function(reader);
	case COB:
		return read_name(reader, PROF_OBJECT_NAMES, &reader->callee.object);
	case CFI:
		return read_name(reader, PROF_FILE_NAMES, &reader->callee.file);
	case CFN:
		return read_name(reader, PROF_FUNCTION_NAMES, &reader->callee.name);
	case JFI:
		return read_name(reader, PROF_FILE_NAMES, &reader->jump.file);
	case JFN:
		return read_name(reader, PROF_FUNCTION_NAMES, &reader->jump.name);
	case FRFN:
		return read_name(reader, PROF_FUNCTION_NAMES, &unused);
	case CALLS:
		return prof_callgrind_call(reader);
	case JUMP:
	case JCND:
		return prof_callgrind_jump(reader, key == JCND);
	default:
		take_rest_of_line(reader->in);
		return NULL;
	}
}

static prof_error *origin_is_missing(void)
{
	return prof_fail(PROF_ERR_SYNTAX,
			 "expected the position that the call or jump above was made from");
}

static prof_error *read_text_line(struct callgrind_reader *reader)
{
	struct prof_span line = take_rest_of_line(reader->in);

	if (line.at[0] == '#')
		return prof_callgrind_comment(reader, line);
	return reader->pending.kind ? origin_is_missing() : prof_callgrind_header(reader, line);
}

static prof_error *read_line(struct callgrind_reader *reader)
{
	struct prof_input *in = reader->in;

	while (prof_is_blank(*in->cursor))
		in->cursor++;
	if (*in->cursor == '\n') {
		in->cursor++;
		return NULL;
	}

	const char *value = in->cursor;
	bool has_costs = starts_position(*value);
	enum key key = has_costs ? NO_KEY : take_key(&value);

	if ((!has_costs && key == NO_KEY) || (reader->in_command && !reader->part.columns.count))
		return read_text_line(reader);
	if (!reader->part.has_begun)
		PROF_TRY(prof_callgrind_begin_part(reader));
	if (has_costs)
		return prof_callgrind_costs(reader);
	if (reader->pending.kind)
		return origin_is_missing();
	in->cursor = value;
	return read_keyed_line(reader, key);
}

static size_t count_words(struct prof_span line)
{
	size_t count = 0;

	while (prof_span_word(&line).size)
		count++;
	return count;
}

/* When the producer always ends with its totals, any other last line without a newline is cut. */
static bool last_line_is_cut(const struct callgrind_reader *reader)
{
	const struct line_layout *layout = &reader->part.layout;
	struct prof_span line = prof_span_between(reader->in->cursor, reader->in->limit - 1);

	if (prof_span_starts(line, "totals:") || prof_span_starts(line, "summary:"))
		return false;
	/* Xdebug leaves no column out, and has no summary if the script was stopped. */
	if (reader->producer == BY_XDEBUG && starts_position(line.at[0]) &&
	    count_words(line) == layout->position_count + layout->column_count)
		return false;
	return prof_callgrind_awaits_trailer(reader);
}

static prof_error *read_lines(struct callgrind_reader *reader)
{
	struct prof_input *in = reader->in;

	while (prof_input_refill(in)) {
		if (in->unterminated && last_line_is_cut(reader)) {
			in->line++;
			in->cursor = in->limit;
			PROF_TRY(prof_input_cut(in, "the file ends in the middle of a line"));
		}
		while (in->cursor < in->limit) {
			in->line++;
			PROF_TRY(read_line(reader));
		}
	}
	if (reader->pending.kind)
		PROF_TRY(prof_input_cut(in, "the file ends in the middle of a call or jump"));
	return prof_callgrind_end_part(reader, true);
}

static prof_error *callgrind_read(prof_builder *builder, struct prof_input *in)
{
	struct callgrind_reader reader = {
		.builder = builder,
		.in = in,
		.part = {.layout.position_count = 1, .address_field = MOST_POSITIONS},
		.names = {.builder = builder, .in = in},
		.function.id = PROF_NONE,
		.callee = {PROF_NONE, PROF_NONE, PROF_NONE},
		.jump = {PROF_NONE, PROF_NONE, PROF_NONE},
		.chain_callee = PROF_NONE,
	};
	prof_error *err = read_lines(&reader);

	free(reader.command.bytes);
	free(reader.part.columns.at);
	free(reader.part.descriptions.at);
	free(reader.part.long_names.at);
	free(reader.part.stated.at);
	free(reader.part.before.at);
	prof_names_clear(&reader.names);
	return err;
}

static bool starts_with_header(struct prof_span head)
{
	struct prof_span line = prof_head_first_line(head);

	return prof_span_starts(line, "==== NEW PROFILING FILE") ||
	       (memchr(line.at, ':', line.size) &&
		line.at[strspn(line.at, "abcdefghijklmnopqrstuvwxyz")] == ':');
}

static enum prof_bid callgrind_bid(struct prof_span head)
{
	if (prof_span_starts(head, "# callgrind format"))
		return PROF_BID_CERTAIN;
	if (!starts_with_header(head))
		return PROF_BID_NO;
	/* A YAML file may have a key "events:" too, but rarely a name on the same line. */
	if (prof_head_has_line(head, "events: ") || prof_head_has_line(head, "events:\t") ||
	    prof_head_has_line(head, "creator: callgrind") ||
	    prof_head_has_line(head, "creator: xdebug"))
		return PROF_BID_LIKELY;
	return prof_head_has_line(head, "events:") && prof_head_has_line(head, "fn=")
		       ? PROF_BID_LIKELY
		       : PROF_BID_NO;
}

static enum prof_bid cachegrind_bid(struct prof_span head)
{
	static const char *const never[] = {
		"version:", "creator:", "positions:", "pid:", "calls=", "ob="};

	if (callgrind_bid(head) != PROF_BID_LIKELY || !prof_head_has_line(head, "cmd:"))
		return PROF_BID_NO;
	for (size_t i = 0; i < PROF_COUNT(never); i++) {
		if (prof_head_has_line(head, never[i]))
			return PROF_BID_NO;
	}
	return PROF_BID_LIKELY;
}

const struct prof_format prof_format_callgrind = {
	.name = "callgrind",
	.bid = callgrind_bid,
	.read = callgrind_read,
	.write = prof_write_callgrind,
};

const struct prof_format prof_format_cachegrind = {
	.name = "cachegrind",
	.bid = cachegrind_bid,
	.read = callgrind_read,
	.write = prof_write_cachegrind,
};
