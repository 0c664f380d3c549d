/* The log as a whole: its header, its clock, and which line is which. */
#include "formats/heaptrack/reader.h"

#include "formats/format.h"

#include <inttypes.h>

#define NEWEST_VERSION 3
/* This release wrote version 1 without saying so. */
#define RELEASE_OF_VERSION_1 0x10200

/* heaptrack ends a log with this comment and one more. */
#define TRAILER "# strings:"

static const struct {
	const char *name, *unit, *description;
	prof_rule rule;
} columns[PROF_LEVELS_WIDTH] = {
	[BYTES] = {"bytes", "bytes", "Live bytes", PROF_LEVEL},
	[BLOCKS] = {"blocks", "", "Live blocks", PROF_LEVEL},
	[ALLOCATIONS] = {"allocations", "", "Blocks ever allocated", PROF_RUNNING_TOTAL},
	[TEMPORARY] = {"temporary", "", "Blocks freed right after their allocation",
		       PROF_RUNNING_TOTAL},
	[ALLOCATED] = {"allocated", "bytes", "Bytes ever allocated", PROF_RUNNING_TOTAL},
};

/* Whether @line is one of @letters, a blank and a number. */
static bool is_record(struct prof_span line, const char *letters)
{
	struct prof_span letter = prof_span_word(&line);
	uint64_t number;

	return letter.size == 1 && *letter.at && strchr(letters, *letter.at) &&
	       prof_parse_hex(prof_span_word(&line), &number);
}

/* The first line alone could be a folded stack, so a record must follow if anything does. */
static enum prof_bid heaptrack_bid(struct prof_span head)
{
	struct prof_span first = prof_head_first_line(head);
	struct prof_span second =
		prof_head_first_line(prof_span_between(prof_span_end(first), prof_span_end(head)));

	return is_record(first, "v") && prof_span_word(&second).size <= 1 ? PROF_BID_CERTAIN
									  : PROF_BID_NO;
}

static prof_error *read_version(struct heaptrack_reader *reader)
{
	struct prof_span line;
	uint64_t release;

	while (prof_input_line(reader->in, &line) && (!line.size || *line.at == '#'))
		continue;
	if (!prof_span_skip(&line, "v "))
		return prof_fail(PROF_ERR_SYNTAX, "expected \"v\" and heaptrack's version");
	PROF_TRY(prof_heaptrack_number(&line, "heaptrack's version", &release));
	reader->version = release == RELEASE_OF_VERSION_1;
	if (line.size)
		PROF_TRY(prof_heaptrack_number(&line, "the file's version", &reader->version));
	if (reader->version >= 1 && reader->version <= NEWEST_VERSION)
		return NULL;
	return prof_fail(PROF_ERR_UNSUITABLE,
			 "this is version %" PRIu64
			 " of heaptrack's format, and only versions 1 to %d can be read",
			 reader->version, NEWEST_VERSION);
}

/* An argument's newlines are written as they are, so the command runs up to the next record. */
static prof_error *read_command(struct heaptrack_reader *reader, struct prof_span *fields)
{
	struct prof_input *in = reader->in;
	struct prof_sink command = {0};
	struct prof_span line = prof_span_trim(*fields);

	prof_put_span(&command, line);
	fields->size = 0;
	while (prof_input_line(in, &line)) {
		if (is_record(line, "Ismita+-cR") || prof_span_starts(line, TRAILER) ||
		    prof_span_is(line, "A")) {
			in->cursor = line.at;
			in->line--;
			break;
		}
		if (line.size) {
			prof_put_char(&command, ' ');
			prof_put_span(&command, line);
		}
	}

	struct prof_span text = prof_span_of(prof_sink_text(&command));

	return prof_sink_close(
		&command, prof_intern(reader->builder, text, &reader->builder->labels.command));
}

static prof_error *read_machine(struct heaptrack_reader *reader, struct prof_span *fields)
{
	PROF_TRY(prof_heaptrack_number(fields, "the size of a page", &reader->page_size));
	fields->size = 0;
	return NULL;
}

static prof_error *read_clock(struct heaptrack_reader *reader, struct prof_span *fields)
{
	uint64_t milliseconds;

	PROF_TRY(prof_heaptrack_number(fields, "a time", &milliseconds));
	if ((double)milliseconds < reader->time)
		return prof_time_goes_back(reader->time, (double)milliseconds);
	reader->time = (double)milliseconds;
	return prof_levels_tick(&reader->levels, reader->time);
}

static prof_error *read_resident_size(struct heaptrack_reader *reader, struct prof_span *fields)
{
	uint64_t pages;
	int64_t bytes;
	prof_id curve;

	PROF_TRY(prof_heaptrack_number(fields, "a number of pages", &pages));
	if (__builtin_mul_overflow(pages, reader->page_size, &bytes))
		return prof_overflow();
	if (!reader->page_size)
		return NULL;
	PROF_TRY(prof_builder_curve(reader->builder, "resident size", "bytes", &curve));
	return prof_builder_add_point(reader->builder, curve, reader->time, bytes);
}

