/* The leak records in Memcheck's XML. Its other errors have no size, and are only counted. */
#include "formats/format.h"
#include "formats/input/xml.h"
#include "formats/raw-stacks.h"

#include <inttypes.h>

#define ROOT "valgrindoutput"
#define ROOT_END "</" ROOT ">"

enum column { BYTES, BLOCKS, DEFINITE, INDIRECT, POSSIBLE, REACHABLE, COLUMN_COUNT };

static const struct {
	const char *event, *unit, *description, *kind;
} columns[COLUMN_COUNT] = {
	[BYTES] = {"bytes", "bytes", "bytes in all the listed leaks", ""},
	[BLOCKS] = {"blocks", "blocks", "blocks in all the listed leaks", ""},
	[DEFINITE] = {"definite", "bytes", "bytes definitely lost", "Leak_DefinitelyLost"},
	[INDIRECT] = {"indirect", "bytes", "bytes indirectly lost", "Leak_IndirectlyLost"},
	[POSSIBLE] = {"possible", "bytes", "bytes possibly lost", "Leak_PossiblyLost"},
	[REACHABLE] = {"reachable", "bytes", "bytes still reachable", "Leak_StillReachable"},
};

/* The <error> that is being read. Counts are -1 until they are met. */
struct leak {
	enum column kind; /* BYTES if the error is no leak */
	int64_t bytes, blocks, direct_bytes, record;
	bool has_stack;
};

/* The <frame> that is being read. */
struct place {
	const char *dir;
	prof_location location;
};

struct memcheck {
	prof_builder *builder;
	struct prof_input *in;
	prof_id events[COLUMN_COUNT];
	uint32_t pid;
	struct prof_sink command, path;

	struct leak leak;
	struct place place;
	struct prof_frame_list frames;

	/* Each leak check lists every leak again, so only the latest is kept. */
	struct prof_tally check; /* by stack */
	int64_t latest_record;
	int64_t unlisted; /* indirect bytes that records mention, less those with records */
	bool at_exit;

	size_t heap_count;
	bool has_leaks;
	struct prof_tally other_errors; /* by the string of their kind */
};

static const struct leak no_leak = {.bytes = -1, .blocks = -1, .direct_bytes = -1, .record = -1};

static enum prof_bid memcheck_bid(struct prof_span head)
{
	return prof_xml_has_root(head, ROOT) ? PROF_BID_CERTAIN : PROF_BID_NO;
}

static void start_check(struct memcheck *reader)
{
	prof_tally_clear(&reader->check);
	reader->latest_record = reader->unlisted = 0;
}

/* Make a snapshot of the latest check. Each forked process that shares the file adds one. */
static prof_error *add_heap(struct memcheck *reader)
{
	prof_builder *builder = reader->builder;

	PROF_TRY(prof_intern(builder, prof_span_of(prof_sink_text(&reader->command)),
			     &builder->labels.command));
	if (reader->command.failure)
		return prof_no_memory();
	if (reader->heap_count == 1)
		prof_note(reader->in->opts,
			  "%s: forked processes wrote their leaks here under one pid; "
			  "record with --xml-file=NAME.%%p to tell them apart",
			  reader->in->name);
	if (reader->heap_count++)
		builder->labels.series = prof_builder_new_series(builder);
	PROF_TRY(prof_builder_begin(builder));
	PROF_TRY(prof_add_stack_tally(builder, &reader->check, reader->events));
	if (reader->unlisted > 0)
		prof_note(reader->in->opts,
			  "%s: %" PRId64
			  " indirectly lost bytes have no record and are not counted; "
			  "run Memcheck with --show-leak-kinds=all",
			  reader->in->name, reader->unlisted);
	reader->at_exit = false;
	start_check(reader);
	return NULL;
}

