/*
 * The fast way through a line of numbers. Reading byte by byte costs a mispredicted branch for
 * nearly every field, since their lengths are random. So the bytes of a line are classified all at
 * once, into one bit each, and each number is converted as one word.
 *
 * It takes only plain lines: under 64 bytes of short decimal numbers, "*", "+N" and "-N", between
 * spaces. Anything else, errors included, is for the general code.
 */
#ifndef PROF_FORMATS_CALLGRIND_PLAIN_LINE_H
#define PROF_FORMATS_CALLGRIND_PLAIN_LINE_H

#include "libprof/base/text.h"

#include <endian.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define MOST_PLAIN_FIELDS 32

/* Bit N stands for the byte at text[N]. */
struct plain_line {
	const char *text, *newline;
	uint64_t starts, ends; /* of the fields not yet taken; an end is the byte after */
	uint64_t signs;        /* what is neither a digit nor a space: each starts a field */
};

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

static inline bool has_nine_in_a_row(uint64_t bits)
{
	uint64_t run = bits & bits >> 1;

	run &= run >> 2;
	run &= run >> 4;
	return run & bits >> 8;
}

/* Reads up to 72 bytes at @text, which the input's padding allows. */
PROF_INLINE bool split_plain_line(const char *text, struct plain_line *line)
{
	struct byte_classes classes = {0};

	classify_16(text, 0, &classes);
	classify_16(text, 16, &classes);
	if (!classes.newlines) {
		classify_16(text, 32, &classes);
		classify_16(text, 48, &classes);
		if (!classes.newlines)
			return false;
	}

	uint64_t filled = (classes.newlines - 1) & ~classes.newlines & ~classes.spaces;

	*line = (struct plain_line){.text = text,
				    .newline = text + __builtin_ctzll(classes.newlines),
				    .starts = filled & ~(filled << 1),
				    .ends = ~filled & filled << 1,
				    .signs = filled & ~classes.digits};
	return !(line->signs & ~line->starts) && !has_nine_in_a_row(filled & classes.digits);
}

/* There must be another field. */
PROF_INLINE struct prof_span take_plain_field(struct plain_line *line)
{
	size_t start = (unsigned)__builtin_ctzll(line->starts);
	size_t end = (unsigned)__builtin_ctzll(line->ends);

	line->starts &= line->starts - 1;
	line->ends &= line->ends - 1;
	return (struct prof_span){line->text + start, end - start};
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

/* By its first byte, the sizes that "N", "+N", "-N" or "*" can have: bit N for N bytes. */
static const uint16_t position_sizes[256] = {
	['0'] = 0x1fe, ['1'] = 0x1fe, ['2'] = 0x1fe, ['3'] = 0x1fe, ['4'] = 0x1fe,
	['5'] = 0x1fe, ['6'] = 0x1fe, ['7'] = 0x1fe, ['8'] = 0x1fe, ['9'] = 0x1fe,
	['+'] = 0x3fc, ['-'] = 0x3fc, ['*'] = 0x002,
};

PROF_INLINE bool starts_position(char c)
{
	return position_sizes[(unsigned char)c];
}

PROF_INLINE bool is_plain_position(struct prof_span field)
{
	return position_sizes[(unsigned char)field.at[0]] >> field.size & 1;
}

PROF_INLINE bool is_relative(struct prof_span position)
{
	return !prof_is_digit(position.at[0]);
}

#endif
