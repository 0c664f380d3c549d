/*
 * The exact stacks of a call graph, where its reader can rebuild them. They are collected beside
 * the graph, since a later part or input may have none. If every part has them, they replace the
 * graph when the profile is finished.
 */
#ifndef PROF_MODEL_REBUILT_STACKS_H
#define PROF_MODEL_REBUILT_STACKS_H

#include "libprof/model/stacks.h"

/* The columns of a part: the event of each. */
struct prof_columns {
	const prof_id *events;
	size_t count;
};

/* A call's stack, and that stack less its innermost frame: their ids, or their hashes. */
struct prof_call_path {
	uint32_t stack, called_from;
};

/* One call that was made. They come top down, so its caller is the latest one a level up. */
struct prof_made_call {
	uint32_t level; /* 0 if it is outermost, and then it has no site or cost */
	prof_id site;   /* a frame; PROF_NONE if that is the caller's own */
	prof_id frame;  /* of its self costs */
	struct prof_call_path hashes;
	int64_t cost; /* in the first column, as its caller has it */
};

struct prof_made_calls {
	struct prof_made_call *at;
	int64_t *self_costs; /* a row of columns for each */
	size_t count;
};

/* A call's hashes come from its @caller's, and not from its ids, so they are known long before. */
static inline struct prof_call_path prof_hash_call(const struct prof_made_call *call,
						   struct prof_call_path caller)
{
	uint32_t called_from = caller.stack;

	if (call->site != PROF_NONE)
		called_from =
			prof_hash_words(prof_pair(call->level - 1, call->site), caller.called_from);
	return (struct prof_call_path){
		prof_hash_words(prof_pair(call->level, call->frame), called_from), called_from};
}

/* Zeroed, it is empty. */
struct prof_rebuilt_stacks {
	struct prof_stacks stacks;
	struct prof_index index;
	PROF_ARRAY(uint64_t) tallies;            /* by stack, since the last snapshot began */
	PROF_ARRAY(struct prof_call_path) paths; /* by level, of the latest call */

	PROF_ARRAY(prof_id) keys;
	PROF_ARRAY(int64_t) costs;
	PROF_ARRAY(struct prof_cell_calls) calls;
	PROF_ARRAY(prof_id) first_cells; /* by snapshot */
	size_t width;
	size_t part_count; /* of those that were rebuilt whole; the reader counts them */
};

/* Take the calls that follow for those of the last snapshot of @profile. */
prof_error *prof_rebuilt_begin(struct prof_rebuilt_stacks *rebuilt, const prof_profile *profile);

/* The builder must have seen the same self costs, and so checked that any sum of them fits. */
prof_error *prof_rebuilt_add(struct prof_rebuilt_stacks *rebuilt, struct prof_columns columns,
			     struct prof_made_calls calls);

/* Give the finished @profile the shape of stacks if all its @part_count parts were rebuilt. */
prof_error *prof_rebuilt_settle(struct prof_rebuilt_stacks *rebuilt, prof_profile *profile,
				size_t part_count);

void prof_rebuilt_clear(struct prof_rebuilt_stacks *rebuilt);

#endif
