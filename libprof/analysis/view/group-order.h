/* What the ranked lists of groups have in common. */
#ifndef PROF_ANALYSIS_GROUP_ORDER_H
#define PROF_ANALYSIS_GROUP_ORDER_H

#include "libprof/analysis/view/grouping.h"

struct prof_group_choice {
	enum prof_by by;
	bool inclusive;
	size_t most;      /* SIZE_MAX for all */
	double threshold; /* the least percentage of the total */
	bool skips_blank; /* those that have nothing to show in the shown metrics */
};

/* By name, for groups of equal cost. */
int prof_compare_groups(const struct prof_group *a, const struct prof_group *b);

#endif
