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

/* The corners from the last before a band appears to the first after it is gone. */
struct stretch {
	size_t first, last;
	prof_id next; /* where the band holds something again, or PROF_NONE */
};

/* Move on to the next, if there is one. Unless it is crowded, one stretch spans any gaps. */
static bool next_stretch(struct stretch *stretch, const struct prof_skyline *skyline, size_t band)
{
	size_t corner = stretch->next;

	if (stretch->next == PROF_NONE)
		return false;
	stretch->first = corner ? corner - 1 : 0;
	while ((stretch->next = prof_next_corner(skyline, band, corner)) != PROF_NONE &&
	       (!skyline->is_crowded || stretch->next <= corner + 2))
		corner = stretch->next;
	stretch->last = PROF_MIN(corner + 1, skyline->corner_count - 1);
	return true;
}

static void paint_band(struct prof_canvas *canvas, struct shape *shape, size_t band,
		       struct prof_fill fill)
{
	struct stretch stretch = {.next = prof_first_corner(shape->skyline, band)};

	while (next_stretch(&stretch, shape->skyline, band)) {
		shape->count = 0;
		add_edge(shape, band + 1, stretch.first, stretch.last);
		add_edge(shape, band, stretch.last, stretch.first);
		prof_canvas_polygon(canvas, shape->points, shape->count, fill);
	}
}

static void paint_edge(struct prof_canvas *canvas, struct shape *shape, size_t level, size_t first,
		       size_t last, struct prof_stroke stroke)
{
	shape->count = 0;
	add_edge(shape, level, first, last);
	prof_canvas_line(canvas, shape->points, shape->count, stroke);
}

/* Where a band is empty its edge repeats the one beneath, which a crowd can do without. */
static void outline_band(struct prof_canvas *canvas, struct shape *shape, size_t band,
			 struct prof_stroke stroke)
{
	struct stretch stretch = {.next = prof_first_corner(shape->skyline, band)};

	if (!shape->skyline->is_crowded)
		paint_edge(canvas, shape, band + 1, 0, shape->skyline->corner_count - 1, stroke);
	while (shape->skyline->is_crowded && next_stretch(&stretch, shape->skyline, band))
		paint_edge(canvas, shape, band + 1, stretch.first, stretch.last, stroke);
}

static void paint_shapes(struct prof_band_graph *graph, struct prof_canvas *canvas,
			 struct shape *shape, double em)
{
	size_t count = graph->bands.list.count, last = shape->skyline->corner_count - 1;
	prof_color ink = canvas->theme->text;

	for (size_t i = 0; i < count; i++) {
		prof_begin_band_tooltip(graph, canvas, &graph->bands.list.at[i]);
		paint_band(canvas, shape, i, graph->fills[i]);
		prof_canvas_end_tooltip(canvas);
	}

	/* Along a jagged edge a strong line blots out the bands, but with none a spike is lost. */
	if ((double)shape->skyline->corner_count > shape->box.width / em * 4) {
		paint_edge(canvas, shape, count, 0, last,
			   (struct prof_stroke){canvas->theme->axis, .width = em / 30});
		return;
	}
	for (size_t i = 0; i + 1 < count && canvas->theme->monochrome; i++)
		outline_band(canvas, shape, i, (struct prof_stroke){ink, .width = em / 40});
	paint_edge(canvas, shape, count, 0, last, (struct prof_stroke){ink, .width = em / 14});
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
