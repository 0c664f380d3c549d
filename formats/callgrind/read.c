/* Callgrind and Cachegrind files: recognising them, and sorting their lines by kind. */
#include "formats/callgrind/reader.h"

#include "formats/callgrind/plain-line.h"
#include "formats/writers.h"

static struct prof_span rest_of_line(const char *start)
{
	return prof_span_trim(prof_span_between(start, strchr(start, '\n')));
}

PROF_INLINE prof_error *read_name(struct callgrind_reader *reader, const struct scanned_line *line,
				  enum prof_name_space space, prof_id *string)
{
	if (line->count) {
		*string = prof_names_small(&reader->names.tables[space], line->numbers[0]);
		if (*string != PROF_NONE)
			return NULL;
	}
	return prof_names_resolve(&reader->names, space, rest_of_line(value_of(reader, line)),
				  string);
}

PROF_INLINE void enter_file(struct callgrind_reader *reader, prof_id file, bool of_function)
{
	reader->file = file;
	/* Bazaar's converter writes "fi=" where "fl=" belongs. */
	if (of_function || !reader->has_seen_fl)
		reader->function_file = file;
	reader->has_seen_fl |= of_function;
	if (of_function && reader->producer == BY_CACHEGRIND)
		reader->function.id = PROF_NONE;
}

PROF_INLINE prof_error *enter_function(struct callgrind_reader *reader, prof_id name)
{
	struct prof_named_function *function;

	reader->file = reader->function_file;
	reader->records.has_costs = false;
	PROF_TRY(
		prof_names_function(&reader->names, name, reader->file, reader->object, &function));
	reader->function = *function;
	return NULL;
}

PROF_INLINE prof_error *read_keyed_line(struct callgrind_reader *reader,
					const struct scanned_line *line)
{
	enum line_kind key = line->kind;
	prof_id name;

	if (key != FL && key != FN && key != FI && !reader->declares_itself)
		prof_callgrind_rule_out_cachegrind(reader);
	switch (key) {
	case OB:
		reader->has_seen_ob = true;
		return read_name(reader, line, PROF_OBJECT_NAMES, &reader->object);
	case FL:
	case FI:
		PROF_TRY(read_name(reader, line, PROF_FILE_NAMES, &name));
		enter_file(reader, name, key == FL);
		return NULL;
	case FN:
		PROF_TRY(read_name(reader, line, PROF_FUNCTION_NAMES, &name));
		return enter_function(reader, name);
	case COB:
		reader->has_seen_cob = true;
		return read_name(reader, line, PROF_OBJECT_NAMES, &reader->callee.object);
	case CFI:
		return read_name(reader, line, PROF_FILE_NAMES, &reader->callee.file);
	case CFN:
		return read_name(reader, line, PROF_FUNCTION_NAMES, &reader->callee.name);
	case JFI:
		return read_name(reader, line, PROF_FILE_NAMES, &reader->jump.file);
	case JFN:
		return read_name(reader, line, PROF_FUNCTION_NAMES, &reader->jump.name);
	case FRFN:
		return read_name(reader, line, PROF_FUNCTION_NAMES, &name);
	case CALLS:
		return prof_callgrind_call(reader, line);
	case JUMP:
	case JCND:
		return prof_callgrind_jump(reader, line);
	default:
		return NULL;
	}
}

static prof_error *read_text_line(struct callgrind_reader *reader, const char *text)
{
	if (*text == '#')
		return prof_callgrind_comment(reader, rest_of_line(text));
	if (reader->pending.kind)
		PROF_TRY(prof_callgrind_no_origin(reader));
	return prof_callgrind_header(reader, rest_of_line(text));
}

/* Any line but a header begins the part, unless it goes on with the command. */
PROF_INLINE prof_error *read_body_line(struct callgrind_reader *reader,
				       const struct scanned_line *line, enum line_kind kind)
{
	if (!reader->part.has_begun) {
		if (reader->in_command && !reader->part.columns.count)
			return read_text_line(reader, text_of(reader, line));
		PROF_TRY(prof_callgrind_begin_part(reader));
	}
	if (kind == COSTS)
		return prof_callgrind_costs(reader, line);
	if (reader->pending.kind)
		PROF_TRY(prof_callgrind_no_origin(reader));
	return read_keyed_line(reader, line);
}

PROF_OUT_OF_LINE prof_error *read_unconverted(struct callgrind_reader *reader,
					      const struct scanned_line *line)
{
	reader->in->line++;
	return line->kind == BLANK ? NULL : read_body_line(reader, line, line->kind);
}

/* Read the lines of a run or a group one by one, from their text. */
static prof_error *read_apart(struct callgrind_reader *reader, const struct scanned_line *lines)
{
	static const uint8_t record[GROUP_LINES] = {BLANK, FL, FN, COSTS},
			     single_call[GROUP_LINES] = {CFI, CFN, CALLS, COSTS};
	struct scanned_line line = {lines->start, COSTS, NOT_CONVERTED, .lines = 1};

	for (size_t i = 0; i < lines->lines; i++) {
		if (lines->kind == RECORD || lines->kind == SINGLE_CALL)
			line.kind = lines->kind == RECORD ? record[i] : single_call[i];
		PROF_TRY(read_unconverted(reader, &line));
		line.start += (uint32_t)strcspn(text_of(reader, &line), "\n") + 1;
	}
	return NULL;
}

