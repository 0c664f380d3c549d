#include "render/canvas/canvas.h"

#include "libprof/base/array.h"
#include "libprof/base/number.h"
#include "libprof/base/suggest.h"
#include "render/canvas/direction.h"

#include <math.h>

static prof_error *choose_backend(struct prof_canvas *canvas, const char *format)
{
	static const char *const names[] = {"svg", "png", "ps", "eps", "pdf"};
	static const struct prof_backend *const backends[] = {
		&prof_svg_backend, &prof_png_backend, &prof_ps_backend,
		&prof_eps_backend, &prof_pdf_backend,
	};

	for (size_t i = 0; i < PROF_COUNT(names); i++) {
		if (strcmp(format, names[i]) == 0) {
			canvas->backend = backends[i];
			return NULL;
		}
	}
	return prof_unknown_name("picture format", format, names, PROF_COUNT(names));
}

prof_error *prof_option_size(double *width, double *height, const prof_options *opts)
{
	const char *size = prof_option_text(opts, PROF_OPT_SIZE, NULL);

	if (!size)
		return NULL;

	struct prof_span second = prof_span_of(size);
	struct prof_span first = prof_span_field(&second, strchr(size, 'X') ? 'X' : 'x');

	if (prof_parse_real(first, width) && prof_parse_real(second, height) && *width >= 1 &&
	    *height >= 1)
		return NULL;
	return prof_fail(PROF_ERR_USAGE,
			 "--size: expected a width and a height such as 1200x700, found \"%s\"",
			 size);
}

static prof_error *check_size(const struct prof_canvas *canvas, prof_error_kind kind)
{
	double side = round(fmax(canvas->width, canvas->height) * canvas->pixel_ratio);

	if (side <= PROF_MOST_PIXELS)
		return NULL;
	return prof_fail(kind, "the picture would pass the limit of 16,384 pixels a side: "
			       "give a smaller --size or --dpi");
}

prof_error *prof_canvas_init(struct prof_canvas *canvas, const prof_options *opts,
			     double default_width, double default_height)
{
	double dpi = prof_option_number(opts, PROF_OPT_DPI, PROF_SCREEN_DPI);

	*canvas = (struct prof_canvas){.width = default_width,
				       .height = default_height,
				       .pixel_ratio = 1,
				       .size_given = prof_option_given(opts, PROF_OPT_SIZE),
				       .theme = prof_theme_of(opts),
				       .opts = opts};
	PROF_TRY(choose_backend(canvas, prof_option_text(opts, PROF_OPT_FORMAT, "svg")));
	PROF_TRY(prof_option_size(&canvas->width, &canvas->height, opts));
	if (dpi < 1)
		return prof_fail(PROF_ERR_USAGE, "--dpi: expected at least 1");
	if (canvas->backend == &prof_png_backend)
		canvas->pixel_ratio = dpi / PROF_SCREEN_DPI;
	return check_size(canvas, PROF_ERR_USAGE);
}

double prof_canvas_longest_side(const struct prof_canvas *canvas)
{
	return floor(PROF_MOST_PIXELS / canvas->pixel_ratio);
}

void prof_canvas_fail(struct prof_canvas *canvas, prof_error *err)
{
	if (canvas->error)
		prof_error_free(err);
	else
		canvas->error = err;
}

static void paint_background(struct prof_canvas *canvas)
{
	prof_canvas_rectangle(canvas, (struct prof_box){0, 0, canvas->width, canvas->height},
			      prof_solid(canvas->theme->background));
}

void prof_canvas_begin(struct prof_canvas *canvas, const char *title, prof_write_fn *write,
		       void *data)
{
	canvas->sink = prof_sink_to(write, data);
	prof_canvas_fail(canvas, check_size(canvas, PROF_ERR_LIMIT));
	if (!canvas->error)
		prof_canvas_fail(canvas, canvas->backend->begin(canvas, title));
	paint_background(canvas);
}

prof_error *prof_canvas_end(struct prof_canvas *canvas, prof_error *err)
{
	if (err) {
		prof_error_free(canvas->error);
		canvas->error = err;
	}
	prof_canvas_fail(canvas, prof_sink_close(&canvas->ordered, NULL));
	if (canvas->backend->end)
		prof_canvas_fail(canvas, canvas->backend->end(canvas));
	return prof_sink_close(&canvas->sink, canvas->error);
}

void prof_canvas_next_page(struct prof_canvas *canvas)
{
	if (!canvas->error)
		canvas->backend->next_page(canvas);
	paint_background(canvas);
}

void prof_canvas_polygon(struct prof_canvas *canvas, const struct prof_point *points, size_t count,
			 struct prof_fill fill)
{
	if (!canvas->error && count >= 3)
		canvas->backend->polygon(canvas, points, count, fill);
}

void prof_canvas_rectangle(struct prof_canvas *canvas, struct prof_box box, struct prof_fill fill)
{
	double right = box.x + box.width, bottom = box.y + box.height;
	struct prof_point corners[] = {
		{box.x, box.y}, {right, box.y}, {right, bottom}, {box.x, bottom}};

	if (!canvas->backend->rectangle)
		prof_canvas_polygon(canvas, corners, PROF_COUNT(corners), fill);
	else if (!canvas->error)
		canvas->backend->rectangle(canvas, box, fill);
}

void prof_canvas_line(struct prof_canvas *canvas, const struct prof_point *points, size_t count,
		      struct prof_stroke stroke)
{
	if (!canvas->error && count >= 2)
		canvas->backend->line(canvas, points, count, stroke);
}

void prof_canvas_segment(struct prof_canvas *canvas, struct prof_point from, struct prof_point to,
			 struct prof_stroke stroke)
{
	prof_canvas_line(canvas, (struct prof_point[]){from, to}, 2, stroke);
}

void prof_canvas_text(struct prof_canvas *canvas, struct prof_point at, const char *text,
		      struct prof_font font)
{
	if (!canvas->error && *text)
		canvas->backend->text(canvas, at, prof_settle_direction(&canvas->ordered, text),
				      font);
}

void prof_canvas_begin_tooltip(struct prof_canvas *canvas, const char *text)
{
	if (!canvas->error && canvas->backend->tooltip)
		canvas->backend->tooltip(canvas, prof_settle_direction(&canvas->ordered, text));
}

void prof_canvas_end_tooltip(struct prof_canvas *canvas)
{
	if (!canvas->error && canvas->backend->tooltip)
		canvas->backend->tooltip(canvas, NULL);
}
