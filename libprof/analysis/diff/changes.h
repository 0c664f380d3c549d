/* The rows of a comparison that changed most, in order. */
#ifndef PROF_ANALYSIS_DIFF_CHANGES_H
#define PROF_ANALYSIS_DIFF_CHANGES_H

#include "libprof/analysis/diff/line-up.h"
#include "libprof/analysis/view/group-order.h"
#include "libprof/base/ranking.h"

/* In place of a row of the line-up: the totals of the two sides. */
#define PROF_TOTALS PROF_NONE

struct prof_changes {
	struct prof_line_up line_up;
	struct prof_ranking ranking; /* its rows are the line-up's */
	size_t unlisted;             /* rows that the ranking leaves out, but for blank ones */
	bool has_estimates;          /* in any row, listed or not */
	/* A listed row is new or gone, but may only be among the sites that Massif left out. */
	bool may_be_below_threshold;
};

enum prof_fate { PROF_SAME, PROF_CHANGED, PROF_APPEARED, PROF_GONE };

/* @changes must be closed even if this fails. A zeroed one can be closed. */
prof_error *prof_changes_open(struct prof_changes *changes,
			      const struct prof_comparison *comparison,
			      struct prof_group_choice choice);

/* As prof_line_up_close(). */
prof_error *prof_changes_close(struct prof_changes *changes, prof_error *err);

/* @row may be PROF_TOTALS. */
struct prof_change prof_change_of(const struct prof_changes *changes, prof_id row, size_t metric);

/* The change by which a row is ranked and judged: in a cycle, that of either bound. */
struct prof_change prof_greatest_change(const struct prof_changes *changes, prof_id row,
					size_t metric);

enum prof_fate prof_fate_of(const struct prof_changes *changes, prof_id row);

#endif
