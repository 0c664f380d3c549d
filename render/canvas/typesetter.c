#include "render/canvas/typesetter.h"

#include "libprof/options/options.h"

/* All text is set at this size and then scaled, since Pango sorts the fonts anew for each size. */
#define SIZE (16 * PANGO_SCALE)

/* The font map is our own: Pango's default one would stay with the caller's thread for good. */
static PangoContext *new_context(cairo_t *cairo)
{
	PangoFontMap *fonts = pango_cairo_font_map_new();
	PangoContext *context = pango_font_map_create_context(fonts);
	cairo_font_options_t *options = cairo_font_options_create();

	cairo_get_font_options(cairo, options);
	cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
	pango_cairo_context_set_font_options(context, options);
	pango_context_set_round_glyph_positions(context, false);
	pango_context_set_base_dir(context, PANGO_DIRECTION_LTR);
	cairo_font_options_destroy(options);
	g_object_unref(fonts);
	return context;
}

static PangoLayout *new_layout(PangoContext *context, bool bold)
{
	PangoLayout *layout = pango_layout_new(context);
	PangoFontDescription *font = pango_font_description_new();

	pango_font_description_set_family_static(font, PROF_FONT_FAMILY);
	pango_font_description_set_weight(font, bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
	pango_font_description_set_absolute_size(font, SIZE);
	pango_layout_set_font_description(layout, font);
	pango_font_description_free(font);
	/* A line runs from left to right, whatever its first word does. */
	pango_layout_set_auto_dir(layout, false);
	pango_layout_set_single_paragraph_mode(layout, true);
	return layout;
}

/* The result lasts until the next call. */
static PangoLayoutLine *set_line(struct prof_typesetter *typesetter, const char *text, bool bold)
{
	struct prof_weight *weight = bold ? &typesetter->bold : &typesetter->regular;

	if (!typesetter->context)
		typesetter->context = new_context(typesetter->cairo);
	if (!weight->layout)
		weight->layout = new_layout(typesetter->context, bold);
	pango_layout_set_text(weight->layout, text, -1);
	return pango_layout_get_line_readonly(weight->layout, 0);
}

static double ems_of(const PangoLayoutLine *line)
{
	double width = 0;

	for (const GSList *run = line->runs; run; run = run->next)
		width += pango_glyph_string_get_width(((PangoGlyphItem *)run->data)->glyphs);
	return width / SIZE;
}

prof_error *prof_typeset_width(struct prof_typesetter *typesetter, const char *text, bool bold,
			       double *ems)
{
	struct prof_weight *weight = bold ? &typesetter->bold : &typesetter->regular;
	prof_id id;

	PROF_TRY(prof_strings_add(&weight->measured, prof_span_of(text), &id));
	if (id == weight->ems.count)
		PROF_TRY(PROF_APPEND(&weight->ems, ems_of(set_line(typesetter, text, bold))));
	*ems = weight->ems.at[id];
	return NULL;
}

static uint32_t first_lacking(const PangoLayoutLine *line)
{
	for (const GSList *run = line->runs; run; run = run->next) {
		const PangoGlyphItem *item = run->data;
		int count = item->glyphs->num_glyphs;
		bool is_reversed = item->item->analysis.level % 2;

		for (int i = 0; i < count; i++) {
			PangoGlyph glyph =
				item->glyphs->glyphs[is_reversed ? count - 1 - i : i].glyph;

			if (glyph & PANGO_GLYPH_UNKNOWN_FLAG)
				return glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
		}
	}
	return 0;
}

void prof_typeset(struct prof_typesetter *typesetter, const char *text, struct prof_font font)
{
	PangoLayoutLine *line = set_line(typesetter, text, font.bold);
	cairo_t *cairo = typesetter->cairo;
	double scale = font.size * PANGO_SCALE / SIZE;

	if (!typesetter->lacking)
		typesetter->lacking = first_lacking(line);
	cairo_rel_move_to(cairo, -ems_of(line) * font.size * prof_share_before(font.align), 0);
	cairo_save(cairo);
	cairo_scale(cairo, scale, scale);
	pango_cairo_show_layout_line(cairo, line);
	cairo_restore(cairo);
}

void prof_typesetter_warn(const struct prof_typesetter *typesetter, const prof_options *opts)
{
	char character[5] = "";

	if (!typesetter->lacking)
		return;
	prof_utf8_put(character, typesetter->lacking);
	prof_warn(
		opts,
		"no installed font has U+%04X (%s), so the picture shows a box for it; install one "
		"that does, or draw an SVG",
		typesetter->lacking, character);
}

static void clear_weight(struct prof_weight *weight)
{
	if (weight->layout)
		g_object_unref(weight->layout);
	prof_strings_clear(&weight->measured);
	free(weight->ems.at);
}

void prof_typesetter_clear(struct prof_typesetter *typesetter)
{
	clear_weight(&typesetter->regular);
	clear_weight(&typesetter->bold);
	if (typesetter->context)
		g_object_unref(typesetter->context);
}
