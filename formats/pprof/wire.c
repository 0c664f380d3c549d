#include "formats/pprof/wire.h"

#define MORE 0x80 /* set in each byte of an integer but the last */
#define LONGEST_INTEGER 10
#define TYPE_BITS 3

enum prof_wire_status prof_wire_long_integer(struct prof_span *rest, uint64_t *value)
{
	*value = 0;
	for (size_t i = 0; i < LONGEST_INTEGER; i++) {
		if (i == rest->size)
			return i ? PROF_WIRE_CUT : PROF_WIRE_END;

		uint64_t byte = (unsigned char)rest->at[i];

		if (i == LONGEST_INTEGER - 1 && byte > 1)
			break;
		*value |= (byte & (MORE - 1)) << 7 * i;
		if (byte < MORE) {
			*rest = prof_span_between(rest->at + i + 1, prof_span_end(*rest));
			return PROF_WIRE_OK;
		}
	}
	return PROF_WIRE_DAMAGED;
}

/* All of a field but its bytes. */
static enum prof_wire_status take_header(struct prof_span *rest, struct prof_field *field)
{
	uint64_t key;
	enum prof_wire_status status = prof_wire_integer(rest, &key);

	*field = (struct prof_field){key >> TYPE_BITS, key & ((1 << TYPE_BITS) - 1), 0, {"", 0}};
	if (status != PROF_WIRE_OK)
		return status;
	if (!field->number)
		return PROF_WIRE_DAMAGED;
	switch (field->type) {
	case PROF_WIRE_INTEGER:
	case PROF_WIRE_BYTES:
		status = prof_wire_integer(rest, &field->value);
		return status == PROF_WIRE_END ? PROF_WIRE_CUT : status;
	case PROF_WIRE_EIGHT_BYTES:
	case PROF_WIRE_FOUR_BYTES:
		field->value = field->type == PROF_WIRE_EIGHT_BYTES ? 8 : 4;
		return PROF_WIRE_OK;
	default:
		return PROF_WIRE_DAMAGED;
	}
}

enum prof_wire_status prof_wire_field(struct prof_span *rest, struct prof_field *field)
{
	enum prof_wire_status status = take_header(rest, field);

	if (status != PROF_WIRE_OK || field->type == PROF_WIRE_INTEGER)
		return status;
	if (field->value > rest->size)
		return PROF_WIRE_CUT;
	field->bytes = (struct prof_span){rest->at, (size_t)field->value};
	*rest = prof_span_between(prof_span_end(field->bytes), prof_span_end(*rest));
	return PROF_WIRE_OK;
}

static enum prof_wire_status read_header(struct prof_input *in, struct prof_field *field)
{
	char bytes[2 * LONGEST_INTEGER];
	struct prof_span ahead = prof_input_peek(in, sizeof bytes), rest = ahead;
	enum prof_wire_status status = take_header(&rest, field);

	prof_input_read(in, bytes, ahead.size - rest.size);
	return status;
}

prof_error *prof_wire_read(struct prof_input *in, struct prof_sink *buffer,
			   struct prof_field *field, enum prof_wire_status *status)
{
	*status = read_header(in, field);
	if (*status != PROF_WIRE_OK || field->type == PROF_WIRE_INTEGER)
		return NULL;
	if (field->value > PROF_LONGEST_LINE)
		return prof_fail(PROF_ERR_LIMIT, "a record is longer than the limit of %zu MiB",
				 PROF_LONGEST_LINE >> 20);

	size_t size = (size_t)field->value;
	char *room = prof_sink_room(buffer, size);

	if (!room)
		return prof_no_memory();
	field->bytes = (struct prof_span){room, size};
	if (prof_input_read(in, room, size) < size)
		*status = PROF_WIRE_CUT;
	return NULL;
}

bool prof_wire_integers(struct prof_span message, uint64_t *values, size_t count)
{
	enum prof_wire_status status;
	struct prof_field field;

	memset(values, 0, count * sizeof *values);
	while ((status = prof_wire_field(&message, &field)) == PROF_WIRE_OK) {
		if (field.number >= count)
			continue;
		if (field.type != PROF_WIRE_INTEGER)
			return false;
		values[field.number] = field.value;
	}
	return status == PROF_WIRE_END;
}

static inline char *store_integer(char *at, uint64_t value)
{
	for (; value >= MORE; value >>= 7)
		*at++ = (char)(value | MORE);
	*at++ = (char)value;
	return at;
}

void prof_wire_put_bare(struct prof_sink *out, uint64_t value)
{
	char *at = prof_sink_room(out, LONGEST_INTEGER);

	if (at)
		prof_sink_keep(out, store_integer(at, value));
}

void prof_wire_put_picked(struct prof_sink *out, const int64_t *values, const prof_id *picks,
			  size_t count)
{
	char *at = prof_sink_room(out, count * LONGEST_INTEGER);

	if (!at)
		return;
	for (size_t i = 0; i < count; i++)
		at = store_integer(at, (uint64_t)values[picks[i]]);
	prof_sink_keep(out, at);
}

static inline void put_field(struct prof_sink *out, unsigned number, enum prof_wire_type type,
			     uint64_t value)
{
	char *at = prof_sink_room(out, 2 * (size_t)LONGEST_INTEGER);

	if (at)
		prof_sink_keep(out,
			       store_integer(store_integer(at, number << TYPE_BITS | type), value));
}

void prof_wire_put_integer(struct prof_sink *out, unsigned number, uint64_t value)
{
	if (value)
		put_field(out, number, PROF_WIRE_INTEGER, value);
}

void prof_wire_put_bytes(struct prof_sink *out, unsigned number, struct prof_span bytes)
{
	put_field(out, number, PROF_WIRE_BYTES, bytes.size);
	prof_put_span(out, bytes);
}

void prof_wire_put_message(struct prof_sink *out, unsigned number, struct prof_sink *inner)
{
	if (inner->failure && !out->failure)
		out->failure = inner->failure;
	prof_wire_put_bytes(out, number, (struct prof_span){inner->bytes, inner->size});
	inner->size = 0;
}
