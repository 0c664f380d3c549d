/* Adding to a table of stacks: a profile's, or a view's own. */
#ifndef PROF_MODEL_STACKS_H
#define PROF_MODEL_STACKS_H

#include "libprof/base/index.h"
#include "libprof/model/profile.h"

/* Add the stack of @frame called from @caller, which may be PROF_NONE, even if it is there. */
prof_error *prof_stacks_append(struct prof_stacks *stacks, prof_id frame, prof_id caller,
			       prof_id *stack);

/* The same, unless it is among those that were added through @index. */
prof_error *prof_stacks_intern(struct prof_stacks *stacks, struct prof_index *index, prof_id frame,
			       prof_id caller, prof_id *stack);

#endif
