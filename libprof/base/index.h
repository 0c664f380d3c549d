/*
 * A hash index over items that live elsewhere. It stores ids; the caller compares the items:
 *
 *	for (struct prof_probe probe = prof_probe(index, hash); prof_probe_next(&probe, &id);)
 *		if (same(items[id], wanted))
 *			return id;
 */
#ifndef PROF_BASE_INDEX_H
#define PROF_BASE_INDEX_H

#include "libprof/base/array.h"
#include "libprof/base/text.h"

struct prof_slot {
	uint32_t hash;
	uint32_t id_plus_one; /* 0 in a free slot */
};

/* A zeroed index is empty. */
struct prof_index {
	struct prof_slot *slots;
	size_t count, mask;
};

struct prof_probe {
	const struct prof_index *index;
	size_t position;
	uint32_t hash;
};

uint32_t prof_hash_text(struct prof_span text);

static inline uint32_t prof_hash_words(uint64_t a, uint64_t b)
{
	uint64_t mixed = (a ^ a >> 32) * 0x9e3779b97f4a7c15U + b;

	return (uint32_t)((mixed ^ mixed >> 32) * 0xd6e8feb86659fd93U >> 32);
}

static inline uint64_t prof_pair(uint32_t high, uint32_t low)
{
	return (uint64_t)high << 32 | low;
}

static inline struct prof_probe prof_probe(const struct prof_index *index, uint32_t hash)
{
	return (struct prof_probe){index, hash, hash};
}

/* Ask for the memory that a probe for @hash will need. */
static inline void prof_index_fetch(const struct prof_index *index, uint32_t hash)
{
	if (index->slots)
		prof_fetch(&index->slots[hash & index->mask]);
}

/* The next id that was added under the probe's hash. */
static inline bool prof_probe_next(struct prof_probe *probe, prof_id *id)
{
	const struct prof_index *index = probe->index;

	if (!index->slots)
		return false;
	for (;;) {
		struct prof_slot slot = index->slots[probe->position++ & index->mask];

		if (!slot.id_plus_one)
			return false;
		if (slot.hash == probe->hash) {
			*id = slot.id_plus_one - 1;
			return true;
		}
	}
}

/* Refuses an @id that 32 bits cannot hold, which bounds every table that is indexed. */
prof_error *prof_index_add(struct prof_index *index, uint32_t hash, size_t id);

void prof_index_clear(struct prof_index *index);

PROF_NEVER_NULL prof_error *prof_too_many_items(void);

#endif
