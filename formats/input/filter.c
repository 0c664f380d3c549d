#include "formats/input/filter.h"

#include <stdlib.h>

static prof_error *top_up(struct prof_filter *filter)
{
	struct prof_stream *source = filter->stream.source;
	size_t kept = filter->pending.size, size = sizeof filter->buffer - kept;

	memmove(filter->buffer, filter->pending.at, kept);
	PROF_TRY(source->read(source, filter->buffer + kept, &size));
	filter->pending = (struct prof_span){filter->buffer, kept + size};
	filter->source_ended = !size;
	return NULL;
}

static prof_error *read_filtered(struct prof_stream *stream, char *into, size_t *size)
{
	struct prof_filter *filter = (struct prof_filter *)stream;

	for (size_t room = *size;; *size = room) {
		size_t offered = filter->pending.size;

		PROF_TRY(filter->step(filter, into, size));
		if (*size)
			return NULL;
		if (filter->pending.size < offered)
			continue;
		if (filter->source_ended) {
			stream->cut = filter->in_the_middle;
			return NULL;
		}
		PROF_TRY(top_up(filter));
	}
}

prof_error *prof_filter_push(struct prof_stream **stream, size_t size, struct prof_span head)
{
	struct prof_filter *filter = calloc(1, size);

	if (!filter)
		return prof_no_memory();
	filter->stream = (struct prof_stream){.read = read_filtered, .source = *stream};
	memcpy(filter->buffer, head.at, head.size);
	filter->pending = (struct prof_span){filter->buffer, head.size};
	*stream = &filter->stream;
	return NULL;
}
