/* Stepping through a function's name, which ends in a NUL, without being misled by its brackets. */
#ifndef PROF_SYMBOLS_TOKENS_H
#define PROF_SYMBOLS_TOKENS_H

#include "libprof/base/text.h"

static inline bool prof_is_word_byte(char c)
{
	return prof_is_digit(c) || (unsigned)((c | 0x20) - 'a') < 26 || c == '_' || c & 0x80;
}

/* For the next two. */
const char *prof_past_operator(const char *name, const char *at);
const char *prof_past_brackets(const char *name, const char *at);

/* Past the byte at @at, or past all of "operator<<" or "->", whose brackets pair with nothing. */
static inline const char *prof_past_token(const char *name, const char *at)
{
	if (at[0] == 'o' && at[1] == 'p')
		return prof_past_operator(name, at);
	return at[0] == '-' && at[1] == '>' ? at + 2 : at + 1;
}

/* The same, but past all that an opening bracket holds; to the end if it is never closed. */
static inline const char *prof_past_group(const char *name, const char *at)
{
	bool opens = *at == '<' || *at == '(' || *at == '[' || *at == '{';

	return opens ? prof_past_brackets(name, at) : prof_past_token(name, at);
}

/*
 * Whether the '<' or '(' at @at opens arguments. Those of Python's "<module>", Rust's
 * "<T as Trait>", Go's "pkg.(*T)" and "(below main)" do not.
 */
bool prof_opens_arguments(const char *name, const char *at);

/* Rust's "::<T>" holds arguments, but its "::<impl T>" and GCC's "::<lambda()>" are scopes. */
bool prof_is_turbofish(const char *at);

/* Where the next scope begins if @at is a "::", '/' or '\' that ends one; otherwise NULL. */
static inline const char *prof_next_scope(const char *at)
{
	size_t separator = at[0] == ':' && at[1] == ':' ? 2 : *at == '/' || *at == '\\';

	return separator && at[separator] && !prof_is_turbofish(at) ? at + separator : NULL;
}

#endif
