/* SVG with real text and tooltips. cairo's own would turn the text into outlines. */
#include "render/canvas/canvas.h"

#include "libprof/base/keys.h"
#include "libprof/base/markup.h"

#include <math.h>

#define FONT_FAMILY "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif"

static void put_number(struct prof_sink *sink, double value)
{
	int64_t hundredths = llround(fabs(value) * 100);

	if (value < 0 && hundredths)
		prof_put_char(sink, '-');
	prof_put_integer(sink, hundredths / 100);
	if (hundredths % 100) {
		prof_put_char(sink, '.');
		prof_put_integer(sink, hundredths / 10 % 10);
	}
	if (hundredths % 10)
		prof_put_integer(sink, hundredths % 10);
}

static void put_attribute(struct prof_sink *sink, const char *name, double value)
{
	prof_printf(sink, " %s=\"", name);
	put_number(sink, value);
	prof_put_char(sink, '"');
}

static void put_points(struct prof_sink *sink, const struct prof_point *points, size_t count)
{
	prof_put(sink, " points=\"");
	for (size_t i = 0; i < count; i++) {
		if (i)
			prof_put_char(sink, ' ');
		put_number(sink, points[i].x);
		prof_put_char(sink, ',');
		put_number(sink, points[i].y);
	}
	prof_put_char(sink, '"');
}

static void put_title(struct prof_sink *sink, const char *text)
{
	prof_put(sink, "<title>");
	prof_put_markup(sink, prof_span_of(text));
	prof_put(sink, "</title>\n");
}

/* Diagonals run on through the corners of the tile, where its neighbours' would be clipped. */
static void put_pattern(struct prof_sink *sink, struct prof_fill fill)
{
	double spacing = prof_hatch_spacing(fill);

	prof_printf(sink, "<defs><pattern id=\"hatch-%06x-%u\" patternUnits=\"userSpaceOnUse\"",
		    fill.color, fill.hatch);
	put_attribute(sink, "width", spacing);
	put_attribute(sink, "height", spacing);
	prof_printf(sink, " viewBox=\"0 0 2 2\"><path d=\"M0 0h2v2H0z\" fill=\"#%06x\"/>",
		    fill.color);
	prof_printf(sink, "<path d=\"%s%s%s%s\" stroke=\"#%06x\"",
		    fill.hatch & PROF_HATCH_RISING ? "M-1 1l2-2M-1 3l4-4M1 3l2-2" : "",
		    fill.hatch & PROF_HATCH_FALLING ? "M-1 1l2 2M-1-1l4 4M1-1l2 2" : "",
		    fill.hatch & PROF_HATCH_ACROSS ? "M0 1h2" : "",
		    fill.hatch & PROF_HATCH_UPRIGHT ? "M1 0v2" : "", prof_hatch_color(fill));
	put_attribute(sink, "stroke-width", PROF_HATCH_WIDTH * 2 / spacing);
	prof_put(sink, "/></pattern></defs>\n");
}

/* Begin an element, after its fill's pattern if this is the first to use that. */
static void begin_shape(struct prof_canvas *canvas, const char *element, struct prof_fill fill)
{
	struct prof_keys *patterns = canvas->state;
	uint64_t key = prof_pair(fill.color, fill.hatch);
	prof_id id;

	if (!fill.hatch) {
		prof_printf(&canvas->sink, "<%s fill=\"#%06x\"", element, fill.color);
		return;
	}
	if (prof_keys_find(patterns, key) == PROF_NONE) {
		prof_canvas_fail(canvas, prof_keys_add(patterns, key, &id));
		put_pattern(&canvas->sink, fill);
	}
	prof_printf(&canvas->sink, "<%s fill=\"url(#hatch-%06x-%u)\"", element, fill.color,
		    fill.hatch);
}

static prof_error *svg_begin(struct prof_canvas *canvas, const char *title)
{
	struct prof_sink *sink = &canvas->sink;
	struct prof_keys *patterns;

	PROF_TRY(PROF_NEW(&patterns, 1));
	canvas->state = patterns;
	prof_put(sink, "<svg xmlns=\"http://www.w3.org/2000/svg\"");
	put_attribute(sink, "width", canvas->width);
	put_attribute(sink, "height", canvas->height);
	prof_put(sink, " viewBox=\"0 0 ");
	put_number(sink, canvas->width);
	prof_put_char(sink, ' ');
	put_number(sink, canvas->height);
	prof_put(sink, "\" font-family=\"" FONT_FAMILY "\" stroke-linejoin=\"round\""
		       " text-rendering=\"geometricPrecision\">\n");
	put_title(sink, title);
	return NULL;
}

static void svg_polygon(struct prof_canvas *canvas, const struct prof_point *points, size_t count,
			struct prof_fill fill)
{
	begin_shape(canvas, "polygon", fill);
	put_points(&canvas->sink, points, count);
	prof_put(&canvas->sink, "/>\n");
}

static void svg_rectangle(struct prof_canvas *canvas, struct prof_box box, struct prof_fill fill)
{
	begin_shape(canvas, "rect", fill);
	put_attribute(&canvas->sink, "x", box.x);
	put_attribute(&canvas->sink, "y", box.y);
	put_attribute(&canvas->sink, "width", box.width);
	put_attribute(&canvas->sink, "height", box.height);
	prof_put(&canvas->sink, "/>\n");
}

static void svg_line(struct prof_canvas *canvas, const struct prof_point *points, size_t count,
		     struct prof_stroke stroke)
{
	struct prof_sink *sink = &canvas->sink;

	prof_printf(sink, "<polyline fill=\"none\" stroke=\"#%06x\"", stroke.color);
	put_attribute(sink, "stroke-width", stroke.width);
	if (stroke.dash > 0)
		put_attribute(sink, "stroke-dasharray", stroke.dash);
	put_points(sink, points, count);
	prof_put(sink, "/>\n");
}

static void svg_text(struct prof_canvas *canvas, struct prof_point at, const char *text,
		     struct prof_font font)
{
	static const char *const anchors[] = {"", " text-anchor=\"middle\"",
					      " text-anchor=\"end\""};
	struct prof_sink *sink = &canvas->sink;

	prof_put(sink, "<text");
	put_attribute(sink, "x", at.x);
	put_attribute(sink, "y", at.y);
	put_attribute(sink, "font-size", font.size);
	prof_printf(sink, " fill=\"#%06x\"%s%s>", font.color, anchors[font.align],
		    font.bold ? " font-weight=\"bold\"" : "");
	prof_put_markup(sink, prof_span_of(text));
	prof_put(sink, "</text>\n");
}

static void svg_tooltip(struct prof_canvas *canvas, const char *text)
{
	prof_put(&canvas->sink, text ? "<g>" : "</g>\n");
	if (text)
		put_title(&canvas->sink, text);
}

static prof_error *svg_end(struct prof_canvas *canvas)
{
	if (canvas->state)
		prof_keys_clear(canvas->state);
	free(canvas->state);
	prof_put(&canvas->sink, "</svg>\n");
	return NULL;
}

const struct prof_backend prof_svg_backend = {
	.begin = svg_begin,
	.polygon = svg_polygon,
	.rectangle = svg_rectangle,
	.line = svg_line,
	.text = svg_text,
	.tooltip = svg_tooltip,
	.end = svg_end,
};
