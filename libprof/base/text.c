#include "libprof/base/text.h"

const char *prof_span_find(struct prof_span span, const char *needle)
{
	return memmem(span.at, span.size, needle, strlen(needle));
}

struct prof_span prof_span_word(struct prof_span *rest)
{
	const char *at = rest->at, *end = prof_span_end(*rest);

	while (at < end && prof_is_blank(*at))
		at++;

	const char *start = at;

	while (at < end && !prof_is_blank(*at))
		at++;
	*rest = prof_span_between(at, end);
	return prof_span_between(start, at);
}

struct prof_span prof_span_field(struct prof_span *rest, char separator)
{
	const char *start = rest->at, *end = prof_span_end(*rest);
	const char *found = memchr(start, separator, rest->size);

	*rest = prof_span_between(found ? found + 1 : end, end);
	return prof_span_between(start, found ? found : end);
}

/* The length of the well-formed sequence of several bytes that starts @text, or 0. */
static size_t decode_sequence(struct prof_span text, uint32_t *character)
{
	static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
	unsigned char lead = (unsigned char)text.at[0];
	size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
	uint32_t value = lead & (0x7fU >> length);

	if (lead < 0xc2 || lead > 0xf4 || length > text.size)
		return 0;
	for (size_t i = 1; i < length; i++) {
		if ((text.at[i] & 0xc0) != 0x80)
			return 0;
		value = value << 6 | (uint32_t)(text.at[i] & 0x3f);
	}
	if (value < least[length] || value > 0x10ffff || (value >= 0xd800 && value < 0xe000))
		return 0;
	*character = value;
	return length;
}

uint32_t prof_utf8_next(struct prof_span *rest)
{
	uint32_t character = (unsigned char)*rest->at;
	size_t length = character < 0x80 ? 1 : decode_sequence(*rest, &character);

	if (!length)
		length = 1;
	rest->at += length;
	rest->size -= length;
	return character;
}

size_t prof_utf8_put(char *out, uint32_t character)
{
	static const unsigned char lead[] = {0, 0, 0xc0, 0xe0, 0xf0};
	size_t length = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;

	for (size_t i = length - 1; i > 0; i--, character >>= 6)
		out[i] = (char)(0x80 | (character & 0x3f));
	out[0] = (char)(lead[length] | character);
	return length;
}

void prof_make_printable(char *out, const char *text, bool keep_newlines)
{
	for (struct prof_span rest = prof_span_of(text); rest.size;) {
		uint32_t character = prof_utf8_next(&rest);

		if (prof_is_control(character) && !(keep_newlines && character == '\n'))
			character = '?';
		out += prof_utf8_put(out, character);
	}
	*out = '\0';
}
