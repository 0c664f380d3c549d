/*
 * Blocks of lines go round a ring: filled, scanned, consumed. Only the second thread fills and only
 * the first consumes, but either scans rather than wait. So the two share the work evenly, whether
 * most of it is decompressing, scanning or building.
 */
#include "formats/input/read-ahead.h"

#include "libprof/base/task.h"

#define BLOCKS 8
#define LEAST_WORTHWHILE_SIZE ((size_t)1 << 20)
/* With this many blocks ready to be scanned, neither thread will run out. */
#define ENOUGH_UNCLAIMED 2

struct block {
	PROF_ARRAY(char) lines;
	struct prof_tokens tokens;
	uint64_t position; /* in the file, for progress */
	bool unterminated, is_scanned;
};

struct prof_read_ahead {
	struct prof_input source; /* the second thread's alone */
	prof_scan_fn *scan;
	bool holds_a_block; /* the reader is using the first block not consumed */

	struct prof_worker worker;        /* whose lock guards the counts */
	size_t filled, claimed, consumed; /* blocks, counting from the start */
	bool at_end;

	struct block blocks[BLOCKS];
};

static bool fill(struct block *block, struct prof_input *source)
{
	if (!prof_input_gather_lines(source))
		return false;

	size_t size = (size_t)(source->limit - source->cursor);

	block->lines.count = 0;
	source->error = PROF_RESERVE(&block->lines, size + PROF_INPUT_PADDING);
	if (source->error)
		return false;
	memset(mempcpy(block->lines.at, source->cursor, size), 0, PROF_INPUT_PADDING);
	block->lines.count = size;
	block->position = prof_stream_bottom(source->stream)->position;
	block->unterminated = source->unterminated;
	source->cursor = source->limit;
	return true;
}

/* fill_next() and scan_next() are called with the lock held, and release it while they work. */
static void fill_next(struct prof_read_ahead *ahead)
{
	struct block *block = &ahead->blocks[ahead->filled % BLOCKS];

	pthread_mutex_unlock(&ahead->worker.lock);
	bool has_lines = fill(block, &ahead->source);
	pthread_mutex_lock(&ahead->worker.lock);

	block->is_scanned = false;
	ahead->filled += has_lines;
	ahead->at_end = !has_lines;
	pthread_cond_signal(&ahead->worker.changed);
}

static void scan_next(struct prof_read_ahead *ahead)
{
	struct block *block = &ahead->blocks[ahead->claimed++ % BLOCKS];

	pthread_mutex_unlock(&ahead->worker.lock);
	if (ahead->scan)
		ahead->scan((struct prof_span){block->lines.at, block->lines.count},
			    &block->tokens);
	pthread_mutex_lock(&ahead->worker.lock);

	block->is_scanned = true;
	pthread_cond_signal(&ahead->worker.changed);
}

/* Waking a thread can cost more than a block takes, so sleep until half of the ring is free. */
static void wait_for_room(struct prof_read_ahead *ahead)
{
	while (!ahead->worker.abandoned && ahead->filled - ahead->consumed > BLOCKS / 2)
		pthread_cond_wait(&ahead->worker.changed, &ahead->worker.lock);
}

static prof_error *work_ahead(void *data)
{
	struct prof_read_ahead *ahead = data;

	pthread_mutex_lock(&ahead->worker.lock);
	while (!ahead->worker.abandoned) {
		size_t unclaimed = ahead->filled - ahead->claimed;
		bool can_fill = !ahead->at_end && ahead->filled - ahead->consumed < BLOCKS;

		if (can_fill && unclaimed < ENOUGH_UNCLAIMED)
			fill_next(ahead);
		else if (unclaimed)
			scan_next(ahead);
		else if (ahead->at_end)
			break;
		else
			wait_for_room(ahead);
	}
	pthread_mutex_unlock(&ahead->worker.lock);
	return NULL;
}

/* Give up the block that is held, for the next one. NULL at the end. */
static const struct block *exchange_block(struct prof_read_ahead *ahead)
{
	pthread_mutex_lock(&ahead->worker.lock);
	if (ahead->holds_a_block && ahead->filled - ++ahead->consumed == BLOCKS / 2)
		pthread_cond_signal(&ahead->worker.changed);

	const struct block *block = &ahead->blocks[ahead->consumed % BLOCKS];

	while (ahead->consumed < ahead->filled ? !block->is_scanned : !ahead->at_end) {
		if (ahead->claimed < ahead->filled)
			scan_next(ahead);
		else
			pthread_cond_wait(&ahead->worker.changed, &ahead->worker.lock);
	}
	ahead->holds_a_block = ahead->consumed < ahead->filled;
	pthread_mutex_unlock(&ahead->worker.lock);
	return ahead->holds_a_block ? block : NULL;
}

bool prof_read_ahead_refill(struct prof_input *in)
{
	struct prof_input *source = &in->ahead->source;
	const struct block *block = exchange_block(in->ahead);

	if (!block) {
		in->error = source->error;
		in->error_is_on_next_line = source->error_is_on_next_line;
		source->error = NULL;
		prof_read_ahead_stop(in);
		return false;
	}
	in->cursor = block->lines.at;
	in->limit = block->lines.at + block->lines.count;
	in->unterminated = block->unterminated;
	in->tokens = &block->tokens;
	prof_progress(in->opts, in->name, block->position, in->size);
	return true;
}

void prof_read_ahead_stop(struct prof_input *in)
{
	struct prof_read_ahead *ahead = in->ahead;

	if (!ahead)
		return;
	prof_worker_stop(&ahead->worker);

	in->cursor = in->limit = in->filled = in->buffer = ahead->source.buffer;
	in->at_end = true;
	in->ahead = NULL;
	for (size_t i = 0; i < BLOCKS; i++) {
		free(ahead->blocks[i].lines.at);
		free(ahead->blocks[i].tokens.words.at);
	}
	prof_error_free(ahead->source.error);
	free(ahead);
}

void prof_read_ahead_start(struct prof_input *in)
{
	/*
	 * Only files and memory have a known size. A pipe could block the second thread for good,
	 * and a callback must run on the caller's thread.
	 */
	if (in->size < LEAST_WORTHWHILE_SIZE || in->at_end)
		return;

	struct prof_read_ahead *ahead = malloc(sizeof *ahead);

	if (!ahead)
		return;
	*ahead = (struct prof_read_ahead){.source = *in, .scan = in->scan};
	/* Progress is told on the caller's thread. */
	ahead->source.opts = NULL;
	if (prof_worker_start(&ahead->worker, work_ahead, ahead))
		in->ahead = ahead;
	else
		free(ahead);
}
