#include "render/canvas/direction.h"

#include <utf8proc.h>

#define LEFT_TO_RIGHT_MARK 0x200e
#define RIGHT_TO_LEFT_MARK 0x200f

enum kind { LEFT_TO_RIGHT, RIGHT_TO_LEFT, DIGIT, JOINING, NEUTRAL, OVERRIDE };

static enum kind kind_of(uint32_t character)
{
	switch (utf8proc_get_property((int32_t)character)->bidi_class) {
	case UTF8PROC_BIDI_CLASS_L:
	case UTF8PROC_BIDI_CLASS_B: /* the next line begins afresh */
		return LEFT_TO_RIGHT;
	case UTF8PROC_BIDI_CLASS_R:
	case UTF8PROC_BIDI_CLASS_AL:
		return RIGHT_TO_LEFT;
	case UTF8PROC_BIDI_CLASS_EN:
	case UTF8PROC_BIDI_CLASS_AN:
		return DIGIT;
	case UTF8PROC_BIDI_CLASS_NSM:
	case UTF8PROC_BIDI_CLASS_BN:
		return JOINING;
	case UTF8PROC_BIDI_CLASS_LRE:
	case UTF8PROC_BIDI_CLASS_RLE:
	case UTF8PROC_BIDI_CLASS_LRO:
	case UTF8PROC_BIDI_CLASS_RLO:
	case UTF8PROC_BIDI_CLASS_PDF:
	case UTF8PROC_BIDI_CLASS_LRI:
	case UTF8PROC_BIDI_CLASS_RLI:
	case UTF8PROC_BIDI_CLASS_FSI:
	case UTF8PROC_BIDI_CLASS_PDI:
		return OVERRIDE;
	default:
		return character == '_' ? JOINING : NEUTRAL;
	}
}

/* After a right-to-left word. If the next word is one too, all between belongs to their phrase. */
static void end_word(struct prof_sink *sink, struct prof_span *rest)
{
	enum kind next = NEUTRAL;
	bool has_number = false;

	for (struct prof_span ahead = *rest; ahead.size && next != LEFT_TO_RIGHT;) {
		next = kind_of(prof_utf8_next(&ahead));
		if (next == RIGHT_TO_LEFT)
			return;
		has_number |= next == DIGIT;
	}
	if (prof_span_skip(rest, "...")) {
		prof_put(sink, "...");
		prof_put_character(sink, RIGHT_TO_LEFT_MARK);
	}
	if (has_number)
		prof_put_character(sink, LEFT_TO_RIGHT_MARK);
}

static bool goes_on(struct prof_span rest)
{
	enum kind next = rest.size ? kind_of(prof_utf8_next(&rest)) : NEUTRAL;

	return next != NEUTRAL && next != LEFT_TO_RIGHT;
}

const char *prof_settle_direction(struct prof_sink *scratch, const char *text)
{
	struct prof_span rest = prof_span_of(text);
	bool in_word = false;

	if (prof_is_ascii(rest))
		return text;
	scratch->size = 0;
	while (rest.size) {
		uint32_t character = prof_utf8_next(&rest);
		enum kind kind = kind_of(character);

		if (kind != OVERRIDE)
			prof_put_character(scratch, character);
		in_word |= kind == RIGHT_TO_LEFT;
		if (in_word && !goes_on(rest)) {
			end_word(scratch, &rest);
			in_word = false;
		}
	}
	return prof_sink_text(scratch);
}
