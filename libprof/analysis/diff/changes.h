/* The tables of `diff`. */
#ifndef PROF_ANALYSIS_CHANGES_H
#define PROF_ANALYSIS_CHANGES_H

#include "libprof/analysis/diff/comparison.h"

struct prof_change {
	prof_value before, after, difference;
	prof_value growth; /* the difference as a fraction of before */
};

struct prof_change prof_change_between(prof_value before, prof_value after);

/* The rows, and the totals. */
prof_error *prof_tabulate_changes(prof_table *table, const struct prof_comparison *comparison,
				  const prof_options *opts);

#endif
