/*
 * heaptrack's log of every allocation and release. A line is a letter and fields, and every number
 * is hexadecimal. Strings, code addresses, traces and kinds of block are numbered as they come.
 */
#ifndef PROF_FORMATS_HEAPTRACK_READER_H
#define PROF_FORMATS_HEAPTRACK_READER_H

#include "formats/accumulator/levels.h"
#include "formats/input/input.h"
#include "formats/raw-stacks.h"

enum heaptrack_column { BYTES, BLOCKS, ALLOCATIONS, TEMPORARY, ALLOCATED };

/* The blocks of one size from one stack. */
struct heaptrack_kind {
	int64_t size, live_count;
	prof_id row;
};

#define KNOWN_LINE_BITS 12

/* A few lines recur millions of times, and are known again by their first eight bytes. */
struct heaptrack_known_line {
	uint64_t word; /* 0 if the line is longer */
	uint32_t number;
	uint8_t size;
	bool is_release;
};

struct heaptrack_reader {
	prof_builder *builder;
	struct prof_input *in;
	uint64_t version, page_size;
	double time;
	bool has_ended;

	/* These three count from 1. */
	PROF_ARRAY(const char *) strings;
	PROF_ARRAY(struct prof_range) addresses; /* of frames */
	PROF_ARRAY(prof_id) traces;              /* stacks */
	struct prof_frame_list frames;
	struct prof_arena arena;

	PROF_ARRAY(struct heaptrack_kind) kinds;
	struct heaptrack_known_line *known_lines; /* by a hash of the word */
	struct prof_levels levels;
	int64_t allocated;
	uint64_t just_allocated; /* the kind, plus 1, if the last change was an allocation */
};

/* Take the next number off @fields. @what names it in an error. */
prof_error *prof_heaptrack_number(struct prof_span *fields, const char *what, uint64_t *number);

/* tables.c: the lines "s", "i", "t" and "a". */

prof_error *prof_heaptrack_string(struct heaptrack_reader *reader, struct prof_span *fields);
prof_error *prof_heaptrack_address(struct heaptrack_reader *reader, struct prof_span *fields);
prof_error *prof_heaptrack_trace(struct heaptrack_reader *reader, struct prof_span *fields);
prof_error *prof_heaptrack_kind(struct heaptrack_reader *reader, struct prof_span *fields);

/* changes.c: the lines "+" and "-". */

prof_error *prof_heaptrack_change(struct heaptrack_reader *reader, bool is_release,
				  struct prof_span *fields);

/* Read such lines at the input's cursor, for as long as they are spelt as heaptrack spells them. */
prof_error *prof_heaptrack_plain_changes(struct heaptrack_reader *reader);

#endif
