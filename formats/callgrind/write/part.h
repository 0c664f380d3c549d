/* One part of a Callgrind file on its way out: a call graph, whatever it was made from. */
#ifndef PROF_FORMATS_CALLGRIND_WRITE_PART_H
#define PROF_FORMATS_CALLGRIND_WRITE_PART_H

#include "formats/export/export.h"
#include "libprof/analysis/calls/stack-tree.h"
#include "libprof/base/keys.h"

/* A function at one level of a recursion. */
struct prof_activation {
	prof_id function; /* the profile's, or PROF_NONE for the caller of truncated stacks */
	uint32_t level;   /* from 1 */
};

/* Costs lie in rows of all the profile's events. */
struct prof_part {
	const struct prof_frame *frames;
	/* If not NULL, this is what a frame's function is an index of. */
	const struct prof_activation *activations;

	const prof_id *keys;
	struct prof_cost_rows rows;
	const struct prof_call *calls;
	const int64_t *call_costs;
	const struct prof_jump *jumps;
	size_t cell_count, call_count, jump_count;
	bool has_made_up_counts; /* every call is written with a count of 1 */

	/* The arrays above, where they are not borrowed. */
	struct {
		PROF_ARRAY(struct prof_frame) frames;
		PROF_ARRAY(struct prof_activation) activations;
		PROF_ARRAY(prof_id) keys;
		PROF_ARRAY(int64_t) costs;
		PROF_ARRAY(struct prof_call) calls;
		PROF_ARRAY(int64_t) call_costs;
		PROF_ARRAY(struct prof_jump) jumps;
		struct prof_keys call_ends;
	} own;
};

/* Each of these fills an empty @part, which must be cleared even if they fail. */

/* The sum of some @slices of a view of a call graph. */
prof_error *prof_part_from_calls(struct prof_part *part, const struct prof_export *job,
				 struct prof_range slices);

/* What one of the profile's frames becomes in a part, or PROF_NONE if that is not known yet. */
struct prof_part_frames {
	prof_id own, entry; /* itself, and the start of its function */
};

/* What the parts of a view with stacks share. A zeroed one can be closed. */
struct prof_part_stacks {
	const struct prof_view *view;
	uint32_t *levels; /* by stack: how often its innermost function is on it */
	struct prof_stack_tree tree;
	PROF_ARRAY(struct prof_part_frames) first_level; /* of this part, by profile's frame */
};

/* @stacks must be closed even if this fails. */
prof_error *prof_part_stacks_open(struct prof_part_stacks *stacks, const struct prof_view *view);

void prof_part_stacks_close(struct prof_part_stacks *stacks);

/* The calls that the stacks of some @cells imply. */
prof_error *prof_part_from_stacks(struct prof_part *part, struct prof_part_stacks *stacks,
				  struct prof_range cells);

void prof_part_clear(struct prof_part *part);

/* For those who fill a part: add to its own arrays, and then point it at them. */
prof_error *prof_part_add_cell(struct prof_part *part, prof_id frame, const int64_t *costs,
			       size_t width);
prof_error *prof_part_add_call(struct prof_part *part, struct prof_call call, const int64_t *costs,
			       size_t width);
void prof_part_use_own(struct prof_part *part);

/* Put its own calls in the order in which they are written. No more can be added then. */
prof_error *prof_part_sort_calls(struct prof_part *part, size_t width);

/* Ask for the memory that adding @count @calls will need. */
void prof_part_fetch_calls(const struct prof_part *part, const struct prof_call *calls,
			   size_t count, size_t width);

/* What the parts of a file have in common. */
struct prof_parts {
	size_t count;
	bool *namesakes; /* NULL, or flags the functions that only their objects tell apart */
	struct prof_numbering functions; /* for each part to use in turn */
};

/* Write the lines that follow the header: body.c. */
prof_error *prof_put_part(const struct prof_export *job, const struct prof_part *part,
			  struct prof_parts *parts);

#endif
