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

prof_error *prof_stacks_branch(struct prof_stacks *stacks, struct prof_index *index, prof_id frame,
			       prof_id caller, prof_id *stack)
{
	uint32_t hash = prof_hash_words(frame, caller);

	for (struct prof_probe probe = prof_probe(index, hash); prof_probe_next(&probe, stack);) {
		if (prof_stack_is(stacks, *stack, frame, caller))
			return NULL;
	}
	PROF_TRY(prof_stacks_append(stacks, frame, caller, stack));
	return prof_index_add(index, hash, *stack);
}

static uint32_t hash_of_step(const struct prof_descent *descent)
{
	return prof_hash_words(descent->frames[descent->left - 1], descent->stack);
}

/* Go on from the guess for as long as the stacks lie in a row. True if a branch may be next. */
static bool follow_row(const struct prof_stacks *stacks, struct prof_descent *descent)
{
	prof_id stack = descent->stack, next = descent->guess;
	size_t left = descent->left;

	while (left && next < stacks->count &&
	       prof_stack_is(stacks, next, descent->frames[left - 1], stack)) {
		stack = next++;
		left--;
	}

	bool is_misled = descent->guess && left == descent->left; /* by an equal hash */

	descent->stack = stack;
	descent->left = left;
	return left && !is_misled;
}

/*
 * At each branch a descent misses the cache twice: in the index, and at the stack that it names.
 * So descents take turns, and each one's memory arrives while the others go on.
 */
static void follow_known(const struct prof_stacks *stacks, const struct prof_index *index,
			 struct prof_descent *descents, size_t count)
{
	struct prof_descent *active[PROF_MOST_DESCENTS];

	for (size_t i = 0; i < count; i++)
		active[i] = &descents[i];
	while (count) {
		size_t branching = 0;

		for (size_t i = 0; i < count; i++) {
			struct prof_descent *descent = active[i];

			if (follow_row(stacks, descent)) {
				prof_index_fetch(index, hash_of_step(descent));
				active[branching++] = descent;
			}
		}
		count = 0;
		for (size_t i = 0; i < branching; i++) {
			struct prof_descent *descent = active[i];
			struct prof_probe probe = prof_probe(index, hash_of_step(descent));

			if (prof_probe_next(&probe, &descent->guess)) {
				prof_fetch_bytes(&stacks->at[descent->guess], 64);
				active[count++] = descent;
			}
		}
	}
}

prof_error *prof_stacks_intern_many(struct prof_stacks *stacks, struct prof_index *index,
				    struct prof_descent *descents, size_t count)
{
	if (count > 1)
		follow_known(stacks, index, descents, count);
	for (struct prof_descent *at = descents; at < descents + count; at++) {
		while (at->left)
			PROF_TRY(prof_stacks_intern(stacks, index, at->frames[--at->left],
						    at->stack, &at->stack));
	}
	return NULL;
}

prof_error *prof_intern_stack(prof_builder *builder, prof_id frame, prof_id caller, prof_id *stack)
{
	return prof_stacks_intern(&builder->profile->stacks, &builder->stack_index, frame, caller,
				  stack);
}

void prof_fetch_branch(const prof_builder *builder, prof_id frame, prof_id caller)
{
	if (caller != PROF_NONE)
		prof_fetch_bytes(&builder->profile->stacks.at[caller],
				 2 * sizeof(struct prof_stack));
	prof_index_fetch(&builder->stack_index, prof_hash_words(frame, caller));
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
