#include "formats/pprof/pprof.h"

#define FIELDS_TO_CONVINCE 4

const struct prof_pprof_fact prof_pprof_facts[PROF_PPROF_FACT_COUNT] = {
	{PROFILE_TIME, PROF_FACT_INTEGER, "Start (ns since 1970): "},
	{PROFILE_DURATION, PROF_FACT_INTEGER, "Duration (ns): "},
	{PROFILE_PERIOD, PROF_FACT_INTEGER, "Sampling period: "},
	{PROFILE_PERIOD_TYPE, PROF_FACT_TYPE, "Sampled by: "},
	{PROFILE_DROP_FRAMES, PROF_FACT_STRING, "Frames that pprof drops: "},
	{PROFILE_KEEP_FRAMES, PROF_FACT_STRING, "Frames that pprof keeps: "},
	{PROFILE_DOC_URL, PROF_FACT_STRING, "Documentation: "},
};

prof_rule prof_pprof_rule(const char *event)
{
	struct prof_span name = prof_span_of(event);

	if (prof_span_starts(name, "alloc_"))
		return PROF_RUNNING_TOTAL;
	if (prof_span_starts(name, "inuse_") || prof_span_is(name, "space") ||
	    prof_span_is(name, "objects") || prof_span_starts(name, "goroutine") ||
	    prof_span_is(name, "threadcreate"))
		return PROF_LEVEL;
	return PROF_FLOW;
}

static bool is_message(uint64_t field)
{
	return field < PROFILE_STRING || field == PROFILE_PERIOD_TYPE;
}

static bool is_plausible(const struct prof_field *field)
{
	if (is_message(field->number))
		return field->type == PROF_WIRE_BYTES &&
		       prof_wire_integers(field->bytes, &(uint64_t){0}, 1);
	if (field->type == PROF_WIRE_BYTES)
		return field->number == PROFILE_STRING || field->number == PROFILE_COMMENT;
	return field->type == PROF_WIRE_INTEGER && field->number != PROFILE_STRING;
}

/* Something that text never holds: a message that starts with a low field, or the string "". */
static bool is_unlike_text(const struct prof_field *field)
{
	if (field->number == PROFILE_STRING)
		return !field->bytes.size;
	return is_message(field->number) && field->bytes.size &&
	       (unsigned char)*field->bytes.at < ' ';
}

/* There is no signature, the fields may come in any order, and a producer may add its own. */
static enum prof_bid pprof_bid(struct prof_span head)
{
	enum prof_wire_status status = PROF_WIRE_OK;
	struct prof_field field;
	bool told = false;

	for (size_t count = 0; !told || count < FIELDS_TO_CONVINCE;) {
		if ((status = prof_wire_field(&head, &field)) != PROF_WIRE_OK)
			break;
		if (field.number >= PROFILE_FIELDS)
			continue;
		if (!is_plausible(&field))
			return PROF_BID_NO;
		count++;
		told |= is_unlike_text(&field);
	}
	return told && status != PROF_WIRE_DAMAGED ? PROF_BID_LIKELY : PROF_BID_NO;
}

const struct prof_format prof_format_pprof = {
	.info = {.name = "pprof",
		 .suffixes = PROF_SUFFIXES(".pb.gz", ".pb", ".pprof"),
		 .is_writable = true,
		 .is_binary = true,
		 .is_gzipped = true},
	.bid = pprof_bid,
	.read = prof_read_pprof,
	.write = prof_write_pprof,
	.dumps_are_numbered = true,
	.unwritten_detail = PROF_KEEP_INSTRUCTIONS,
};
