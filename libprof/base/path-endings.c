#include "libprof/base/path-endings.h"

#include "libprof/base/array.h"

struct entry {
	struct prof_span path;
	size_t index;
};

/* How many bytes of @a come before the ending that it shares with @b. */
static size_t size_before_shared(struct prof_span a, struct prof_span b)
{
	while (a.size && b.size && a.at[a.size - 1] == b.at[b.size - 1]) {
		a.size--;
		b.size--;
	}
	return a.size;
}

/* By their bytes from the last to the first, so that the most alike are neighbours. */
static int by_ending(const void *left, const void *right, void *unused)
{
	struct prof_span a = ((const struct entry *)left)->path;
	struct prof_span b = ((const struct entry *)right)->path;
	size_t i = size_before_shared(a, b), j = b.size - (a.size - i);

	(void)unused;
	return i && j ? PROF_ORDER(a.at[i - 1], b.at[j - 1]) : PROF_ORDER(i, j);
}

/* The fewest whole names at the end of @path that set it apart from both its neighbours. */
static const char *ending_of(struct prof_span path, struct prof_span before, struct prof_span after)
{
	size_t start = PROF_MIN(size_before_shared(path, before), size_before_shared(path, after));

	for (start -= start > 0; start && path.at[start - 1] != '/';)
		start--;
	return path.at + start;
}

static struct prof_span without_lines(const char *path)
{
	const char *colon = strrchr(path, ':');

	return colon && !colon[1 + strspn(colon + 1, "0123456789,+")]
		       ? prof_span_between(path, colon)
		       : prof_span_of(path);
}

prof_error *prof_cut_to_endings(const char **paths, size_t count)
{
	const struct prof_span none = {"", 0};
	struct entry *sorted;
	size_t known = 0;

	for (size_t i = 0; i < count; i++)
		known += paths[i] != NULL;
	PROF_TRY(PROF_NEW(&sorted, known));
	for (size_t i = 0, next = 0; i < count; i++) {
		if (paths[i])
			sorted[next++] = (struct entry){without_lines(paths[i]), i};
	}
	prof_sort(sorted, known, sizeof *sorted, by_ending, NULL);
	for (size_t first = 0, end = 0; first < known; first = end) {
		while (end < known && by_ending(&sorted[first], &sorted[end], NULL) == 0)
			end++;
		for (size_t i = first; i < end; i++)
			paths[sorted[i].index] =
				ending_of(sorted[i].path, first ? sorted[first - 1].path : none,
					  end < known ? sorted[end].path : none);
	}
	free(sorted);
	return NULL;
}
