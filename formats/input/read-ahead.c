/* Reading and decompressing on a second thread, while the first one parses. */
#include "formats/input/stream.h"

#include "libprof/base/array.h"

#include <pthread.h>
#include <signal.h>

#define BLOCKS 8
#define BLOCK_SIZE ((size_t)256 << 10)

struct block {
	size_t size; /* 0 at the end, and with an error */
	uint64_t position;
	char bytes[BLOCK_SIZE];
};

struct read_ahead {
	struct prof_stream stream;
	struct prof_stream *hidden_source; /* the thread's alone, until that has ended */
	prof_error *error;
	pthread_t thread;
	size_t taken; /* of the block that is being consumed */

	pthread_mutex_t lock;
	pthread_cond_t changed;
	size_t produced, consumed; /* blocks, counting from the start */
	bool abandoned;

	struct block blocks[BLOCKS];
};

/* Waking a thread costs more than a block takes to copy, so refill half of the blocks at once. */
static bool wait_for_room(struct read_ahead *ahead)
{
	pthread_mutex_lock(&ahead->lock);
	if (ahead->produced - ahead->consumed == BLOCKS) {
		while (!ahead->abandoned && ahead->produced - ahead->consumed > BLOCKS / 2)
			pthread_cond_wait(&ahead->changed, &ahead->lock);
	}

	bool wanted = !ahead->abandoned;

	pthread_mutex_unlock(&ahead->lock);
	return wanted;
}

static void *produce(void *data)
{
	struct read_ahead *ahead = data;
	struct prof_stream *source = ahead->hidden_source;

	for (size_t size = 1; size && wait_for_room(ahead);) {
		struct block *block = &ahead->blocks[ahead->produced % BLOCKS];

		size = BLOCK_SIZE;
		ahead->error = source->read(source, block->bytes, &size);
		block->size = size = ahead->error ? 0 : size;
		block->position = prof_stream_bottom(source)->position;

		pthread_mutex_lock(&ahead->lock);
		ahead->produced++;
		pthread_cond_signal(&ahead->changed);
		pthread_mutex_unlock(&ahead->lock);
	}
	return NULL;
}

static const struct block *wait_for_block(struct read_ahead *ahead)
{
	pthread_mutex_lock(&ahead->lock);
	while (ahead->produced == ahead->consumed)
		pthread_cond_wait(&ahead->changed, &ahead->lock);
	pthread_mutex_unlock(&ahead->lock);
	return &ahead->blocks[ahead->consumed % BLOCKS];
}

static void give_block_back(struct read_ahead *ahead)
{
	ahead->taken = 0;
	pthread_mutex_lock(&ahead->lock);
	if (ahead->produced - ++ahead->consumed == BLOCKS / 2)
		pthread_cond_signal(&ahead->changed);
	pthread_mutex_unlock(&ahead->lock);
}

static prof_error *consume(struct prof_stream *stream, char *into, size_t *size)
{
	struct read_ahead *ahead = (struct read_ahead *)stream;
	const struct block *block = wait_for_block(ahead);

	*size = PROF_MIN(*size, block->size - ahead->taken);
	if (!block->size) {
		prof_error *err = ahead->error;

		ahead->error = NULL;
		stream->cut = prof_stream_was_cut(ahead->hidden_source);
		return err;
	}
	memcpy(into, block->bytes + ahead->taken, *size);
	stream->position = block->position;
	ahead->taken += *size;
	if (ahead->taken == block->size)
		give_block_back(ahead);
	return NULL;
}

static void stop(struct prof_stream *stream)
{
	struct read_ahead *ahead = (struct read_ahead *)stream;

	pthread_mutex_lock(&ahead->lock);
	ahead->abandoned = true;
	pthread_cond_signal(&ahead->changed);
	pthread_mutex_unlock(&ahead->lock);
	pthread_join(ahead->thread, NULL);
	pthread_cond_destroy(&ahead->changed);
	pthread_mutex_destroy(&ahead->lock);
	prof_error_free(ahead->error);
	stream->source = ahead->hidden_source;
}

/* The host program's signals must go to its own threads. */
static bool start_thread(struct read_ahead *ahead)
{
	sigset_t all, usual;

	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &usual);

	bool started = pthread_create(&ahead->thread, NULL, produce, ahead) == 0;

	pthread_sigmask(SIG_SETMASK, &usual, NULL);
	return started;
}

void prof_stream_read_ahead(struct prof_stream **stream)
{
	const struct prof_stream *bottom = prof_stream_bottom(*stream);

	/* Only an input of known size never blocks for good, and never calls back. */
	if (bottom->size < 4 * BLOCK_SIZE)
		return;

	struct read_ahead *ahead = calloc(1, sizeof *ahead);

	if (!ahead)
		return;
	ahead->stream =
		(struct prof_stream){.read = consume, .release = stop, .size = bottom->size};
	ahead->hidden_source = *stream;
	ahead->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
	ahead->changed = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
	if (start_thread(ahead))
		*stream = &ahead->stream;
	else
		free(ahead);
}
