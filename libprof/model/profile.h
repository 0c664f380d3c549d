/*
 * The one model that every reader builds, and that every analysis, writer and picture reads.
 *
 * A profile has one of two shapes. With stacks, each cell's key is a stack. Without, it is a call
 * graph: each cell's key is a frame, and calls stand beside the cells. (A Cachegrind or coverage
 * profile is a call graph with no calls.) Stacks may have call counts too, one for each cell.
 */
#ifndef PROF_MODEL_PROFILE_H
#define PROF_MODEL_PROFILE_H

#include "libprof/base/strings.h"

#include <libprof/profile.h>

#include <time.h>

#define PROF_MOST_EVENTS 1024
#define PROF_MOST_FRAMES 1000000

/* The string "", which stands for an unknown file or object and for no text. */
#define PROF_NO_TEXT 0

/* The name of a function that has none. */
#define PROF_UNKNOWN_NAME "???"

/* The unit of time of a series whose inputs have no times of their own. They count from 1. */
#define PROF_BY_POSITION "inputs"

/* Functions that every profile has. The frame of each, with no line, has the same id. */
enum {
	PROF_HEAP_ADMIN,      /* Massif's overhead */
	PROF_STACK_MEMORY,    /* Massif's stack(s) */
	PROF_BELOW_THRESHOLD, /* pruned callers; the frame's address is their number, if known */
	PROF_NOT_DETAILED,    /* takes the costs of a snapshot that has only totals */
	PROF_HIDDEN,          /* takes the hidden costs that have no caller to go to */
	PROF_SYNTHETIC_COUNT
};

/* What a profile has kept. See prof_detail_for(). */
enum prof_detail {
	PROF_KEEP_LINES = 1 << 0, /* recorded stacks always keep theirs */
	PROF_KEEP_ADDRESSES = 1 << 1,
	PROF_KEEP_CALLS = 1 << 2,
	PROF_KEEP_JUMPS = 1 << 3,
	PROF_KEEP_PARTS = 1 << 4, /* otherwise the parts of one process share a snapshot */
	PROF_KEEP_STACK_ADDRESSES = 1 << 5, /* addresses, if the profile turns out to have stacks */
	PROF_KEEP_ALL = (1 << 6) - 1
};

/* Whether a call graph's function can be beneath itself, other than by calling itself directly. */
enum prof_nesting {
	PROF_NESTS_AS_RECORDED, /* cycles and recursion levels tell */
	PROF_NESTS_NEVER,       /* any cycle that it is in was made by merging others */
	PROF_NESTS_BY_MERGING   /* it is made of several, so its recursion levels tell nothing */
};

struct prof_function {
	prof_id name, file, object; /* strings */
	prof_id outermost;          /* for Callgrind's f'2, the function f; otherwise itself */
};

struct prof_frame {
	prof_id function;
	prof_id file; /* differs from the function's in inlined code */
	uint32_t line;
	prof_id lower; /* the builder's own: see struct prof_frame_chain */
	uint64_t address;
};

/* A stack comes after its caller in the table, so one pass in either direction visits a tree. */
struct prof_stack {
	prof_id frame;  /* the innermost */
	prof_id caller; /* the rest of the stack, or PROF_NONE */
	uint32_t depth; /* 1 for an outermost frame */
};

/* A PROF_ARRAY with a name, for stacks.h. */
struct prof_stacks {
	struct prof_stack *at;
	size_t count, capacity;
};

/*
 * A sample's labels, such as Go's tenant=north, are a list: one label, and the rest. Samples with
 * labels are charged to a twin of their stack, with the same frame and caller, so that cells with
 * different labels have different keys.
 */
struct prof_label {
	prof_id key, value; /* strings. A number's value is its digits, then any unit */
	prof_id unit;       /* a number's, which may be PROF_NO_TEXT; PROF_NONE for text */
	prof_id rest;       /* an earlier list */
};

