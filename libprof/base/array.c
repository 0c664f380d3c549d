#include "libprof/base/array.h"

#include <malloc.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define HUGE_PAGE ((size_t)2 << 20)
#define LARGE_ARRAY (2 * HUGE_PAGE)
#define MALLOC_HEADER 64

/*
 * Faulting in a large array 4 KiB at a time takes longer than filling it. The advice covers whole
 * pages at both ends: a mapping in two pieces could no longer be grown without a copy.
 */
static void ask_for_huge_pages(void *items, size_t size)
{
#ifdef MADV_HUGEPAGE
	if (size >= LARGE_ARRAY) {
		size_t offset = (uintptr_t)items % (size_t)sysconf(_SC_PAGESIZE);

		madvise((char *)items - offset, malloc_usable_size(items) + offset, MADV_HUGEPAGE);
	}
#else
	(void)items, (void)size;
#endif
}

/* Linux aligns only a mapping of whole huge pages, and breaks those up if it moves any other. */
static size_t rounded_up(size_t count, size_t size)
{
	size_t bytes;

	if (__builtin_mul_overflow(count, size, &bytes) || bytes < LARGE_ARRAY ||
	    bytes > SIZE_MAX / 2)
		return count;
	return (((bytes + MALLOC_HEADER + HUGE_PAGE - 1) & ~(HUGE_PAGE - 1)) - MALLOC_HEADER) /
	       size;
}

prof_error *prof_array_grow(void *at, size_t *capacity, size_t needed, size_t size)
{
	size_t wanted = rounded_up(PROF_MAX(PROF_MAX(needed, 2 * *capacity), 8), size);
	void *items;

	memcpy(&items, at, sizeof items);
	items = reallocarray(items, wanted, size);
	if (!items)
		return prof_no_memory();
	ask_for_huge_pages(items, wanted * size);
	memcpy(at, &items, sizeof items);
	*capacity = wanted;
	return NULL;
}

bool prof_array_double(void *at, size_t *capacity, size_t size)
{
	return !prof_array_grow(at, capacity, *capacity + 1, size);
}

prof_error *prof_array_extend(void *at, size_t *count, size_t *capacity, size_t length, size_t size,
			      int fill)
{
	char *items;

	if (length > *capacity)
		PROF_TRY(prof_array_grow(at, capacity, length, size));
	memcpy(&items, at, sizeof items);
	memset(items + *count * size, fill, (length - *count) * size);
	*count = length;
	return NULL;
}

void *prof_zeroed(size_t count, size_t size)
{
	void *items = calloc(PROF_MAX(count, 1), size);

	if (items)
		ask_for_huge_pages(items, count * size);
	return items;
}

prof_error *prof_new_ids(prof_id **out, size_t count)
{
	*out = reallocarray(NULL, PROF_MAX(count, 1), sizeof **out);
	if (!*out)
		return prof_no_memory();
	ask_for_huge_pages(*out, count * sizeof **out);
	memset(*out, 0xff, count * sizeof **out);
	return NULL;
}

void prof_sort(void *items, size_t count, size_t size,
	       int (*compare)(const void *, const void *, void *), const void *context)
{
	if (count > 1)
		qsort_r(items, count, size, compare, (void *)context);
}
