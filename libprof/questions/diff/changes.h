/* The tables of `diff`. */
#ifndef PROF_QUESTIONS_CHANGES_H
#define PROF_QUESTIONS_CHANGES_H

#include "libprof/analysis/diff/changes.h"
#include "libprof/table/table.h"

/* The rows, and the totals. */
void prof_tabulate_changes(prof_table *table, struct prof_changes *changes,
			   const prof_options *opts);

#endif
