/* Compressing takes as long as all else, so one batch is compressed while the next is made. */
#include "formats/pprof/gzip.h"

#include "libprof/base/array.h"

#include <errno.h>

#define STEP ((size_t)64 << 10)
#define BATCH_SIZE ((size_t)1 << 20)
#define WITH_GZIP_HEADER 16
#define MEMORY_LEVEL 8

static void drain(struct prof_gzip *gzip, int flush)
{
	do {
		char *room = prof_sink_room(&gzip->packed, STEP);

		if (!room)
			return;
		gzip->stream.next_out = (Bytef *)room;
		gzip->stream.avail_out = STEP;
		deflate(&gzip->stream, flush);
		gzip->packed.size += STEP - gzip->stream.avail_out;
	} while (!gzip->stream.avail_out);
}

static prof_error *pack_batch(void *data)
{
	struct prof_gzip *gzip = data;

	for (size_t done = 0; done < gzip->batch.size; done += STEP) {
		gzip->stream.next_in = (const Bytef *)gzip->batch.bytes + done;
		gzip->stream.avail_in = (uInt)PROF_MIN(STEP, gzip->batch.size - done);
		drain(gzip, Z_NO_FLUSH);
	}
	gzip->batch.size = 0;
	return NULL;
}

static void put_packed(struct prof_gzip *gzip)
{
	if (gzip->packed.bytes)
		prof_put_span(gzip->out, (struct prof_span){gzip->packed.bytes, gzip->packed.size});
	gzip->packed.size = 0;
	if (!gzip->out->failure && (gzip->packed.failure || gzip->next.failure))
		gzip->out->failure = ENOMEM;
}

/* Finish the batch at hand, and make what has been gathered the next. */
static void change_batches(struct prof_gzip *gzip)
{
	prof_error_free(prof_task_finish(&gzip->task, NULL));
	put_packed(gzip);

	struct prof_sink emptied = gzip->batch;

	gzip->batch = gzip->next;
	gzip->next = emptied;
}

static int take(void *data, const void *bytes, size_t size)
{
	struct prof_gzip *gzip = data;

	prof_put_span(&gzip->next, (struct prof_span){bytes, size});
	if (gzip->next.size >= BATCH_SIZE) {
		change_batches(gzip);
		prof_task_start(&gzip->task);
	}
	return gzip->next.failure ? gzip->next.failure : gzip->out->failure;
}

prof_error *prof_gzip_open(struct prof_gzip *gzip, struct prof_sink *out)
{
	*gzip = (struct prof_gzip){.in = prof_sink_to(take, gzip),
				   .out = out,
				   .task = {.run = pack_batch, .data = gzip}};
	/* The fastest level, as in Go's own profiles: higher ones take several times as long. */
	if (deflateInit2(&gzip->stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + WITH_GZIP_HEADER,
			 MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
		return prof_no_memory();
	return NULL;
}

prof_error *prof_gzip_close(struct prof_gzip *gzip, prof_error *err)
{
	if (!gzip->out)
		return err;
	err = prof_sink_close(&gzip->in, err);
	if (!err)
		change_batches(gzip);
	err = prof_task_finish(&gzip->task, err);
	if (!err) {
		drain(gzip, Z_FINISH);
		put_packed(gzip);
	}
	deflateEnd(&gzip->stream);
	free(gzip->next.bytes);
	free(gzip->batch.bytes);
	free(gzip->packed.bytes);
	return err;
}
