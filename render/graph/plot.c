/* All that surrounds the bands: axes, grid and the peak's label. */
#include "render/graph/plot.h"

#include "libprof/table/wording.h"

/* In ems. */
#define ABOVE_PLOT 2.0
#define BELOW_PLOT 3.4
#define TICK_LENGTH 0.4
#define LABEL_GAP 0.6
#define LEAST_X_SPACING 5.5
#define LEAST_Y_SPACING 3.4

static double widest_label(const struct plot *plot, const struct prof_axis *axis)
{
	double widest = 0;

	for (size_t i = 0; i < axis->tick_count; i++)
		widest = fmax(widest, prof_canvas_measure(plot->canvas, plot->font,
							  prof_axis_label(axis, i).text));
	return widest;
}

static void place_axes(struct plot *plot, double marks_height)
{
	struct prof_band_graph *graph = plot->graph;
	struct prof_box *inner = &plot->inner;
	double em = plot->em;

	inner->y = plot->outer.y + marks_height + ABOVE_PLOT * em;
	inner->height = plot->outer.height - marks_height - (ABOVE_PLOT + BELOW_PLOT) * em;
	prof_axis_divide(&graph->y, fmax(LEAST_Y_SPACING * em / inner->height, 0.1));
	inner->x = plot->outer.x + widest_label(plot, &graph->y) + LABEL_GAP * em;
	inner->width = plot->outer.x + plot->outer.width - inner->x;
	prof_axis_divide(&graph->x, fmax(LEAST_X_SPACING * em / inner->width, 0.07));

	/* Fewer ticks never have longer labels, so one correction is enough. */
	double needed = (widest_label(plot, &graph->x) * 1.5 + em / 2) / inner->width;

	if (needed > graph->x.step / (graph->x.high - graph->x.low))
		prof_axis_divide(&graph->x, needed);
}

/* Centred on @at, as far as the plot's sides allow. Returns the box that it takes. */
static struct prof_box write_centred(const struct plot *plot, struct prof_point at,
				     const char *text, struct prof_font font)
{
	const char *shown = prof_canvas_fit(plot->canvas, &plot->graph->scratch, font, text,
					    plot->inner.width, prof_put_text_start);
	double half = prof_canvas_measure(plot->canvas, font, shown) / 2;
	double right = plot->outer.x + plot->outer.width + plot->em;

	font.align = PROF_ALIGN_CENTER;
	at.x = fmin(fmax(at.x, plot->outer.x + half), right - half);
	prof_canvas_text(plot->canvas, at, shown, font);
	return (struct prof_box){at.x - half, at.y - PROF_ASCENT * font.size, 2 * half,
				 (PROF_ASCENT + PROF_DESCENT) * font.size};
}

/* Whether a line at @y would go through the words above the peak. */
static bool strikes_peak_label(const struct plot *plot, double y)
{
	const struct prof_bands *bands = &plot->graph->bands;
	double baseline = y_of(plot, (double)prof_bands_peak(bands)) - plot->em;

	return y <= baseline + PROF_DESCENT * plot->em && y >= baseline - PROF_ASCENT * plot->em;
}

static void paint_y_axis(const struct plot *plot)
{
	const struct prof_axis *axis = &plot->graph->y;
	struct prof_stroke grid = {plot->canvas->theme->grid, .width = plot->axis.width};
	struct prof_font font = plot->font;
	double left = plot->inner.x;

	font.align = PROF_ALIGN_RIGHT;
	for (size_t i = 0; i < axis->tick_count; i++) {
		double y = y_of(plot, prof_axis_tick(axis, i));

		if (!strikes_peak_label(plot, y))
			prof_canvas_segment(plot->canvas, (struct prof_point){left, y},
					    (struct prof_point){left + plot->inner.width, y}, grid);
		prof_canvas_text(plot->canvas,
				 (struct prof_point){left - LABEL_GAP * plot->em,
						     y + PROF_MIDLINE * font.size},
				 prof_axis_label(axis, i).text, font);
	}
}

