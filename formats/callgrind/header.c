/* The "key: value" lines, and the parts that they divide a file into. */
#include "formats/callgrind/reader.h"

#include "formats/remarks.h"
#include "formats/xtree.h"

static prof_error *read_label(struct prof_span value, const char *what, uint32_t *label)
{
	uint64_t number;

	if (!prof_callgrind_number(value, &number) || number > UINT32_MAX)
		return prof_bad_count(value, what);
	*label = (uint32_t)number;
	return NULL;
}

static prof_error *read_pid(struct callgrind_reader *reader, struct prof_span value)
{
	return read_label(value, "a process id", &reader->builder->labels.pid);
}

static prof_error *read_thread(struct callgrind_reader *reader, struct prof_span value)
{
	return read_label(value, "a thread number", &reader->builder->labels.thread);
}

static prof_error *read_part(struct callgrind_reader *reader, struct prof_span value)
{
	return read_label(value, "a part number", &reader->builder->labels.part);
}

static prof_error *read_version(struct callgrind_reader *reader, struct prof_span value)
{
	/* Early Xdebug has no "creator:", and gives this itself away. */
	if (prof_span_is(value, "0.9.6"))
		reader->producer = BY_XDEBUG;
	return NULL;
}

static prof_error *read_creator(struct callgrind_reader *reader, struct prof_span value)
{
	reader->producer = prof_span_starts(value, "callgrind-") ? BY_CALLGRIND
			   : prof_span_starts(value, "xtree-")   ? BY_XTREE
			   : prof_span_starts(value, "xdebug")   ? BY_XDEBUG
			   : prof_span_starts(value, "libprof")  ? BY_LIBPROF
								 : BY_UNKNOWN;
	return NULL;
}

static prof_error *read_command(struct callgrind_reader *reader, struct prof_span value)
{
	bool escapes = reader->producer == BY_CALLGRIND;

	reader->command.size = 0;
	while (value.size) {
		char c = *value.at;

		if (escapes && prof_span_skip(&value, "\\n"))
			c = '\n';
		else if (!escapes || !prof_span_skip(&value, "\\\\"))
			value = (struct prof_span){value.at + 1, value.size - 1};
		prof_put_char(&reader->command, c);
	}
	reader->in_command = !escapes;
	if (!reader->declares_itself)
		reader->producer = BY_CACHEGRIND;
	return NULL;
}

/* "Timerange: Basic block 0 - 641913": the end says when the dump was taken. */
static prof_error *read_time_range(prof_builder *builder, struct prof_span range)
{
	prof_span_field(&range, '-');
	if (!prof_parse_real(prof_span_trim(range), &builder->labels.time) ||
	    *builder->profile->time_unit)
		return NULL;
	return prof_builder_set_time_unit(builder, prof_span_of("basic blocks"));
}

static prof_error *read_remark(struct callgrind_reader *reader, struct prof_span text)
{
	prof_builder *builder = reader->builder;

	builder->profile->has_recursion_levels |=
		prof_span_is(text, PROF_REMARK "recursion-levels");
	reader->call_is_uncounted |= prof_span_is(text, PROF_REMARK "uncounted");
	reader->names.are_literal |= prof_span_is(text, PROF_REMARK "literal-names");
	PROF_TRY(prof_read_remark(builder, text));

	/* A new event closes the snapshot. */
	return reader->part.has_begun ? prof_builder_resume(builder) : NULL;
}

static prof_error *read_description(struct callgrind_reader *reader, struct prof_span value)
{
	prof_builder *builder = reader->builder;
	prof_id string;

	if (prof_span_starts(value, PROF_REMARK))
		return read_remark(reader, value);
	PROF_TRY(prof_intern(builder, value, &string));
	reader->part.has_made_up_counts |= prof_span_starts(value, PROF_MADE_UP_COUNTS);
	if (prof_span_skip(&value, "Trigger:"))
		PROF_TRY(prof_intern(builder, prof_span_trim(value), &builder->labels.trigger));
	else if (prof_span_skip(&value, "Timerange: Basic block"))
		PROF_TRY(read_time_range(builder, value));
	return PROF_APPEND(&reader->part.descriptions, string);
}

