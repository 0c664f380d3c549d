/* Shortening a band's label, which may name its callers too. They take at most @width columns. */
#ifndef PROF_ANALYSIS_BANDS_WORDING_H
#define PROF_ANALYSIS_BANDS_WORDING_H

#include "libprof/base/sink.h"

void prof_put_short_functions(struct prof_sink *sink, const char *label, size_t width);
void prof_put_short_paths(struct prof_sink *sink, const char *label, size_t width);

#endif
