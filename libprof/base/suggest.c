#include "libprof/base/suggest.h"

#include "libprof/base/array.h"
#include "libprof/base/sink.h"

#include <libprof/options.h>

#define LONGEST_COMPARED 63
#define MOST_LISTED 60

static bool same_letter(char a, char b)
{
	return a == b || ((a ^ b) == 0x20 && (unsigned)((a | 0x20) - 'a') < 26);
}

/* Insertions, deletions, replacements and swaps of neighbours, with case ignored. */
static size_t edit_distance(struct prof_span a, struct prof_span b)
{
	size_t rows[3][LONGEST_COMPARED + 1] = {{0}};

	for (size_t j = 0; j <= b.size; j++)
		rows[0][j] = j;
	for (size_t i = 1; i <= a.size; i++) {
		size_t *row = rows[i % 3];
		const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];

		row[0] = i;
		for (size_t j = 1; j <= b.size; j++) {
			size_t best = above[j - 1] + !same_letter(a.at[i - 1], b.at[j - 1]);

			best = PROF_MIN(best, PROF_MIN(above[j], row[j - 1]) + 1);
			if (i > 1 && j > 1 && a.at[i - 1] == b.at[j - 2] &&
			    a.at[i - 2] == b.at[j - 1])
				best = PROF_MIN(best, two_above[j - 2] + 1);
			row[j] = best;
		}
	}
	return rows[a.size % 3][b.size];
}

const char *prof_nearest_name(const char *typo, const char *const *names, size_t count)
{
	struct prof_span typed = prof_span_of(typo);
	size_t least = typed.size / 3 + 2;
	const char *nearest = NULL;

	for (size_t i = 0; i < count && typed.size && typed.size <= LONGEST_COMPARED; i++) {
		struct prof_span name = prof_span_of(names[i]);

		if (name.size > LONGEST_COMPARED)
			continue;

		size_t distance = prof_span_starts(name, typo) ? 1 : edit_distance(typed, name);

		if (distance < least && distance < name.size) {
			least = distance;
			nearest = names[i];
		}
	}
	return nearest;
}

prof_error *prof_unknown_name(const char *what, const char *name, const char *const *known,
			      size_t count)
{
	const char *nearest = prof_nearest_name(name, known, count);
	struct prof_sink text = {0};

	prof_printf(&text, "unknown %s \"%.200s\"", what, name);
	if (nearest)
		prof_printf(&text, "; did you mean \"%s\"?", nearest);
	else
		prof_put_char(&text, '.');
	for (size_t i = 0; i < count && count <= MOST_LISTED; i++)
		prof_printf(&text, "%s%s", i ? ", " : " Known: ", known[i]);

	prof_error *err = text.failure ? prof_no_memory()
				       : prof_fail(PROF_ERR_USAGE, "%s", prof_sink_text(&text));

	free(text.bytes);
	return err;
}
