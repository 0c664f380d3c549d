#include "formats/ghc/censuses.h"

#include "formats/pprof/wire.h"

#include <math.h>

prof_error *prof_ghc_measure(struct ghc_censuses *censuses, prof_id key, int64_t bytes)
{
	if (!censuses->is_open)
		return prof_fail(PROF_ERR_SYNTAX, "a band stands outside any census");
	if (__builtin_add_overflow(censuses->open_total, bytes, &censuses->open_total))
		return prof_overflow();
	prof_wire_put_bare(&censuses->packed, key);
	prof_wire_put_bare(&censuses->packed, (uint64_t)bytes);
	return censuses->packed.failure ? prof_no_memory() : NULL;
}

prof_error *prof_ghc_end_census(struct ghc_censuses *censuses)
{
	if (!censuses->is_open)
		return NULL;
	censuses->is_open = false;
	censuses->open.size = censuses->packed.size - censuses->open.start;
	return censuses->open.size ? PROF_APPEND(&censuses->list, censuses->open) : NULL;
}

prof_error *prof_ghc_begin_census(struct ghc_censuses *censuses, double time)
{
	PROF_TRY(prof_ghc_end_census(censuses));
	censuses->open = (struct ghc_census){.time = time, .start = censuses->packed.size};
	censuses->open_total = 0;
	censuses->is_open = true;
	return NULL;
}

static int compare_times(const void *left, const void *right, void *unused)
{
	const struct ghc_census *a = left, *b = right;

	(void)unused;
	return a->time != b->time ? PROF_ORDER(a->time, b->time) : PROF_ORDER(a->start, b->start);
}

static prof_error *begin_at(prof_builder *builder, double time)
{
	builder->labels.time = time;
	return prof_builder_begin(builder);
}

static prof_error *add_bands(struct prof_span packed, prof_builder *builder, prof_id event,
			     const prof_id *stack_of_key)
{
	while (packed.size) {
		struct prof_measure batch[256];
		size_t count = 0;
		uint64_t key, bytes;

		while (count < PROF_COUNT(batch) &&
		       prof_wire_integer(&packed, &key) == PROF_WIRE_OK &&
		       prof_wire_integer(&packed, &bytes) == PROF_WIRE_OK)
			batch[count++] = (struct prof_measure){stack_of_key[key], (int64_t)bytes};
		PROF_TRY(prof_builder_add_measures(builder, event, batch, count));
	}
	return NULL;
}

prof_error *prof_ghc_add_censuses(struct ghc_censuses *censuses, prof_builder *builder,
				  prof_id event, const prof_id *stack_of_key,
				  struct prof_flows *ticks, double exit_time)
{
	size_t count = censuses->list.count;

	prof_sort(censuses->list.at, count, sizeof *censuses->list.at, compare_times, NULL);
	PROF_TRY(begin_at(builder, 0));
	for (size_t i = 0; i < count; i++) {
		const struct ghc_census *census = &censuses->list.at[i];
		struct prof_span packed = {censuses->packed.bytes + census->start, census->size};

		PROF_TRY(begin_at(builder, census->time));
		PROF_TRY(add_bands(packed, builder, event, stack_of_key));
		if (ticks)
			PROF_TRY(prof_flows_pour(ticks, i + 1 < count ? census->time : INFINITY,
						 stack_of_key));
	}
	builder->has_closing_sample = exit_time > 0;
	return exit_time > 0 ? begin_at(builder, fmax(exit_time, builder->labels.time)) : NULL;
}

void prof_ghc_censuses_clear(struct ghc_censuses *censuses)
{
	free(censuses->list.at);
	free(censuses->packed.bytes);
	*censuses = (struct ghc_censuses){0};
}
