/*
 * What readers build with. The order is: declare events, begin a snapshot, add its costs, and
 * again. Symbols may be interned at any time. Errors have no place: the caller of the reader adds
 * the file and line. Plain facts (date, time_unit...) are stored straight in the profile.
 */
#ifndef PROF_MODEL_BUILDER_H
#define PROF_MODEL_BUILDER_H

#include "libprof/base/keys.h"
#include "libprof/base/number.h"
#include "libprof/base/sink.h"
#include "libprof/model/rebuilt-stacks.h"
#include "libprof/model/sharing.h"

#include <libprof/builder.h>

/* A function's frames, linked by prof_frame.lower. See frames.c. */
struct prof_frame_chain {
	prof_id highest, lowest;
	bool hashed; /* then all its frames are in the frame index, and the list stays as it was */
};

/* The frame that was last found in a list, and the one above it: the next is mostly between. */
struct prof_finger {
	prof_id function, frame, higher;
};

/* The sums of an event's positive and negative costs: if both fit, so does any other sum. */
struct prof_reach {
	int64_t above, below;
	int64_t before; /* their sum when the snapshot began */
};

static inline bool prof_reach_add(struct prof_reach *reach, int64_t cost)
{
	int64_t *sum = cost < 0 ? &reach->below : &reach->above, fitted;

	if (__builtin_add_overflow(*sum, cost, &fitted))
		return false;
	*sum = fitted;
	return true;
}

/* A pair of frames, and the latest call or jump between them. */
struct prof_edge_ends {
	uint64_t frames;
	prof_id latest;
	prof_id earlier; /* the previous pair that starts in the same function, or PROF_NONE */
};

/* Finds pairs of frames. See edges.c. */
struct prof_edge_finder {
	PROF_ARRAY(struct prof_edge_ends) pairs;
	PROF_ARRAY(prof_id) last_of_function; /* the start of a short list of pairs, or PROF_NONE */
	struct prof_index others;             /* the pairs that would make a list long */
};

/* A cell's samples from folded stacks: rounded, and what that leaves out in millionths. */
struct prof_fine_count {
	int64_t whole, millionths;
};

struct prof_builder {
	prof_profile *profile;

	/* For the next snapshot. Readers set time, pid, thread, part, command, trigger. */
	struct prof_snapshot labels;
	bool has_closing_sample; /* the input's last snapshot only marks the exit, if it is empty */
	const char *default_event; /* the format's own choice, or NULL */

	/* The binaries that readers have opened, which serve later inputs too. */
	struct {
		void *data;
		void (*release)(void *data);
	} binaries;

	struct prof_rebuilt_stacks rebuilt;

	/* Of every folded input, in case any has fractions. See formats/folded/fractions.h. */
	struct {
		PROF_ARRAY(struct prof_fine_count) cells;
		size_t input_count;
		bool has_fractions;
	} folded;

	/* The rest is the builder's own. */
	size_t part_count; /* calls of prof_builder_begin() */
	uint32_t series_count;
	prof_id stack_labels; /* a collector's, for the stacks that it adds */
	int64_t call_count;   /* all that it has counted */
	struct prof_index function_index, frame_index, stack_index, label_index, labelled_index;
	PROF_ARRAY(struct prof_frame_chain) chains;
	struct prof_finger finger;
	PROF_ARRAY(prof_id) first_of_name; /* by string; only later namesakes are in the index */
	PROF_ARRAY(prof_id) cell_of_key;
	struct prof_sharing *sharing; /* NULL while each cell has the row of its own number */
	PROF_ARRAY(struct prof_reach) reach;
	struct prof_edge_finder call_finder, jump_finder, branch_finder;
	struct prof_sink scratch;
	size_t row_width;      /* lags behind events.count until the next snapshot begins */
	size_t first_cell;     /* of the open snapshot */
	bool open;             /* whether there is an open snapshot */
	size_t earlier_events; /* how many there were before the current input */
	bool shares_an_event;  /* the current input has one of those */
	bool has_shape, is_heap, merges_by_union;
};

