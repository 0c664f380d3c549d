#include "formats/folded/frame.h"

#include "libprof/base/number.h"
#include "libprof/symbols/name.h"

/* Take ":NUMBER" off the end of @place. */
static bool take_number(struct prof_span *place, uint32_t *number)
{
	const char *colon = memrchr(place->at, ':', place->size);
	uint64_t value;

	if (!colon ||
	    !prof_parse_u64(prof_span_between(colon + 1, prof_span_end(*place)), &value) ||
	    value > UINT32_MAX)
		return false;
	*number = (uint32_t)value;
	*place = prof_span_between(place->at, colon);
	return true;
}

/* Unlike the "10.0.0.1" of "connect 10.0.0.1:80", or the "pool" of "worker (pool:3)". */
static bool could_be_file(struct prof_span path)
{
	const char *dot = memrchr(path.at, '.', path.size);

	return prof_span_starts(path, "<") || memchr(path.at, '/', path.size) ||
	       (dot && dot + 1 < prof_span_end(path) && !prof_is_digit(dot[1]));
}

/* tracing-flame's "shop::load:src/load.rs:10". */
static struct prof_folded_frame parse_span(struct prof_folded_frame plain)
{
	struct prof_span rest = plain.name;
	uint32_t line;

	if (!take_number(&rest, &line) || !prof_span_ends(rest, ".rs"))
		return plain;

	const char *colon = memrchr(rest.at, ':', rest.size);

	if (!colon || colon == rest.at)
		return plain;
	return (struct prof_folded_frame){prof_span_between(rest.at, colon),
					  prof_span_between(colon + 1, prof_span_end(rest)), line};
}

struct prof_folded_frame prof_folded_frame_parse(const char *text)
{
	struct prof_folded_frame plain = {.name = prof_span_of(text)}, frame = plain;

	if (!strchr(text, ' '))
		return parse_span(plain);
	frame.file = prof_name_parse(text).place;
	frame.name = prof_span_between(text, frame.file.at);
	if (prof_span_ends(frame.file, ")") && prof_span_skip(&frame.file, " ("))
		frame.file.size--;
	else if (!prof_span_skip(&frame.file, " - ") && !prof_span_skip(&frame.file, " "))
		return plain;
	if (prof_span_ends(frame.name, " -"))
		frame.name.size -= strlen(" -");
	if (!take_number(&frame.file, &frame.line))
		return plain;
	/* That number was a column, if there is another. */
	take_number(&frame.file, &frame.line);
	return frame.name.size && could_be_file(frame.file) ? frame : plain;
}
