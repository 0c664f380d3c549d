/* Symbols as their programmers wrote them. */
#ifndef PROF_SYMBOLS_DEMANGLE_H
#define PROF_SYMBOLS_DEMANGLE_H

#include "libprof/base/arena.h"

/* C++ and Rust's legacy scheme share "_Z". Rust's v0 has "_R", then a nested or a generic path. */
static inline bool prof_is_mangled(struct prof_span symbol)
{
	return prof_span_starts(symbol, "_Z") || prof_span_starts(symbol, "_RN") ||
	       prof_span_starts(symbol, "_RI");
}

/* A copy of @symbol in @arena, demangled if it is a C++ or Rust name. NULL if memory runs out. */
const char *prof_demangle(struct prof_arena *arena, struct prof_span symbol);

/* The same for what a C++ demangler may have seen first, and left Rust's escapes in. */
const char *prof_finish_demangling(struct prof_arena *arena, struct prof_span symbol);

#endif