/* @detail is a set of enum prof_detail. */
prof_error *prof_builder_create(prof_builder **out, unsigned detail);

/* Begin the next input, with fresh labels and a series of its own. */
prof_error *prof_builder_add_input(prof_builder *builder, struct prof_source source);

/* A number for labels.series, for an input that holds the heaps of several processes. */
uint32_t prof_builder_new_series(prof_builder *builder);

/* Refuses a unit that an earlier input contradicts. */
prof_error *prof_builder_set_time_unit(prof_builder *builder, struct prof_span unit);

/* Have conversions say that they drop @what, a static text such as "checksums". */
prof_error *prof_builder_pass_over(prof_builder *builder, const char *what);

/* Symbols: symbols.c */

/* Bytes that are not UTF-8 are read as Latin-1. */
prof_error *prof_intern(prof_builder *builder, struct prof_span text, prof_id *string);

/* The same, for a member of the profile that is a plain pointer. */
prof_error *prof_intern_text(prof_builder *builder, struct prof_span text, const char **out);

/* A file or object, normalised. "???" and its like become PROF_NO_TEXT. */
prof_error *prof_intern_path(prof_builder *builder, struct prof_span path, prof_id *string);

/* A function's name. "", "??" and their like become PROF_UNKNOWN_NAME. */
prof_error *prof_intern_name(prof_builder *builder, struct prof_span name, prof_id *string);

prof_error *prof_intern_function(prof_builder *builder, prof_id name, prof_id file, prof_id object,
				 prof_id *function);

/* The function @old under another @name, for which prof_recorded_name() gives the old one. */
prof_error *prof_intern_function_for(prof_builder *builder, struct prof_function old, prof_id name,
				     prof_id *function);

/* Drops the line and address if they are not to be kept. */
prof_error *prof_intern_frame_at(prof_builder *builder, prof_id function, prof_id file,
				 uint32_t line, uint64_t address, prof_id *frame);

/* Ask for the memory that finding the first frame of @function will need. */
static inline void prof_fetch_entry(const prof_builder *builder, prof_id function)
{
	prof_id entry = builder->chains.at[function].lowest;

	if (entry != PROF_NONE)
		prof_fetch_bytes(&builder->profile->frames.at[entry], sizeof(struct prof_frame));
}

static inline prof_error *prof_intern_frame(prof_builder *builder, struct prof_frame place,
					    prof_id *frame)
{
	return prof_intern_frame_at(builder, place.function, place.file, place.line, place.address,
				    frame);
}

/* The same, but code with no name keeps its address, which is all that tells it apart. */
prof_error *prof_intern_stack_frame(prof_builder *builder, struct prof_frame place, prof_id *frame);

/* All of the above at once, for a frame in its function's own file. */
prof_error *prof_intern_location(prof_builder *builder, const prof_location *place, prof_id *frame);

/* @frame called from the stack @caller, which is PROF_NONE for an outermost frame. */
prof_error *prof_intern_stack(prof_builder *builder, prof_id frame, prof_id caller, prof_id *stack);

/* Ask for the memory that this will need, where @caller has other callees. */
void prof_fetch_branch(const prof_builder *builder, prof_id frame, prof_id caller);

/* The stack of @depth @frames, innermost first. With none, that of an unknown function. */
prof_error *prof_intern_frames(prof_builder *builder, const prof_id *frames, size_t depth,
			       prof_id *stack);

PROF_NEVER_NULL prof_error *prof_stack_too_deep(void);

/* The labels of samples: labels.c */

/* Lengthen the list *@labels, which begins as PROF_NO_LABELS. Equal lists get one id. */
prof_error *prof_add_label(prof_builder *builder, struct prof_span key, struct prof_span value,
			   prof_id *labels);

/* The same for a number, whose @unit may be "". */
prof_error *prof_add_numeric_label(prof_builder *builder, struct prof_span key, int64_t number,
				   const char *unit, prof_id *labels);

/* Replace *@stack with the key to which its samples that have @labels are charged. */
prof_error *prof_label_stack(prof_builder *builder, prof_id labels, prof_id *stack);

