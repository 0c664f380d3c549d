#include "libprof/base/index.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#define FIRST_SIZE 16

uint32_t prof_hash_text(struct prof_span text)
{
	return (uint32_t)XXH3_64bits(text.at, text.size);
}

static void place(struct prof_index *index, struct prof_slot slot)
{
	size_t position = slot.hash;

	while (index->slots[position & index->mask].id_plus_one)
		position++;
	index->slots[position & index->mask] = slot;
}

static prof_error *grow(struct prof_index *index)
{
	size_t old_size = index->slots ? index->mask + 1 : 0;
	size_t size = old_size ? 2 * old_size : FIRST_SIZE;
	struct prof_slot *old = index->slots, *slots;

	PROF_TRY(PROF_NEW(&slots, size));
	index->slots = slots;
	index->mask = size - 1;
	for (size_t i = 0; i < old_size; i++) {
		if (old[i].id_plus_one)
			place(index, old[i]);
	}
	free(old);
	return NULL;
}

prof_error *prof_index_add(struct prof_index *index, uint32_t hash, size_t id)
{
	if (id >= PROF_NONE - 1)
		return prof_too_many_items();
	if (!index->slots || 3 * index->count >= 2 * index->mask)
		PROF_TRY(grow(index));
	place(index, (struct prof_slot){hash, (uint32_t)id + 1});
	index->count++;
	return NULL;
}

void prof_index_clear(struct prof_index *index)
{
	free(index->slots);
	*index = (struct prof_index){0};
}

prof_error *prof_too_many_items(void)
{
	return prof_fail(PROF_ERR_LIMIT, "more than 4,294,967,293 distinct items of one kind");
}
