/*
 * A page to draw on, the same for every picture format. It is measured in pixels from its top left
 * corner; PostScript and PDF make each a point. As with a sink, the first failure sticks:
 *
 *	PROF_TRY(prof_canvas_init(&canvas, opts, 1000, 600));
 *	prof_canvas_begin(&canvas, title, write, data);
 *	...
 *	return prof_canvas_end(&canvas, err);
 */
#ifndef PROF_CANVAS_CANVAS_H
#define PROF_CANVAS_CANVAS_H

#include "libprof/base/sink.h"
#include "libprof/options/options.h"
#include "render/canvas/font.h"
#include "render/canvas/theme.h"

#define PROF_MOST_PIXELS 16384
#define PROF_SCREEN_DPI 96.0

struct prof_point {
	double x, y;
};

struct prof_box {
	double x, y, width, height;
};

struct prof_stroke {
	prof_color color;
	double width;
	double dash; /* the length of each dash and gap, or 0 */
};

struct prof_canvas;

/* What a format does. Tests put one of their own in place, to see what is drawn. */
struct prof_backend {
	prof_error *(*begin)(struct prof_canvas *canvas, const char *title);
	void (*polygon)(struct prof_canvas *canvas, const struct prof_point *points, size_t count,
			struct prof_fill fill);
	void (*line)(struct prof_canvas *canvas, const struct prof_point *points, size_t count,
		     struct prof_stroke stroke);
	void (*text)(struct prof_canvas *canvas, struct prof_point at, const char *text,
		     struct prof_font font);

	/* These may be NULL. */
	double (*measure)(struct prof_canvas *canvas, struct prof_font font, const char *text);
	void (*rectangle)(struct prof_canvas *canvas, struct prof_box box, struct prof_fill fill);
	void (*tooltip)(struct prof_canvas *canvas, const char *text); /* NULL ends it */
	void (*next_page)(struct prof_canvas *canvas);
	prof_error *(*end)(struct prof_canvas *canvas); /* called even if begin failed */
};

struct prof_canvas {
	/* The caller may change these until it begins. */
	double width, height;
	const struct prof_backend *backend;
	void *state; /* the back end's */

	bool size_given;    /* by the option "size" */
	double pixel_ratio; /* the output's pixels to one of ours: 1 but for a PNG's "dpi" */
	const struct prof_theme *theme;
	const prof_options *opts; /* for warnings */

	struct prof_sink sink;
	struct prof_sink ordered; /* one text at a time, with its marks of direction */
	prof_error *error;
};

extern const struct prof_backend prof_svg_backend, prof_png_backend, prof_ps_backend,
	prof_eps_backend, prof_pdf_backend;

/* Read the option "size", if it is given. */
prof_error *prof_option_size(double *width, double *height, const prof_options *opts);

/* Read the options "format", "size", "dpi" and "theme". There is nothing to release yet. */
prof_error *prof_canvas_init(struct prof_canvas *canvas, const prof_options *opts,
			     double default_width, double default_height);

/* The greatest width or height that this canvas may be given. */
double prof_canvas_longest_side(const struct prof_canvas *canvas);

/* Start a document called @title, and paint its background. It must be ended. */
void prof_canvas_begin(struct prof_canvas *canvas, const char *title, prof_write_fn *write,
		       void *data);

/* Returns @err if that is set; otherwise completes the output, and returns any failure. */
prof_error *prof_canvas_end(struct prof_canvas *canvas, prof_error *err);

/* Keep @err, which may be NULL, for prof_canvas_end() unless there was an earlier one. */
void prof_canvas_fail(struct prof_canvas *canvas, prof_error *err);

/* Only for a back end that has pages. */
void prof_canvas_next_page(struct prof_canvas *canvas);

void prof_canvas_polygon(struct prof_canvas *canvas, const struct prof_point *points, size_t count,
			 struct prof_fill fill);
void prof_canvas_rectangle(struct prof_canvas *canvas, struct prof_box box, struct prof_fill fill);
void prof_canvas_line(struct prof_canvas *canvas, const struct prof_point *points, size_t count,
		      struct prof_stroke stroke);
void prof_canvas_segment(struct prof_canvas *canvas, struct prof_point from, struct prof_point to,
			 struct prof_stroke stroke);

/* One line of any text, with its baseline through @at. It is no wider than it measures. */
void prof_canvas_text(struct prof_canvas *canvas, struct prof_point at, const char *text,
		      struct prof_font font);

/* What is drawn between these two shows @text, which may have several lines, under the pointer. */
void prof_canvas_begin_tooltip(struct prof_canvas *canvas, const char *text);
void prof_canvas_end_tooltip(struct prof_canvas *canvas);

/* fit.c: for a canvas that has begun. */

/* The width of @text in the fonts that will draw it, or an estimate if those are unknown. */
double prof_canvas_measure(struct prof_canvas *canvas, struct prof_font font, const char *text);

/* prof_put_short_function(), prof_put_short_path() or prof_put_text_start(). */
typedef void prof_shorten_fn(struct prof_sink *sink, const char *text, size_t columns);

/* As much of @text as fits in @width, perhaps "". It replaces what @scratch had collected. */
const char *prof_canvas_fit(struct prof_canvas *canvas, struct prof_sink *scratch,
			    struct prof_font font, const char *text, double width,
			    prof_shorten_fn *shorten);

#endif
