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

#include "formats/input/digits.h"

#define MOST_PLAIN_FIELDS 32

/* Bit N stands for the byte at text[N]. */
struct plain_line {
	const char *text, *newline;
	uint64_t starts, ends; /* of the fields not yet taken; an end is the byte after */
	uint64_t signs;        /* what is neither a digit nor a space: each starts a field */
};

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
