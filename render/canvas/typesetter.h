/* Text in any script, through Pango: it finds a font for each character, shapes and orders them. */
#ifndef PROF_CANVAS_TYPESETTER_H
#define PROF_CANVAS_TYPESETTER_H

#include "libprof/base/strings.h"
#include "render/canvas/font.h"

#include <pango/pangocairo.h>

#define PROF_FONT_FAMILY "Helvetica"

/* It looks for no font until it is used, and takes only valid UTF-8. */
struct prof_typesetter {
	cairo_t *cairo; /* set this, and leave the rest zeroed */
	PangoContext *context;
	struct prof_weight {
		PangoLayout *layout;
		struct prof_strings measured;
		PROF_ARRAY(double) ems; /* of each of those */
	} regular, bold;
	uint32_t lacking; /* the first character drawn that no font has, or 0 */
};

prof_error *prof_typeset_width(struct prof_typesetter *typesetter, const char *text, bool bold,
			       double *ems);

/* Draw one line, whose baseline passes through the current point. */
void prof_typeset(struct prof_typesetter *typesetter, const char *text, struct prof_font font);

/* Warn if something was drawn that no font has. */
void prof_typesetter_warn(const struct prof_typesetter *typesetter, const prof_options *opts);

void prof_typesetter_clear(struct prof_typesetter *typesetter);

#endif
