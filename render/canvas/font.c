#include "render/canvas/font.h"

#include "libprof/base/array.h"
#include "libprof/base/width.h"

#include <utf8proc.h>

#define MIDDLE_DOT 0xb7
#define MULTIPLICATION_SIGN 0xd7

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

#define IDEOGRAPH_WIDTH 100
#define EMOJI_WIDTH 128

/* The letters of these scripts differ too much to allow for the widest: this allows for a word. */
static const struct script {
	uint32_t first, last;
	uint8_t regular, bold;
} scripts[] = {
	{0x3ac, 0x3ce, 66, 73}, /* small Greek */
	{0x430, 0x45f, 71, 79}, /* small Cyrillic */
	{0x5d0, 0x5f4, 62, 66}, /* Hebrew */
	{0x600, 0x6ff, 64, 73}, /* Arabic */
	{0x900, 0x97f, 66, 70}, /* Devanagari */
	{0xe00, 0xe7f, 68, 72}, /* Thai */
};

bool prof_is_plain_text(const char *text)
{
	struct prof_span rest = prof_span_of(text);

	if (prof_is_ascii(rest))
		return true;
	while (rest.size) {
		uint32_t character = prof_utf8_next(&rest);

		if (character >= 0x80 && character != MIDDLE_DOT &&
		    character != MULTIPLICATION_SIGN)
			return false;
	}
	return true;
}

static unsigned ascii_width(uint32_t character, bool bold)
{
	return (bold ? bold_widths
		     : regular_widths)[prof_is_control(character) ? 0 : character - ' '];
}

static uint32_t without_accents(uint32_t character)
{
	int32_t parts[4];
	utf8proc_ssize_t count = utf8proc_decompose_char(
		(int32_t)character, parts, PROF_COUNT(parts), UTF8PROC_DECOMPOSE, NULL);

	return count > 0 && (size_t)count <= PROF_COUNT(parts) ? (uint32_t)parts[0] : character;
}

static bool is_pictograph(uint32_t character)
{
	unsigned class = utf8proc_get_property((int32_t)character)->boundclass;

	return class == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC ||
	       class == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR;
}

/* Of a grapheme that begins with @first, and takes so many @columns of a terminal. */
static size_t grapheme_width(uint32_t first, size_t columns, bool bold)
{
	if (prof_is_control(first) || first == MIDDLE_DOT)
		return ascii_width(' ', bold);
	if (first == MULTIPLICATION_SIGN)
		return ascii_width('+', bold);
	if (columns == 2 && (first < 0x80 || is_pictograph(first))) /* a digit may begin a keycap */
		return EMOJI_WIDTH;
	if (utf8proc_charwidth((int32_t)first) == 2)
		return IDEOGRAPH_WIDTH;
	for (const struct script *script = scripts; script < scripts + PROF_COUNT(scripts);
	     script++) {
		if (first >= script->first && first <= script->last)
			return columns * (bold ? script->bold : script->regular);
	}
	first = without_accents(first);
	return columns * ascii_width(first < 0x80 ? first : 'W', bold);
}

double prof_estimate_width(struct prof_font font, const char *text)
{
	struct prof_span rest = prof_span_of(text);
	size_t sum = 0;

	if (prof_is_ascii(rest)) {
		for (; rest.size; rest.size--)
			sum += ascii_width((uint32_t)*rest.at++, font.bold);
	}
	while (rest.size) {
		struct prof_span start = rest;

		sum += grapheme_width(prof_utf8_next(&start), prof_grapheme_next(&rest), font.bold);
	}
	return (double)sum * font.size / 100;
}
