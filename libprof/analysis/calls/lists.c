#include "libprof/analysis/calls/lists.h"

prof_error *prof_lists_fill(struct prof_lists *lists, size_t list_count, const prof_id *owners,
			    size_t item_count)
{
	prof_lists_clear(lists);
	PROF_TRY(PROF_NEW(&lists->starts, list_count + 1));
	PROF_TRY(PROF_NEW(&lists->items, item_count));
	for (size_t item = 0; item < item_count; item++) {
		if (owners[item] != PROF_NONE)
			lists->starts[owners[item]]++;
	}
	for (size_t list = 1; list <= list_count; list++)
		lists->starts[list] += lists->starts[list - 1];
	/* Each start now stands at its list's end, and moves into place as the list fills. */
	for (size_t item = item_count; item--;) {
		if (owners[item] != PROF_NONE)
			lists->items[--lists->starts[owners[item]]] = (prof_id)item;
	}
	return NULL;
}

void prof_lists_clear(struct prof_lists *lists)
{
	free(lists->starts);
	free(lists->items);
	*lists = (struct prof_lists){0};
}