/* The number, with commas between its thousands, that @text starts with; or -1. */
static int64_t leading_count(struct prof_span text)
{
	int64_t count = 0;

	if (!text.size || !prof_is_digit(*text.at))
		return -1;
	for (size_t i = 0; i < text.size && (prof_is_digit(text.at[i]) || text.at[i] == ','); i++) {
		if (text.at[i] != ',' && (__builtin_mul_overflow(count, 10, &count) ||
					  __builtin_add_overflow(count, text.at[i] - '0', &count)))
			return -1;
	}
	return count;
}

/* "364 (64 direct, 300 indirect) bytes in 1 blocks are definitely lost in loss record 2 of 6" */
static prof_error *take_sentence(struct leak *leak, struct prof_span text)
{
	const char *record = prof_span_find(text, "loss record ");
	struct prof_span rest = text;

	if (record)
		leak->record = leading_count(
			prof_span_between(record + strlen("loss record "), prof_span_end(text)));
	if (!prof_span_find(text, "direct,"))
		return NULL;
	/* Changes since an earlier check are in parentheses too, but have a sign. */
	while (rest.size && leak->direct_bytes < 0) {
		prof_span_field(&rest, '(');
		leak->direct_bytes = leading_count(rest);
	}
	if (leak->direct_bytes < 0)
		return prof_fail(PROF_ERR_SYNTAX, "expected a count of direct bytes in \"%.*s\"",
				 PROF_QUOTE(text));
	return NULL;
}

static prof_error *take_count(struct prof_span text, int64_t *count)
{
	return prof_parse_i64(text, count) && *count >= 0 ? NULL : prof_bad_count(text, "a count");
}

static prof_error *add_leak(struct memcheck *reader)
{
	const struct leak *leak = &reader->leak;
	/* Indirect bytes have records of their own. */
	int64_t direct = leak->direct_bytes < 0 ? leak->bytes : leak->direct_bytes;
	int64_t costs[COLUMN_COUNT] = {[BYTES] = direct, [BLOCKS] = leak->blocks};
	prof_id stack;

	if (leak->bytes < 0 || leak->blocks < 0)
		return prof_fail(PROF_ERR_SYNTAX, "a leak has no <leakedbytes> or <leakedblocks>");
	if (!reader->at_exit && leak->record >= 0 && leak->record <= reader->latest_record)
		start_check(reader);
	reader->latest_record = leak->record;
	if (__builtin_add_overflow(reader->unlisted,
				   leak->kind == INDIRECT ? -direct : leak->bytes - direct,
				   &reader->unlisted))
		return prof_overflow();
	costs[leak->kind] = direct;
	reader->has_leaks = true;
	PROF_TRY(prof_intern_frames(reader->builder, reader->frames.ids.at,
				    reader->frames.ids.count, &stack));
	return prof_tally_add(&reader->check, stack, costs);
}

static prof_error *add_frame(struct memcheck *reader)
{
	struct place place = reader->place;

	reader->place = (struct place){0};
	if (place.dir && place.location.file && *place.dir && *place.location.file != '/') {
		reader->path.size = 0;
		prof_printf(&reader->path, "%s/%s", place.dir, place.location.file);
		place.location.file = prof_sink_text(&reader->path);
		if (reader->path.failure)
			return prof_no_memory();
	}
	return prof_frame_list_add(&reader->frames, reader->builder, &place.location);
}

static bool is(const char *name, const char *wanted)
{
	return strcmp(name, wanted) == 0;
}

static prof_error *close_in_frame(struct memcheck *reader, const struct prof_xml_element *element)
{
	prof_location *location = &reader->place.location;
	const char **text = is(element->name, "fn")     ? &location->function
			    : is(element->name, "obj")  ? &location->object
			    : is(element->name, "file") ? &location->file
			    : is(element->name, "dir")  ? &reader->place.dir
							: NULL;
	uint64_t line;

	if (text)
		return prof_intern_text(reader->builder, element->text, text);
	if (is(element->name, "ip") && !prof_parse_hex(element->text, &location->address))
		return prof_fail(PROF_ERR_SYNTAX, "expected an address, found \"%.*s\"",
				 PROF_QUOTE(element->text));
	if (is(element->name, "line")) {
		if (!prof_parse_u64(element->text, &line) || line > UINT32_MAX)
			return prof_bad_count(element->text, "a line number");
		location->line = (uint32_t)line;
	}
	return NULL;
}

