/*
 * Converting short numbers a word at a time, with no branch on their length. These read up to 16
 * bytes on, which the input's padding allows.
 */
#ifndef PROF_FORMATS_INPUT_DIGITS_H
#define PROF_FORMATS_INPUT_DIGITS_H

#include "libprof/base/text.h"

#include <endian.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Bit N stands for the Nth byte. */
struct byte_classes {
	uint64_t newlines, spaces, digits;
};

static inline void classify_16(const char *text, unsigned offset, struct byte_classes *classes)
{
#ifdef __SSE2__
	__m128i bytes = _mm_loadu_si128((const __m128i *)(text + offset));
	/* Only a signed comparison exists, so move the digits to the bottom of the range. */
	__m128i digits = _mm_cmplt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8(0x80 - '0')),
					_mm_set1_epi8(-0x80 + 10));

	classes->newlines |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('\n')))
			     << offset;
	classes->spaces |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(' ')))
			   << offset;
	classes->digits |= (uint64_t)_mm_movemask_epi8(digits) << offset;
#else
	for (unsigned i = offset; i < offset + 16; i++) {
		classes->newlines |= (uint64_t)(text[i] == '\n') << i;
		classes->spaces |= (uint64_t)(text[i] == ' ') << i;
		classes->digits |= (uint64_t)prof_is_digit(text[i]) << i;
	}
#endif
}

/* The digits at @text, up to eight. */
PROF_INLINE struct prof_span leading_digits(const char *text)
{
	struct byte_classes classes = {0};

	classify_16(text, 0, &classes);
	return (struct prof_span){text, (unsigned)__builtin_ctzll(~classes.digits | 1 << 8)};
}

/* Eight bytes, the first of them lowest. */
PROF_INLINE uint64_t word_at(const char *text)
{
	uint64_t word;

	memcpy(&word, text, sizeof word);
	return le64toh(word);
}

/* The values of one to eight @digits, a byte for each, the units highest. */
PROF_INLINE uint64_t digit_bytes(struct prof_span digits)
{
	return word_at(digits.at) << ((0 - 8 * digits.size) & 63) & 0x0f0f0f0f0f0f0f0fU;
}

/* The number that they make: joined in pairs, then in fours, then all. */
PROF_INLINE uint64_t plain_number(struct prof_span digits)
{
	uint64_t word = digit_bytes(digits) * (10 << 8 | 1) >> 8;

	word = (word & 0x00ff00ff00ff00ffU) * (100 << 16 | 1) >> 16;
	return (word & 0x0000ffff0000ffffU) * ((uint64_t)10000 << 32 | 1) >> 32;
}

/* This many digit_bytes() can be added as they are, before one byte carries into the next. */
#define MOST_ADDENDS (UINT8_MAX / 9)

/* The number that such a @sum stands for. */
PROF_INLINE uint64_t sum_of_digit_bytes(uint64_t sum)
{
	sum = (sum & 0x00ff00ff00ff00ffU) * 10 + (sum >> 8 & 0x00ff00ff00ff00ffU);
	sum = (sum & 0x0000ffff0000ffffU) * 100 + (sum >> 16 & 0x0000ffff0000ffffU);
	return (sum & UINT32_MAX) * 10000 + (sum >> 32);
}

/* Take up to eight digits, and the byte @after that must follow them. */
PROF_INLINE bool take_number(const char **cursor, char after, uint64_t *number)
{
	struct prof_span digits = leading_digits(*cursor);

	if (!digits.size || *prof_span_end(digits) != after)
		return false;
	*number = plain_number(digits);
	*cursor = prof_span_end(digits) + 1;
	return true;
}

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

/* Take up to seven hexadecimal digits in lower case, and the newline that must follow them. */
PROF_INLINE bool take_hex_line(const char **cursor, uint64_t *number)
{
	uint64_t word = word_at(*cursor);
	/* No digit has both of these bits clear, as a newline does. */
	uint64_t controls = ~(word | word >> 1) & EACH_BYTE(0x20);
	unsigned size = (unsigned)__builtin_ctzll(controls | UINT64_C(1) << 63) / 8;
	uint64_t text = word << ((0 - 8 * size) & 63) | EACH_BYTE('0') >> 8 * size;
	uint64_t values = (text + 9 * (text >> 6 & EACH_BYTE(1))) & EACH_BYTE(0xf);
	uint64_t letters = (values + EACH_BYTE(6)) >> 4 & EACH_BYTE(1);

	/* They were digits if writing their values gives them back. */
	if (!size || (*cursor)[size] != '\n' ||
	    values + EACH_BYTE('0') + letters * ('a' - '0' - 10) != text)
		return false;
	values = values * (16 << 8 | 1) >> 8;
	values = (values & 0x00ff00ff00ff00ffU) * (256 << 16 | 1) >> 16;
	*number = (values & 0x0000ffff0000ffffU) * ((uint64_t)65536 << 32 | 1) >> 32;
	*cursor += size + 1;
	return true;
}

#endif
