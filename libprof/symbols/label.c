#include "libprof/symbols/label.h"

#include "libprof/base/path.h"
#include "libprof/model/profile.h"
#include "libprof/symbols/name.h"

/* In Callgrind's "f'0x0000000000020a00", which does not give the caller's object. */
#define UNNAMED_CALLER "'0x"

/* The digits of the address that stands for @name, without the zeros that pad it; or none. */
static struct prof_span address_of(const char *name, const char *object)
{
	struct prof_span rest = prof_span_of(name), none = {name, 0};

	if (*object && prof_span_skip(&rest, prof_path_base(object)) && !prof_span_skip(&rest, "+"))
		rest = prof_span_of(name);
	if (!prof_span_skip(&rest, "0x"))
		return none;

	struct prof_span digits = {rest.at, strspn(rest.at, "0123456789abcdefABCDEF")};

	if (!strchr("' ", *prof_span_end(digits)))
		return none;
	while (digits.size > 1 && prof_span_skip(&digits, "0"))
		continue;
	return digits;
}

bool prof_is_unnamed(const char *name, const char *object)
{
	return strcmp(name, PROF_UNKNOWN_NAME) == 0 ||
	       prof_span_starts(prof_span_of(name), PROF_UNKNOWN_NAME PROF_ADDRESS_SUFFIX) ||
	       address_of(name, object).size > 0;
}

bool prof_has_label(const char *name, const char *object)
{
	return address_of(name, object).size || strstr(name, UNNAMED_CALLER);
}

void prof_put_label(struct prof_sink *sink, const char *name, const char *object)
{
	struct prof_span address = address_of(name, object);

	if (address.size) {
		prof_put_span(sink, prof_path_unversioned(prof_path_base(object)));
		prof_put(sink, *object ? "+0x" : "0x");
	}

	const char *rest = address.at;

	for (const char *caller; (caller = strstr(rest, UNNAMED_CALLER));) {
		address = address_of(caller + 1, "");
		prof_put_span(sink, prof_span_between(rest, caller + strlen(UNNAMED_CALLER)));
		rest = address.size ? address.at : caller + strlen(UNNAMED_CALLER);
	}
	prof_put(sink, rest);
}

/* Only equality will do: a pattern that is found in the object's name means the whole object. */
static bool is_label(const char *text, const char *name, const char *object)
{
	const char *mark = strstr(text, "0x");

	if (!mark)
		return false;

	struct prof_span address = address_of(name, object);
	struct prof_span library = prof_path_unversioned(prof_path_base(object));
	bool names_object = mark == text + library.size + 1 && mark[-1] == '+' &&
			    memcmp(text, library.at, library.size) == 0;

	return address.size && (names_object || mark == text) &&
	       (prof_span_is(address, mark + 2) || strcmp(address.at, mark + 2) == 0);
}

bool prof_function_matches(const struct prof_pattern *pattern, const char *name, const char *object)
{
	if (is_label(pattern->text, name, object))
		return true;
	if (strchr(name, '\'') && !strchr(pattern->text, '\'')) {
		struct prof_name parts = prof_name_parse(name);

		if (parts.callers.size)
			return prof_pattern_matches_span(pattern,
							 prof_span_between(name, parts.level.at));
	}
	return prof_pattern_matches(pattern, name);
}

bool prof_function_matches_any(const struct prof_patterns *patterns, const char *name,
			       const char *object)
{
	for (size_t i = 0; i < patterns->list.count; i++) {
		if (prof_function_matches(&patterns->list.at[i], name, object))
			return true;
	}
	return false;
}
