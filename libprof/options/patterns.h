/* The regular expressions of a PATTERNS option, compiled. A zeroed set matches nothing. */
#ifndef PROF_OPTIONS_PATTERNS_H
#define PROF_OPTIONS_PATTERNS_H

#include "libprof/base/array.h"
#include "libprof/base/text.h"
#include "libprof/options/options.h"

#include <regex.h>

struct prof_pattern {
	regex_t compiled;
	const char *text; /* borrowed from the options */
};

struct prof_patterns {
	PROF_ARRAY(struct prof_pattern) list;
};

/* Compile an extended expression, blaming the option @key if it is malformed. */
prof_error *prof_regex_compile(regex_t *out, const char *key, const char *pattern, int flags);

prof_error *prof_pattern_check(const char *key, const char *pattern);

/* Found anywhere in @name, or equal to it: so "f(int)" can be pasted from a report. */
bool prof_pattern_matches(const struct prof_pattern *pattern, const char *name);
bool prof_pattern_matches_span(const struct prof_pattern *pattern, struct prof_span name);

/* Add the values of @key to @patterns, which must be cleared even if this fails. */
prof_error *prof_patterns_load(struct prof_patterns *patterns, const prof_options *opts,
			       enum prof_key key);

bool prof_patterns_match(const struct prof_patterns *patterns, const char *name);

void prof_patterns_clear(struct prof_patterns *patterns);

#endif
