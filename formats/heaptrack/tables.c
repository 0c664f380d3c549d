/* The lines that define what later ones refer to by number. */
#include "formats/heaptrack/reader.h"

#include "libprof/symbols/demangle.h"

#include <inttypes.h>

#define FIRST_WITH_LENGTHS 3

prof_error *prof_heaptrack_number(struct prof_span *fields, const char *what, uint64_t *number)
{
	struct prof_span word = prof_span_word(fields);

	if (prof_parse_hex(word, number))
		return NULL;
	return prof_fail(PROF_ERR_SYNTAX, "expected %s in hexadecimal, found \"%.*s\"", what,
			 PROF_QUOTE(word));
}

/* One of @count things that are numbered from 1, or 0 for none. */
static prof_error *take_reference(struct prof_span *fields, const char *what, size_t count,
				  uint64_t *number)
{
	PROF_TRY(prof_heaptrack_number(fields, what, number));
	if (*number <= count)
		return NULL;
	return prof_fail(PROF_ERR_SYNTAX, "%s is 0x%" PRIx64 ", but only 0x%zx are defined", what,
			 *number, count);
}

static prof_error *take_string(const struct heaptrack_reader *reader, struct prof_span *fields,
			       const char **text)
{
	uint64_t number;

	PROF_TRY(take_reference(fields, "a string's number", reader->strings.count, &number));
	*text = number ? reader->strings.at[number - 1] : NULL;
	return NULL;
}

prof_error *prof_heaptrack_string(struct heaptrack_reader *reader, struct prof_span *fields)
{
	uint64_t length;

	/* The line's end serves as well, and still holds after an edit of the paths. */
	if (reader->version >= FIRST_WITH_LENGTHS)
		PROF_TRY(prof_heaptrack_number(fields, "the string's length", &length));

	const char *text = prof_finish_demangling(&reader->arena, prof_span_trim(*fields));

	fields->size = 0;
	return text ? PROF_APPEND(&reader->strings, text) : prof_no_memory();
}

/* "FUNCTION FILE LINE", of which the later ones or all may be missing. */
static prof_error *take_place(const struct heaptrack_reader *reader, struct prof_span *fields,
			      prof_location *place)
{
	uint64_t line = 0;

	if (fields->size)
		PROF_TRY(take_string(reader, fields, &place->function));
	if (fields->size) {
		PROF_TRY(take_string(reader, fields, &place->file));
		PROF_TRY(prof_heaptrack_number(fields, "a line", &line));
	}
	place->line = line <= UINT32_MAX ? (uint32_t)line : 0;
	return NULL;
}

/* "ADDRESS OBJECT", then the innermost function's place, and those that it is inlined into. */
prof_error *prof_heaptrack_address(struct heaptrack_reader *reader, struct prof_span *fields)
{
	size_t first = reader->frames.ids.count;
	prof_location code = {0};

	PROF_TRY(prof_heaptrack_number(fields, "an address", &code.address));
	PROF_TRY(take_string(reader, fields, &code.object));
	do {
		prof_location place = code;

		PROF_TRY(take_place(reader, fields, &place));
		PROF_TRY(prof_frame_list_add(&reader->frames, reader->builder, &place));
	} while (fields->size);
	if (reader->frames.ids.count >= PROF_NONE)
		return prof_too_many_items();
	return PROF_APPEND(
		&reader->addresses,
		(struct prof_range){(uint32_t)first, (uint32_t)(reader->frames.ids.count - first)});
}

static prof_error *take_stack(const struct heaptrack_reader *reader, struct prof_span *fields,
			      prof_id *stack)
{
	uint64_t number;

	PROF_TRY(take_reference(fields, "a trace's number", reader->traces.count, &number));
	*stack = number ? reader->traces.at[number - 1] : PROF_NONE;
	return NULL;
}

/* "ADDRESS CALLER" */
prof_error *prof_heaptrack_trace(struct heaptrack_reader *reader, struct prof_span *fields)
{
	struct prof_range frames = {0};
	uint64_t address;
	prof_id stack;

	PROF_TRY(take_reference(fields, "an address's number", reader->addresses.count, &address));
	PROF_TRY(take_stack(reader, fields, &stack));
	if (address)
		frames = reader->addresses.at[address - 1];
	while (frames.count--)
		PROF_TRY(prof_intern_stack(reader->builder,
					   reader->frames.ids.at[frames.first + frames.count],
					   stack, &stack));
	return PROF_APPEND(&reader->traces, stack);
}

/* "SIZE TRACE" */
prof_error *prof_heaptrack_kind(struct heaptrack_reader *reader, struct prof_span *fields)
{
	struct heaptrack_kind kind = {0};
	uint64_t size;
	prof_id stack;

	PROF_TRY(prof_heaptrack_number(fields, "a size", &size));
	if (size > INT64_MAX)
		return prof_overflow();
	kind.size = (int64_t)size;
	PROF_TRY(take_stack(reader, fields, &stack));
	if (stack == PROF_NONE)
		PROF_TRY(prof_intern_frames(reader->builder, NULL, 0, &stack));
	PROF_TRY(prof_levels_row(&reader->levels, stack, &kind.row));
	return PROF_APPEND(&reader->kinds, kind);
}
