#include "formats/ghc/records.h"

#include <inttypes.h>

#define VARIABLE_SIZE 0xffff
#define END_OF_EVENTS 0xffff

static uint64_t position_of(const struct ghc_records *records)
{
	return records->end_of_hand - records->at_hand.size;
}

PROF_OUT_OF_LINE bool refill(struct ghc_records *records, size_t size)
{
	uint64_t position = position_of(records);

	records->in->cursor = records->at_hand.at;
	records->at_hand = prof_input_peek(records->in, size);
	records->end_of_hand = position + records->at_hand.size;
	return records->at_hand.size >= size;
}

/* The next @size bytes, valid until the next call. False if the log has fewer. */
PROF_INLINE bool take_field(struct ghc_records *records, size_t size, struct prof_span *field)
{
	if (records->at_hand.size < size && !refill(records, size))
		return false;
	*field = (struct prof_span){records->at_hand.at, size};
	records->at_hand.at += size;
	records->at_hand.size -= size;
	return true;
}

PROF_INLINE bool take_number(struct ghc_records *records, size_t size, uint64_t *number)
{
	struct prof_span field;

	if (!take_field(records, size, &field))
		return false;
	*number = prof_ghc_take_number(&field, size);
	return true;
}

static prof_error *take_header_field(struct ghc_records *records, size_t size,
				     struct prof_span *field)
{
	*field = prof_span_of("");
	records->offset = position_of(records);
	if (size > VARIABLE_SIZE)
		return prof_fail(PROF_ERR_LIMIT, "a text in the header passes the limit of 64 KiB");
	if (take_field(records, size, field))
		return NULL;
	return prof_fail(PROF_ERR_SYNTAX, "cut short: the log ends in its header");
}

static prof_error *check_marker(struct prof_span field, const char *marker)
{
	if (memcmp(field.at, marker, field.size) == 0)
		return NULL;
	return prof_fail(PROF_ERR_SYNTAX, "the header is damaged: expected \"%s\"", marker);
}

static prof_error *expect_marker(struct ghc_records *records, const char *marker)
{
	struct prof_span field;

	PROF_TRY(take_header_field(records, 4, &field));
	return check_marker(field, marker);
}

static prof_error *skip_text(struct ghc_records *records)
{
	struct prof_span field;

	PROF_TRY(take_header_field(records, 4, &field));
	return take_header_field(records, (uint32_t)prof_ghc_take_number(&field, 4), &field);
}

static prof_error *read_event_type(struct ghc_records *records)
{
	struct prof_span field;

	PROF_TRY(take_header_field(records, 4, &field));

	uint64_t kind = prof_ghc_take_number(&field, 2);

	PROF_TRY(PROF_COVER(&records->sizes, kind));
	records->sizes.at[kind] = (uint32_t)prof_ghc_take_number(&field, 2);
	PROF_TRY(skip_text(records)); /* its description */
	PROF_TRY(skip_text(records)); /* room for extensions */
	return expect_marker(records, "ete");
}

prof_error *prof_ghc_records_open(struct ghc_records *records, struct prof_input *in)
{
	*records = (struct ghc_records){.in = in, .at_hand = {in->cursor, 0}};
	PROF_TRY(expect_marker(records, GHC_LOG_MAGIC));
	PROF_TRY(expect_marker(records, "hetb"));
	for (;;) {
		struct prof_span marker;

		PROF_TRY(take_header_field(records, 4, &marker));
		if (prof_span_is(marker, "hete"))
			break;
		PROF_TRY(check_marker(marker, "etb"));
		PROF_TRY(read_event_type(records));
	}
	PROF_TRY(expect_marker(records, "hdre"));
	return expect_marker(records, "datb");
}

static void read_end(struct ghc_records *records)
{
	uint64_t end = position_of(records);
	struct prof_span field;

	records->is_whole = true;
	if (take_field(records, 1, &field))
		records->error = prof_input_flaw(
			records->in,
			"byte %" PRIu64 ": what follows the end of the log is left out", end);
}

static uint32_t size_of(const struct ghc_records *records, uint64_t kind)
{
	return kind < records->sizes.count ? records->sizes.at[kind] : PROF_NONE;
}

void prof_ghc_give_back_byte(struct ghc_records *records)
{
	struct prof_span *at_hand = &records->at_hand;

	*at_hand = (struct prof_span){at_hand->at - 1, at_hand->size + 1};
	if (at_hand->size >= 2 || refill(records, 2)) {
		struct prof_span next = *at_hand;
		uint64_t kind = prof_ghc_take_number(&next, 2);

		/* A byte of the payload's own would be followed by the 0 that starts every kind. */
		if (kind == END_OF_EVENTS || (kind && size_of(records, kind) != PROF_NONE))
			return;
	}
	*at_hand = (struct prof_span){at_hand->at + 1, at_hand->size - 1};
}

bool prof_ghc_next_record(struct ghc_records *records, struct ghc_record *record)
{
	uint64_t kind, size;

	records->offset = position_of(records);
	if (!take_number(records, 2, &kind))
		return false;
	if (kind == END_OF_EVENTS) {
		read_end(records);
		return false;
	}
	size = size_of(records, kind);
	if (size == PROF_NONE) {
		records->error = prof_ghc_locate(
			records,
			prof_fail(PROF_ERR_SYNTAX,
				  "the log is damaged: its header has no event %" PRIu64, kind));
		return false;
	}
	record->kind = (unsigned)kind;
	return take_number(records, 8, &record->nanoseconds) &&
	       (size != VARIABLE_SIZE || take_number(records, 2, &size)) &&
	       take_field(records, (size_t)size, &record->payload);
}

prof_error *prof_ghc_locate(const struct ghc_records *records, prof_error *err)
{
	if (!err || err == prof_no_memory())
		return err;

	prof_error *located = prof_fail(prof_error_kind_of(err), "byte %" PRIu64 ": %s",
					records->offset, prof_error_message(err));

	prof_error_free(err);
	return located;
}

void prof_ghc_records_clear(struct ghc_records *records)
{
	free(records->sizes.at);
}
