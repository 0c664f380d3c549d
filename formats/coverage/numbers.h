/* For both readers: counts and line numbers, with the odd ones that real producers write. */
#ifndef PROF_FORMATS_COVERAGE_NUMBERS_H
#define PROF_FORMATS_COVERAGE_NUMBERS_H

#include "formats/input/input.h"

/* The odd values of one input. Zero it, and set the input. */
struct prof_odd_values {
	struct prof_input *in;
	size_t count;
	prof_error *first; /* what was made of it, with its place */
};

/* A count that is in doubt is mended and remembered; under "strict", it is an error. */
prof_error *prof_parse_hit_count(struct prof_odd_values *odd, struct prof_span text,
				 int64_t *count);

/* *@line is 0 for "-1" or "undefined", by which producers say that they know none. */
prof_error *prof_parse_line_number(struct prof_span text, uint32_t *line);

/* The same, but a record that needs its line is skipped without: then *@is_known is false. */
prof_error *prof_parse_needed_line(struct prof_odd_values *odd, struct prof_span text,
				   uint32_t *line, bool *is_known);

/* Give the one warning, unless @err is set. Returns that. */
prof_error *prof_report_odd_values(struct prof_odd_values *odd, prof_error *err);

#endif
