#include "libprof/base/array.h"

#include <string.h>

prof_error *prof_array_grow(void *at, size_t *capacity, size_t needed, size_t size)
{
	size_t wanted = PROF_MAX(PROF_MAX(needed, 2 * *capacity), 8);
	void *items;

	memcpy(&items, at, sizeof items);
	items = reallocarray(items, wanted, size);
	if (!items)
		return prof_no_memory();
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

prof_error *prof_new_ids(prof_id **out, size_t count)
{
	*out = reallocarray(NULL, PROF_MAX(count, 1), sizeof **out);
	if (!*out)
		return prof_no_memory();
	memset(*out, 0xff, count * sizeof **out);
	return NULL;
}

void prof_sort(void *items, size_t count, size_t size,
	       int (*compare)(const void *, const void *, void *), const void *context)
{
	if (count > 1)
		qsort_r(items, count, size, compare, (void *)context);
}
