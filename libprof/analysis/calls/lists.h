/* Many lists of ids in two arrays. A zeroed set can be cleared. */
#ifndef PROF_ANALYSIS_CALLS_LISTS_H
#define PROF_ANALYSIS_CALLS_LISTS_H

#include "libprof/base/array.h"

struct prof_lists {
	uint32_t *starts; /* where each list begins in items, and then where the last one ends */
	prof_id *items;
};

struct prof_list {
	const prof_id *at;
	size_t count;
};

/* Put each number below @item_count, in order, on the list that @owners gives it, if any. */
prof_error *prof_lists_fill(struct prof_lists *lists, size_t list_count, const prof_id *owners,
			    size_t item_count);

void prof_lists_clear(struct prof_lists *lists);

static inline struct prof_list prof_list_at(const struct prof_lists *lists, size_t index)
{
	return (struct prof_list){lists->items + lists->starts[index],
				  lists->starts[index + 1] - lists->starts[index]};
}

#endif