/* The empty list. */
#define PROF_NO_LABELS 0

#define PROF_EACH_LABEL(label, profile, list)                                                      \
	for (const struct prof_label *(label) = prof_first_label(profile, list); (label);          \
	     (label) = prof_first_label(profile, (label)->rest))

/* Frames: the call site in the caller, and the callee's entry. Its costs are inclusive. */
struct prof_call {
	prof_id site, target;
	int64_t count; /* 0 if unknown, or for a call that began before the dump */
};

/* With stacks: the calls of a cell's innermost function from the rest of its stack. */
struct prof_cell_calls {
	int64_t count;
	/*
	 * Xdebug rounds the time of a call apart from the times within it. This is how much more
	 * the calls are recorded to cost, in the first event, than the callee and its own calls.
	 */
	int64_t rounding;
};

struct prof_jump {
	prof_id source, target; /* frames */
	int64_t taken;
	int64_t executed; /* 0 for an unconditional jump */
};

struct prof_range {
	uint32_t first, count;
};

/*
 * The costs of cells. Most lines and instructions cost just what many others do, so they may share
 * a row.
 */
struct prof_cost_rows {
	const int64_t *costs;
	const prof_id *of_cell; /* NULL if each cell has the row of its own number */
};

static inline const int64_t *prof_cost_row(struct prof_cost_rows rows, size_t cell, size_t width)
{
	return rows.costs + (rows.of_cell ? rows.of_cell[cell] : cell) * width;
}

/* The rows of the cells from @first on. */
static inline struct prof_cost_rows prof_cost_rows_from(struct prof_cost_rows rows, size_t first,
							size_t width)
{
	return rows.of_cell ? (struct prof_cost_rows){rows.costs, rows.of_cell + first}
			    : (struct prof_cost_rows){rows.costs + first * width, NULL};
}

/* A cost of one event, and the key of its cell. */
struct prof_measure {
	prof_id key;
	int64_t cost;
};

struct prof_snapshot {
	double time;
	double progress; /* through the run, from 0 to 1, where time tells that badly; or else 0 */
	uint32_t pid, thread, part;        /* 0 where unknown */
	prof_id command, trigger;          /* strings */
	prof_id process_name, thread_name; /* strings */
	prof_id point;                     /* under "series": the string that names its input */
	uint32_t input;                    /* in the profile's inputs */
	uint32_t series; /* snapshots of one heap share it, and come in order of time */
	struct prof_range cells, calls, jumps, descriptions;
	/* If not, the cells hold only heap-admin and stack(s), and the totals say how much else. */
	bool detailed;
	bool marked_peak;
	bool closes_file; /* it is empty only because the program has exited, as GHC's last is */
	bool has_no_exit; /* its heap's last snapshot is not the end of a run, so no teardown */
};

struct prof_curve_point {
	double time;
	int64_t value;
};

/* A size of the whole process, such as its resident size, which is drawn above the bands. */
struct prof_curve {
	const char *name, *unit;
	uint32_t series;                            /* that of the heap's snapshots */
	PROF_ARRAY(struct prof_curve_point) points; /* in order of time */
};

/* A moment that the program has pointed out. */
struct prof_mark {
	double time;
	prof_id label; /* a string */
	uint32_t series;
};

/* A Callgrind "event:" line with a formula. */
struct prof_definition {
	const char *name, *formula, *description;
};

/* The mangled name under which an input listed a function. Both are strings. */
struct prof_linkage {
	prof_id name, symbol;
};

struct prof_source {
	const char *path;   /* as given; the name, for a stream */
	const char *format; /* its name in the table of formats */
	bool is_file;
	bool counts_no_allocation; /* it lists only leaks, but says that malloc was never called */
	time_t modified;           /* 0 unless it is a file */
	int64_t taken_at;          /* in nanoseconds since 1970, or 0 if it does not say */
};

