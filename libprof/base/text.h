/* Pieces of text that need not end in a NUL, and UTF-8. */
#ifndef PROF_BASE_TEXT_H
#define PROF_BASE_TEXT_H

#include "libprof/base/error.h"

#include <string.h>

struct prof_span {
	const char *at;
	size_t size;
};

/* The arguments for a "%.*s" that quotes the start of a span in a message. */
#define PROF_QUOTE(span) (int)((span).size < 60 ? (span).size : 60), (span).at

/* NULL is taken as "". */
static inline struct prof_span prof_span_of(const char *text)
{
	return text ? (struct prof_span){text, strlen(text)} : (struct prof_span){"", 0};
}

static inline struct prof_span prof_span_between(const char *start, const char *end)
{
	return (struct prof_span){start, (size_t)(end - start)};
}

static inline const char *prof_span_end(struct prof_span span)
{
	return span.at + span.size;
}

static inline bool prof_span_starts(struct prof_span span, const char *prefix)
{
	return span.size >= strlen(prefix) && memcmp(span.at, prefix, strlen(prefix)) == 0;
}

static inline bool prof_span_ends(struct prof_span span, const char *suffix)
{
	size_t size = strlen(suffix);

	return span.size >= size && memcmp(prof_span_end(span) - size, suffix, size) == 0;
}

static inline bool prof_span_is(struct prof_span span, const char *text)
{
	return span.size == strlen(text) && prof_span_starts(span, text);
}

/* Step over @prefix, if @span starts with it. */
static inline bool prof_span_skip(struct prof_span *span, const char *prefix)
{
	if (!prof_span_starts(*span, prefix))
		return false;
	span->at += strlen(prefix);
	span->size -= strlen(prefix);
	return true;
}

/* A carriage return is a blank, so that CRLF needs no thought anywhere else. */
static inline bool prof_is_blank(char c)
{
	return c == ' ' || c == '\t' || c == '\r';
}

static inline bool prof_is_digit(char c)
{
	return (unsigned char)(c - '0') < 10;
}

static inline struct prof_span prof_span_trim_end(struct prof_span span)
{
	while (span.size && prof_is_blank(span.at[span.size - 1]))
		span.size--;
	return span;
}

static inline struct prof_span prof_span_trim(struct prof_span span)
{
	while (span.size && prof_is_blank(*span.at)) {
		span.at++;
		span.size--;
	}
	return prof_span_trim_end(span);
}

/* The first @needle in @span, or NULL. */
const char *prof_span_find(struct prof_span span, const char *needle);

/* Take the next run of non-blanks off @rest. It is empty when there are no more. */
struct prof_span prof_span_word(struct prof_span *rest);

/* Take what comes before the next @separator, or all, off @rest; the separator goes too. */
struct prof_span prof_span_field(struct prof_span *rest, char separator);

static inline bool prof_is_ascii(struct prof_span text)
{
	uint64_t bits = 0, word;
	size_t i = 0;

	for (; i + sizeof word <= text.size; i += sizeof word) {
		memcpy(&word, text.at + i, sizeof word);
		bits |= word;
	}
	for (; i < text.size; i++)
		bits |= (unsigned char)text.at[i];
	return !(bits & 0x8080808080808080U);
}

/* Take one character off @rest, which is not empty. A byte that is not UTF-8 is Latin-1. */
uint32_t prof_utf8_next(struct prof_span *rest);

/* Store @character in 1 to 4 bytes, and return their number. */
size_t prof_utf8_put(char *out, uint32_t character);

/* C0, DEL and C1: what a terminal might obey. */
static inline bool prof_is_control(uint32_t character)
{
	return character < 0x20 || (character >= 0x7f && character < 0xa0);
}

/* Copy @text as UTF-8 with '?' for each control code, into PROF_PRINTABLE_SIZE() bytes. */
#define PROF_PRINTABLE_SIZE(length) (2 * (length) + 1)
void prof_make_printable(char *out, const char *text, bool keep_newlines);

#endif
