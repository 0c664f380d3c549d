/* In place of cairo.c. A canvas that fails to begin draws nothing, and ends with this error. */
#include "render/canvas/canvas.h"

static prof_error *refuse(struct prof_canvas *canvas, const char *title)
{
	(void)canvas;
	(void)title;
	return prof_fail(PROF_ERR_UNSUITABLE, "cannot draw PNG, PostScript or PDF, only SVG: "
					      "libprof was configured --without-cairo");
}

const struct prof_backend prof_png_backend = {.begin = refuse};
const struct prof_backend prof_eps_backend = {.begin = refuse};
const struct prof_backend prof_ps_backend = {.begin = refuse};
const struct prof_backend prof_pdf_backend = {.begin = refuse};
