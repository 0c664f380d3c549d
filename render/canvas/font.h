/*
 * Text metrics. Nobody knows which font will show an SVG, so text is measured by the widest
 * letters of those that are likely to. That also gives one layout on every machine.
 */
#ifndef PROF_CANVAS_FONT_H
#define PROF_CANVAS_FONT_H

#include "libprof/base/sink.h"
#include "render/canvas/theme.h"

/* As shares of the font's size. The middle of a capital is PROF_MIDLINE above the baseline. */
#define PROF_ASCENT 0.8
#define PROF_DESCENT 0.25
#define PROF_MIDLINE 0.35

enum prof_align { PROF_ALIGN_LEFT, PROF_ALIGN_CENTER, PROF_ALIGN_RIGHT };

struct prof_font {
	double size;
	prof_color color;
	enum prof_align align;
	bool bold;
};

/* How much of a text lies to the left of its anchor. */
static inline double prof_share_before(enum prof_align align)
{
	return (double)align / 2;
}

double prof_font_width(struct prof_font font, const char *text);

/* prof_put_short_function(), prof_put_short_path() or prof_put_text_start(). */
typedef void prof_shorten_fn(struct prof_sink *sink, const char *text, size_t columns);

/* As much of @text as fits in @width, perhaps "". It replaces what @scratch had collected. */
const char *prof_font_fit(struct prof_sink *scratch, struct prof_font font, const char *text,
			  double width, prof_shorten_fn *shorten);

#endif
