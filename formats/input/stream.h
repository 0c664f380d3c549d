/* Sources of bytes, which stack: a file, under a decompressor, under a change of encoding. */
#ifndef PROF_FORMATS_STREAM_H
#define PROF_FORMATS_STREAM_H

#include "libprof/base/text.h"

#include <libprof/io.h>

struct prof_stream {
	/* Store up to *@size bytes and set it to their number, which is 0 only at the end. */
	prof_error *(*read)(struct prof_stream *stream, char *into, size_t *size);
	/* Release what the stream holds, if anything, but not itself or its source. */
	void (*release)(struct prof_stream *stream);
	struct prof_stream *source;
	uint64_t position, size; /* of the bottom stream, for progress; the size may be 0 */
	bool cut;                /* it ended in the middle of something */
};

prof_error *prof_stream_from_descriptor(struct prof_stream **out, int descriptor, bool owned);
prof_error *prof_stream_from_memory(struct prof_stream **out, struct prof_span bytes);
prof_error *prof_stream_from_callback(struct prof_stream **out, prof_read_fn *read, void *data);

/*
 * Each of these puts a layer on *@stream, which keeps owning all even if they fail. @head is what
 * has been read already, and the layer reads it again. If @head does not call for the layer,
 * *@stream is left as it is.
 */
prof_error *prof_stream_decompress(struct prof_stream **stream, struct prof_span head);
prof_error *prof_stream_to_utf8(struct prof_stream **stream, struct prof_span head);

const struct prof_stream *prof_stream_bottom(const struct prof_stream *stream);

/* Whether @stream or one of its sources was cut short. */
bool prof_stream_was_cut(const struct prof_stream *stream);

/* Frees its sources too. */
void prof_stream_free(struct prof_stream *stream);

#endif