static prof_error *read_positions(struct callgrind_reader *reader, struct prof_span value)
{
	struct part *part = &reader->part;

	part->layout.position_count = 0;
	part->line_field = part->address_field = MOST_POSITIONS;
	for (struct prof_span word; (word = prof_span_word(&value)).size;
	     part->layout.position_count++) {
		if (prof_span_is(word, "line"))
			part->line_field = part->layout.position_count;
		else if (prof_span_is(word, "instr"))
			part->address_field = part->layout.position_count;
		else if (!prof_span_is(word, "bb"))
			return prof_fail(PROF_ERR_SYNTAX,
					 "expected the position instr, bb or line, found \"%.*s\"",
					 PROF_QUOTE(word));
	}
	if (!part->layout.position_count || part->layout.position_count > MOST_POSITIONS)
		return prof_fail(PROF_ERR_SYNTAX, "expected one to three kinds of position");
	return NULL;
}

/* "NAME [= FORMULA] [: LONG NAME]" */
static prof_error *read_event(struct callgrind_reader *reader, struct prof_span value)
{
	struct prof_span formula = prof_span_field(&value, ':'), text = prof_span_trim(value);
	struct prof_span name = prof_span_trim(prof_span_field(&formula, '='));
	struct long_name long_name;

	formula = prof_span_trim(formula);
	if (formula.size)
		return prof_builder_define(reader->builder, name, formula, text);
	if (reader->part.long_names.count == PROF_MOST_EVENTS)
		return prof_fail(PROF_ERR_LIMIT, "more than the limit of 1,024 events");
	PROF_TRY(prof_intern_text(reader->builder, name, &long_name.event));
	PROF_TRY(prof_intern_text(reader->builder, text, &long_name.text));
	return PROF_APPEND(&reader->part.long_names, long_name);
}

static prof_error *declare_event(const struct callgrind_reader *reader, struct prof_span name,
				 prof_id *event)
{
	if (reader->producer == BY_XTREE)
		return prof_xtree_event(reader->builder, name, event);
	return prof_builder_event(reader->builder, name,
				  prof_span_ends(name, "(bytes)") ? "bytes" : "", PROF_FLOW, event);
}

static prof_error *read_events(struct callgrind_reader *reader, struct prof_span value)
{
	struct part *part = &reader->part;

	part->columns.count = 0;
	for (struct prof_span name; (name = prof_span_word(&value)).size;) {
		prof_id event;

		PROF_TRY(declare_event(reader, name, &event));
		for (size_t i = 0; i < part->columns.count; i++) {
			if (part->columns.at[i] == event)
				return prof_fail(PROF_ERR_SYNTAX,
						 "the event \"%.*s\" is listed twice",
						 PROF_QUOTE(name));
		}
		PROF_TRY(PROF_APPEND(&part->columns, event));
	}
	if (!part->columns.count)
		return prof_fail(PROF_ERR_SYNTAX, "expected the names of events after \"events:\"");
	return NULL;
}

static prof_error *read_stated(struct part *part, struct prof_span value)
{
	part->stated.count = 0;
	for (struct prof_span word; (word = prof_span_word(&value)).size;) {
		int64_t total = 0;

		/* xtree prints a null pointer when nothing is live. */
		if (!prof_span_is(word, "(null)") && !prof_callgrind_cost(word, &total))
			return prof_bad_count(word, "a total");
		if (part->stated.count < part->columns.count)
			PROF_TRY(PROF_APPEND(&part->stated, total));
	}
	return PROF_EXTEND(&part->stated, part->columns.count, 0);
}

static prof_error *read_totals(struct callgrind_reader *reader, struct prof_span value)
{
	reader->part.has_trailer = true;
	reader->part.has_summary_ahead = false;
	return read_stated(&reader->part, value);
}

