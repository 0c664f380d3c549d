/* Colours and hatching. Fills are opaque, since translucency makes cairo's PostScript a bitmap. */
#ifndef PROF_CANVAS_THEME_H
#define PROF_CANVAS_THEME_H

#include "libprof/options/options.h"

typedef uint32_t prof_color; /* 0xRRGGBB */

/* Lines over a fill, in any mix of directions. */
enum prof_hatch {
	PROF_HATCH_RISING = 1 << 0,
	PROF_HATCH_FALLING = 1 << 1,
	PROF_HATCH_ACROSS = 1 << 2,
	PROF_HATCH_UPRIGHT = 1 << 3,
	PROF_HATCH_DENSE = 1 << 4
};

#define PROF_HATCH_WIDTH 0.8

struct prof_fill {
	prof_color color;
	unsigned hatch;
};

#define PROF_NEUTRAL_COUNT 4

struct prof_theme {
	prof_color background;
	prof_color text, faint_text, alert;
	prof_color axis, grid;
	prof_color neutrals[PROF_NEUTRAL_COUNT]; /* for what is not the program's own */
	const prof_color *colors;                /* that colour-blind readers can tell apart */
	size_t color_count;
	bool monochrome;
};

/* The option "theme". */
const struct prof_theme *prof_theme_of(const prof_options *opts);

/* The first 60 fills of a theme all differ; the first color_count are its plainest. */
struct prof_fill prof_theme_fill(const struct prof_theme *theme, size_t index);

static inline struct prof_fill prof_solid(prof_color color)
{
	return (struct prof_fill){color, 0};
}

/* @from, moved @share of the way to @to. */
prof_color prof_blend(prof_color from, prof_color to, double share);

/* Black or white, whichever shows better on @color. */
prof_color prof_ink_on(prof_color color);

/* The colour of a fill's lines, and the distance between them along either axis. */
prof_color prof_hatch_color(struct prof_fill fill);
double prof_hatch_spacing(struct prof_fill fill);

#endif
