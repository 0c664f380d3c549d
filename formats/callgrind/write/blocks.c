#include "formats/callgrind/write/blocks.h"

prof_error *prof_blocks_begin_run(struct prof_blocks *blocks, uint64_t key, size_t first,
				  size_t end)
{
	prof_id block, run = (prof_id)blocks->runs.count;

	if (end > PROF_NONE)
		return prof_too_many_items();
	PROF_TRY(prof_keys_add(&blocks->keys, key, &block));
	PROF_TRY(PROF_APPEND(&blocks->runs,
			     (struct prof_item_run){(uint32_t)first, (uint32_t)end, PROF_NONE}));
	blocks->latest_key = key;
	if (block == blocks->list.count)
		return PROF_APPEND(&blocks->list, (struct prof_block){run, run});
	blocks->runs.at[blocks->list.at[block].last_run].next = run;
	blocks->list.at[block].last_run = run;
	return NULL;
}

void prof_blocks_clear(struct prof_blocks *blocks)
{
	prof_keys_clear(&blocks->keys);
	free(blocks->list.at);
	free(blocks->runs.at);
	*blocks = (struct prof_blocks){0};
}