static void paint_x_axis(const struct plot *plot)
{
	const struct prof_axis *axis = &plot->graph->x;
	double left = plot->inner.x, y = plot->inner.y + plot->inner.height, em = plot->em;

	prof_canvas_segment(plot->canvas, (struct prof_point){left, y},
			    (struct prof_point){left + plot->inner.width, y}, plot->axis);
	for (size_t i = 0; i < axis->tick_count; i++) {
		double x = x_of(plot, prof_axis_tick(axis, i));

		prof_canvas_segment(plot->canvas, (struct prof_point){x, y},
				    (struct prof_point){x, y + TICK_LENGTH * em}, plot->axis);
		write_centred(plot, (struct prof_point){x, y + 1.55 * em},
			      prof_axis_label(axis, i).text, plot->font);
	}
	write_centred(plot, (struct prof_point){left + plot->inner.width / 2, y + 3 * em},
		      plot->graph->time_title, plot->font);
}

void prof_paint_diamond(struct prof_canvas *canvas, struct prof_point at, double em)
{
	double r = MARKER_RADIUS * em;
	struct prof_point corners[] = {
		{at.x, at.y - r}, {at.x + r, at.y}, {at.x, at.y + r}, {at.x - r, at.y}};

	prof_canvas_polygon(canvas, corners, PROF_COUNT(corners), prof_solid(canvas->theme->text));
}

/* A diamond that would touch the one before is left out. */
static void mark_detailed(const struct plot *plot)
{
	const struct prof_bands *bands = &plot->graph->bands;
	struct prof_point latest = {-INFINITY, 0};

	for (size_t i = 0; i < bands->timeline.count; i++) {
		const struct prof_sample *sample = &bands->timeline.samples[i];
		struct prof_point at = {x_of(plot, sample->time),
					y_of(plot, (double)sample->total)};

		if (prof_sample_is_detailed(sample) &&
		    (double)sample->total <= plot->graph->y.high &&
		    hypot(at.x - latest.x, at.y - latest.y) >= 2 * MARKER_RADIUS * plot->em) {
			prof_paint_diamond(plot->canvas, at, plot->em);
			latest = at;
		}
	}
}

static struct prof_box label_peak(const struct plot *plot)
{
	const struct prof_bands *bands = &plot->graph->bands;
	const struct prof_sample *peak = &bands->timeline.samples[bands->timeline.peak];
	struct prof_font font = {plot->em, plot->canvas->theme->text, .bold = true};
	struct prof_point summit = {x_of(plot, peak->time), y_of(plot, (double)peak->total)};
	struct prof_point label = {summit.x, summit.y - plot->em};
	double half = prof_canvas_measure(plot->canvas, font, plot->graph->peak_label) / 2;

	if (!peak->total)
		return (struct prof_box){0};
	prof_canvas_segment(plot->canvas, summit,
			    (struct prof_point){summit.x, summit.y - 0.7 * plot->em},
			    (struct prof_stroke){font.color, .width = plot->axis.width});
	label.x = fmax(label.x, plot->inner.x + fmin(half, plot->inner.width / 2));
	return write_centred(plot, label, plot->graph->peak_label, font);
}

void prof_paint_plot(struct prof_band_graph *graph, struct prof_canvas *canvas, struct prof_box box,
		     double em)
{
	struct plot plot = {graph,
			    canvas,
			    box,
			    .em = em,
			    .font = {0.95 * em, .color = canvas->theme->faint_text},
			    .axis = {canvas->theme->axis, .width = em / 12}};
	bool has_marks = !(graph->changes & PROF_NO_MARKS);
	double marks_height = 0;

	place_axes(&plot, 0);
	if (has_marks && graph->bands.labelled_mark_count)
		place_axes(&plot, marks_height = prof_mark_labels_height(&plot));
	paint_y_axis(&plot);
	prof_paint_bands(graph, canvas, plot.inner, em);
	paint_x_axis(&plot);
	prof_paint_curves(&plot);
	if (graph->bands.timeline.detailed_count < graph->bands.timeline.count)
		mark_detailed(&plot);

	struct prof_box peak_label = label_peak(&plot);

	if (has_marks)
		prof_paint_marks(&plot, marks_height, peak_label);
}
