/* Finding the few cells of a coverage profile that uniting may change, without sorting them all. */
#ifndef PROF_ANALYSIS_HITS_CONTESTED_H
#define PROF_ANALYSIS_HITS_CONTESTED_H

#include "libprof/analysis/hits/events.h"

typedef PROF_ARRAY(prof_id) prof_cell_list;

/*
 * Add all the cells of each line on which two may count the same thing, and perhaps of some other
 * lines. Those of one line keep their order.
 */
prof_error *prof_list_contested(prof_cell_list *cells, const prof_profile *profile);

#endif
