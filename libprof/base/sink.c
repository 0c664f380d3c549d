#include "libprof/base/sink.h"

#include "libprof/base/array.h"
#include "libprof/base/number.h"

#include <errno.h>
#include <stdio.h>

#define BUFFER_SIZE ((size_t)64 << 10)

static void flush(struct prof_sink *sink)
{
	if (!sink->write)
		return;
	if (sink->size && !sink->failure)
		sink->failure = sink->write(sink->data, sink->bytes, sink->size);
	sink->size = 0;
}

bool prof_sink_make_room(struct prof_sink *sink, size_t size)
{
	flush(sink);

	/* The byte to spare is for a NUL. */
	size_t needed = PROF_MAX(sink->size + size + 1, sink->write ? BUFFER_SIZE : 0);

	if (!sink->failure && needed > sink->capacity &&
	    prof_array_grow(&sink->bytes, &sink->capacity, needed, 1))
		sink->failure = ENOMEM;
	return !sink->failure;
}

prof_error *prof_sink_close(struct prof_sink *sink, prof_error *err)
{
	if (!err)
		flush(sink);
	if (!err && sink->failure)
		err = prof_fail_errno(sink->failure, "cannot write");
	free(sink->bytes);
	*sink = (struct prof_sink){0};
	return err;
}

const char *prof_sink_text(struct prof_sink *sink)
{
	if (sink->failure || !sink->bytes)
		return "";
	sink->bytes[sink->size] = '\0';
	return sink->bytes;
}

void prof_put_integer(struct prof_sink *sink, int64_t value)
{
	char *at = prof_sink_room(sink, PROF_INTEGER_SIZE);

	if (at)
		prof_sink_keep(sink, prof_store_integer(at, value));
}

void prof_put_repeated(struct prof_sink *sink, char c, size_t count)
{
	char *room = prof_sink_room(sink, count);

	if (room) {
		memset(room, c, count);
		sink->size += count;
	}
}

void prof_put_character(struct prof_sink *sink, uint32_t character)
{
	char *at = prof_sink_room(sink, 4);

	if (at)
		prof_sink_keep(sink, at + prof_utf8_put(at, character));
}

void prof_put_name(struct prof_sink *sink, const char *name)
{
	prof_put_name_span(sink, prof_span_of(name));
}

void prof_put_name_span(struct prof_sink *sink, struct prof_span name)
{
	char *at = prof_sink_room(sink, 2 * name.size);

	if (!at)
		return;
	while (name.size) {
		if (*name.at >= ' ' && *name.at < 0x7f) {
			*at++ = *name.at++;
			name.size--;
			continue;
		}

		uint32_t character = prof_utf8_next(&name);

		at += prof_utf8_put(at, prof_is_control(character) ? ' ' : character);
	}
	prof_sink_keep(sink, at);
}

void prof_printf(struct prof_sink *sink, const char *format, ...)
{
	va_list args;

	for (size_t guess = 128; prof_sink_room(sink, guess);) {
		va_start(args, format);
		int length = vsnprintf(sink->bytes + sink->size, guess + 1, format, args);
		va_end(args);

		if (length < 0) {
			sink->failure = ENOMEM;
			return;
		}
		if ((size_t)length <= guess) {
			sink->size += (size_t)length;
			return;
		}
		guess = (size_t)length;
	}
}
