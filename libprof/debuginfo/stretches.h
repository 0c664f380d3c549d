/* Ranges of addresses, and finding the one that holds an address. */
#ifndef PROF_DEBUGINFO_STRETCHES_H
#define PROF_DEBUGINFO_STRETCHES_H

#include "libprof/base/array.h"

/* From start up to, but not including, end. */
struct prof_extent {
	uint64_t start, end;
};

/* Addresses that belong to an item of another table. */
struct prof_stretch {
	struct prof_extent extent;
	prof_id owner;
};

typedef PROF_ARRAY(struct prof_stretch) prof_stretches;

static inline bool prof_extent_has(struct prof_extent extent, uint64_t address)
{
	return extent.start <= address && address < extent.end;
}

/* How many of @count sorted @items, each of which begins with an address, are below @address. */
size_t prof_count_below(const void *items, size_t count, size_t size, uint64_t address);

#define PROF_COUNT_BELOW(array, address)                                                           \
	prof_count_below((array)->at, (array)->count, sizeof *(array)->at, (address))

/*
 * Sort @map and cut it into stretches that are apart. Where they nest, the inner one holds, and
 * of equal ones that with the greatest owner.
 */
prof_error *prof_stretches_flatten(prof_stretches *map);

/* The stretch of a flattened @map that holds @address, or NULL. */
const struct prof_stretch *prof_stretch_at(const prof_stretches *map, uint64_t address);

/* Its owner, or PROF_NONE. */
prof_id prof_stretches_find(const prof_stretches *map, uint64_t address);

#endif
