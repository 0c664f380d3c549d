/* Growing arrays. A zeroed one is empty; free(array.at) releases it. */
#ifndef PROF_BASE_ARRAY_H
#define PROF_BASE_ARRAY_H

#include "libprof/base/error.h"

#include <stdlib.h>

/* An index into one of the model's tables. */
typedef uint32_t prof_id;
#define PROF_NONE UINT32_MAX

#define PROF_ARRAY(type)                                                                           \
	struct {                                                                                   \
		type *at; /* NOLINT(bugprone-macro-parentheses): a type takes none */              \
		size_t count, capacity;                                                            \
	}

/* Make room for @extra more items. These three evaluate to an error, or NULL. */
#define PROF_RESERVE(array, extra)                                                                 \
	((array)->capacity - (array)->count >= (extra)                                             \
		 ? NULL                                                                            \
		 : prof_array_grow(&(array)->at, &(array)->capacity, (array)->count + (extra),     \
				   sizeof *(array)->at))

#define PROF_APPEND(array, ...)                                                                    \
	((array)->count < (array)->capacity ||                                                     \
			 prof_array_double(&(array)->at, &(array)->capacity, sizeof *(array)->at)  \
		 ? ((array)->at[(array)->count++] = (__VA_ARGS__), (prof_error *)NULL)             \
		 : prof_no_memory())

/* Lengthen to at least @length items, setting every new byte to @fill. */
#define PROF_EXTEND(array, length, fill)                                                           \
	((array)->count >= (length)                                                                \
		 ? NULL                                                                            \
		 : prof_array_extend(&(array)->at, &(array)->count, &(array)->capacity, (length),  \
				     sizeof *(array)->at, (fill)))

/*
 * Lengthen a table that is indexed by id until it has @id, with PROF_NONE in the new items. Growing
 * in steps keeps the call out of a loop that adds one id after another.
 */
#define PROF_COVER(array, id) PROF_EXTEND(array, ((size_t)(id) | 0xff) + 1, 0xff)

/* How many items ahead a loop prefetches. docs/performance.md has what each prefetch gains. */
#define PROF_LOOK_AHEAD 16

/* Prefetch memory that will be read soon. */
static inline void prof_fetch(const void *address)
{
	__builtin_prefetch(address);
	/* Without this, GCC drops the calls to a function that does nothing else. */
	__asm__ volatile("");
}

/* The same for what lies @distance bytes on, which may be past the end of an array. */
static inline void prof_fetch_beyond(const void *address, size_t distance)
{
	prof_fetch((const void *)((uintptr_t)address +
				  distance)); /* NOLINT(performance-no-int-to-ptr) */
}

/* The same for up to 128 bytes, which may lie in three lines of the cache. */
static inline void prof_fetch_bytes(const void *start, size_t size)
{
	prof_fetch(start);
	if (size > 64)
		prof_fetch((const char *)start + 64);
	prof_fetch((const char *)start + size - 1);
}

#define PROF_LAST(array) (&(array)->at[(array)->count - 1])

/* Point *@pointer at @count zeroed items, even none. Evaluates to an error, or NULL. */
#define PROF_NEW(pointer, count)                                                                   \
	((*(pointer) = prof_zeroed((count), sizeof **(pointer))) ? NULL : prof_no_memory())

/* @count ids, each PROF_NONE. */
prof_error *prof_new_ids(prof_id **out, size_t count);

/* qsort_r() that accepts an empty array. It is not stable: break ties in @compare. */
void prof_sort(void *items, size_t count, size_t size,
	       int (*compare)(const void *, const void *, void *), const void *context);

/* -1, 0 or 1, for comparison functions. */
#define PROF_ORDER(a, b) (((a) > (b)) - ((a) < (b)))
#define PROF_MIN(a, b) ((a) < (b) ? (a) : (b))
#define PROF_MAX(a, b) ((a) > (b) ? (a) : (b))

/* For the macros above. @at is the address of the array's pointer. */
__attribute__((malloc)) void *prof_zeroed(size_t count, size_t size);
prof_error *prof_array_grow(void *at, size_t *capacity, size_t needed, size_t size);
bool prof_array_double(void *at, size_t *capacity, size_t size);
prof_error *prof_array_extend(void *at, size_t *count, size_t *capacity, size_t length, size_t size,
			      int fill);

#endif