static prof_error *close_in_leak(struct memcheck *reader, const struct prof_xml_element *element)
{
	struct leak *leak = &reader->leak;

	if (is(element->parent, "frame"))
		return leak->has_stack ? NULL : close_in_frame(reader, element);
	if (is(element->name, "frame"))
		return leak->has_stack ? NULL : add_frame(reader);
	if (is(element->name, "leakedbytes"))
		return take_count(element->text, &leak->bytes);
	if (is(element->name, "leakedblocks"))
		return take_count(element->text, &leak->blocks);
	if (is(element->name, "what") ||
	    (is(element->name, "text") && is(element->parent, "xwhat")))
		return take_sentence(leak, element->text);
	leak->has_stack |= is(element->name, "stack");
	return NULL;
}

static prof_error *take_kind(struct memcheck *reader, struct prof_span kind)
{
	struct leak *leak = &reader->leak;
	prof_id name;

	for (enum column column = DEFINITE; column < COLUMN_COUNT; column++) {
		if (prof_span_is(kind, columns[column].kind))
			leak->kind = column;
	}
	if (leak->kind != BYTES)
		return NULL;
	if (prof_span_starts(kind, "Leak_"))
		return prof_fail(PROF_ERR_SYNTAX, "unknown kind of leak \"%.*s\"",
				 PROF_QUOTE(kind));
	PROF_TRY(prof_intern(reader->builder, kind, &name));
	return prof_tally_add(&reader->other_errors, name, &(int64_t){1});
}

static prof_error *close_in_root(struct memcheck *reader, const struct prof_xml_element *element)
{
	uint64_t pid;

	if (is(element->name, "error")) {
		if (reader->leak.kind != BYTES)
			PROF_TRY(add_leak(reader));
		reader->leak = no_leak;
		reader->frames.ids.count = 0;
	} else if (is(element->name, "errorcounts") && reader->at_exit) {
		return add_heap(reader);
	} else if (is(element->name, "pid")) {
		if (!prof_parse_u64(element->text, &pid) || pid > UINT32_MAX)
			return prof_bad_count(element->text, "a process id");
		reader->builder->labels.pid = (uint32_t)pid;
	} else if (is(element->name, "protocoltool") && !prof_span_is(element->text, "memcheck")) {
		return prof_fail(PROF_ERR_SYNTAX,
				 "this is XML from %.*s, which lists no leaks; pass Memcheck's",
				 PROF_QUOTE(element->text));
	}
	return NULL;
}

static prof_error *close_element(void *data, const struct prof_xml_element *element)
{
	struct memcheck *reader = data;

	if (element->depth == 2)
		return close_in_root(reader, element);
	if (reader->leak.kind != BYTES)
		return close_in_leak(reader, element);
	if (is(element->parent, "error") && is(element->name, "kind"))
		return take_kind(reader, element->text);
	if (is(element->parent, "total_heap_usage") && is(element->name, "allocs")) {
		PROF_LAST(&reader->builder->profile->inputs)->counts_no_allocation =
			prof_span_is(element->text, "0");
	} else if (is(element->parent, "argv")) {
		prof_put(&reader->command, reader->command.size ? " " : "");
		prof_put_span(&reader->command, element->text);
	} else if (is(element->name, "state") && prof_span_is(element->text, "FINISHED")) {
		if (reader->at_exit)
			PROF_TRY(add_heap(reader));
		start_check(reader);
		reader->at_exit = true;
	}
	return NULL;
}

