#include "libprof/analysis/flame/heaviest.h"

/* Restore a heap, whose least is on top, after its top was replaced. */
static void sift_down(double *heap, size_t count)
{
	double moving = heap[0];
	size_t at = 0;

	for (size_t child = 1; child < count; child = 2 * at + 1) {
		if (child + 1 < count && heap[child + 1] < heap[child])
			child++;
		if (heap[child] >= moving)
			break;
		heap[at] = heap[child];
		at = child;
	}
	heap[at] = moving;
}

prof_error *prof_keep_heaviest(double *weights, size_t count, size_t limit, size_t *dropped)
{
	size_t ties = 0;
	double *greatest;

	*dropped = 0;
	if (count <= limit)
		return NULL;
	PROF_TRY(PROF_NEW(&greatest, limit));
	for (size_t i = 0; i < count; i++) {
		if (weights[i] > greatest[0]) {
			greatest[0] = weights[i];
			sift_down(greatest, limit);
		}
	}
	for (size_t i = 0; i < limit; i++)
		ties += greatest[i] == greatest[0];
	for (size_t i = 0; i < count; i++) {
		if (weights[i] == greatest[0] && ties) {
			ties--;
		} else if (weights[i] > 0 && weights[i] <= greatest[0]) {
			weights[i] = 0;
			++*dropped;
		}
	}
	free(greatest);
	return NULL;
}
