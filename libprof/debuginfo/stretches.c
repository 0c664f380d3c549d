#include "libprof/debuginfo/stretches.h"

size_t prof_count_below(const void *items, size_t count, size_t size, uint64_t address)
{
	size_t low = 0;

	while (low < count) {
		size_t middle = low + (count - low) / 2;
		const uint64_t *start = (const void *)((const char *)items + middle * size);

		if (*start < address)
			low = middle + 1;
		else
			count = middle;
	}
	return low;
}

static int outermost_first(const void *left, const void *right, void *unused)
{
	const struct prof_stretch *a = left, *b = right;

	(void)unused;
	if (a->extent.start != b->extent.start)
		return PROF_ORDER(a->extent.start, b->extent.start);
	if (a->extent.end != b->extent.end)
		return PROF_ORDER(b->extent.end, a->extent.end);
	return PROF_ORDER(a->owner, b->owner);
}

/* Hand out the addresses from *@position to @limit among the @open stretches, innermost first. */
static prof_error *hand_out(prof_stretches *flat, prof_stretches *open, uint64_t *position,
			    uint64_t limit)
{
	while (open->count && *position < limit) {
		struct prof_stretch piece = *PROF_LAST(open);

		if (piece.extent.end <= *position) {
			open->count--;
			continue;
		}
		piece.extent = (struct prof_extent){*position, PROF_MIN(piece.extent.end, limit)};
		PROF_TRY(PROF_APPEND(flat, piece));
		*position = piece.extent.end;
	}
	*position = limit;
	return NULL;
}

prof_error *prof_stretches_flatten(prof_stretches *map)
{
	prof_stretches flat = {0}, open = {0};
	prof_error *err = NULL;
	uint64_t position = 0;

	prof_sort(map->at, map->count, sizeof *map->at, outermost_first, NULL);
	for (size_t i = 0; !err && i < map->count; i++) {
		if (!(err = hand_out(&flat, &open, &position, map->at[i].extent.start)))
			err = PROF_APPEND(&open, map->at[i]);
	}
	if (!err)
		err = hand_out(&flat, &open, &position, UINT64_MAX);
	free(open.at);
	free(map->at);
	*map = flat;
	return err;
}

const struct prof_stretch *prof_stretch_at(const prof_stretches *map, uint64_t address)
{
	size_t after = PROF_COUNT_BELOW(map, address + 1);

	if (!after || !prof_extent_has(map->at[after - 1].extent, address))
		return NULL;
	return &map->at[after - 1];
}

prof_id prof_stretches_find(const prof_stretches *map, uint64_t address)
{
	const struct prof_stretch *stretch = prof_stretch_at(map, address);

	return stretch ? stretch->owner : PROF_NONE;
}
