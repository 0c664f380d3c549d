/* A stream that turns the bytes of its source into others. */
#ifndef PROF_FORMATS_FILTER_H
#define PROF_FORMATS_FILTER_H

#include "formats/input/stream.h"

#define PROF_HEAD_SIZE ((size_t)64 << 10)

struct prof_filter {
	struct prof_stream stream;
	/*
	 * Take what it can off `pending` and store up to *@size bytes, setting that to their
	 * number. When it does neither, it is given more.
	 */
	prof_error *(*step)(struct prof_filter *filter, char *into, size_t *size);
	struct prof_span pending;
	bool in_the_middle; /* of something that the end of the source would cut */
	bool source_ended;
	char buffer[PROF_HEAD_SIZE];
};

/* Put a zeroed object of @size bytes, which starts with a filter, on *@stream. */
prof_error *prof_filter_push(struct prof_stream **stream, size_t size, struct prof_span head);

static inline void prof_filter_leave(struct prof_filter *filter, size_t unused)
{
	filter->pending.at += filter->pending.size - unused;
	filter->pending.size = unused;
}

#endif
