/* The sums of the rows that a report has no room for: one for each list that they belong to. */
#ifndef PROF_ANALYSIS_REPORT_RESTS_H
#define PROF_ANALYSIS_REPORT_RESTS_H

#include "libprof/base/keys.h"

struct prof_rest {
	prof_id owner; /* of the list, such as the function whose callers it has */
	size_t rows;
	int64_t calls;
	bool is_whole; /* its costs are just the inclusive ones of its owner, a function */
};

struct prof_rests {
	PROF_ARRAY(struct prof_rest) list;
	struct prof_tally costs; /* a row for each */
};

static inline struct prof_rests prof_no_rests(size_t event_count)
{
	return (struct prof_rests){.costs.width = event_count};
}

/* Count one more row. @costs is NULL for one whose costs are not to be added. */
prof_error *prof_rests_add(struct prof_rests *rests, prof_id owner, const int64_t *costs,
			   int64_t calls);

void prof_rests_clear(struct prof_rests *rests);

#endif
