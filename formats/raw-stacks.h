/*
 * Stacks of numbers that can be named only later: DHAT, pprof and gperftools all put their costs
 * before the table that says what the numbers mean.
 */
#ifndef PROF_FORMATS_RAW_STACKS_H
#define PROF_FORMATS_RAW_STACKS_H

#include "libprof/model/builder.h"

/* Zero it and set costs.width. */
struct prof_raw_stacks {
	struct prof_keys numbers;
	struct prof_keys nodes;     /* pairs of a calling node and a number's id */
	struct prof_tally costs;    /* by a number of labels, and node */
	PROF_ARRAY(prof_id) labels; /* see prof_raw_stacks_add_labelled() */
	PROF_ARRAY(uint64_t) open;
};

/* Frames, innermost first. One number may stand for several, where code was inlined. */
struct prof_frame_list {
	PROF_ARRAY(prof_id) ids;
};

/* Appends the frames that @number stands for. */
typedef prof_error *prof_naming_fn(void *data, uint64_t number, struct prof_frame_list *frames);

/* Lengthen the open stack, from the innermost number outwards. */
prof_error *prof_raw_stacks_push(struct prof_raw_stacks *stacks, uint64_t number);

/* Charge @costs to the open stack, and start an empty one. */
prof_error *prof_raw_stacks_add(struct prof_raw_stacks *stacks, const int64_t *costs);

/*
 * The same for samples with labels. Before it resolves the stacks, the reader must have put their
 * list at labels.at[@number - 1]. A @number of 0 stands for none.
 */
prof_error *prof_raw_stacks_add_labelled(struct prof_raw_stacks *stacks, const int64_t *costs,
					 prof_id number);

/*
 * Name each number once, and add all the costs to the open snapshot. @events has the event of each
 * column, or PROF_NONE to leave it out.
 */
prof_error *prof_raw_stacks_resolve(const struct prof_raw_stacks *stacks, prof_builder *builder,
				    const prof_id *events, prof_naming_fn *name, void *data);

/* The same for @costs whose keys are the profile's own stacks. */
prof_error *prof_add_stack_tally(prof_builder *builder, const struct prof_tally *costs,
				 const prof_id *events);

void prof_raw_stacks_clear(struct prof_raw_stacks *stacks);

/* Append the frame of @place. */
prof_error *prof_frame_list_add(struct prof_frame_list *frames, prof_builder *builder,
				const prof_location *place);

#endif
