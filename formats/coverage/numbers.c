#include "formats/coverage/numbers.h"

#include "libprof/base/number.h"

#include <math.h>

/* JavaScript prints 2^64 - 1 rounded up. */
#define GREATEST_WRAPPED 0x1.000001p64

static bool is_no_number(struct prof_span text)
{
	return prof_span_is(text, "NaN") || prof_span_is(text, "nan") ||
	       prof_span_is(text, "undefined") || prof_span_is(text, "null");
}

/* A gate goes on, unlike with damage: no mended count makes a line run that did not. */
static prof_error *mend(struct prof_odd_values *odd, struct prof_span text, const char *verdict)
{
	if (odd->count++)
		return NULL;

	prof_error *err = prof_error_locate(
		prof_fail(PROF_ERR_SYNTAX, "the count %.*s %s", PROF_QUOTE(text), verdict),
		odd->in->name, odd->in->line);

	if (prof_option_given(odd->in->opts, PROF_OPT_STRICT) || err == prof_no_memory())
		return err;
	odd->first = err;
	return NULL;
}

prof_error *prof_parse_hit_count(struct prof_odd_values *odd, struct prof_span text, int64_t *count)
{
	double real;

	text = prof_span_trim(text);
	if (prof_parse_i64(text, count) && *count >= 0)
		return NULL;
	*count = 0;
	if (is_no_number(text))
		return mend(odd, text, "is no number, and is taken as 0");
	if (prof_span_is(text, "Infinity"))
		real = 0x1p64;
	else if (prof_span_find(text, ",") || !prof_parse_real(text, &real) ||
		 real > GREATEST_WRAPPED)
		return prof_bad_count(text, "a count");
	if (real < 0)
		return mend(odd, text,
			    "is negative, and is taken as 0; if threads raced on it, compile with "
			    "-fprofile-update=atomic");
	*count = real < 0x1p63 ? (int64_t)ceil(real) : 1;
	return real < 0x1p63 ? NULL : mend(odd, text, "has wrapped round, and is taken as 1");
}

static bool stands_for_no_line(struct prof_span text)
{
	return is_no_number(text) || prof_span_is(text, "-1");
}

prof_error *prof_parse_line_number(struct prof_span text, uint32_t *line)
{
	uint64_t value = 0;

	text = prof_span_trim(text);
	if (prof_parse_u64(text, &value) ? value > UINT32_MAX : !stands_for_no_line(text))
		return prof_fail(PROF_ERR_SYNTAX, "expected a line number, found \"%.*s\"",
				 PROF_QUOTE(text));
	*line = stands_for_no_line(text) ? 0 : (uint32_t)value;
	return NULL;
}

prof_error *prof_parse_needed_line(struct prof_odd_values *odd, struct prof_span text,
				   uint32_t *line, bool *is_known)
{
	PROF_TRY(prof_parse_line_number(text, line));
	*is_known = *line || !stands_for_no_line(prof_span_trim(text));
	if (*is_known)
		return NULL;
	return prof_input_flaw(odd->in, "a record is skipped, since its line number is %.*s",
			       PROF_QUOTE(text));
}

prof_error *prof_report_odd_values(struct prof_odd_values *odd, prof_error *err)
{
	if (!err && odd->first && odd->count > 1)
		prof_warn(odd->in->opts, "%s (the first of %zu odd counts)",
			  prof_error_message(odd->first), odd->count);
	else if (!err && odd->first)
		prof_warn(odd->in->opts, "%s", prof_error_message(odd->first));
	prof_error_free(odd->first);
	return err;
}
