#include "libprof/symbols/demangle.h"

#include "libprof/base/array.h"
#include "libprof/symbols/name.h"

#include <stdlib.h>

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the C++ runtime has no C header for it */
char *__cxa_demangle(const char *symbol, char *buffer, size_t *size, int *status);

#define DEMANGLE_NO_MEMORY (-1)

/* Undo Rust's escapes, which are never shorter than what they stand for, into @out. */
static struct prof_span unescape_rust(char *out, struct prof_span name)
{
	static const char *const escapes[][2] = {
		{"_$LT$", "<"},  {"$LT$", "<"},  {"$GT$", ">"},  {"$LP$", "("},  {"$RP$", ")"},
		{"$RF$", "&"},   {"$BP$", "*"},  {"$C$", ","},   {"$u20$", " "}, {"$u27$", "'"},
		{"$u2b$", "+"},  {"$u3b$", ";"}, {"$u3d$", "="}, {"$u5b$", "["}, {"$u5d$", "]"},
		{"_$u7b$", "{"}, {"$u7b$", "{"}, {"$u7d$", "}"}, {"..", "::"},
	};
	char *end = out;

	while (name.size) {
		size_t i = 0;

		while (i < PROF_COUNT(escapes) && !prof_span_skip(&name, escapes[i][0]))
			i++;
		if (i < PROF_COUNT(escapes)) {
			end = mempcpy(end, escapes[i][1], strlen(escapes[i][1]));
		} else {
			*end++ = *name.at++;
			name.size--;
		}
	}
	return prof_span_between(out, end);
}

const char *prof_demangle(struct prof_arena *arena, struct prof_span symbol)
{
	const char *copy = prof_arena_copy(arena, symbol);
	int status = 0;

	if (!copy || !prof_is_mangled(symbol))
		return copy;

	char *text = __cxa_demangle(copy, NULL, NULL, &status);

	if (!text)
		return status == DEMANGLE_NO_MEMORY ? NULL : copy;

	/* The optimiser's copies and fragments of a function are still that function. */
	struct prof_span suffixes = prof_name_parse(text).suffixes;
	struct prof_span name = prof_span_between(text, suffixes.at);

	/* Rust borrows C++'s mangling, and is known by its hash. */
	if (prof_suffix_size(suffixes.at, PROF_SUFFIX_HASH))
		name = unescape_rust(text, name);
	copy = prof_arena_copy(arena, name);
	free(text);
	return copy;
}
