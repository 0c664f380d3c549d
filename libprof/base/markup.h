/* Text inside XML, SVG and HTML. */
#ifndef PROF_BASE_MARKUP_H
#define PROF_BASE_MARKUP_H

#include "libprof/base/sink.h"

/* For content, or an attribute in double quotes. What XML cannot hold becomes a space. */
void prof_put_markup(struct prof_sink *sink, struct prof_span text);

#endif
