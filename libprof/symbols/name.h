/* The parts of a function's name, as demanglers and profilers write it. */
#ifndef PROF_SYMBOLS_NAME_H
#define PROF_SYMBOLS_NAME_H

#include "libprof/base/sink.h"

/*
 * The parts lie end to end in this order, and make up the whole text. One that is absent is empty.
 * Dots do not divide scopes here, since "main.run" can only be guessed from "index.php".
 */
struct prof_name {
	struct prof_span prefix;    /* "void ", a template's return type; "virtual thunk to " */
	struct prof_span scope;     /* "std::vector<int>::" */
	struct prof_span own;       /* "push<long>" */
	struct prof_span arguments; /* "(long) const" */
	struct prof_span suffixes;  /* any run of the kinds below */
	struct prof_span level;     /* "'2", Callgrind's depth of recursion */
	struct prof_span callers;   /* "'parse'main", Callgrind's context, nearest first */
	struct prof_span place;     /* " (json/decoder.py:337)", " /src/row.py:40" */
};

/* What the tools add to a name, and may add differently in the next build. */
enum prof_suffix {
	PROF_SUFFIX_HASH = 1,    /* Rust's "::h0123456789abcdef" */
	PROF_SUFFIX_CLONE = 2,   /* an optimiser's copy or fragment: ".isra.0", " [clone .cold]" */
	PROF_SUFFIX_VERSION = 4, /* "@@GLIBC_2.34" */
	PROF_SUFFIX_ADDRESS = 8  /* " [at 0x1090C4]", a place in a stripped program */
};

#define PROF_ADDRESS_SUFFIX " [at 0x"

/* Those that a comparison of two builds passes over. */
#define PROF_SUFFIXES_OF_A_BUILD (PROF_SUFFIX_HASH | PROF_SUFFIX_CLONE | PROF_SUFFIX_ADDRESS)

struct prof_name prof_name_parse(const char *text);

/*
 * Where the name @text, which has these @parts, can next begin after @from if it gives up an outer
 * scope, dotted or not; or NULL. A closure keeps the function that holds it.
 */
const char *prof_name_inner_part(const char *text, const struct prof_name *parts, const char *from);

/* An ELF symbol without its version, which is all that follows an '@' there. */
static inline struct prof_span prof_symbol_unversioned(const char *symbol)
{
	return (struct prof_span){symbol, strcspn(symbol, "@")};
}

/* The level alone, for a reader that meets every name. */
struct prof_span prof_name_level(const char *text);

/* The size of the suffix at @at if it is of one of the @kinds, or 0. */
size_t prof_suffix_size(const char *at, unsigned kinds);

/* The size of the "(326)" that starts the name of a band of GHC's, or 0. Any edit may change it. */
size_t prof_serial_size(const char *text);

/* @text without suffixes of those @kinds, its callers' too: @text itself, or held by @scratch. */
const char *prof_name_without(struct prof_sink *scratch, const char *text, unsigned kinds);

#endif