static prof_error *note_attachment(const struct heaptrack_reader *reader)
{
	prof_note(reader->in->opts,
		  "%s: heaptrack attached to a running process, so earlier blocks are not counted",
		  reader->in->name);
	return NULL;
}

static prof_error *read_fields(struct heaptrack_reader *reader, struct prof_span letter,
			       struct prof_span *fields)
{
	switch (letter.size == 1 ? *letter.at : 0) {
	case '+':
	case '-':
		return prof_heaptrack_change(reader, *letter.at == '-', fields);
	case 's':
		return prof_heaptrack_string(reader, fields);
	case 'i':
		return prof_heaptrack_address(reader, fields);
	case 't':
		return prof_heaptrack_trace(reader, fields);
	case 'a':
		return prof_heaptrack_kind(reader, fields);
	case 'c':
		return read_clock(reader, fields);
	case 'R':
		return read_resident_size(reader, fields);
	case 'X':
		return read_command(reader, fields);
	case 'I':
		return read_machine(reader, fields);
	case 'A':
		return note_attachment(reader);
	case 'S':
		fields->size = 0;
		return prof_builder_pass_over(reader->builder, "leak suppressions");
	case 'x':
	case 'm':
		return prof_fail(
			PROF_ERR_UNSUITABLE,
			"this log is raw: heaptrack has not interpreted it yet. Run `heaptrack -i "
			"FILE`, "
			"or heaptrack_interpret before version 1.5; or record without --raw");
	case 'v':
		return prof_fail(PROF_ERR_SYNTAX,
				 "a second header: pass two logs as two files, not joined");
	default:
		return prof_fail(PROF_ERR_SYNTAX, "expected a line of heaptrack's, found \"%.*s\"",
				 PROF_QUOTE(prof_span_between(letter.at, prof_span_end(*fields))));
	}
}

static prof_error *read_line(struct heaptrack_reader *reader, struct prof_span line)
{
	if (!line.size || *line.at == '#') {
		reader->has_ended |= prof_span_starts(line, TRAILER);
		return NULL;
	}
	reader->has_ended = false;
	/* Its last number may have lost digits. */
	if (reader->in->unterminated)
		return NULL;

	struct prof_span letter = prof_span_word(&line);

	PROF_TRY(read_fields(reader, letter, &line));
	if (line.size)
		return prof_fail(PROF_ERR_SYNTAX, "expected the end of the line, found \"%.*s\"",
				 PROF_QUOTE(prof_span_trim(line)));
	return NULL;
}

static prof_error *declare_events(prof_builder *builder, prof_id *events)
{
	PROF_TRY(prof_builder_set_shape(builder, true));
	PROF_TRY(prof_builder_set_time_unit(builder, prof_span_of("ms")));
	for (size_t i = 0; i < PROF_LEVELS_WIDTH; i++) {
		PROF_TRY(prof_builder_event(builder, prof_span_of(columns[i].name), columns[i].unit,
					    columns[i].rule, &events[i]));
		builder->profile->events.at[events[i]].description = columns[i].description;
	}
	builder->default_event = columns[BYTES].name;
	return NULL;
}

static prof_error *read_log(struct heaptrack_reader *reader)
{
	prof_id events[PROF_LEVELS_WIDTH];
	struct prof_span line;

	PROF_TRY(read_version(reader));
	PROF_TRY(declare_events(reader->builder, events));
	PROF_TRY(PROF_NEW(&reader->known_lines, 1 << KNOWN_LINE_BITS));
	PROF_TRY(prof_levels_open(&reader->levels));
	while (prof_input_line(reader->in, &line)) {
		PROF_TRY(read_line(reader, line));
		PROF_TRY(prof_heaptrack_plain_changes(reader));
	}
	if (!reader->has_ended)
		PROF_TRY(prof_input_cut(reader->in, "the log lacks its closing lines, so what is "
						    "live at its end may not have leaked"));
	return prof_levels_finish(&reader->levels, reader->builder, events);
}

static prof_error *heaptrack_read(prof_builder *builder, struct prof_input *in)
{
	struct heaptrack_reader reader = {.builder = builder, .in = in};
	prof_error *err = read_log(&reader);

	free(reader.strings.at);
	free(reader.addresses.at);
	free(reader.traces.at);
	free(reader.frames.ids.at);
	free(reader.kinds.at);
	free(reader.known_lines);
	prof_arena_clear(&reader.arena);
	prof_levels_clear(&reader.levels);
	return err;
}

const struct prof_format prof_format_heaptrack = {
	.info = {.name = "heaptrack"},
	.bid = heaptrack_bid,
	.read = heaptrack_read,
	.has_timeline = true,
};
