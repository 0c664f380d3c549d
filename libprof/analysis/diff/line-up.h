/* The costs of a comparison in rows, with what matches on its two sides in one row. */
#ifndef PROF_ANALYSIS_LINE_UP_H
#define PROF_ANALYSIS_LINE_UP_H

#include "libprof/analysis/diff/comparison.h"
#include "libprof/base/sink.h"

struct prof_line_up {
	const struct prof_comparison *comparison;
	struct prof_lined_side {
		const struct prof_breakdown *breakdown;
		prof_id *examples; /* a group of each row, or PROF_NONE if it is not on this side */
		/* Most rows have just the costs of their one group, and then sums_of_row is 0. */
		prof_id *sums_of_row;
		int64_t *sums; /* the first are zeros */
	} sides[PROF_SIDES];
	size_t row_count;
	struct prof_match_facts {
		bool has_many_names;
		/* Either makes inclusive costs a lower bound, and is false without those. */
		bool is_merged, is_in_cycle;
	} * rows;
	bool inclusive_estimated;
	struct prof_sink label;
};

/* @line_up must be closed even if this fails. */
prof_error *prof_line_up_open(struct prof_line_up *line_up,
			      const struct prof_comparison *comparison, enum prof_by by,
			      bool inclusive);

/* Returns @err if that is set, and otherwise any failure of prof_line_up_label(). */
prof_error *prof_line_up_close(struct prof_line_up *line_up, prof_error *err);

/* What a row is on the new side, or else on the old. */
struct prof_group prof_line_up_group(const struct prof_line_up *line_up, size_t row);

/* The same, but a function of many names gets the one that they share, until the next call. */
struct prof_group prof_line_up_label(struct prof_line_up *line_up, size_t row);

/* In the shared events. */
const int64_t *prof_line_up_costs(const struct prof_line_up *line_up, enum prof_side side,
				  size_t row);

/* Fill @ceiling with the most that those can be for a member of a cycle; else with the same. */
void prof_line_up_ceiling(const struct prof_line_up *line_up, enum prof_side side, size_t row,
			  int64_t *ceiling);

#endif