struct prof_profile {
	struct prof_strings strings; /* all UTF-8 */
	PROF_ARRAY(struct prof_function) functions;
	PROF_ARRAY(struct prof_frame) frames;
	struct prof_stacks stacks;
	/* These may be shorter than what they are indexed by, and have PROF_NONE for nothing. */
	PROF_ARRAY(prof_id) cost_centres;   /* by function: see prof_cost_centre_of() */
	PROF_ARRAY(prof_id) written_places; /* by frame: the string that followed its name */
	PROF_ARRAY(prof_id) renamed_from;   /* by string: the path that --rename made it of */
	PROF_ARRAY(prof_id) recorded_names; /* by string: see prof_recorded_name() */
	PROF_ARRAY(struct prof_label) labels;
	PROF_ARRAY(prof_id) stack_labels; /* see prof_labels_of() */
	unsigned char *nesting; /* by function, an enum prof_nesting; NULL without --rename */

	PROF_ARRAY(prof_event) events;
	PROF_ARRAY(struct prof_definition) definitions;
	size_t default_event;

	/*
	 * Costs lie in rows of one value an event. Any sum of the cells of one snapshot fits in 64
	 * bits, as does any sum of a flow's cells. Sums of calls must be checked.
	 */
	PROF_ARRAY(struct prof_snapshot) snapshots;
	PROF_ARRAY(int64_t) totals;
	PROF_ARRAY(prof_id) cell_keys; /* distinct within a snapshot */
	PROF_ARRAY(int64_t) cell_costs;
	PROF_ARRAY(prof_id) cell_rows; /* see struct prof_cost_rows */
	/* By cell, or empty if the collector counts no calls. Any sum of them fits in 64 bits. */
	PROF_ARRAY(struct prof_cell_calls) cell_calls;
	PROF_ARRAY(struct prof_call) calls;
	PROF_ARRAY(int64_t) call_costs;
	PROF_ARRAY(struct prof_jump) jumps;
	PROF_ARRAY(prof_id) descriptions; /* strings: the "desc:" lines */
	PROF_ARRAY(struct prof_curve) curves;
	PROF_ARRAY(struct prof_mark) marks; /* in order of time */
	double time_step; /* the time that each snapshot of a flow covers, or 0 if they differ */

	PROF_ARRAY(struct prof_source) inputs;
	PROF_ARRAY(struct prof_linkage) linkages; /* only of coverage; the later of two holds */
	PROF_ARRAY(const char *) unread; /* what the inputs hold that the model has no place for */
	PROF_ARRAY(const char *) warnings, notes; /* those that reading gave */
	unsigned kept;                            /* enum prof_detail */
	unsigned folded; /* what a call graph had of lines, addresses and jumps, but not kept */
	/* If not 0, a band takes this many frames to describe, and its object too: GHC's -hi. */
	uint32_t site_depth;
	bool has_stacks;           /* the shape */
	bool has_recursion_levels; /* some function is another's deeper level */
	bool is_haskell;           /* so what is known of the names of C or Rust does not apply */
	bool is_series;            /* read with the option "series" */
	bool is_series_of_costs;   /* its levels are the flows of whole runs, and no memory */
	bool has_addresses;        /* some frame has one */

	/* Each is "" where the input does not say. */
	const char *command; /* the first snapshot's */
	const char *date;
	const char *time_unit;       /* as recorded: "i", "ms", "B", "s", "seconds"; or "dumps" */
	const char *estimate;        /* why the figures are not exact, in a few words */
	const char *sampling_advice; /* how its collector is made to take more snapshots */
	const char *root_label, *threshold_label; /* Massif's "(heap allocation...", "1.00%" */
};

static inline const char *prof_string(const prof_profile *profile, prof_id string)
{
	return profile->strings.list.at[string].at;
}

static inline const char *prof_function_name(const prof_profile *profile, prof_id function)
{
	return prof_string(profile, profile->functions.at[function].name);
}

