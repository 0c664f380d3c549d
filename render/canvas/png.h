/* PNG through libpng, since cairo's own writer records neither title nor resolution. */
#ifndef PROF_CANVAS_PNG_H
#define PROF_CANVAS_PNG_H

#include "libprof/base/sink.h"

#include <cairo.h>

/* @image is CAIRO_FORMAT_RGB24, and @title UTF-8. */
prof_error *prof_put_png(struct prof_sink *sink, cairo_surface_t *image, const char *title,
			 double dpi);

#endif
