#include "render/canvas/font.h"

#include "libprof/base/array.h"

/* Shorter than this, a shortened name says nothing. */
#define FEWEST_COLUMNS 5

/* A longer text is shortened once before the search, and not in full at its every step. */
#define HUGE_TEXT 4096

/* Hundredths of the size, from ' ' to '~': the wider of DejaVu Sans and Helvetica. */
static const uint8_t regular_widths[] = {
	32, 41, 46, 84, 64, 96, 78, 28, 39, 39, 50, 84, 32, 37,  32, 34, 64, 64, 64,
	64, 64, 64, 64, 64, 64, 64, 34, 34, 84, 84, 84, 56, 102, 69, 69, 73, 77, 67,
	62, 78, 76, 30, 50, 67, 56, 87, 75, 79, 67, 79, 73, 67,  62, 74, 69, 99, 69,
	67, 69, 39, 34, 39, 84, 56, 50, 62, 64, 55, 64, 62, 36,  64, 64, 28, 28, 58,
	28, 98, 64, 62, 64, 64, 42, 53, 40, 64, 60, 82, 60, 60,  53, 64, 34, 64, 84,
};
static const uint8_t bold_widths[] = {
	35, 46,  53, 84, 70, 101, 88, 31,  46, 46, 53, 84, 38, 42,  38, 37, 70, 70,  70,
	70, 70,  70, 70, 70, 70,  70, 40,  40, 84, 84, 84, 62, 100, 78, 77, 74, 84,  69,
	69, 83,  84, 38, 56, 78,  64, 100, 84, 85, 74, 85, 77, 72,  69, 82, 78, 111, 78,
	73, 73,  46, 37, 46, 84,  56, 50,  68, 72, 60, 72, 68, 44,  72, 72, 35, 35,  67,
	35, 105, 72, 69, 72, 72,  50, 60,  48, 72, 66, 93, 65, 66,  59, 72, 37, 72,  84,
};

static unsigned width_of(uint32_t character, bool bold)
{
	const uint32_t multiplication_sign = 0xd7, middle_dot = 0xb7;

	if (prof_is_control(character) || character == middle_dot)
		character = ' ';
	if (character == multiplication_sign)
		character = '+';
	if (character > '~')
		character = 'W';
	return (bold ? bold_widths : regular_widths)[character - ' '];
}

double prof_font_width(struct prof_font font, const char *text)
{
	size_t sum = 0;

	for (struct prof_span rest = prof_span_of(text); rest.size;)
		sum += width_of(prof_utf8_next(&rest), font.bold);
	return (double)sum * font.size / 100;
}

static const char *shortened(struct prof_sink *scratch, const char *text, size_t columns,
			     prof_shorten_fn *shorten)
{
	scratch->size = 0;
	shorten(scratch, text, columns);
	return prof_sink_text(scratch);
}

/* Search for the most columns that fit, which are fewer than @too_many. */
static const char *longest_fit(struct prof_sink *scratch, struct prof_font font, const char *text,
			       double width, size_t too_many, prof_shorten_fn *shorten)
{
	size_t fits = FEWEST_COLUMNS - 1;

	while (fits + 1 < too_many) {
		size_t columns = (fits + too_many) / 2;

		if (prof_font_width(font, shortened(scratch, text, columns, shorten)) <= width)
			fits = columns;
		else
			too_many = columns;
	}
	return fits < FEWEST_COLUMNS ? "" : shortened(scratch, text, fits, shorten);
}

const char *prof_font_fit(struct prof_sink *scratch, struct prof_font font, const char *text,
			  double width, prof_shorten_fn *shorten)
{
	double narrowest = font.size / 4;
	size_t too_many = (size_t)PROF_MAX(width / narrowest, 0) + 1;
	struct prof_sink abridged = {0};

	scratch->size = 0;
	if (prof_font_width(font, text) <= width) {
		prof_put_name(scratch, text);
		return prof_sink_text(scratch);
	}
	if (strlen(text) > HUGE_TEXT)
		text = shortened(&abridged, text, too_many, shorten);

	const char *fit = longest_fit(scratch, font, text, width, too_many, shorten);

	if (!scratch->failure)
		scratch->failure = abridged.failure;
	free(abridged.bytes);
	return fit;
}
