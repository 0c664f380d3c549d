/* The curves over the bands, and their entries in the legend. */
#include "render/graph/plot.h"

#include "libprof/table/wording.h"

/* In ems. */
#define LINE_WIDTH 0.125
#define SAMPLE_LENGTH 2.2
#define GAP 0.5
#define ENTRY_GAP 1.6

/* Solid, dashed and dotted lines differ in print too. */
static struct prof_stroke stroke_of(const struct prof_canvas *canvas, size_t curve, double em)
{
	static const double dashes[] = {0, 0.45, 0.15};

	return (struct prof_stroke){canvas->theme->text, LINE_WIDTH * em,
				    dashes[curve % PROF_COUNT(dashes)] * em};
}

void prof_paint_curve_legend(struct prof_band_graph *graph, struct prof_canvas *canvas,
			     struct prof_box line, double em)
{
	struct prof_font font = {em, .color = canvas->theme->text};
	size_t count = graph->bands.curves.count;
	double x = line.x, baseline = line.y + PROF_ASCENT * em, y = baseline - PROF_MIDLINE * em;

	for (size_t i = 0; i < count; i++) {
		double left = x + (SAMPLE_LENGTH + GAP) * em;
		double room = (line.x + line.width - x) / (double)(count - i) - (left - x);
		const char *words =
			prof_canvas_fit(canvas, &graph->scratch, font, graph->curve_words[i], room,
					prof_put_text_start);

		if (room <= 0)
			return;
		prof_canvas_segment(canvas, (struct prof_point){x, y},
				    (struct prof_point){x + SAMPLE_LENGTH * em, y},
				    stroke_of(canvas, i, em));
		prof_canvas_text(canvas, (struct prof_point){left, baseline}, words, font);
		x = left + prof_canvas_measure(canvas, font, words) + ENTRY_GAP * em;
	}
}

/* In shares of the axes. */
static struct prof_point share_of(const struct plot *plot, const struct prof_curve_point *point)
{
	return (struct prof_point){prof_axis_share(&plot->graph->x, point->time),
				   prof_axis_share(&plot->graph->y, (double)point->value)};
}

static struct prof_point between(struct prof_point from, struct prof_point to, double progress)
{
	return (struct prof_point){from.x + (to.x - from.x) * progress,
				   from.y + (to.y - from.y) * progress};
}

/* Narrow the @span of progress from @from to @to, to where that coordinate lies in 0 to 1. */
static void clip(double span[2], double from, double to)
{
	if (from == to) {
		span[1] = from >= 0 && from <= 1 ? span[1] : -1;
		return;
	}

	double at_zero = -from / (to - from), at_one = (1 - from) / (to - from);

	span[0] = fmax(span[0], fmin(at_zero, at_one));
	span[1] = fmin(span[1], fmax(at_zero, at_one));
}

static struct prof_point on_page(const struct plot *plot, struct prof_point share)
{
	return (struct prof_point){plot->inner.x + fmin(fmax(share.x, 0), 1) * plot->inner.width,
				   plot->inner.y +
					   (1 - fmin(fmax(share.y, 0), 1)) * plot->inner.height};
}

/* A curve is one line for each time that it enters the plot. @line has room for its points. */
static void paint_curve(const struct plot *plot, const struct prof_band_curve *curve,
			struct prof_point *line, struct prof_stroke stroke)
{
	size_t count = 0;

	for (size_t i = 1; i < curve->count; i++) {
		struct prof_point from = share_of(plot, &curve->points[i - 1]);
		struct prof_point to = share_of(plot, &curve->points[i]);
		double span[] = {0, 1};

		clip(span, from.x, to.x);
		clip(span, from.y, to.y);
		if (span[0] <= span[1]) {
			if (!count)
				line[count++] = on_page(plot, between(from, to, span[0]));
			line[count++] = on_page(plot, between(from, to, span[1]));
		}
		if (span[1] < 1 || span[0] > span[1]) {
			prof_canvas_line(plot->canvas, line, count, stroke);
			count = 0;
		}
	}
	prof_canvas_line(plot->canvas, line, count, stroke);
}

void prof_paint_curves(const struct plot *plot)
{
	const struct prof_bands *bands = &plot->graph->bands;

	for (size_t i = 0; i < bands->curves.count; i++) {
		struct prof_point *line;
		prof_error *err = PROF_NEW(&line, bands->curves.at[i].count);

		prof_canvas_fail(plot->canvas, err);
		if (err)
			return;
		prof_canvas_begin_tooltip(plot->canvas, plot->graph->curve_words[i]);
		paint_curve(plot, &bands->curves.at[i], line, stroke_of(plot->canvas, i, plot->em));
		prof_canvas_end_tooltip(plot->canvas);
		free(line);
	}
}