/* Events: events.c */

/* Say, before any frame is interned, whether cells are keyed by stacks. Inputs must agree. */
prof_error *prof_builder_set_shape(prof_builder *builder, bool has_stacks);

/*
 * Find or add the event called @name, and close any open snapshot if it is new. An earlier input
 * may have added others, so always place costs by *@index, in rows of profile->events.count.
 */
prof_error *prof_builder_event(prof_builder *builder, struct prof_span name, const char *unit,
			       prof_rule rule, prof_id *index);

/* A derived event. The first definition of a name holds. */
prof_error *prof_builder_define(prof_builder *builder, struct prof_span name,
				struct prof_span formula, struct prof_span description);

/* Snapshots: snapshots.c */

/* Close any open snapshot and begin one with builder->labels, or go on with it if parts fold. */
prof_error *prof_builder_begin(prof_builder *builder);

void prof_builder_close(prof_builder *builder);

/* Open the last snapshot again, after an event was added. */
prof_error *prof_builder_resume(prof_builder *builder);

static inline struct prof_snapshot *prof_builder_snapshot(const prof_builder *builder)
{
	return PROF_LAST(&builder->profile->snapshots);
}

/* For a series whose snapshots are out of order. */
PROF_NEVER_NULL prof_error *prof_time_goes_back(double from, double to);

/* Add a "desc:" line to the open snapshot. */
prof_error *prof_builder_describe(prof_builder *builder, prof_id string);

/* Add to the total of the open snapshot without saying where, which makes it "not detailed". */
prof_error *prof_builder_add_unplaced(prof_builder *builder, prof_id event, int64_t cost);

/* Curves and marks: overlays.c */

/* Where a reader stops keeping marks that have labels, since memory would follow their number. */
#define PROF_MOST_MARKS 10000

/* Find or add the curve called @name, of labels.series. Both texts are static. */
prof_error *prof_builder_curve(prof_builder *builder, const char *name, const char *unit,
			       prof_id *curve);

/* In any order. Of many points, those are kept that give the curve its outline. */
prof_error *prof_builder_add_point(prof_builder *builder, prof_id curve, double time,
				   int64_t value);

/* In any order. @label may be empty. */
prof_error *prof_builder_mark(prof_builder *builder, double time, struct prof_span label);

/* For prof_builder_finish(). */
void prof_builder_sort_overlays(prof_builder *builder);

/* Costs: cells.c */

/* Add a row of @costs to the cell of @key, a stack or a frame, by the rule of each event. */
prof_error *prof_builder_add(prof_builder *builder, prof_id key, const int64_t *costs);

/* The same for one event. */
prof_error *prof_builder_add_one(prof_builder *builder, prof_id key, prof_id event, int64_t cost);

/* The same for @count @measures of an event that is no union. */
prof_error *prof_builder_add_measures(prof_builder *builder, prof_id event,
				      const struct prof_measure *measures, size_t count);

/* The same for @count @events of one cell, of any rule. Equal cells may share a row. */
prof_error *prof_builder_add_some(prof_builder *builder, prof_id key, const prof_id *events,
				  const int64_t *costs, size_t count);

/* Whether that would not overflow. */
bool prof_builder_has_room(const prof_builder *builder, const prof_id *events, const int64_t *costs,
			   size_t count);

/* Give a snapshot that has just begun the cells of the one before, whose costs are not negative. */
prof_error *prof_builder_repeat(prof_builder *builder);

/* Add to a @cell of any @snapshot, open or not, in an @event that is a flow. */
prof_error *prof_builder_amend(prof_builder *builder, size_t snapshot, prof_id cell, prof_id event,
			       int64_t cost);

/* Calls and jumps: edges.c */

/* Count @call, and give its index among the profile's. Add its costs there, with a check. */
prof_error *prof_builder_call(prof_builder *builder, struct prof_call call, size_t *index);

prof_error *prof_builder_jump(prof_builder *builder, struct prof_jump jump);

#endif
