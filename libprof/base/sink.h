/*
 * Buffered output to a callback, or into memory. The first failure sticks and later output is
 * dropped, so writers check once, when they close.
 */
#ifndef PROF_BASE_SINK_H
#define PROF_BASE_SINK_H

#include "libprof/base/text.h"

/* A zeroed sink collects its output in memory: that is how strings are put together. */
struct prof_sink {
	prof_write_fn *write;
	void *data;
	char *bytes;
	size_t size, capacity; /* in a sink that collects, set size to 0 to start again */
	int failure;           /* an errno value */
};

static inline struct prof_sink prof_sink_to(prof_write_fn *write, void *data)
{
	return (struct prof_sink){.write = write, .data = data};
}

/* Release the sink. Returns @err if that is set; otherwise flushes, and returns any failure. */
prof_error *prof_sink_close(struct prof_sink *sink, prof_error *err);

/* What has been collected, ending in a NUL, until the next output. "" after a failure. */
const char *prof_sink_text(struct prof_sink *sink);

/* For prof_sink_room(). */
bool prof_sink_make_room(struct prof_sink *sink, size_t size);

/* Where up to @size bytes may be stored, or NULL after a failure. Then call prof_sink_keep(). */
static inline char *prof_sink_room(struct prof_sink *sink, size_t size)
{
	if (sink->capacity - sink->size <= size && !prof_sink_make_room(sink, size))
		return NULL;
	return sink->bytes + sink->size;
}

/* Keep what was stored in that room, up to @end. */
static inline void prof_sink_keep(struct prof_sink *sink, const char *end)
{
	sink->size = (size_t)(end - sink->bytes);
}

static inline void prof_put_span(struct prof_sink *sink, struct prof_span text)
{
	char *room = prof_sink_room(sink, text.size);

	if (room && text.size) {
		memcpy(room, text.at, text.size);
		sink->size += text.size;
	}
}

static inline void prof_put(struct prof_sink *sink, const char *text)
{
	prof_put_span(sink, prof_span_of(text));
}

static inline void prof_put_char(struct prof_sink *sink, char c)
{
	prof_put_span(sink, (struct prof_span){&c, 1});
}

/* As UTF-8. */
void prof_put_character(struct prof_sink *sink, uint32_t character);

void prof_put_integer(struct prof_sink *sink, int64_t value);
void prof_put_repeated(struct prof_sink *sink, char c, size_t count);

/* A name from a profile, kept on one line: each control code becomes a space. */
void prof_put_name(struct prof_sink *sink, const char *name);
void prof_put_name_span(struct prof_sink *sink, struct prof_span name);

PROF_PRINTF(2, 3) void prof_printf(struct prof_sink *sink, const char *format, ...);

#endif
