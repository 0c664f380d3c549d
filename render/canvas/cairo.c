/* PostScript, EPS, PDF and PNG. */
#include "render/canvas/canvas.h"

#include "libprof/base/array.h"
#include "render/canvas/png.h"
#include "render/canvas/typesetter.h"

#include <cairo-pdf.h>
#include <cairo-ps.h>
#include <math.h>
#include <utf8proc.h>

#define LINE_SEPARATOR 0x2028
#define PARAGRAPH_SEPARATOR 0x2029
#define MOST_MARKS 30     /* on one letter: shaping takes time by the square of their number */
#define LONGEST_TITLE 200 /* a line of PostScript comments may have 255 bytes */
#define MOST_CLIPPING_POINTS 4096

struct drawing {
	cairo_t *cairo;
	struct prof_typesetter typesetter;
	struct prof_sink title, text;
};

static cairo_t *cairo_of(const struct prof_canvas *canvas)
{
	return ((const struct drawing *)canvas->state)->cairo;
}

static prof_error *error_of(cairo_status_t status)
{
	if (status == CAIRO_STATUS_NO_MEMORY)
		return prof_no_memory();
	return status ? prof_fail(PROF_ERR_IO, "cannot draw: %s", cairo_status_to_string(status))
		      : NULL;
}

static cairo_status_t write_to_sink(void *sink, const unsigned char *bytes, unsigned size)
{
	prof_put_span(sink, (struct prof_span){(const char *)bytes, size});
	return CAIRO_STATUS_SUCCESS;
}

/* cairo gives up on the whole page at a control code or a noncharacter. */
static bool is_drawable(uint32_t character)
{
	return !prof_is_control(character) && (character & 0xfffe) != 0xfffe &&
	       (character < 0xfdd0 || character > 0xfdef) && character != LINE_SEPARATOR &&
	       character != PARAGRAPH_SEPARATOR;
}

/* As valid UTF-8, on one line. */
static const char *acceptable(struct prof_sink *scratch, const char *text)
{
	size_t marks = 0;

	scratch->size = 0;
	for (struct prof_span rest = prof_span_of(text); rest.size;) {
		uint32_t character = prof_utf8_next(&rest);

		if (!is_drawable(character))
			character = ' ';
		marks = character < 0x80 || utf8proc_charwidth((int32_t)character) ? 0 : marks + 1;
		if (marks <= MOST_MARKS)
			prof_put_character(scratch, character);
	}
	return prof_sink_text(scratch);
}

/* Takes over @surface. */
static prof_error *begin_on(struct prof_canvas *canvas, cairo_surface_t *surface, const char *title)
{
	struct drawing *drawing;
	prof_error *err = PROF_NEW(&drawing, 1);

	if (!err) {
		canvas->state = drawing;
		drawing->cairo = drawing->typesetter.cairo = cairo_create(surface);
		cairo_set_line_join(drawing->cairo, CAIRO_LINE_JOIN_ROUND);
		acceptable(&drawing->title, title);
		err = error_of(cairo_status(drawing->cairo));
	}
	cairo_surface_destroy(surface);
	return err;
}

static const char *title_of(const struct prof_canvas *canvas)
{
	return prof_sink_text(&((struct drawing *)canvas->state)->title);
}

static prof_error *begin_png(struct prof_canvas *canvas, const char *title)
{
	double width = fmax(1, round(canvas->width * canvas->pixel_ratio));
	double height = fmax(1, round(canvas->height * canvas->pixel_ratio));
	cairo_font_options_t *options;

	PROF_TRY(begin_on(canvas,
			  cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)width, (int)height),
			  title));
	cairo_scale(cairo_of(canvas), width / canvas->width, height / canvas->height);

	/* A picture travels: it must not be tuned to the screen of the machine that drew it. */
	options = cairo_font_options_create();
	cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
	cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
	cairo_set_font_options(cairo_of(canvas), options);
	cairo_font_options_destroy(options);
	return NULL;
}

static prof_error *begin_postscript(struct prof_canvas *canvas, const char *title)
{
	cairo_surface_t *surface = cairo_ps_surface_create_for_stream(
		write_to_sink, &canvas->sink, canvas->width, canvas->height);
	char comment[LONGEST_TITLE + 1] = "%%Title: ";
	size_t size = strlen(comment);

	for (struct prof_span rest = prof_span_of(title); rest.size && size < LONGEST_TITLE;) {
		uint32_t character = prof_utf8_next(&rest);

		comment[size++] = (char)(character >= ' ' && character <= '~' ? character : '?');
	}
	cairo_ps_surface_set_eps(surface, canvas->backend == &prof_eps_backend);
	cairo_ps_surface_dsc_comment(surface, comment);
	return begin_on(canvas, surface, title);
}

