#include "libprof/table/band-labels.h"

#include "libprof/analysis/bands/bands.h"
#include "libprof/table/wording.h"

#define JOINT (sizeof PROF_CALLED_FROM - 1)

/* Callers are left out before any name gets shorter than this. */
#define LEAST_WIDTH 10

typedef void shorten_fn(struct prof_sink *sink, const char *name, size_t width);

static size_t count_names(const char *label)
{
	size_t count = 1;

	for (; (label = strstr(label, PROF_CALLED_FROM)); label += JOINT)
		count++;
	return count;
}

/* Each name gets an even share of what those before it have left. */
static void put_short_chain(struct prof_sink *sink, const char *label, size_t width,
			    shorten_fn *shorten)
{
	size_t count = count_names(label);
	struct prof_sink name = {0}, shown = {0};

	if (count == 1 || prof_text_width(label) <= width) {
		shorten(sink, label, width);
		return;
	}
	for (; count; count--) {
		const char *joint = strstr(label, PROF_CALLED_FROM);
		const char *end = joint ? joint : label + strlen(label);
		size_t sharers =
			PROF_MAX(PROF_MIN(count, (width + JOINT) / (LEAST_WIDTH + JOINT)), 1);

		name.size = shown.size = 0;
		prof_put_span(&name, prof_span_between(label, end));
		shorten(&shown, prof_sink_text(&name), (width + JOINT) / sharers - JOINT);
		prof_put(sink, prof_sink_text(&shown));
		width -= PROF_MIN(prof_text_width(prof_sink_text(&shown)), width);
		if (!joint || width < JOINT + LEAST_WIDTH / 2)
			break;
		prof_put(sink, PROF_CALLED_FROM);
		width -= JOINT;
		label = end + JOINT;
	}
	if (!sink->failure)
		sink->failure = name.failure ? name.failure : shown.failure;
	free(name.bytes);
	free(shown.bytes);
}

void prof_put_short_functions(struct prof_sink *sink, const char *label, size_t width)
{
	put_short_chain(sink, label, width, prof_put_short_function);
}

void prof_put_short_paths(struct prof_sink *sink, const char *label, size_t width)
{
	put_short_chain(sink, label, width, prof_put_short_path);
}
