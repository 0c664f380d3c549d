#include "libprof/symbols/closures.h"

#include "libprof/symbols/tokens.h"
#include "libprof/symbols/words.h"

#define DEEPEST_NESTING 64

bool prof_is_anonymous(const char *name)
{
	return prof_starts_with_listed(
		prof_span_of(name),
		"operator() {closure# {async_ {coroutine# " PROF_UNKNOWN_INLINED " ");
}

/* Whether the last scope of a type of @closure begins at @at. */
static bool is_type_of(const char *closure, const char *at)
{
	struct prof_span rest = {at, strnlen(at, strlen("{closure_env#"))};

	if (*closure != '{')
		return prof_starts_with_listed(rest, "<lambda( {lambda( {lambda< 'lambda $_ ") ||
		       (*closure != 'o' && prof_span_starts(rest, "{closure_env#"));

	/* Rust's "{closure#2}" is of the type "{closure_env#2}". */
	size_t kind = strcspn(closure, "#"), number = strcspn(closure + kind, "}") + 1;

	return strncmp(at, closure, kind) == 0 && strncmp(at + kind, "_env", 4) == 0 &&
	       strncmp(at + kind + 4, closure + kind, number) == 0;
}

static bool starts_qualifier(const char *at)
{
	return prof_starts_with_listed((struct prof_span){at + 1, strnlen(at + 1, 9)},
				       "const: volatile: mutable: &: ");
}

struct prof_span prof_enclosing_function(const char *closure, const char *caller)
{
	const char *starts[DEEPEST_NESTING] = {
		caller}; /* of the latest type in each open bracket */
	size_t depth = 0;

	for (const char *at = caller; *at; at = prof_past_token(caller, at)) {
		struct prof_span scope = prof_span_between(starts[depth], at);

		if (at[0] == ':' && at[1] == ':' && is_type_of(closure, at + 2) &&
		    !prof_starts_with_listed(scope, "std:: core:: alloc:: hashbrown:: "))
			return scope;
		if (strchr("<({[", *at)) {
			if (++depth == DEEPEST_NESTING)
				break;
			starts[depth] = at + 1;
		} else if (strchr(">)}]", *at)) {
			depth -= depth > 0;
		} else if (*at == ',' || (*at == ' ' && !starts_qualifier(at)) ||
			   (*at == '&' && !scope.size)) {
			starts[depth] = at + 1;
		}
	}
	return (struct prof_span){caller, 0};
}
