/* The place that some producers of folded stacks write after a function's name. */
#ifndef PROF_FORMATS_FOLDED_FRAME_H
#define PROF_FORMATS_FOLDED_FRAME_H

#include "libprof/base/text.h"

struct prof_folded_frame {
	struct prof_span name; /* all that follows it is the place */
	struct prof_span file; /* empty if there is no place */
	uint32_t line;
};

/*
 * Knows py-spy's "f (a.py:3)", rbspy's "f - a.rb:3", Node's "f /a.js:3:7" and
 * tracing-flame's "f:a.rs:3". A place needs a line:
 * without one, nothing tells "f (a.c)" from "f (inlined)" or "f (java.io.File)".
 */
struct prof_folded_frame prof_folded_frame_parse(const char *text);

#endif
