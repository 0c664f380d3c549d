/* The framing of GHC's event log: a header with the size of each kind of event, then events. */
#ifndef PROF_FORMATS_GHC_RECORDS_H
#define PROF_FORMATS_GHC_RECORDS_H

#include "formats/input/input.h"

#include <endian.h>

#define GHC_LOG_MAGIC "hdrb"

struct ghc_record {
	unsigned kind;
	uint64_t nanoseconds;
	struct prof_span payload; /* valid until the next record is read */
};

struct ghc_records {
	struct prof_input *in;
	uint64_t offset; /* of the latest record, in the uncompressed log */
	bool is_whole;   /* the mark at the end has been read */
	prof_error *error;

	/* The rest is the framing's own. */
	struct prof_span at_hand;
	uint64_t end_of_hand;
	PROF_ARRAY(uint32_t) sizes; /* by kind; PROF_NONE for one that the header lacks */
};

/* Reads the header. @records must be cleared even if this fails. */
prof_error *prof_ghc_records_open(struct ghc_records *records, struct prof_input *in);

/* False at the end of the log, at a cut, and after setting records->error. */
bool prof_ghc_next_record(struct ghc_records *records, struct ghc_record *record);

/* Read the last byte of the latest payload again, if the next record can start with it. */
void prof_ghc_give_back_byte(struct ghc_records *records);

/* Takes over @err, and puts the offset of the latest record before its message. NULL passes. */
prof_error *prof_ghc_locate(const struct ghc_records *records, prof_error *err);

void prof_ghc_records_clear(struct ghc_records *records);

/* Take a big-endian number of @size bytes off @rest, which has that many. */
PROF_INLINE uint64_t prof_ghc_take_number(struct prof_span *rest, size_t size)
{
	uint64_t number = 0;

	memcpy(&number, rest->at, size);
	*rest = (struct prof_span){rest->at + size, rest->size - size};
	return be64toh(number) >> (64 - 8 * size);
}

#endif
