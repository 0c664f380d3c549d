#include "libprof/options/patterns.h"

#include <errno.h>
#include <string.h>

prof_error *prof_regex_compile(struct prof_regex *out, const char *key, const char *pattern,
			       int flags)
{
	char cause[128];

	if (!(out->locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL)) && errno == ENOMEM)
		return prof_no_memory();

	locale_t usual = uselocale(out->locale);
	int status = regcomp(&out->compiled, pattern, REG_EXTENDED | flags);

	uselocale(usual);
	if (!status)
		return NULL;
	if (out->locale)
		freelocale(out->locale);
	if (status == REG_ESPACE)
		return prof_no_memory();
	regerror(status, &out->compiled, cause, sizeof cause);
	return prof_fail(PROF_ERR_USAGE, "--%s: bad regular expression \"%.200s\": %s", key,
			 pattern, cause);
}

bool prof_regex_search(const struct prof_regex *regex, struct prof_span text, regmatch_t *groups,
		       size_t count, int flags)
{
	locale_t usual = uselocale(regex->locale);

#ifdef REG_STARTEND
	*groups = (regmatch_t){.rm_eo = (regoff_t)text.size};

	int status = regexec(&regex->compiled, text.at, count, groups, REG_STARTEND | flags);
#else
	/* musl's regexec() reads on to a NUL. */
	char *copy = strndup(text.at, text.size);
	int status = copy ? regexec(&regex->compiled, copy, count, groups, flags) : REG_ESPACE;

	free(copy);
#endif

	uselocale(usual);
	return status == 0;
}

void prof_regex_clear(struct prof_regex *regex)
{
	regfree(&regex->compiled);
	if (regex->locale)
		freelocale(regex->locale);
}

prof_error *prof_pattern_check(const char *key, const char *pattern)
{
	struct prof_regex regex;

	PROF_TRY(prof_regex_compile(&regex, key, pattern, REG_NOSUB));
	prof_regex_clear(&regex);
	return NULL;
}

bool prof_pattern_matches_span(const struct prof_pattern *pattern, struct prof_span name)
{
	return prof_span_is(name, pattern->text) ||
	       prof_regex_search(&pattern->regex, name, &(regmatch_t){0}, 1, 0);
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
		PROF_TRY(prof_regex_compile(&pattern->regex, prof_option_at(key)->key, text,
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
		prof_regex_clear(&patterns->list.at[i].regex);
	free(patterns->list.at);
	*patterns = (struct prof_patterns){0};
}