/* Only Cachegrind's summary is the sum of the costs. Others' tell at most that some are missing. */
static prof_error *read_summary(struct callgrind_reader *reader, struct prof_span value)
{
	struct part *part = &reader->part;

	if (reader->producer == BY_CACHEGRIND)
		return read_totals(reader, value);
	part->has_trailer |= reader->producer == BY_XDEBUG;
	if (reader->producer != BY_UNKNOWN || !reader->has_marker || part->has_begun)
		return NULL;
	part->has_summary_ahead = true;
	return read_stated(part, value);
}

enum { STARTS_PART = 1, NOT_CACHEGRIND = 2 };

static const struct {
	const char *key;
	prof_error *(*read)(struct callgrind_reader *reader, struct prof_span value);
	unsigned traits;
} headers[] = {
	{"version:", read_version, STARTS_PART | NOT_CACHEGRIND},
	{"creator:", read_creator, STARTS_PART | NOT_CACHEGRIND},
	{"pid:", read_pid, STARTS_PART | NOT_CACHEGRIND},
	{"thread:", read_thread, STARTS_PART | NOT_CACHEGRIND},
	{"part:", read_part, STARTS_PART | NOT_CACHEGRIND},
	{"positions:", read_positions, STARTS_PART | NOT_CACHEGRIND},
	{"cmd:", read_command, STARTS_PART},
	{"desc:", read_description, STARTS_PART},
	{"events:", read_events, STARTS_PART},
	{"event:", read_event, NOT_CACHEGRIND},
	{"summary:", read_summary, 0},
	{"totals:", read_totals, NOT_CACHEGRIND},
	{"total:", read_totals, NOT_CACHEGRIND}, /* php-memprof's */
};

void prof_callgrind_rule_out_cachegrind(struct callgrind_reader *reader)
{
	reader->declares_itself = true;
	if (reader->producer == BY_CACHEGRIND)
		reader->producer = BY_UNKNOWN;
}

static prof_error *read_stray_line(struct callgrind_reader *reader, struct prof_span line)
{
	struct prof_span rest = line, first_word = prof_span_word(&rest);

	/* Cachegrind and xtree write a newline in an argument as it is. */
	if (reader->in_command) {
		if (reader->command.size + line.size > PROF_LONGEST_LINE)
			return prof_fail(PROF_ERR_LIMIT,
					 "the command is longer than the limit of 16 MiB");
		prof_put_char(&reader->command, '\n');
		prof_put_span(&reader->command, line);
		return NULL;
	}
	if (prof_span_starts(line, "==== NEW PROFILING FILE"))
		return NULL;
	if (!reader->part.has_begun && prof_span_ends(first_word, ":"))
		return NULL;
	return prof_fail(PROF_ERR_SYNTAX, "expected a cost, a name or a header, found \"%.*s\"",
			 PROF_QUOTE(line));
}

prof_error *prof_callgrind_header(struct callgrind_reader *reader, struct prof_span line)
{
	struct part *part = &reader->part;

	for (size_t i = 0; i < PROF_COUNT(headers); i++) {
		if (!prof_span_skip(&line, headers[i].key))
			continue;
		if ((headers[i].traits & STARTS_PART) && (part->has_begun || part->has_trailer))
			PROF_TRY(prof_callgrind_end_part(reader, false));
		if (headers[i].traits & NOT_CACHEGRIND)
			prof_callgrind_rule_out_cachegrind(reader);
		reader->in_command = false;
		return headers[i].read(reader, prof_span_trim(line));
	}
	return read_stray_line(reader, line);
}

prof_error *prof_callgrind_comment(struct callgrind_reader *reader, struct prof_span line)
{
	struct prof_span text = prof_span_trim((struct prof_span){line.at + 1, line.size - 1});

	if (prof_span_is(text, "callgrind format")) {
		reader->has_marker = true;
		prof_callgrind_rule_out_cachegrind(reader);
	}
	return prof_span_starts(text, PROF_REMARK) ? read_remark(reader, text) : NULL;
}
