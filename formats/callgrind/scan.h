/*
 * The first half of reading Callgrind's syntax: telling lines apart, and converting their numbers.
 * It knows nothing of the header or of earlier blocks, and it refuses nothing: what it cannot
 * convert, or what turns out not to suit the header, the reader takes from the text.
 */
#ifndef PROF_FORMATS_CALLGRIND_SCAN_H
#define PROF_FORMATS_CALLGRIND_SCAN_H

#include "formats/input/input.h"

#define MOST_POSITIONS 3

enum line_kind {
	BLANK,
	TEXT, /* a header, a comment, or nothing that is known */
	COSTS,
	RUN, /* lines of costs that were added up, field by field; their positions are lost */
	RUN_ON_ONE_LINE, /* the same, but the second field is the same in all, and is kept */
	/* Xdebug's groups of four lines. Their numbers are two ids, and those of the last line. */
	RECORD,      /* a blank line, "fl=(id)", "fn=(id)", and self costs */
	SINGLE_CALL, /* "cfl=(id)", "cfn=(id)", "calls=1 0 0", and what the call cost */
	/* "key=value" */
	FL,
	FI,
	FN,
	OB,
	COB,
	CFI,
	CFN,
	JFI,
	JFN,
	FRFN,
	IGNORED,
	CALLS,
	JUMP,
	JCND
};

#define GROUP_LINES 4
#define GROUP_IDS 2

/* What is known of a line's first fields, which may be positions: a bit for each. */
#define RELATIVE_FIELDS(bits) (bits) /* the number is a difference */
#define MISSING_FIELDS(bits) ((bits) << MOST_POSITIONS)
#define ALL_POSITIONS ((1U << MOST_POSITIONS) - 1)
#define NOT_CONVERTED MISSING_FIELDS(ALL_POSITIONS)

/* The tokens of a block are a sequence of these. */
struct __attribute__((may_alias)) scanned_line {
	uint32_t start; /* in the block, past any blanks */
	uint8_t kind;
	uint8_t form;  /* RELATIVE_FIELDS() and MISSING_FIELDS() */
	uint8_t lines; /* 1, but in a RUN or a group */
	uint8_t count; /* of the numbers; 0 if the text has to be read */
	/* The id of a bare "(id)"; or the counts of a call or jump, and then the fields. */
	uint64_t numbers[];
};

static inline struct scanned_line *line_after(const struct scanned_line *line)
{
	return (struct scanned_line *)(line->numbers + line->count);
}

/*
 * The reader picks a scanner before it has seen the header, and may pick wrongly: it then reads the
 * lines that were added up again, from their text.
 */
prof_scan_fn prof_callgrind_scan;         /* adds nothing up */
prof_scan_fn prof_callgrind_scan_by_line; /* for "instr line", when only the line is wanted */
prof_scan_fn prof_callgrind_scan_by_function;
prof_scan_fn prof_callgrind_scan_xdebug; /* adds nothing up, but finds groups */

#endif
