#include "libprof/model/builder.h"

/*
 * The edge between two frames in the open snapshot, whose edges are numbered from @first.
 * If there is none, it is to be the one numbered @next.
 */
static prof_error *find_edge(struct prof_edge_finder *finder, uint64_t ends, size_t first,
			     size_t next, size_t *edge)
{
	prof_id pair;

	if (next >= PROF_NONE - 1)
		return prof_too_many_items();
	PROF_TRY(prof_keys_add(&finder->ends, ends, &pair));
	if (pair == finder->latest.count)
		PROF_TRY(PROF_APPEND(&finder->latest, (prof_id)next));
	if (finder->latest.at[pair] < first)
		finder->latest.at[pair] = (prof_id)next;
	*edge = finder->latest.at[pair];
	return NULL;
}

prof_error *prof_builder_call(prof_builder *builder, struct prof_call call, int64_t **costs)
{
	prof_profile *profile = builder->profile;
	size_t edge = 0;

	PROF_TRY(find_edge(&builder->call_finder, prof_pair(call.site, call.target),
			   prof_builder_snapshot(builder)->calls.first, profile->calls.count,
			   &edge));
	if (edge < profile->calls.count) {
		PROF_TRY(prof_add_costs_checked(&profile->calls.at[edge].count, &call.count, 1));
	} else {
		PROF_TRY(PROF_EXTEND(&profile->call_costs, (edge + 1) * builder->row_width, 0));
		PROF_TRY(PROF_APPEND(&profile->calls, call));
	}
	*costs = profile->call_costs.at + edge * builder->row_width;
	return NULL;
}

prof_error *prof_builder_jump(prof_builder *builder, struct prof_jump jump)
{
	prof_profile *profile = builder->profile;
	/* Without addresses, a line may both jump and branch to another: keep the two apart. */
	uint64_t ends = prof_pair(jump.source, jump.target);
	size_t edge = 0;

	PROF_TRY(find_edge(jump.executed ? &builder->branch_finder : &builder->jump_finder, ends,
			   prof_builder_snapshot(builder)->jumps.first, profile->jumps.count,
			   &edge));
	if (edge == profile->jumps.count)
		return PROF_APPEND(&profile->jumps, jump);
	PROF_TRY(prof_add_costs_checked(&profile->jumps.at[edge].taken, &jump.taken, 1));
	return prof_add_costs_checked(&profile->jumps.at[edge].executed, &jump.executed, 1);
}
