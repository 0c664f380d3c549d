/* Pairing the items of two sides in rounds, each by a less exact key than the last. */
#ifndef PROF_ANALYSIS_PAIRING_H
#define PROF_ANALYSIS_PAIRING_H

#include "libprof/base/keys.h"
#include "libprof/base/strings.h"

enum prof_side { PROF_OLD, PROF_NEW, PROF_SIDES };

/* The items are those of both sides together. A zeroed set is empty. */
struct prof_pairing {
	struct prof_pairing_item {
		prof_id partner;     /* itself, or an item that stands for both */
		bool on[PROF_SIDES]; /* an item that is on both sides needs no partner */
	} * items;
	size_t count;
};

/* @pairing must be released, with free(items), even if this fails. */
prof_error *prof_pairing_start(struct prof_pairing *pairing, size_t count);

/* Whether both sides have an item without a partner. */
bool prof_pairing_is_open(const struct prof_pairing *pairing);

static inline bool prof_is_unpaired(const struct prof_pairing *pairing, size_t item)
{
	return pairing->items[item].on[PROF_OLD] != pairing->items[item].on[PROF_NEW];
}

/*
 * Pair two unpaired items if they alone share a key. @keys has a number below @key_count, or
 * PROF_NONE, for each item.
 */
prof_error *prof_pair_by(struct prof_pairing *pairing, const prof_id *keys, size_t key_count);

/*
 * Pair @paths, which are the items, by their longest common endings. With @pairs_last, the one
 * path that is left on each side is paired too.
 */
prof_error *prof_pair_paths(struct prof_pairing *pairing, const struct prof_strings *paths,
			    bool pairs_last);

#endif
