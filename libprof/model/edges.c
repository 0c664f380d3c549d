/*
 * Calls and jumps. Collectors write those of one function together, so a short list for each
 * function stays in the cache, where one hash table of them all would not.
 */
#include "libprof/model/builder.h"

#define LONGEST_LIST 48

PROF_INLINE prof_error *find_ends(struct prof_edge_finder *finder, prof_id function,
				  uint64_t frames, prof_id *pair)
{
	const struct prof_edge_ends *pairs = finder->pairs.at;
	struct prof_edge_ends added = {frames, PROF_NONE, PROF_NONE};
	size_t length = 0;

	PROF_TRY(PROF_COVER(&finder->last_of_function, function));

	prof_id *last = &finder->last_of_function.at[function];

	for (*pair = *last; *pair != PROF_NONE; *pair = pairs[*pair].earlier, length++) {
		if (pairs[*pair].frames == frames)
			return NULL;
	}
	if (length < LONGEST_LIST) {
		added.earlier = *last;
		*last = (prof_id)finder->pairs.count;
	} else {
		uint32_t hash = prof_hash_words(0, frames);

		for (struct prof_probe probe = prof_probe(&finder->others, hash);
		     prof_probe_next(&probe, pair);) {
			if (pairs[*pair].frames == frames)
				return NULL;
		}
		PROF_TRY(prof_index_add(&finder->others, hash, finder->pairs.count));
	}
	*pair = (prof_id)finder->pairs.count;
	return PROF_APPEND(&finder->pairs, added);
}

/* The edge between two frames among those numbered from @first to @end; else @end. */
PROF_INLINE prof_error *find_edge(const prof_profile *profile, struct prof_edge_finder *finder,
				  prof_id from, prof_id to, size_t first, size_t end, size_t *edge)
{
	prof_id pair;

	if (end >= PROF_NONE - 1)
		return prof_too_many_items();
	PROF_TRY(find_ends(finder, profile->frames.at[from].function, prof_pair(from, to), &pair));

	prof_id *latest = &finder->pairs.at[pair].latest;

	if (*latest == PROF_NONE || *latest < first)
		*latest = (prof_id)end;
	*edge = *latest;
	return NULL;
}

prof_error *prof_builder_call(prof_builder *builder, struct prof_call call, size_t *index)
{
	prof_profile *profile = builder->profile;
	size_t edge = 0;

	PROF_TRY(find_edge(profile, &builder->call_finder, call.site, call.target,
			   prof_builder_snapshot(builder)->calls.first, profile->calls.count,
			   &edge));
	if (edge < profile->calls.count) {
		int64_t *count = &profile->calls.at[edge].count;

		if (__builtin_add_overflow(*count, call.count, count))
			return prof_overflow();
	} else {
		PROF_TRY(PROF_EXTEND(&profile->call_costs, (edge + 1) * builder->row_width, 0));
		PROF_TRY(PROF_APPEND(&profile->calls, call));
	}
	*index = edge;
	return NULL;
}

prof_error *prof_builder_jump(prof_builder *builder, struct prof_jump jump)
{
	prof_profile *profile = builder->profile;
	/* Without addresses, a line may both jump and branch to another: keep the two apart. */
	struct prof_edge_finder *finder =
		jump.executed ? &builder->branch_finder : &builder->jump_finder;
	size_t edge = 0;

	PROF_TRY(find_edge(profile, finder, jump.source, jump.target,
			   prof_builder_snapshot(builder)->jumps.first, profile->jumps.count,
			   &edge));
	if (edge == profile->jumps.count)
		return PROF_APPEND(&profile->jumps, jump);
	PROF_TRY(prof_add_costs_checked(&profile->jumps.at[edge].taken, &jump.taken, 1));
	return prof_add_costs_checked(&profile->jumps.at[edge].executed, &jump.executed, 1);
}
