/*
 * Draw a heap profile's band graph into memory, as a server would before sending it.
 *
 *	cc graph-in-memory.c $(pkg-config --cflags --libs libprof) -o graph-in-memory
 *	./graph-in-memory massif.out.4242 >graph.png
 */
#include <libprof/libprof.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct buffer {
	char *bytes;
	size_t size;
};

static int append(void *data, const void *bytes, size_t size)
{
	struct buffer *buffer = data;
	char *grown = realloc(buffer->bytes, buffer->size + size);

	if (!grown)
		return ENOMEM;
	memcpy(grown + buffer->size, bytes, size);
	*buffer = (struct buffer){grown, buffer->size + size};
	return 0;
}

static prof_error *draw(struct buffer *picture, const char *path)
{
	prof_options *opts = NULL;
	prof_profile *profile = NULL;
	prof_error *err;

	if ((err = prof_options_new(&opts)) || (err = prof_options_set(opts, "format", "png")) ||
	    (err = prof_options_set(opts, "size", "800x500")) ||
	    (err = prof_read_paths(&profile, &path, 1, opts)))
		goto done;
	err = prof_draw_bands(profile, opts, append, picture);
done:
	prof_profile_free(profile);
	prof_options_free(opts);
	return err;
}

int main(int argc, char **argv)
{
	struct buffer picture = {NULL, 0};

	if (argc != 2) {
		fputs("usage: graph-in-memory PROFILE >FILE.png\n", stderr);
		return 2;
	}

	prof_error *err = draw(&picture, argv[1]);
	int status = err || fwrite(picture.bytes, 1, picture.size, stdout) != picture.size;

	if (err)
		fprintf(stderr, "%s\n", prof_error_message(err));
	prof_error_free(err);
	free(picture.bytes);
	return status;
}
