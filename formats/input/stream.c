/* The streams at the bottom: a file descriptor, memory, or the caller's function. */
#include "formats/input/stream.h"

#include "libprof/base/array.h"

#include <errno.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

struct bottom {
	struct prof_stream stream;
	int descriptor;
	struct prof_span rest;
	prof_read_fn *read;
	void *data;
};

static prof_error *make(struct prof_stream **out, struct bottom model)
{
	struct bottom *bottom = malloc(sizeof *bottom);

	*out = (struct prof_stream *)bottom;
	if (!bottom)
		return prof_no_memory();
	*bottom = model;
	return NULL;
}

static prof_error *cannot_read(int number)
{
	return prof_fail(PROF_ERR_IO, "cannot read: %s", strerror(number));
}

/* After a read has failed. Whoever shares a pipe with us may have made it non-blocking. */
static bool is_worth_retrying(int descriptor)
{
	if (errno == EAGAIN && poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, -1) >= 0)
		return true;
	return errno == EINTR;
}

static prof_error *read_descriptor(struct prof_stream *stream, char *into, size_t *size)
{
	int descriptor = ((struct bottom *)stream)->descriptor;
	ssize_t got;

	do
		got = read(descriptor, into, *size);
	while (got < 0 && is_worth_retrying(descriptor));
	if (got < 0)
		return cannot_read(errno);
	*size = (size_t)got;
	stream->position += *size;
	return NULL;
}

static void close_descriptor(struct prof_stream *stream)
{
	close(((struct bottom *)stream)->descriptor);
}

prof_error *prof_stream_from_descriptor(struct prof_stream **out, int descriptor, bool owned)
{
	struct bottom model = {.stream.read = read_descriptor,
			       .stream.release = owned ? close_descriptor : NULL,
			       .descriptor = descriptor};
	struct stat status;

	if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode))
		model.stream.size = (uint64_t)status.st_size;

	prof_error *err = make(out, model);

	if (err && owned)
		close(descriptor);
	return err;
}

static prof_error *read_memory(struct prof_stream *stream, char *into, size_t *size)
{
	struct prof_span *rest = &((struct bottom *)stream)->rest;

	*size = PROF_MIN(*size, rest->size);
	if (!*size)
		return NULL;
	memcpy(into, rest->at, *size);
	rest->at += *size;
	rest->size -= *size;
	stream->position += *size;
	return NULL;
}

prof_error *prof_stream_from_memory(struct prof_stream **out, struct prof_span bytes)
{
	return make(out, (struct bottom){.stream.read = read_memory,
					 .stream.size = bytes.size,
					 .rest = bytes});
}

static prof_error *read_callback(struct prof_stream *stream, char *into, size_t *size)
{
	struct bottom *bottom = (struct bottom *)stream;
	int number = bottom->read(bottom->data, into, size);

	if (number)
		return cannot_read(number);
	stream->position += *size;
	return NULL;
}

prof_error *prof_stream_from_callback(struct prof_stream **out, prof_read_fn *read, void *data)
{
	return make(out, (struct bottom){.stream.read = read_callback, .read = read, .data = data});
}

const struct prof_stream *prof_stream_bottom(const struct prof_stream *stream)
{
	while (stream->source)
		stream = stream->source;
	return stream;
}

bool prof_stream_was_cut(const struct prof_stream *stream)
{
	while (stream && !stream->cut)
		stream = stream->source;
	return stream != NULL;
}

void prof_stream_free(struct prof_stream *stream)
{
	while (stream) {
		if (stream->release)
			stream->release(stream);

		struct prof_stream *source = stream->source;

		free(stream);
		stream = source;
	}
}
