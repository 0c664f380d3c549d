/* Keeping the first few of many rows, in order, without sorting them all. */
#ifndef PROF_BASE_RANKING_H
#define PROF_BASE_RANKING_H

#include "libprof/base/array.h"

struct prof_ranked {
	double score; /* the highest comes first; NaN comes last */
	prof_id row;
};

/* Set the first three members and zero the rest. free(list.at) releases it. */
struct prof_ranking {
	size_t most;
	int (*break_tie)(const void *context, prof_id a, prof_id b);
	const void *context;
	PROF_ARRAY(struct prof_ranked) list;
	bool is_full; /* the first `most` are in order, so that a later row must beat one */
};

prof_error *prof_ranking_offer(struct prof_ranking *ranking, prof_id row, double score);

/* Put the list in order, and cut it to size. */
void prof_ranking_settle(struct prof_ranking *ranking);

#endif
