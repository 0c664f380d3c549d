/* Choosing the top few of many rows without sorting them all. */
#ifndef PROF_BASE_RANKING_H
#define PROF_BASE_RANKING_H

#include "libprof/base/array.h"

struct prof_ranked {
	double score; /* the highest comes first; NaN comes last */
	prof_id row;
};

/* Begin with an empty list, offer each row, then settle. free(list.at) releases it. */
struct prof_ranking {
	size_t most; /* 0 or SIZE_MAX keeps every row */
	/* Negative if @a comes first. Without it, or if it returns 0, the lower row does. */
	int (*break_tie)(const void *context, prof_id a, prof_id b);
	const void *context;
	PROF_ARRAY(struct prof_ranked) list;
};

prof_error *prof_ranking_offer(struct prof_ranking *ranking, prof_id row, double score);

/* Put the list in order. To rank other rows afterwards, set list.count to 0. */
void prof_ranking_settle(struct prof_ranking *ranking);

/*
 * Leave the @most greatest of @count @weights, the earlier of equal ones, and set the others to 0.
 * No weight is negative. *@dropped is how many this changed.
 */
prof_error *prof_keep_greatest(double *weights, size_t count, size_t most, size_t *dropped);

#endif
