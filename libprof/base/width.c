#include "libprof/base/width.h"

#include "libprof/base/path.h"

#include <utf8proc.h>

#define ELLIPSIS "..."
#define EMOJI_PRESENTATION 0xfe0f
#define FIRST_EMOJI 0x1f300

static int32_t next_shown(struct prof_span *rest)
{
	uint32_t character = prof_utf8_next(rest);

	return prof_is_control(character) ? ' ' : (int32_t)character;
}

/* The columns of a grapheme that took @width before @character was added to it. */
static size_t widened(size_t width, int32_t character)
{
	const utf8proc_property_t *about = utf8proc_get_property(character);

	/* utf8proc gives none to a spacing mark, such as Devanagari's vowel signs; terminals do. */
	if (about->category == UTF8PROC_CATEGORY_MC)
		return width + 1;
	/* Emoji and ideographs that are newer than the library. */
	if (about->category == UTF8PROC_CATEGORY_CN && character >= FIRST_EMOJI)
		return 2;
	if (!width)
		return about->charwidth;
	switch (about->boundclass) {
	case UTF8PROC_BOUNDCLASS_V: /* Hangul's vowels and finals share their syllable's square. */
	case UTF8PROC_BOUNDCLASS_T:
		return width;
	case UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR:
	case UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC:
		return 2;
	default: /* The only wide characters that extend another are the skin tones. */
		return character == EMOJI_PRESENTATION || about->charwidth == 2
			       ? 2
			       : width + about->charwidth;
	}
}

size_t prof_grapheme_next(struct prof_span *rest)
{
	int32_t last = next_shown(rest), state = 0;

	if (last < 0x80 && (!rest->size || !(*rest->at & 0x80)))
		return 1;

	size_t width = widened(0, last);

	for (struct prof_span ahead = *rest; ahead.size; *rest = ahead) {
		int32_t next = next_shown(&ahead);

		if (utf8proc_grapheme_break_stateful(last, next, &state))
			break;
		width = widened(width, next);
		last = next;
	}
	return width;
}

size_t prof_span_width(struct prof_span text)
{
	size_t width = 0;

	if (prof_is_ascii(text))
		return text.size;
	while (text.size)
		width += prof_grapheme_next(&text);
	return width;
}

size_t prof_text_width(const char *text)
{
	return prof_span_width(prof_span_of(text));
}

/* Take as many whole graphemes off @rest as fit in @width. */
static struct prof_span take_columns(struct prof_span *rest, size_t width)
{
	const char *start = rest->at;

	for (struct prof_span ahead = *rest; ahead.size; *rest = ahead) {
		size_t columns = prof_grapheme_next(&ahead);

		if (columns > width)
			break;
		width -= columns;
	}
	return prof_span_between(start, rest->at);
}

static void put_cut(struct prof_sink *sink, struct prof_span rest, size_t width, bool keeps_end)
{
	if (prof_span_width(rest) <= width) {
		prof_put_name_span(sink, rest);
		return;
	}

	const char *gap = width > strlen(ELLIPSIS) + 1 ? ELLIPSIS : "";
	size_t room = width - strlen(gap), tail = *gap && keeps_end ? room / 2 : 0;

	prof_put_name_span(sink, take_columns(&rest, room - tail));
	prof_put(sink, gap);
	if (!tail)
		return;
	for (size_t remaining = prof_span_width(rest); remaining > tail && rest.size;)
		remaining -= prof_grapheme_next(&rest);
	prof_put_name_span(sink, rest);
}

void prof_put_short_span(struct prof_sink *sink, struct prof_span text, size_t width)
{
	put_cut(sink, text, width, true);
}

void prof_put_short_text(struct prof_sink *sink, const char *text, size_t width)
{
	put_cut(sink, prof_span_of(text), width, true);
}

void prof_put_text_start(struct prof_sink *sink, const char *text, size_t width)
{
	put_cut(sink, prof_span_of(text), width, false);
}

void prof_put_span_start(struct prof_sink *sink, struct prof_span text, size_t width)
{
	put_cut(sink, text, width, false);
}

void prof_put_short_path(struct prof_sink *sink, const char *path, size_t width)
{
	size_t remaining = prof_text_width(path);
	const char *rest = path;

	if (remaining <= width) {
		prof_put_name(sink, path);
		return;
	}
	for (const char *slash; *rest && (slash = strchr(rest + 1, '/')) && slash[1];) {
		remaining -= prof_span_width(prof_span_between(rest, slash));
		rest = slash;
		if (remaining + strlen(ELLIPSIS) <= width && strchr(rest + 1, '/')) {
			prof_put(sink, ELLIPSIS);
			prof_put_name(sink, rest);
			return;
		}
	}
	rest += *rest == '/';
	prof_put_short_span(sink,
			    prof_text_width(rest) > width ? prof_path_unversioned(rest)
							  : prof_span_of(rest),
			    width);
}

void prof_put_distinct_path(struct prof_sink *sink, const char *path, const char *ending,
			    size_t width)
{
	const char *base = prof_path_base(ending);
	size_t needed = prof_text_width(ending);

	if (base == ending || !*base || prof_text_width(path) <= width ||
	    needed + strlen(ELLIPSIS "/") <= width) {
		prof_put_short_path(sink, path, width);
		return;
	}
	if (needed <= width) {
		prof_put_name(sink, ending);
		return;
	}

	/* Its first folder is the one that differs. */
	struct prof_span folder = {ending, 1 + strcspn(ending + 1, "/")};
	size_t rest = strlen("/" ELLIPSIS "/") + prof_text_width(base);

	if (prof_span_width(folder) + rest <= width) {
		prof_put_name_span(sink, folder);
		prof_put(sink, "/" ELLIPSIS "/");
		prof_put_name(sink, base);
	} else {
		prof_put_short_text(sink, ending, width);
	}
}

void prof_put_path_ending(struct prof_sink *sink, const char *ending, size_t width)
{
	prof_put_distinct_path(sink, ending, ending, width);
}

struct prof_span prof_whole_graphemes(struct prof_span text, size_t size)
{
	const char *end = text.at;

	for (struct prof_span ahead = text; ahead.size; end = ahead.at) {
		prof_grapheme_next(&ahead);
		if ((size_t)(ahead.at - text.at) > size)
			break;
	}
	return prof_span_between(text.at, end);
}
