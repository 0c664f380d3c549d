#include "render/graph/point-names.h"

#include "libprof/base/width.h"

#include <stdio.h>

#define USUAL_WIDTH 12
#define GREATEST_WIDTH 20

/* How many bytes all names share at each end. */
struct shared {
	size_t start, end;
	size_t longest; /* of the names, without those */
};

static const char *name_at(const struct prof_timeline *timeline, size_t index)
{
	return prof_sample_input(timeline, &timeline->samples[index]);
}

/* What is shared ends at one of the @separators, so that no word or number is cut. */
static struct shared find_shared(const struct prof_timeline *timeline, const char *separators)
{
	struct prof_span first = prof_span_of(name_at(timeline, 0));
	size_t start = first.size, end = first.size, shortest = first.size, longest = 0;

	for (size_t i = 0; i < timeline->count; i++) {
		struct prof_span name = prof_span_of(name_at(timeline, i));
		size_t same = 0;

		shortest = PROF_MIN(shortest, name.size);
		longest = PROF_MAX(longest, name.size);
		while (same < PROF_MIN(start, name.size) && name.at[same] == first.at[same])
			same++;
		start = same;
		for (same = 0; same < PROF_MIN(end, name.size) &&
			       name.at[name.size - 1 - same] == first.at[first.size - 1 - same];)
			same++;
		end = same;
	}
	while (start && (start == shortest || !strchr(separators, first.at[start - 1])))
		start--;
	while (end && (start + end >= shortest || !strchr(separators, first.at[first.size - end])))
		end--;
	return (struct shared){start, end, longest - start - end};
}

prof_error *prof_name_points(struct prof_digits **out, const struct prof_timeline *timeline)
{
	struct shared shared = find_shared(timeline, "/");
	struct prof_sink text = {0};

	PROF_TRY(PROF_NEW(out, timeline->count));
	if (shared.longest > USUAL_WIDTH)
		shared = find_shared(timeline, "/._-");
	for (size_t i = 0; i < timeline->count; i++) {
		const char *name = name_at(timeline, i);

		text.size = 0;
		prof_put_short_span(
			&text,
			prof_span_between(name + shared.start, strchr(name, '\0') - shared.end),
			GREATEST_WIDTH);

		struct prof_span shown = prof_whole_graphemes(prof_span_of(prof_sink_text(&text)),
							      sizeof(*out)->text - 1);

		snprintf((*out)[i].text, sizeof(*out)->text, "%.*s", (int)shown.size, shown.at);
	}
	return prof_sink_close(&text, NULL);
}
