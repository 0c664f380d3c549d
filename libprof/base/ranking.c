/* Once a ranking is full, its list is a heap with the last in rank on top: the one to beat. */
#include "libprof/base/ranking.h"

#include <math.h>

static inline int compare(const void *first, const void *second, void *context)
{
	const struct prof_ranked *a = first, *b = second;
	const struct prof_ranking *ranking = context;
	int order = PROF_ORDER(b->score, a->score);

	if (!order && ranking->break_tie)
		order = ranking->break_tie(ranking->context, a->row, b->row);
	return order ? order : PROF_ORDER(a->row, b->row);
}

/* Put @item in the heap at @at, or as far below as it belongs. */
static void sift_down(struct prof_ranking *ranking, size_t at, struct prof_ranked item)
{
	struct prof_ranked *heap = ranking->list.at;

	for (size_t child; (child = 2 * at + 1) < ranking->most; at = child) {
		if (child + 1 < ranking->most &&
		    compare(&heap[child + 1], &heap[child], ranking) > 0)
			child++;
		if (compare(&heap[child], &item, ranking) < 0)
			break;
		heap[at] = heap[child];
	}
	heap[at] = item;
}

prof_error *prof_ranking_offer(struct prof_ranking *ranking, prof_id row, double score)
{
	struct prof_ranked item = {isnan(score) ? -INFINITY : score, row};

	if (ranking->list.count && ranking->list.count == ranking->most) {
		if (compare(&item, ranking->list.at, ranking) < 0)
			sift_down(ranking, 0, item);
		return NULL;
	}
	PROF_TRY(PROF_APPEND(&ranking->list, item));
	for (size_t i = ranking->most / 2; ranking->list.count == ranking->most && i--;)
		sift_down(ranking, i, ranking->list.at[i]);
	return NULL;
}

void prof_ranking_settle(struct prof_ranking *ranking)
{
	prof_sort(ranking->list.at, ranking->list.count, sizeof *ranking->list.at, compare,
		  ranking);
}

prof_error *prof_keep_greatest(double *weights, size_t count, size_t most, size_t *dropped)
{
	struct prof_ranking ranking = {.most = most};
	prof_error *err = NULL;

	*dropped = 0;
	if (count <= most)
		return NULL;
	for (prof_id i = 0; i < count && !err; i++) {
		if (weights[i] > 0) {
			err = prof_ranking_offer(&ranking, i, weights[i]);
			weights[i] = 0;
			++*dropped;
		}
	}
	for (size_t i = 0; i < ranking.list.count; i++)
		weights[ranking.list.at[i].row] = ranking.list.at[i].score;
	*dropped -= ranking.list.count;
	free(ranking.list.at);
	return err;
}
