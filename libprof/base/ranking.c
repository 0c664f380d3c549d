#include "libprof/base/ranking.h"

#include <math.h>

static int compare(const void *first, const void *second, void *context)
{
	const struct prof_ranked *a = first, *b = second;
	const struct prof_ranking *ranking = context;
	int order = PROF_ORDER(b->score, a->score);

	if (!order)
		order = ranking->break_tie(ranking->context, a->row, b->row);
	return order ? order : PROF_ORDER(a->row, b->row);
}

prof_error *prof_ranking_offer(struct prof_ranking *ranking, prof_id row, double score)
{
	struct prof_ranked item = {isnan(score) ? -INFINITY : score, row};

	if (ranking->is_full && compare(&item, &ranking->list.at[ranking->most - 1], ranking) > 0)
		return NULL;
	PROF_TRY(PROF_APPEND(&ranking->list, item));
	if (ranking->list.count / 2 >= ranking->most)
		prof_ranking_settle(ranking);
	return NULL;
}

void prof_ranking_settle(struct prof_ranking *ranking)
{
	prof_sort(ranking->list.at, ranking->list.count, sizeof *ranking->list.at, compare,
		  ranking);
	ranking->is_full = ranking->list.count >= ranking->most;
	ranking->list.count = PROF_MIN(ranking->list.count, ranking->most);
}
