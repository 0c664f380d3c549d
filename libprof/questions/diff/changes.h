/* The tables of `diff`. */
#ifndef PROF_ANALYSIS_CHANGES_H
#define PROF_ANALYSIS_CHANGES_H

#include "libprof/analysis/diff/line-up.h"

/* The rows, and the totals. */
prof_error *prof_tabulate_changes(prof_table *table, struct prof_line_up *line_up,
				  const prof_options *opts);

#endif
