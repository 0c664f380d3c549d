/* The bands themselves, each a polygon between two edges. */
#include "render/graph/graph.h"

#include "render/graph/skyline.h"

#include <math.h>

/* No screen or printer shows a vector picture much finer than this. */
#define MOST_COLUMNS 2048

struct shape {
	const struct prof_skyline *skyline;
	struct prof_box box;
	struct prof_point *points;
	size_t count;
};

static void add_point(struct shape *shape, double x, double height)
{
	struct prof_point point = {shape->box.x + x * shape->box.width,
				   shape->box.y + (1 - fmin(height, 1)) * shape->box.height};

	shape->points[shape->count++] = point;
}

/* Follow the top of @level bands from one corner to another, cut off at the top of the plot. */
static void add_edge(struct shape *shape, size_t level, size_t from, size_t to)
{
	const double *x = shape->skyline->x;

	for (size_t at = from, next;; at = next) {
		double here = prof_skyline_height(shape->skyline, at, level);

		add_point(shape, x[at], here);
		if (at == to)
			return;
		next = at < to ? at + 1 : at - 1;

		double there = prof_skyline_height(shape->skyline, next, level);

		if ((here > 1) != (there > 1))
			add_point(shape, x[at] + (x[next] - x[at]) * (1 - here) / (there - here),
				  1);
	}
}

static bool is_empty_at(const struct prof_skyline *skyline, size_t corner, size_t band)
{
	return prof_skyline_height(skyline, corner, band) ==
	       prof_skyline_height(skyline, corner, band + 1);
}

/* Leaves out the stretches at either end where the band is empty. */
static void trace_band(struct shape *shape, size_t band)
{
	const struct prof_skyline *skyline = shape->skyline;
	size_t first = 0, last = skyline->corner_count - 1;

	while (first < last && is_empty_at(skyline, first, band) &&
	       is_empty_at(skyline, first + 1, band))
		first++;
	while (first < last && is_empty_at(skyline, last, band) &&
	       is_empty_at(skyline, last - 1, band))
		last--;
	shape->count = 0;
	add_edge(shape, band + 1, first, last);
	add_edge(shape, band, last, first);
}

static void paint_edge(struct prof_canvas *canvas, struct shape *shape, size_t level,
		       struct prof_stroke stroke)
{
	shape->count = 0;
	add_edge(shape, level, 0, shape->skyline->corner_count - 1);
	prof_canvas_line(canvas, shape->points, shape->count, stroke);
}

static void paint_shapes(struct prof_band_graph *graph, struct prof_canvas *canvas,
			 struct shape *shape, double em)
{
	size_t count = graph->bands.list.count;
	prof_color ink = canvas->theme->text;

	for (size_t i = 0; i < count; i++) {
		trace_band(shape, i);
		prof_begin_band_tooltip(graph, canvas, &graph->bands.list.at[i]);
		prof_canvas_polygon(canvas, shape->points, shape->count, graph->fills[i]);
		prof_canvas_end_tooltip(canvas);
	}

	/* Along a jagged edge a strong line blots out the bands, but with none a spike is lost. */
	if ((double)shape->skyline->corner_count > shape->box.width / em * 4) {
		paint_edge(canvas, shape, count,
			   (struct prof_stroke){canvas->theme->axis, .width = em / 30});
		return;
	}
	for (size_t level = 1; level < count && canvas->theme->monochrome; level++)
		paint_edge(canvas, shape, level, (struct prof_stroke){ink, .width = em / 40});
	paint_edge(canvas, shape, count, (struct prof_stroke){ink, .width = em / 14});
}

void prof_paint_bands(struct prof_band_graph *graph, struct prof_canvas *canvas,
		      struct prof_box box, double em)
{
	/* A column's highest and lowest sample need a pixel each. */
	size_t columns = (size_t)fmin(ceil(box.width * canvas->pixel_ratio / 2), MOST_COLUMNS);
	struct prof_skyline skyline;
	struct shape shape = {&skyline, .box = box};
	prof_error *err = prof_skyline_trace(&skyline, graph, columns);

	/* Two edges, each of which may cross the top between any two corners. */
	if (!err && !(err = PROF_NEW(&shape.points, 4 * skyline.corner_count)))
		paint_shapes(graph, canvas, &shape, em);
	prof_canvas_fail(canvas, err);
	free(shape.points);
	prof_skyline_clear(&skyline);
}