static prof_error *begin_pdf(struct prof_canvas *canvas, const char *title)
{
	PROF_TRY(begin_on(canvas,
			  cairo_pdf_surface_create_for_stream(write_to_sink, &canvas->sink,
							      canvas->width, canvas->height),
			  title));
	cairo_pdf_surface_set_metadata(cairo_get_target(cairo_of(canvas)), CAIRO_PDF_METADATA_TITLE,
				       title_of(canvas));
	return NULL;
}

static void set_color(cairo_t *cairo, prof_color color)
{
	cairo_set_source_rgb(cairo, (color >> 16) / 255.0, (color >> 8 & 0xff) / 255.0,
			     (color & 0xff) / 255.0);
}

static void set_stroke(cairo_t *cairo, struct prof_stroke stroke)
{
	set_color(cairo, stroke.color);
	cairo_set_line_width(cairo, stroke.width);
	cairo_set_dash(cairo, &stroke.dash, stroke.dash > 0, 0);
}

static void trace(cairo_t *cairo, const struct prof_point *points, size_t count)
{
	cairo_new_path(cairo);
	for (size_t i = 0; i < count; i++)
		cairo_line_to(cairo, points[i].x, points[i].y);
}

/* Lines along (@dx, @dy) through @count points, which start at @from and are @step apart. */
static void rule(cairo_t *cairo, struct prof_point from, struct prof_point step, long count,
		 double dx, double dy)
{
	for (long i = 0; i <= count; i++) {
		cairo_move_to(cairo, from.x + step.x * (double)i, from.y + step.y * (double)i);
		cairo_rel_line_to(cairo, dx, dy);
	}
	cairo_stroke(cairo);
}

/* The lines of @fill, over at least this rectangle. */
static void hatch(cairo_t *cairo, struct prof_fill fill, double left, double top, double right,
		  double bottom)
{
	double gap = prof_hatch_spacing(fill);

	left = floor(left / gap) * gap;
	top = floor(top / gap) * gap;

	long columns = lround(ceil((right - left) / gap)),
	     rows = lround(ceil((bottom - top) / gap));
	double width = (double)columns * gap, height = (double)rows * gap;
	struct prof_point along = {gap, 0}, down = {0, gap};

	set_stroke(cairo, (struct prof_stroke){prof_hatch_color(fill), .width = PROF_HATCH_WIDTH});
	if (fill.hatch & PROF_HATCH_RISING)
		rule(cairo, (struct prof_point){left, top}, along, columns + rows, -height, height);
	if (fill.hatch & PROF_HATCH_FALLING)
		rule(cairo, (struct prof_point){left - height, top}, along, columns + rows, height,
		     height);
	if (fill.hatch & PROF_HATCH_ACROSS)
		rule(cairo, (struct prof_point){left, top + gap / 2}, down, rows, width, 0);
	if (fill.hatch & PROF_HATCH_UPRIGHT)
		rule(cairo, (struct prof_point){left + gap / 2, top}, along, columns, 0, height);
}

/* Clipped lines, since a cairo pattern may reach PostScript as a bitmap. */
static void hatch_path(cairo_t *cairo, struct prof_fill fill)
{
	double left, top, right, bottom;

	cairo_path_extents(cairo, &left, &top, &right, &bottom);
	cairo_save(cairo);
	cairo_clip(cairo);
	hatch(cairo, fill, left, top, right, bottom);
	cairo_restore(cairo);
}

static void draw_polygon(struct prof_canvas *canvas, const struct prof_point *points, size_t count,
			 struct prof_fill fill)
{
	cairo_t *cairo = cairo_of(canvas);

	trace(cairo, points, count);
	cairo_close_path(cairo);
	set_color(cairo, fill.color);
	cairo_fill_preserve(cairo);
	if (fill.hatch)
		hatch_path(cairo, fill);
}

