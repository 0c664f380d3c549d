/* Numbering 64-bit keys 0, 1, 2... as they are first seen, and adding up costs by key. */
#ifndef PROF_BASE_KEYS_H
#define PROF_BASE_KEYS_H

#include "libprof/base/index.h"

/* A zeroed set is empty. Keep what belongs to a key in an array beside it, under its number. */
struct prof_keys {
	PROF_ARRAY(uint64_t) list;
	struct prof_index index;
};

/* The number of @key, or PROF_NONE. */
static inline prof_id prof_keys_find(const struct prof_keys *keys, uint64_t key)
{
	prof_id id;

	for (struct prof_probe probe = prof_probe(&keys->index, prof_hash_words(0, key));
	     prof_probe_next(&probe, &id);) {
		if (keys->list.at[id] == key)
			return id;
	}
	return PROF_NONE;
}

/*
 * A search of a large set misses the cache twice. To overlap the misses of a few dozen keys, fetch
 * them all, then guess them all, and only then search.
 */
static inline void prof_keys_fetch(const struct prof_keys *keys, uint64_t key)
{
	prof_index_fetch(&keys->index, prof_hash_words(0, key));
}

/* The number that @key most likely has, or PROF_NONE: for fetching what belongs to it. */
static inline prof_id prof_keys_guess(const struct prof_keys *keys, uint64_t key)
{
	struct prof_probe probe = prof_probe(&keys->index, prof_hash_words(0, key));
	prof_id id;

	if (!prof_probe_next(&probe, &id))
		return PROF_NONE;
	prof_fetch(&keys->list.at[id]);
	return id;
}

/* The number of @key, which is the old list.count if it is new. */
prof_error *prof_keys_add(struct prof_keys *keys, uint64_t key, prof_id *id);

void prof_keys_clear(struct prof_keys *keys);

/* The same for keys that are ids of the model, which need no hashing. A zeroed one is empty. */
struct prof_numbering {
	PROF_ARRAY(prof_id) list;
	PROF_ARRAY(prof_id) numbers; /* by id */
};

prof_error *prof_numbering_add(struct prof_numbering *numbering, prof_id id, prof_id *number);

static inline void prof_numbering_fetch(const struct prof_numbering *numbering, prof_id id)
{
	if (id < numbering->numbers.count)
		prof_fetch(&numbering->numbers.at[id]);
}

/* Start again from 0, in a time that depends only on how many were numbered. */
void prof_numbering_restart(struct prof_numbering *numbering);

void prof_numbering_clear(struct prof_numbering *numbering);

/* A row of sums for each key. Zero it and set the width. */
struct prof_tally {
	size_t width;
	struct prof_keys keys;
	PROF_ARRAY(int64_t) sums;
};

static inline int64_t *prof_tally_sums(const struct prof_tally *tally, size_t row)
{
	return tally->sums.at + row * tally->width;
}

/* The row of @key, made of zeros if it is new. */
prof_error *prof_tally_row(struct prof_tally *tally, uint64_t key, prof_id *row);

/* Add a row of @costs to the row of @key, checking for overflow. */
prof_error *prof_tally_add(struct prof_tally *tally, uint64_t key, const int64_t *costs);

void prof_tally_clear(struct prof_tally *tally);

#endif
