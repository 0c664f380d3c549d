#include "libprof/table/band-labels.h"

#include "libprof/analysis/bands/bands.h"
#include "libprof/base/path.h"
#include "libprof/table/wording.h"

#define JOINT (sizeof PROF_CALLED_FROM - 1)

/* No name is asked to share with its callers so that it gets less than this. */
#define LEAST_WIDTH 10

typedef void shorten_fn(struct prof_sink *sink, const char *name, size_t width);

static size_t count_names(const char *label)
{
	size_t count = 1;

	for (; (label = strstr(label, PROF_CALLED_FROM)); label += JOINT)
		count++;
	return count;
}

static size_t least_width(struct prof_sink *sink, const char *name, bool is_path)
{
	return is_path ? prof_text_width(prof_path_base(name)) : prof_name_needs(sink, name).clear;
}

/* Each name gets an even share of what those before it have left, or more if it needs that. */
static void put_short_chain(struct prof_sink *sink, const char *label, size_t width, bool is_path)
{
	shorten_fn *shorten = is_path ? prof_put_short_path : prof_put_short_function;
	size_t count = count_names(label);
	struct prof_sink name = {0}, shown = {0};

	if (count == 1 || prof_text_width(label) <= width) {
		shorten(sink, label, width);
		return;
	}
	for (const char *joint = ""; count; count--, joint = PROF_CALLED_FROM) {
		const char *end = count > 1 ? strstr(label, PROF_CALLED_FROM) : strchr(label, '\0');
		size_t sharers =
			PROF_MAX(PROF_MIN(count, (width + JOINT) / (LEAST_WIDTH + JOINT)), 1);

		name.size = shown.size = 0;
		prof_put_span(&name, prof_span_between(label, end));

		size_t least = least_width(sink, prof_sink_text(&name), is_path);

		if (*joint && least > width)
			break;
		shorten(&shown, prof_sink_text(&name),
			PROF_MAX((width + JOINT) / sharers - JOINT, PROF_MIN(least, width)));
		prof_printf(sink, "%s%s", joint, prof_sink_text(&shown));
		width -= PROF_MIN(prof_text_width(prof_sink_text(&shown)) + JOINT, width);
		label = end + (*end ? JOINT : 0);
	}
	if (!sink->failure)
		sink->failure = name.failure ? name.failure : shown.failure;
	free(name.bytes);
	free(shown.bytes);
}

void prof_put_short_functions(struct prof_sink *sink, const char *label, size_t width)
{
	put_short_chain(sink, label, width, false);
}

void prof_put_short_paths(struct prof_sink *sink, const char *label, size_t width)
{
	put_short_chain(sink, label, width, true);
}
