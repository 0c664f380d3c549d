/*
 * Fonts, and how wide text may be where nobody knows which font will show it, as in an SVG. It is
 * measured by the widest letters of those that are likely to, which gives one layout everywhere.
 */
#ifndef PROF_CANVAS_FONT_H
#define PROF_CANVAS_FONT_H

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

/* Whether @text has only ASCII and our own signs: any font has those, and they need no shaping. */
bool prof_is_plain_text(const char *text);

double prof_estimate_width(struct prof_font font, const char *text);

#endif
