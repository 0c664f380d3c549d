/* Adding to a table of stacks: a profile's, or a view's own. */
#ifndef PROF_MODEL_STACKS_H
#define PROF_MODEL_STACKS_H

#include "libprof/base/index.h"
#include "libprof/model/profile.h"

/* Add the stack of @frame called from @caller, which may be PROF_NONE, even if it is there. */
prof_error *prof_stacks_append(struct prof_stacks *stacks, prof_id frame, prof_id caller,
			       prof_id *stack);

static inline bool prof_stack_is(const struct prof_stacks *stacks, prof_id stack, prof_id frame,
				 prof_id caller)
{
	return stacks->at[stack].frame == frame && stacks->at[stack].caller == caller;
}

/* For the next. */
prof_error *prof_stacks_branch(struct prof_stacks *stacks, struct prof_index *index, prof_id frame,
			       prof_id caller, prof_id *stack);

/*
 * The same, unless it is among those that were added through @index. One that was appended may be
 * found too.
 *
 * A new path through the program adds its stacks in a row, each right after its caller. They are
 * found there again, so only the stacks at which a path branches off need to be in @index.
 */
static inline prof_error *prof_stacks_intern(struct prof_stacks *stacks, struct prof_index *index,
					     prof_id frame, prof_id caller, prof_id *stack)
{
	prof_id next = caller + 1; /* after PROF_NONE comes the first */

	if (next == stacks->count)
		return prof_stacks_append(stacks, frame, caller, stack);
	if (!prof_stack_is(stacks, next, frame, caller))
		return prof_stacks_branch(stacks, index, frame, caller, stack);
	*stack = next;
	return NULL;
}

/* A stack that is being looked up, from its outermost frame inwards. */
struct prof_descent {
	const prof_id *frames; /* innermost first */
	size_t left;           /* how many of those are not in the stack yet */
	prof_id stack;         /* begins as PROF_NONE */
	prof_id guess;         /* at the next stack; begins as 0 */
};

#define PROF_MOST_DESCENTS 32

/* Intern all the frames of up to that many @descents, in less time than one by one. */
prof_error *prof_stacks_intern_many(struct prof_stacks *stacks, struct prof_index *index,
				    struct prof_descent *descents, size_t count);

#endif