PROF_INLINE prof_error *read_group(struct callgrind_reader *reader,
				   const struct scanned_line *group)
{
	if (!prof_callgrind_takes_group(reader, group))
		return read_apart(reader, group);

	prof_id file = prof_names_small(&reader->names.tables[PROF_FILE_NAMES], group->numbers[0]);
	prof_id name =
		prof_names_small(&reader->names.tables[PROF_FUNCTION_NAMES], group->numbers[1]);

	if (file == PROF_NONE || name == PROF_NONE)
		return read_apart(reader, group);
	reader->in->line += GROUP_LINES;
	if (group->kind == SINGLE_CALL) {
		reader->callee.file = file;
		reader->callee.name = name;
		return prof_callgrind_single_call(reader, group);
	}
	enter_file(reader, file, true);
	PROF_TRY(enter_function(reader, name));
	return prof_callgrind_record(reader, group);
}

PROF_INLINE prof_error *read_line(struct callgrind_reader *reader, const struct scanned_line *line)
{
	if (line->kind == RECORD || line->kind == SINGLE_CALL)
		return read_group(reader, line);
	if (line->kind == RUN || line->kind == RUN_ON_ONE_LINE) {
		bool is_added = false;

		PROF_TRY(prof_callgrind_run(reader, line, &is_added));
		return is_added ? NULL : read_apart(reader, line);
	}
	reader->in->line++;
	if (line->kind <= TEXT)
		return line->kind == TEXT ? read_text_line(reader, text_of(reader, line)) : NULL;
	return read_body_line(reader, line, line->kind);
}

static prof_error *read_tokens(struct callgrind_reader *reader, const struct prof_tokens *tokens)
{
	const struct scanned_line *line = (const void *)tokens->words.at;
	const struct scanned_line *end = (const void *)(tokens->words.at + tokens->words.count);

	while (line != end) {
		const struct scanned_line *fetched =
			prof_names_fetch_callees(&reader->names, line, end);

		for (; line != fetched; line = line_after(line))
			PROF_TRY(read_line(reader, line));
	}
	return NULL;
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

static prof_scan_fn *choose_scanner(unsigned detail, struct prof_span head)
{
	if (prof_head_has_line(head, "creator: xdebug"))
		return prof_callgrind_scan_xdebug;
	if (!(detail & (PROF_KEEP_LINES | PROF_KEEP_ADDRESSES)))
		return prof_callgrind_scan_by_function;
	if (!(detail & PROF_KEEP_ADDRESSES) && prof_head_has_line(head, "positions: instr line"))
		return prof_callgrind_scan_by_line;
	return prof_callgrind_scan;
}

static prof_error *read_lines(struct callgrind_reader *reader)
{
	struct prof_input *in = reader->in;

	in->scan = choose_scanner(reader->builder->profile->kept, prof_input_head(in));
	for (; prof_input_refill(in); in->cursor = in->limit) {
		if (in->tokens->lacks_memory)
			return prof_no_memory();
		if (in->unterminated && last_line_is_cut(reader)) {
			in->line++;
			PROF_TRY(prof_input_cut(in, "the file ends in the middle of a line"));
		} else {
			PROF_TRY(read_tokens(reader, in->tokens));
		}
	}
	if (prof_callgrind_needs_origin(reader))
		PROF_TRY(prof_input_cut(in, "the file ends in the middle of a call or jump"));
	else if (reader->pending.kind)
		PROF_TRY(prof_callgrind_no_origin(reader));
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
	size_t first_call = builder->profile->calls.count;
	prof_error *err = read_lines(&reader);

	if (!err)
		err = prof_callgrind_find_callees(&reader, first_call);
	if (!err)
		err = prof_callgrind_check_calls(&reader, first_call);
	free(reader.command.bytes);
	free(reader.part.columns.at);
	free(reader.part.descriptions.at);
	free(reader.part.long_names.at);
	free(reader.part.stated.at);
	free(reader.part.before.at);
	prof_records_abandon(&reader.records);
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
	if (prof_head_has_line(head, "events:") && prof_head_has_line(head, "fn="))
		return PROF_BID_LIKELY;
	return prof_head_has_line(head, "cmd:") ? PROF_BID_LATER : PROF_BID_NO;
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
	.info = {.name = "callgrind",
		 .variants = "xtree and Xdebug",
		 .prefix = "callgrind.",
		 .suffixes = PROF_SUFFIXES(".kcg", ".callgrind"),
		 .is_writable = true,
		 .holds_snapshots = true},
	.bid = callgrind_bid,
	.read = callgrind_read,
	.choose_scanner = choose_scanner,
	.write = prof_write_callgrind,
	.has_sibling_files = true,
};

const struct prof_format prof_format_cachegrind = {
	.info = {.name = "cachegrind",
		 .prefix = "cachegrind.",
		 .suffixes = PROF_SUFFIXES(".cachegrind"),
		 .is_writable = true},
	.bid = cachegrind_bid,
	.read = callgrind_read,
	.choose_scanner = choose_scanner,
	.write = prof_write_cachegrind,
	.unwritten_detail = PROF_KEEP_INSTRUCTIONS,
};
