#include "libprof/options/patterns.h"

#include <string.h>

prof_error *prof_regex_compile(regex_t *out, const char *key, const char *pattern, int flags)
{
	int status = regcomp(out, pattern, REG_EXTENDED | flags);
	char cause[128];

	if (!status)
		return NULL;
	if (status == REG_ESPACE)
		return prof_no_memory();
	regerror(status, out, cause, sizeof cause);
	return prof_fail(PROF_ERR_USAGE, "--%s: bad regular expression \"%.200s\": %s", key,
			 pattern, cause);
}

prof_error *prof_pattern_check(const char *key, const char *pattern)
{
	regex_t compiled;

	PROF_TRY(prof_regex_compile(&compiled, key, pattern, REG_NOSUB));
	regfree(&compiled);
	return NULL;
}

bool prof_pattern_matches_span(const struct prof_pattern *pattern, struct prof_span name)
{
	regmatch_t bounds = {.rm_eo = (regoff_t)name.size};

	return prof_span_is(name, pattern->text) ||
	       regexec(&pattern->compiled, name.at, 0, &bounds, REG_STARTEND) == 0;
}

bool prof_pattern_matches(const struct prof_pattern *pattern, const char *name)
{
	return prof_pattern_matches_span(pattern, prof_span_of(name));
}

prof_error *prof_patterns_load(struct prof_patterns *patterns, const prof_options *opts,
			       enum prof_key key)
{
	const char *text;

	for (size_t i = 0; (text = prof_option_item(opts, key, i)); i++) {
		PROF_TRY(PROF_RESERVE(&patterns->list, 1));

		struct prof_pattern *pattern = &patterns->list.at[patterns->list.count];

		pattern->text = text;
		PROF_TRY(prof_regex_compile(&pattern->compiled, prof_option_at(key)->key, text,
					    REG_NOSUB));
		patterns->list.count++;
	}
	return NULL;
}

bool prof_patterns_match(const struct prof_patterns *patterns, const char *name)
{
	for (size_t i = 0; i < patterns->list.count; i++) {
		if (prof_pattern_matches(&patterns->list.at[i], name))
			return true;
	}
	return false;
}

void prof_patterns_clear(struct prof_patterns *patterns)
{
	for (size_t i = 0; i < patterns->list.count; i++)
		regfree(&patterns->list.at[i].compiled);
	free(patterns->list.at);
	*patterns = (struct prof_patterns){0};
}
