/*
 * What a coverage profile holds. Its cells are keyed by frames, of three kinds:
 *
 *	a line, with no address: DebugInfo, Executed, ExecCount, and on a function's first line,
 *	  Functions and Calls; also Branches and BranchesTaken, if only their numbers are known
 *	a branch, whose address numbers it within its line: Branches, BranchesTaken, BranchCount;
 *	  or else UnreachableBranches
 *	an instruction, at its address: Instructions, InstructionsRun
 *
 * With a cell for each thing that may or may not run, merging cells gives the union of runs.
 */
#ifndef PROF_ANALYSIS_HITS_EVENTS_H
#define PROF_ANALYSIS_HITS_EVENTS_H

#include "libprof/base/value.h"
#include "libprof/model/builder.h"
#include "libprof/options/options.h"

enum prof_coverage_event {
	PROF_COV_LINES,
	PROF_COV_LINES_RUN,
	PROF_COV_LINE_COUNT,
	PROF_COV_BRANCHES,
	PROF_COV_BRANCHES_TAKEN,
	PROF_COV_BRANCH_COUNT,
	PROF_COV_FUNCTIONS,
	PROF_COV_CALLS,
	PROF_COV_INSTRUCTIONS,
	PROF_COV_INSTRUCTIONS_RUN,
	PROF_COV_UNREACHABLE,
	PROF_COV_EVENT_COUNT
};

/* Set in the address of a branch that falls through. Not every input says so of the same branch. */
#define PROF_FALLS_THROUGH ((uint64_t)1 << 53)

/* A cell's costs, in the order above whatever the profile's own is. */
struct prof_hits {
	int64_t of[PROF_COV_EVENT_COUNT];
};

/* Where a profile has each event, or PROF_NONE. */
struct prof_coverage_events {
	prof_id index[PROF_COV_EVENT_COUNT];
};

struct prof_coverage_events prof_coverage_events_of(const prof_profile *profile);

struct prof_hits prof_hits_from(const struct prof_coverage_events *events, const int64_t *costs);

enum prof_ran { PROF_RAN_NO_CODE, PROF_RAN_NEVER, PROF_RAN_PARTLY, PROF_RAN_FULLY };

/* NULL for no code. */
static inline const char *prof_ran_word(enum prof_ran ran)
{
	return (const char *[]){NULL, "never", "partly", "fully"}[ran];
}

/* What the costs of a line, or of a file, say of how it ran. */
struct prof_run {
	enum prof_ran ran;
	int64_t missed_lines;
	prof_value count; /* how often it ran; null if the profile does not say */
	int64_t part,
		whole;    /* if it ran partly: how many of its instructions did, and of how many */
	bool of_branches; /* every instruction ran, so those two count branches */
};

struct prof_run prof_run_of(const struct prof_coverage_events *events, const int64_t *costs);

/* Declare the events up to @last, and begin the snapshot. */
prof_error *prof_coverage_begin(struct prof_coverage_events *events, prof_builder *builder,
				enum prof_coverage_event last);

/* Merge @hits into the cell of @place, declaring any event that is new. */
prof_error *prof_coverage_add(prof_builder *builder, struct prof_coverage_events *events,
			      const struct prof_frame *place, const struct prof_hits *hits);

static inline struct prof_hits prof_line_hits(int64_t count)
{
	return (struct prof_hits){{[PROF_COV_LINES] = 1,
				   [PROF_COV_LINES_RUN] = count > 0,
				   [PROF_COV_LINE_COUNT] = count}};
}

static inline struct prof_hits prof_function_hits(int64_t calls)
{
	return (struct prof_hits){{[PROF_COV_FUNCTIONS] = 1, [PROF_COV_CALLS] = calls}};
}

/*
 * Make each line, branch and function count once, though several functions, binaries or inputs
 * may claim it. The last step in making a profile; it leaves any but a coverage profile alone.
 */
prof_error *prof_coverage_unite(prof_profile *profile);

/* exclusions.c: clear the costs of what the sources' LCOV_EXCL_ comments mark. Unite afterwards. */
prof_error *prof_coverage_exclude(prof_profile *profile, const prof_options *opts);

#endif
