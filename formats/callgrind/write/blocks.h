/*
 * Gathering the lines of each function into one block, in the order in which they are met.
 * Neighbours nearly always share a block, so this chains runs of them and sorts nothing.
 */
#ifndef PROF_FORMATS_CALLGRIND_WRITE_BLOCKS_H
#define PROF_FORMATS_CALLGRIND_WRITE_BLOCKS_H

#include "libprof/base/keys.h"

struct prof_item_run {
	uint32_t first, end; /* items */
	prof_id next;        /* in the same block, or PROF_NONE */
};

struct prof_block {
	prof_id first_run, last_run;
};

/* A zeroed set is empty. */
struct prof_blocks {
	struct prof_keys keys;
	PROF_ARRAY(struct prof_block) list;
	PROF_ARRAY(struct prof_item_run) runs;
	uint64_t latest_key;
};

/* For prof_blocks_add(). */
prof_error *prof_blocks_begin_run(struct prof_blocks *blocks, uint64_t key, size_t first,
				  size_t end);

/* Put the items from @first to before @end in the block of @key. They come in rising order. */
static inline prof_error *prof_blocks_add(struct prof_blocks *blocks, uint64_t key, size_t first,
					  size_t end)
{
	if (!blocks->runs.count || key != blocks->latest_key ||
	    PROF_LAST(&blocks->runs)->end != first || end > PROF_NONE)
		return prof_blocks_begin_run(blocks, key, first, end);
	PROF_LAST(&blocks->runs)->end = (uint32_t)end;
	return NULL;
}

void prof_blocks_clear(struct prof_blocks *blocks);

#endif
