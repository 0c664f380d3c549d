#include "render/graph/fills.h"

#define SHADE_COUNT 10
/* Beyond so many, a hatch tells no band from another, and is most of the cost of drawing it. */
#define MOST_HATCHED 1000

struct claim {
	size_t band;
	uint32_t hash;
	double size;
	bool met;
};

static int compare_hashes(const void *left, const void *right, void *context)
{
	const struct claim *a = left, *b = right;

	(void)context;
	return a->hash != b->hash ? PROF_ORDER(a->hash, b->hash) : PROF_ORDER(a->band, b->band);
}

static int compare_sizes(const void *left, const void *right, void *context)
{
	const struct claim *a = left, *b = right;

	return a->size != b->size ? PROF_ORDER(b->size, a->size)
				  : compare_hashes(left, right, context);
}

/*
 * Share one round of the theme's colours, which starts at the fill @first, among @count claims.
 * Names alone settle a clash, since sizes change between runs; the loser takes the next free one.
 */
static void share_colors(struct prof_fill *fills, struct claim *claims, size_t count,
			 const struct prof_theme *theme, size_t first)
{
	uint32_t taken = 0;

	prof_sort(claims, count, sizeof *claims, compare_hashes, NULL);
	for (size_t detour = 0; detour < theme->color_count; detour++) {
		for (struct claim *claim = claims; claim < claims + count; claim++) {
			size_t color = (claim->hash + detour) % theme->color_count;

			if (claim->met || taken >> color & 1)
				continue;
			claim->met = true;
			taken |= 1U << color;
			fills[claim->band] = prof_theme_fill(theme, first + color);
			if (first >= MOST_HATCHED)
				fills[claim->band].hatch = 0;
		}
	}
}

static void choose_fills(struct prof_fill *fills, struct claim *claims,
			 const struct prof_bands *bands, const struct prof_theme *theme)
{
	size_t count = 0;

	for (size_t i = 0; i < bands->list.count; i++) {
		const struct prof_band *band = &bands->list.at[i];

		if (band->kind == PROF_BAND_CODE)
			claims[count++] = (struct claim){
				i, prof_hash_text(prof_span_of(band->label)), .size = band->size};
		else
			fills[i] = prof_solid(theme->neutrals[band->kind]);
	}

	/* The greatest get the plainest fills. */
	prof_sort(claims, count, sizeof *claims, compare_sizes, NULL);
	for (size_t first = 0; first < count; first += theme->color_count)
		share_colors(fills, claims + first, PROF_MIN(count - first, theme->color_count),
			     theme, first);
}

prof_error *prof_band_fills(struct prof_fill **out, const struct prof_bands *bands,
			    const struct prof_theme *theme)
{
	struct claim *claims;
	prof_error *err;

	*out = NULL;
	PROF_TRY(PROF_NEW(&claims, bands->list.count));
	err = PROF_NEW(out, bands->list.count);
	if (*out)
		choose_fills(*out, claims, bands, theme);
	free(claims);
	return err;
}

void prof_shade_fills(struct prof_fill *fills, const struct prof_bands *bands)
{
	for (size_t i = 0; i < bands->list.count; i++) {
		size_t above = bands->list.count - 1 - i;
		size_t round = above < MOST_HATCHED ? above / SHADE_COUNT : 0;

		fills[i] =
			(struct prof_fill){prof_blend(0x000000, 0xffffff, bands->list.at[i].shade),
					   (unsigned)(round % PROF_HATCH_DENSE)};
	}
}
