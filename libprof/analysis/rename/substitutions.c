#include "libprof/analysis/rename/substitutions.h"

#define MOST_GROUPS 10

/* Take what comes before the next @delimiter that has no backslash, and the delimiter. */
static bool take_part(const char **at, char delimiter, struct prof_span *part)
{
	const char *end = *at;

	while (*end && *end != delimiter)
		end += *end == '\\' && end[1] ? 2 : 1;
	if (!*end)
		return false;
	*part = prof_span_between(*at, end);
	*at = end + 1;
	return true;
}

static size_t highest_group(struct prof_span replacement)
{
	size_t highest = 0;

	for (size_t i = 0; i < replacement.size; i++) {
		if (replacement.at[i] == '\\' && prof_is_digit(replacement.at[++i]))
			highest = PROF_MAX(highest, (size_t)(replacement.at[i] - '0'));
	}
	return highest;
}

static prof_error *add_substitution(struct prof_substitutions *substitutions, const char *text)
{
	const char *at = text + (text[0] && text[1] ? 2 : 0);
	struct prof_span pattern, replacement;

	if (*text != 's' || at == text || !take_part(&at, text[1], &pattern) ||
	    !take_part(&at, text[1], &replacement) || at[strspn(at, "gi")] || !pattern.size)
		return prof_fail(
			PROF_ERR_USAGE,
			"--rename: expected s/REGEX/NEW/ and perhaps g or i, found \"%.200s\"",
			text);
	PROF_TRY(PROF_RESERVE(&substitutions->list, 1));

	struct prof_substitution *added = substitutions->list.at + substitutions->list.count;
	char *copy = strndup(pattern.at, pattern.size);
	prof_error *err = copy ? prof_regex_compile(&added->pattern, "rename", copy,
						    strchr(at, 'i') ? REG_ICASE : 0)
			       : prof_no_memory();

	free(copy);
	PROF_TRY(err);
	added->replacement = replacement;
	added->is_global = strchr(at, 'g');
	substitutions->list.count++;
	if (highest_group(replacement) > added->pattern.compiled.re_nsub)
		return prof_fail(PROF_ERR_USAGE, "--rename: there is no group \\%zu in \"%.200s\"",
				 highest_group(replacement), text);
	return NULL;
}

prof_error *prof_substitutions_load(struct prof_substitutions *substitutions,
				    const prof_options *opts)
{
	const char *text;

	for (size_t i = 0; (text = prof_option_item(opts, PROF_OPT_RENAME, i)); i++)
		PROF_TRY(add_substitution(substitutions, text));
	return NULL;
}

prof_error *prof_substitutions_close(struct prof_substitutions *substitutions, prof_error *err)
{
	for (size_t i = 0; i < substitutions->list.count; i++)
		prof_regex_clear(&substitutions->list.at[i].pattern);
	free(substitutions->list.at);
	err = prof_sink_close(&substitutions->drafts[0], err);
	return prof_sink_close(&substitutions->drafts[1], err);
}

static void put_replacement(struct prof_sink *out, struct prof_span replacement, const char *text,
			    const regmatch_t *groups)
{
	for (size_t i = 0; i < replacement.size; i++) {
		bool is_escaped = replacement.at[i] == '\\';
		char c = replacement.at[i += is_escaped];

		if (is_escaped ? !prof_is_digit(c) : c != '&') {
			prof_put_char(out, c);
			continue;
		}

		regmatch_t group = groups[is_escaped ? c - '0' : 0];

		if (group.rm_so >= 0)
			prof_put_span(out,
				      prof_span_between(text + group.rm_so, text + group.rm_eo));
	}
}

static void substitute(struct prof_sink *out, const struct prof_substitution *substitution,
		       const char *text)
{
	struct prof_span rest = prof_span_of(text);
	regmatch_t groups[MOST_GROUPS];

	while (prof_regex_search(&substitution->pattern, rest, groups, MOST_GROUPS,
				 rest.at > text ? REG_NOTBOL : 0)) {
		const char *end = rest.at + groups[0].rm_eo;

		prof_put_span(out, prof_span_between(rest.at, rest.at + groups[0].rm_so));
		put_replacement(out, substitution->replacement, rest.at, groups);
		rest = prof_span_between(end, prof_span_end(rest));
		if (groups[0].rm_so == groups[0].rm_eo && rest.size) {
			prof_utf8_next(&rest);
			prof_put_span(out, prof_span_between(end, rest.at));
		}
		if (!substitution->is_global || !rest.size)
			break;
	}
	prof_put_span(out, rest);
}

const char *prof_substitute(struct prof_substitutions *substitutions, const char *text)
{
	for (size_t i = 0; i < substitutions->list.count && *text; i++) {
		struct prof_sink *draft = &substitutions->drafts[i % 2];

		draft->size = 0;
		substitute(draft, &substitutions->list.at[i], text);
		text = prof_sink_text(draft);
	}
	return text;
}
