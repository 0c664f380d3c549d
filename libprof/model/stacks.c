#include "libprof/model/stacks.h"

#include "libprof/model/builder.h"

prof_error *prof_stack_too_deep(void)
{
	return prof_fail(PROF_ERR_LIMIT, "a stack is deeper than the limit of 1,000,000 frames");
}

prof_error *prof_stacks_append(struct prof_stacks *stacks, prof_id frame, prof_id caller,
			       prof_id *stack)
{
	uint32_t depth = caller == PROF_NONE ? 1 : stacks->at[caller].depth + 1;

	if (depth > PROF_MOST_FRAMES)
		return prof_stack_too_deep();
	if (stacks->count >= PROF_NONE)
		return prof_too_many_items();
	*stack = (prof_id)stacks->count;
	return PROF_APPEND(stacks, (struct prof_stack){frame, caller, depth});
}

prof_error *prof_stacks_intern(struct prof_stacks *stacks, struct prof_index *index, prof_id frame,
			       prof_id caller, prof_id *stack)
{
	uint32_t hash = prof_hash_words(frame, caller);

	for (struct prof_probe probe = prof_probe(index, hash); prof_probe_next(&probe, stack);) {
		if (stacks->at[*stack].frame == frame && stacks->at[*stack].caller == caller)
			return NULL;
	}
	PROF_TRY(prof_stacks_append(stacks, frame, caller, stack));
	return prof_index_add(index, hash, *stack);
}

prof_error *prof_intern_stack(prof_builder *builder, prof_id frame, prof_id caller, prof_id *stack)
{
	return prof_stacks_intern(&builder->profile->stacks, &builder->stack_index, frame, caller,
				  stack);
}

prof_error *prof_intern_frames(prof_builder *builder, const prof_id *frames, size_t depth,
			       prof_id *stack)
{
	prof_id unknown;

	if (!depth) {
		PROF_TRY(prof_intern_location(builder, &(prof_location){0}, &unknown));
		return prof_intern_stack(builder, unknown, PROF_NONE, stack);
	}
	for (*stack = PROF_NONE; depth--;)
		PROF_TRY(prof_intern_stack(builder, frames[depth], *stack, stack));
	return NULL;
}