/*
 * A band of GHC's, "(326)parse/loop/main", is a leaf beneath the stack that it names. This gives
 * its own cost centre, "parse"; and for any other function, itself.
 */
static inline prof_id prof_cost_centre_of(const prof_profile *profile, prof_id function)
{
	return function < profile->cost_centres.count &&
			       profile->cost_centres.at[function] != PROF_NONE
		       ? profile->cost_centres.at[function]
		       : function;
}

static inline bool prof_has_labels(const prof_profile *profile)
{
	return profile->stack_labels.count > 0;
}

/* The list of labels of the cells that have @key. */
static inline prof_id prof_labels_of(const prof_profile *profile, prof_id key)
{
	return key < profile->stack_labels.count ? profile->stack_labels.at[key] : PROF_NO_LABELS;
}

static inline const struct prof_label *prof_first_label(const prof_profile *profile, prof_id list)
{
	return list == PROF_NO_LABELS ? NULL : &profile->labels.at[list];
}

static inline enum prof_nesting prof_nesting_of(const prof_profile *profile, prof_id function)
{
	return profile->nesting ? profile->nesting[function] : PROF_NESTS_AS_RECORDED;
}

/* Where to look for the file or object @path. */
static inline const char *prof_recorded_path(const prof_profile *profile, prof_id path)
{
	bool is_renamed =
		path < profile->renamed_from.count && profile->renamed_from.at[path] != PROF_NONE;

	return prof_string(profile, is_renamed ? profile->renamed_from.at[path] : path);
}

/* The name in the input, before symbols/inlined.h added the enclosing function to it. */
static inline const char *prof_recorded_name(const prof_profile *profile, prof_id function)
{
	prof_id name = profile->functions.at[function].name;
	bool is_renamed = name < profile->recorded_names.count &&
			  profile->recorded_names.at[name] != PROF_NONE;

	return prof_string(profile, is_renamed ? profile->recorded_names.at[name] : name);
}

static inline int64_t *prof_snapshot_totals(const prof_profile *profile, size_t snapshot)
{
	return profile->totals.at + snapshot * profile->events.count;
}

static inline struct prof_cost_rows prof_cell_rows(const prof_profile *profile)
{
	return (struct prof_cost_rows){profile->cell_costs.at, profile->cell_rows.at};
}

static inline const int64_t *prof_cell_costs(const prof_profile *profile, size_t cell)
{
	return prof_cost_row(prof_cell_rows(profile), cell, profile->events.count);
}

static inline int64_t *prof_call_costs(const prof_profile *profile, size_t call)
{
	return profile->call_costs.at + call * profile->events.count;
}

static inline bool prof_keeps_positions(const prof_profile *profile)
{
	return profile->kept & (PROF_KEEP_LINES | PROF_KEEP_ADDRESSES);
}

/* The event called @name, or PROF_NONE. */
prof_id prof_find_event(const prof_profile *profile, struct prof_span name);

/* Whether an event is a level or a running total, so that snapshots do not add up. */
bool prof_is_heap(const prof_profile *profile);

/* Whether its stacks allocate, which is so for every heap but a series of runs. */
static inline bool prof_is_of_memory(const prof_profile *profile)
{
	return prof_is_heap(profile) && !profile->is_series_of_costs;
}

/* Whether times in @unit only count. */
static inline bool prof_is_ordinal(const char *unit)
{
	return strcmp(unit, "dumps") == 0 || strcmp(unit, PROF_BY_POSITION) == 0;
}

/* Whether even a lone snapshot is a point in time, as in Massif and .hp files. */
static inline bool prof_has_clock(const prof_profile *profile)
{
	return profile->events.count == 1 && profile->events.at->rule != PROF_FLOW &&
	       *profile->time_unit && !prof_is_ordinal(profile->time_unit);
}

/* Whether an event merges by union. Such a profile has one snapshot, and keeps all detail. */
bool prof_is_coverage(const prof_profile *profile);

#endif
