/* Protocol buffers, as far as pprof needs them. */
#ifndef PROF_FORMATS_PPROF_WIRE_H
#define PROF_FORMATS_PPROF_WIRE_H

#include "formats/input/input.h"
#include "libprof/base/sink.h"

enum prof_wire_type {
	PROF_WIRE_INTEGER = 0,
	PROF_WIRE_EIGHT_BYTES = 1,
	PROF_WIRE_BYTES = 2,
	PROF_WIRE_FOUR_BYTES = 5
};

enum prof_wire_status { PROF_WIRE_OK, PROF_WIRE_END, PROF_WIRE_CUT, PROF_WIRE_DAMAGED };

struct prof_field {
	uint64_t number;
	enum prof_wire_type type;
	uint64_t value; /* an integer, or the number of the bytes */
	struct prof_span bytes;
};

enum prof_wire_status prof_wire_long_integer(struct prof_span *rest, uint64_t *value);

/* These take one item off @rest. Ids have up to three bytes, in no order that can be predicted. */
static inline enum prof_wire_status prof_wire_integer(struct prof_span *rest, uint64_t *value)
{
	const unsigned char *at = (const unsigned char *)rest->at;

	if (rest->size < 3 || at[0] & at[1] & at[2] & 0x80)
		return prof_wire_long_integer(rest, value);

	unsigned has_second = at[0] >> 7, has_third = has_second & at[1] >> 7;

	*value = (at[0] & 0x7fU) | has_second * (at[1] & 0x7fU) << 7 | has_third * at[2] << 14;
	*rest = prof_span_between(rest->at + 1 + has_second + has_third, prof_span_end(*rest));
	return PROF_WIRE_OK;
}

enum prof_wire_status prof_wire_field(struct prof_span *rest, struct prof_field *field);

/* Read one field of the outermost message. Its bytes are in @buffer, until the next call. */
prof_error *prof_wire_read(struct prof_input *in, struct prof_sink *buffer,
			   struct prof_field *field, enum prof_wire_status *status);

/* Store the integer fields of @message that are numbered below @count. False if it is damaged. */
bool prof_wire_integers(struct prof_span message, uint64_t *values, size_t count);

void prof_wire_put_bare(struct prof_sink *out, uint64_t value);

/* prof_wire_put_bare() for each of the @values whose index is among the @count @picks. */
void prof_wire_put_picked(struct prof_sink *out, const int64_t *values, const prof_id *picks,
			  size_t count);

/* 0 is left out, since that is what a missing field means. */
void prof_wire_put_integer(struct prof_sink *out, unsigned number, uint64_t value);

void prof_wire_put_bytes(struct prof_sink *out, unsigned number, struct prof_span bytes);

/* Move what @inner has collected, or its failure, into a field of @out. */
void prof_wire_put_message(struct prof_sink *out, unsigned number, struct prof_sink *inner);

#endif
