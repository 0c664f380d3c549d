#include "libprof/source/text.h"

#include "libprof/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define GREATEST_SOURCE (256 << 20)

/* A file in /proc claims to be empty and may never end, so no more is read than fstat() says. */
static prof_error *read_bytes(int descriptor, const char *path, char **bytes, size_t *size,
			      time_t *modified)
{
	struct stat status;

	if (fstat(descriptor, &status) != 0)
		return prof_fail_errno(errno, path);
	if (!S_ISREG(status.st_mode))
		return prof_fail(PROF_ERR_IO, "%s: not a regular file", path);
	if (status.st_size > GREATEST_SOURCE)
		return prof_fail(PROF_ERR_IO, "%s: too large for a source file", path);
	*modified = status.st_mtime;
	PROF_TRY(PROF_NEW(bytes, (size_t)status.st_size));
	while (*size < (size_t)status.st_size) {
		ssize_t got = read(descriptor, *bytes + *size, (size_t)status.st_size - *size);

		if (got < 0 && errno != EINTR)
			return prof_fail_errno(errno, path);
		if (!got)
			break;
		*size += got > 0 ? (size_t)got : 0;
	}
	return NULL;
}

static prof_error *split_lines(struct prof_source_text *text, struct prof_span rest)
{
	/* Latin-1 takes twice the room. */
	PROF_TRY(PROF_NEW(&text->bytes, 2 * rest.size + 1));
	prof_span_skip(&rest, "\xef\xbb\xbf");
	for (char *out = text->bytes; rest.size; out++) {
		struct prof_span line = prof_span_field(&rest, '\n');

		line.size -= prof_span_ends(line, "\r");
		PROF_TRY(PROF_APPEND(&text->lines, out));
		while (line.size) {
			uint32_t character = prof_utf8_next(&line);

			out += prof_utf8_put(out, character ? character : ' ');
		}
	}
	return NULL;
}

prof_error *prof_source_text_read(struct prof_source_text *text, const char *path)
{
	int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
	char *bytes = NULL;
	size_t size = 0;

	*text = (struct prof_source_text){0};
	if (descriptor < 0)
		return prof_fail_errno(errno, path);

	prof_error *err = read_bytes(descriptor, path, &bytes, &size, &text->modified);

	if (!err && bytes)
		err = split_lines(text, (struct prof_span){bytes, size});
	free(bytes);
	close(descriptor);
	return err;
}

void prof_source_text_clear(struct prof_source_text *text)
{
	free(text->lines.at);
	free(text->bytes);
	*text = (struct prof_source_text){0};
}
