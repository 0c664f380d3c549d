#include "libprof/base/text.h"

#include <utf8proc.h>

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

uint32_t prof_utf8_next(struct prof_span *rest)
{
	int32_t character = (unsigned char)*rest->at, decoded;
	utf8proc_ssize_t size = 1;

	if (character >= 0x80) {
		size = utf8proc_iterate((const uint8_t *)rest->at, (utf8proc_ssize_t)rest->size,
					&decoded);
		if (size > 0)
			character = decoded;
		else
			size = 1;
	}
	rest->at += size;
	rest->size -= (size_t)size;
	return (uint32_t)character;
}

size_t prof_utf8_put(char *out, uint32_t character)
{
	if (character >= 0x80)
		return (size_t)utf8proc_encode_char((int32_t)character, (uint8_t *)out);
	*out = (char)character;
	return 1;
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
