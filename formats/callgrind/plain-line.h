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

/* One to eight digits: joined in pairs, then in fours, then all. */
PROF_INLINE uint64_t plain_number(struct prof_span digits)
{
	uint64_t word;

	memcpy(&word, digits.at, sizeof word);
	word = le64toh(word) << (64 - 8 * digits.size);
	word = (word & 0x0f0f0f0f0f0f0f0fU) * (10 << 8 | 1) >> 8;
	word = (word & 0x00ff00ff00ff00ffU) * (100 << 16 | 1) >> 16;
	return (word & 0x0000ffff0000ffffU) * ((uint64_t)10000 << 32 | 1) >> 32;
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

/* Its value, if the last position was @last. The four forms come in no order, so no branches. */
PROF_INLINE uint64_t plain_position(struct prof_span field, uint64_t last)
{
	uint64_t is_relative = !prof_is_digit(field.at[0]), is_bare = field.size == is_relative;
	uint64_t minus = 0 - (uint64_t)(field.at[0] == '-');
	uint64_t number = plain_number(
		(struct prof_span){field.at + is_relative, field.size - is_relative + is_bare});

	return (last & (0 - is_relative)) + (((number & (is_bare - 1)) ^ minus) - minus);
}

#endif
