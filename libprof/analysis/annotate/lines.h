/* The costs, calls and jumps of each source line of a view. */
#ifndef PROF_ANALYSIS_ANNOTATE_LINES_H
#define PROF_ANALYSIS_ANNOTATE_LINES_H

#include "libprof/analysis/selection/selection.h"
#include "libprof/source/sources.h"
#include "libprof/source/text.h"

struct prof_line {
	uint32_t number; /* 0 for the costs in a file that have no line */
	prof_id source;
	prof_id function; /* the first that was met on it */
	bool is_shared;   /* others were too */
	const int64_t *self;
	struct prof_range calls, jumps;
};

/* All the calls from one line to one function. */
struct prof_line_call {
	prof_id line;   /* in the lines */
	prof_id callee; /* its outermost level */
	int64_t count;  /* 0 where the profile does not say */
	const int64_t *inclusive;
	bool has_costs; /* not within a recursion, where the same work is counted many times */
};

/* All the jumps of one kind from one line to another. */
struct prof_line_jump {
	prof_id line;   /* in the lines */
	prof_id target; /* a frame */
	int64_t taken;
	int64_t executed; /* 0 if they are unconditional */
};

struct prof_lines {
	struct prof_range *of_source;            /* the lines of each, by number */
	PROF_ARRAY(struct prof_line) list;       /* each has a cell or a call */
	PROF_ARRAY(struct prof_line_call) calls; /* of a line, the costliest first */
	PROF_ARRAY(struct prof_line_jump) jumps;

	/* The rest is its own. */
	struct prof_tally line_sums, call_sums;
	struct prof_keys places;
};

/* What to collect: a flag for each source, and for each function. NULL stands for all. */
struct prof_line_choice {
	const bool *sources, *functions;
	bool by_function; /* a line comes once for each of its functions, and has no jumps */
	const struct prof_range *cells; /* all those of the chosen functions, if that is known */
	size_t range_count;
};

/* The @index'th range of cells to look through, or an empty one past the last. */
static inline struct prof_range prof_chosen_cells(struct prof_line_choice choice,
						  const struct prof_view *view, size_t index)
{
	if (choice.cells)
		return index < choice.range_count ? choice.cells[index] : (struct prof_range){0};
	return (struct prof_range){0, index ? 0 : (uint32_t)view->cell_count};
}

/* @lines must be cleared even if this fails. A zeroed one can be cleared. */
prof_error *prof_lines_collect(struct prof_lines *lines, struct prof_selection *selection,
			       const struct prof_sources *sources, struct prof_line_choice choice);

void prof_lines_clear(struct prof_lines *lines);

/*
 * Read @source, which was found, and warn if it does not fit the profile. One that cannot be read
 * also only warns, and has no lines. @text must be cleared even if this fails.
 */
prof_error *prof_lines_read_source(struct prof_source_text *text, const struct prof_lines *lines,
				   const struct prof_sources *sources, prof_id source,
				   const prof_options *opts);

#endif