/* On an image, clipping lines to an intricate polygon takes seconds, so it is cut from a layer. */
static void draw_image_polygon(struct prof_canvas *canvas, const struct prof_point *points,
			       size_t count, struct prof_fill fill)
{
	cairo_t *cairo = cairo_of(canvas);

	if (!fill.hatch || count <= MOST_CLIPPING_POINTS) {
		draw_polygon(canvas, points, count, fill);
		return;
	}
	cairo_new_path(cairo);
	cairo_push_group_with_content(cairo, CAIRO_CONTENT_COLOR);
	set_color(cairo, fill.color);
	cairo_paint(cairo);
	hatch(cairo, fill, 0, 0, canvas->width, canvas->height);
	cairo_pop_group_to_source(cairo);
	trace(cairo, points, count);
	cairo_fill(cairo);
}

static void draw_line(struct prof_canvas *canvas, const struct prof_point *points, size_t count,
		      struct prof_stroke stroke)
{
	trace(cairo_of(canvas), points, count);
	set_stroke(cairo_of(canvas), stroke);
	cairo_stroke(cairo_of(canvas));
}

static double measure(struct prof_canvas *canvas, struct prof_font font, const char *text)
{
	struct drawing *drawing = canvas->state;
	double ems = 0;

	prof_canvas_fail(canvas,
			 prof_typeset_width(&drawing->typesetter, acceptable(&drawing->text, text),
					    font.bold, &ems));
	return ems * font.size;
}

/* Plain text was given room by an estimate, so a font that is wider still is squeezed into that. */
static void draw_plain_text(cairo_t *cairo, const char *text, struct prof_font font)
{
	double room = prof_estimate_width(font, text);
	cairo_text_extents_t extents;

	cairo_select_font_face(cairo, PROF_FONT_FAMILY, CAIRO_FONT_SLANT_NORMAL,
			       font.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
	cairo_set_font_size(cairo, font.size);
	cairo_text_extents(cairo, text, &extents);
	cairo_rel_move_to(cairo, -fmin(extents.x_advance, room) * prof_share_before(font.align), 0);
	cairo_save(cairo);
	if (extents.x_advance > room)
		cairo_scale(cairo, room / extents.x_advance, 1);
	cairo_show_text(cairo, text);
	cairo_restore(cairo);
}

/* Most text is plain, and cairo alone draws that much sooner than Pango would. */
static void draw_text(struct prof_canvas *canvas, struct prof_point at, const char *text,
		      struct prof_font font)
{
	struct drawing *drawing = canvas->state;

	text = acceptable(&drawing->text, text);
	set_color(drawing->cairo, font.color);
	trace(drawing->cairo, &at, 1);
	if (prof_is_plain_text(text))
		draw_plain_text(drawing->cairo, text, font);
	else
		prof_typeset(&drawing->typesetter, text, font);
}

static void next_page(struct prof_canvas *canvas)
{
	cairo_show_page(cairo_of(canvas));
}

static prof_error *complete(struct prof_canvas *canvas)
{
	cairo_surface_t *surface = cairo_get_target(cairo_of(canvas));

	PROF_TRY(error_of(cairo_status(cairo_of(canvas))));
	if (canvas->backend == &prof_png_backend)
		return prof_put_png(&canvas->sink, surface, title_of(canvas),
				    canvas->pixel_ratio * PROF_SCREEN_DPI);
	cairo_surface_finish(surface);
	return error_of(cairo_surface_status(surface));
}

static prof_error *end(struct prof_canvas *canvas)
{
	struct drawing *drawing = canvas->state;
	prof_error *err;

	if (!drawing)
		return NULL;
	err = canvas->error ? NULL : complete(canvas);
	if (!canvas->error && !err)
		prof_typesetter_warn(&drawing->typesetter, canvas->opts);
	cairo_destroy(drawing->cairo);
	prof_typesetter_clear(&drawing->typesetter);
	err = prof_sink_close(&drawing->title, err);
	err = prof_sink_close(&drawing->text, err);
	free(drawing);
	return err;
}

#define DRAWN_BY_CAIRO .line = draw_line, .text = draw_text, .measure = measure, .end = end

const struct prof_backend prof_png_backend = {DRAWN_BY_CAIRO, .begin = begin_png,
					      .polygon = draw_image_polygon};
const struct prof_backend prof_eps_backend = {DRAWN_BY_CAIRO, .begin = begin_postscript,
					      .polygon = draw_polygon};
const struct prof_backend prof_ps_backend = {DRAWN_BY_CAIRO, .begin = begin_postscript,
					     .polygon = draw_polygon, .next_page = next_page};
const struct prof_backend prof_pdf_backend = {DRAWN_BY_CAIRO, .begin = begin_pdf,
					      .polygon = draw_polygon, .next_page = next_page};
