#include "render/canvas/theme.h"

#include <math.h>

/* Any two stay well apart under protanopia, deuteranopia and tritanopia: a test checks that. */
static const prof_color colors[] = {0x5e4fa2, 0xf6d55c, 0xcc79a7, 0x6f8fef, 0xbd1f01,
				    0x88ccee, 0xaa3377, 0x9bd18b, 0xee7733, 0x009e73};
static const prof_color greys[] = {0x8c8c8c, 0xe0e0e0, 0x404040, 0xb8b8b8, 0x666666};

/* In the order of the option's choices. */
static const struct prof_theme themes[] = {
	{
		.background = 0xffffff,
		.text = 0x1f2328,
		.faint_text = 0x656d76,
		.alert = 0xc21f12,
		.axis = 0x8c959f,
		.grid = 0xe6e9ed,
		.neutrals = {0xd5d9de, 0xa4abb3, 0x6e7781, 0xbdb6aa},
		.colors = colors,
		.color_count = PROF_COUNT(colors),
	},
	{
		.background = 0x14181f,
		.text = 0xe6edf3,
		.faint_text = 0x9aa4af,
		.alert = 0xff8a7a,
		.axis = 0x6e7781,
		.grid = 0x2a303a,
		.neutrals = {0x454c56, 0x737c87, 0xaab2bb, 0x665f54},
		.colors = colors,
		.color_count = PROF_COUNT(colors),
	},
	{
		.background = 0xffffff,
		.text = 0x000000,
		.faint_text = 0x444444,
		.alert = 0x000000,
		.axis = 0x000000,
		.grid = 0xdddddd,
		.neutrals = {0xf6f6f6, 0xcccccc, 0x1a1a1a, 0xa2a2a2},
		.colors = greys,
		.color_count = PROF_COUNT(greys),
		.monochrome = true,
	},
};

const struct prof_theme *prof_theme_of(const prof_options *opts)
{
	return &themes[prof_option_choice(opts, PROF_OPT_THEME, 0)];
}

struct prof_fill prof_theme_fill(const struct prof_theme *theme, size_t index)
{
	static const unsigned hatches[] = {
		0,
		PROF_HATCH_RISING,
		PROF_HATCH_FALLING,
		PROF_HATCH_UPRIGHT,
		PROF_HATCH_RISING | PROF_HATCH_FALLING,
		PROF_HATCH_ACROSS,
		PROF_HATCH_ACROSS | PROF_HATCH_UPRIGHT,
		PROF_HATCH_DENSE | PROF_HATCH_RISING,
		PROF_HATCH_DENSE | PROF_HATCH_UPRIGHT,
		PROF_HATCH_DENSE | PROF_HATCH_FALLING,
		PROF_HATCH_DENSE | PROF_HATCH_ACROSS,
		PROF_HATCH_DENSE | PROF_HATCH_RISING | PROF_HATCH_FALLING,
	};
	/* Greys are hard to match with a key, so each takes a new hatch too. */
	size_t hatch = theme->monochrome ? index : index / theme->color_count;

	return (struct prof_fill){theme->colors[index % theme->color_count],
				  hatches[hatch % PROF_COUNT(hatches)]};
}

prof_color prof_blend(prof_color from, prof_color to, double share)
{
	prof_color blend = 0;

	for (int shift = 0; shift < 24; shift += 8) {
		double a = from >> shift & 0xff, b = to >> shift & 0xff;

		blend |= (prof_color)lround(a + (b - a) * share) << shift;
	}
	return blend;
}

prof_color prof_ink_on(prof_color color)
{
	unsigned luma = 299 * (color >> 16) + 587 * (color >> 8 & 0xff) + 114 * (color & 0xff);

	return luma > 128000 ? 0x000000 : 0xffffff;
}

prof_color prof_hatch_color(struct prof_fill fill)
{
	return prof_blend(fill.color, prof_ink_on(fill.color), 0.6);
}

double prof_hatch_spacing(struct prof_fill fill)
{
	return fill.hatch & PROF_HATCH_DENSE ? 4 : 7;
}
