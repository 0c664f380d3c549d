/* What people are shown as a function's name, and the patterns that pick a function. */
#ifndef PROF_SYMBOLS_LABEL_H
#define PROF_SYMBOLS_LABEL_H

#include "libprof/base/sink.h"
#include "libprof/options/patterns.h"

/* Whether the name is "???" or an address: "0x000b3190", "libz.so.1+0xb3190", "??? [at 0x1A]". */
bool prof_is_unnamed(const char *name, const char *object);

/* Whether prof_put_label() would write anything but @name. */
bool prof_has_label(const char *name, const char *object);

/* @name, but "libxml2.so+0xb3190" for an unnamed function, or "0xb3190" if @object is "". */
void prof_put_label(struct prof_sink *sink, const char *name, const char *object);

/*
 * Whether @pattern is found in @name, or is the function's label. The callers in Callgrind's
 * "f'g'h" count only for a pattern that has a quote.
 */
bool prof_function_matches(const struct prof_pattern *pattern, const char *name,
			   const char *object);

bool prof_function_matches_any(const struct prof_patterns *patterns, const char *name,
			       const char *object);

#endif
