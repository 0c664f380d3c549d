#include "formats/pprof/gzip.h"

#include "libprof/base/array.h"

#define STEP ((size_t)64 << 10)
#define WITH_GZIP_HEADER 16
#define MEMORY_LEVEL 8

static void drain(struct prof_gzip *gzip, int flush)
{
	do {
		char *room = prof_sink_room(gzip->out, STEP);

		if (!room)
			return;
		gzip->stream.next_out = (Bytef *)room;
		gzip->stream.avail_out = STEP;
		deflate(&gzip->stream, flush);
		gzip->out->size += STEP - gzip->stream.avail_out;
	} while (!gzip->stream.avail_out);
}

static int take(void *data, const void *bytes, size_t size)
{
	struct prof_gzip *gzip = data;

	for (size_t done = 0; done < size; done += STEP) {
		gzip->stream.next_in = (const Bytef *)bytes + done;
		gzip->stream.avail_in = (uInt)PROF_MIN(STEP, size - done);
		drain(gzip, Z_NO_FLUSH);
	}
	return gzip->out->failure;
}

prof_error *prof_gzip_open(struct prof_gzip *gzip, struct prof_sink *out)
{
	*gzip = (struct prof_gzip){.in = prof_sink_to(take, gzip), .out = out};
	/* As Go itself writes them: the higher levels take several times as long. */
	if (deflateInit2(&gzip->stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + WITH_GZIP_HEADER,
			 MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
		return prof_no_memory();
	return NULL;
}

prof_error *prof_gzip_close(struct prof_gzip *gzip, prof_error *err)
{
	err = prof_sink_close(&gzip->in, err);
	if (!err && gzip->out)
		drain(gzip, Z_FINISH);
	deflateEnd(&gzip->stream);
	return err;
}
