/*
 * Stacks of numbers that can be named only later: DHAT, pprof and gperftools all put their costs
 * before the table that says what the numbers mean.
 */
#ifndef PROF_FORMATS_RAW_STACKS_H
#define PROF_FORMATS_RAW_STACKS_H

#include "libprof/model/builder.h"
#include "libprof/model/stacks.h"

struct prof_raw_sample {
	size_t depth;
	uint64_t line;
	prof_id labels;
};

/* Zero it and set costs.width. */
struct prof_raw_stacks {
	uint64_t *line;      /* a text input's, or NULL: see prof_raw_stacks_queue() */
	prof_id small_count; /* one more than the greatest number that is its own id */
	struct prof_keys large_numbers;
	struct prof_stacks nodes;   /* with the ids of numbers for frames */
	struct prof_index branches; /* of the nodes */
	struct prof_tally costs;    /* by a number of labels, and node */
	PROF_ARRAY(prof_id) labels; /* see prof_raw_stacks_queue() */
	PROF_ARRAY(uint64_t) open;

	struct {
		struct prof_raw_sample samples[PROF_MOST_DESCENTS];
		size_t count;
		PROF_ARRAY(prof_id) ids; /* of their numbers */
		PROF_ARRAY(int64_t) costs;
	} queue;
};

/* Frames, innermost first. One number may stand for several, where code was inlined. */
struct prof_frame_list {
	PROF_ARRAY(prof_id) ids;
};

/* Appends the frames that @number stands for. */
typedef prof_error *prof_naming_fn(void *data, uint64_t number, struct prof_frame_list *frames);

/* Lengthen the open stack, from the innermost number outwards. */
static inline prof_error *prof_raw_stacks_push(struct prof_raw_stacks *stacks, uint64_t number)
{
	if (stacks->open.count == PROF_MOST_FRAMES)
		return prof_stack_too_deep();
	return PROF_APPEND(&stacks->open, number);
}

/* Charge @costs to the open stack, and start an empty one. */
prof_error *prof_raw_stacks_add(struct prof_raw_stacks *stacks, const int64_t *costs);

/*
 * The same in less time. Flush the queue after the last sample. An overflow may show only some
 * samples later, and then *line is put back to what it was for the sample at fault.
 *
 * @labels is 0 for none. Otherwise the reader must put their list at labels.at[@labels - 1] before
 * it resolves the stacks.
 */
prof_error *prof_raw_stacks_queue(struct prof_raw_stacks *stacks, const int64_t *costs,
				  prof_id labels);
prof_error *prof_raw_stacks_flush(struct prof_raw_stacks *stacks);

/* The innermost number of @node. */
uint64_t prof_raw_number(const struct prof_raw_stacks *stacks, prof_id node);

/*
 * Name each number once, and add all the costs to the open snapshot. @events has the event of each
 * column, or PROF_NONE to leave it out. Afterwards @stacks can only be cleared.
 */
prof_error *prof_raw_stacks_resolve(struct prof_raw_stacks *stacks, prof_builder *builder,
				    const prof_id *events, prof_naming_fn *name, void *data);

/* The same for @costs whose keys are the profile's own stacks. */
prof_error *prof_add_stack_tally(prof_builder *builder, const struct prof_tally *costs,
				 const prof_id *events);

void prof_raw_stacks_clear(struct prof_raw_stacks *stacks);

/* Append the frame of @place. */
prof_error *prof_frame_list_add(struct prof_frame_list *frames, prof_builder *builder,
				const prof_location *place);

#endif
