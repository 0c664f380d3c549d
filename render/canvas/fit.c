/* Measuring text on a canvas, and shortening it to fit. */
#include "render/canvas/canvas.h"

#include "libprof/base/array.h"
#include "libprof/base/width.h"

/* Shorter than this, a shortened name says nothing. */
#define FEWEST_COLUMNS 5

/* A longer text is not shaped to be measured, and is shortened once before the search. */
#define HUGE_TEXT 4096

double prof_canvas_measure(struct prof_canvas *canvas, struct prof_font font, const char *text)
{
	if (canvas->error || !canvas->backend->measure || prof_is_plain_text(text) ||
	    strlen(text) > HUGE_TEXT)
		return prof_estimate_width(font, text);
	return canvas->backend->measure(canvas, font, text);
}

static const char *shortened(struct prof_sink *scratch, const char *text, size_t columns,
			     prof_shorten_fn *shorten)
{
	scratch->size = 0;
	shorten(scratch, text, columns);
	return prof_sink_text(scratch);
}

/* The search goes from a @guess in growing steps until it passes. With none, it only bisects. */
static const char *longest_fit(struct prof_canvas *canvas, struct prof_sink *scratch,
			       struct prof_font font, const char *text, double width, size_t guess,
			       size_t too_many, prof_shorten_fn *shorten)
{
	size_t fits = FEWEST_COLUMNS - 1;

	for (size_t step = guess > 0; fits + 1 < too_many; step *= 2) {
		size_t columns = guess > fits && guess < too_many ? guess : (fits + too_many) / 2;
		const char *shown = shortened(scratch, text, columns, shorten);

		if (prof_canvas_measure(canvas, font, shown) <= width) {
			fits = columns;
			guess = columns + step;
		} else {
			too_many = columns;
			guess = columns - PROF_MIN(step, columns);
		}
	}
	return fits < FEWEST_COLUMNS ? "" : shortened(scratch, text, fits, shorten);
}

const char *prof_canvas_fit(struct prof_canvas *canvas, struct prof_sink *scratch,
			    struct prof_font font, const char *text, double width,
			    prof_shorten_fn *shorten)
{
	double whole = prof_canvas_measure(canvas, font, text), narrowest = font.size / 4;
	size_t too_many = (size_t)PROF_MAX(width / narrowest, 0) + 1, guess = 0;
	struct prof_sink abridged = {0};

	scratch->size = 0;
	if (whole <= width) {
		prof_put_name(scratch, text);
		return prof_sink_text(scratch);
	}

	/* Each try at other text than plain may have to be shaped, which is slow. */
	if (width > 0 && !prof_is_plain_text(text))
		guess = (size_t)((double)prof_text_width(text) * width / whole) + 1;
	if (strlen(text) > HUGE_TEXT)
		text = shortened(&abridged, text, too_many, shorten);

	const char *fit = longest_fit(canvas, scratch, font, text, width, guess, too_many, shorten);

	if (!scratch->failure)
		scratch->failure = abridged.failure;
	free(abridged.bytes);
	return fit;
}