static prof_error *open_element(void *data, const struct prof_xml_element *element)
{
	(void)data;
	if (element->depth == 1 && !is(element->name, ROOT))
		return prof_fail(PROF_ERR_SYNTAX, "expected <" ROOT ">, found <%.60s>",
				 element->name);
	return NULL;
}

/* Every process that shares the file closes the root, so only the last such line is passed on. */
static prof_error *feed_lines(struct prof_xml *xml, struct prof_input *in)
{
	struct prof_span line;
	bool closed = false;

	while (prof_input_line(in, &line)) {
		if (line.size)
			closed = prof_span_is(prof_span_trim(line), ROOT_END);
		if (!closed)
			PROF_TRY(prof_xml_feed(xml, line));
		if (!in->unterminated)
			PROF_TRY(prof_xml_feed(xml, prof_span_of("\n")));
	}
	if (closed)
		PROF_TRY(prof_xml_feed(xml, prof_span_of(ROOT_END)));
	return prof_xml_finish(xml);
}

/* Without leaks, these are all that Memcheck found, and a total of 0 must not pass a gate. */
static prof_error *report_other_errors(const struct memcheck *reader)
{
	const struct prof_tally *errors = &reader->other_errors;
	struct prof_sink text = {0};
	int64_t count = 0;
	prof_error *err = NULL;

	for (size_t row = 0; row < errors->keys.list.count; row++)
		count += *prof_tally_sums(errors, row);
	if (!count)
		return NULL;
	prof_printf(&text, "passed over %" PRId64 " %s", count,
		    count == 1 ? "error that is no leak" : "errors that are no leaks");
	for (size_t row = 0; row < errors->keys.list.count; row++)
		prof_printf(
			&text, "%s %" PRId64 " %.60s", row ? "," : ":",
			*prof_tally_sums(errors, row),
			prof_string(reader->builder->profile, (prof_id)errors->keys.list.at[row]));
	if (reader->has_leaks)
		prof_warn(reader->in->opts, "%s: %s", reader->in->name, prof_sink_text(&text));
	else
		err = prof_input_flaw(reader->in, "%s", prof_sink_text(&text));
	return prof_sink_close(&text, err);
}

static prof_error *declare_events(struct memcheck *reader)
{
	prof_builder *builder = reader->builder;

	PROF_TRY(prof_builder_set_shape(builder, true));
	for (size_t column = 0; column < COLUMN_COUNT; column++) {
		prof_id *event = &reader->events[column];

		PROF_TRY(prof_builder_event(builder, prof_span_of(columns[column].event),
					    columns[column].unit, PROF_LEVEL, event));
		builder->profile->events.at[*event].description = columns[column].description;
	}
	builder->default_event = columns[BYTES].event;
	return NULL;
}

static prof_error *memcheck_read(prof_builder *builder, struct prof_input *in)
{
	static const struct prof_xml_handlers handlers = {open_element, close_element};
	struct memcheck reader = {.builder = builder,
				  .in = in,
				  .leak = no_leak,
				  .check.width = COLUMN_COUNT,
				  .other_errors.width = 1};
	struct prof_xml *xml = NULL;
	prof_error *err;

	if ((err = declare_events(&reader)))
		goto done;
	if ((err = prof_xml_new(&xml, in, &handlers, &reader)))
		goto done;
	if ((err = feed_lines(xml, in)))
		goto done;
	if (reader.at_exit || !reader.heap_count || reader.check.keys.list.count)
		err = add_heap(&reader);
	if (!err)
		err = report_other_errors(&reader);
done:
	prof_xml_free(xml);
	prof_tally_clear(&reader.check);
	prof_tally_clear(&reader.other_errors);
	free(reader.frames.ids.at);
	free(reader.command.bytes);
	free(reader.path.bytes);
	return err;
}

const struct prof_format prof_format_memcheck = {
	.info = {.name = "memcheck"},
	.bid = memcheck_bid,
	.read = memcheck_read,
};
