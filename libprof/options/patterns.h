/* The regular expressions of a PATTERNS option, compiled. A zeroed set matches nothing. */
#ifndef PROF_OPTIONS_PATTERNS_H
#define PROF_OPTIONS_PATTERNS_H

#include "libprof/base/array.h"
#include "libprof/base/text.h"
#include "libprof/options/options.h"

#include <locale.h>
#include <regex.h>

/* An expression on UTF-8 characters, whatever the host program's locale is. */
struct prof_regex {
	regex_t compiled;
	locale_t locale; /* 0 on a system without C.UTF-8, which leaves the locale as it is */
};

struct prof_pattern {
	struct prof_regex regex;
	const char *text; /* borrowed from the options */
};

struct prof_patterns {
	PROF_ARRAY(struct prof_pattern) list;
};

/* Compile an extended expression, blaming the option @key if it is malformed. */
prof_error *prof_regex_compile(struct prof_regex *out, const char *key, const char *pattern,
			       int flags);

/* regexec() on @text, with the offsets of the match and its groups put in @count >= 1 @groups. */
bool prof_regex_search(const struct prof_regex *regex, struct prof_span text, regmatch_t *groups,
		       size_t count, int flags);

void prof_regex_clear(struct prof_regex *regex);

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
