/*
 * A mark is a triangle beneath the plot. One with a label also has a line up to that, like a flag
 * on a pole. A flag that would meet an earlier one hangs a row lower, so no pole crosses a label.
 */
#include "render/graph/plot.h"

#include "libprof/table/wording.h"

/* In ems. */
#define ROW_HEIGHT 1.25
#define LONGEST_LABEL 18.0
#define SHORTEST_LABEL 3.0
#define POLE_GAP 0.3
#define DASH 0.25
#define HEIGHT_FOR_A_ROW 7.0 /* of the plot */

#define MOST_ROWS 4
#define MARK_SLOTS 256

struct flags {
	const struct plot *plot;
	size_t row_count;
	double ends[MOST_ROWS]; /* of each row's last label, from the top row down */
};

struct flag {
	size_t row;
	double pole, left;
	const char *text; /* in the graph's scratch space */
};

static bool is_on_axis(const struct plot *plot, const struct prof_band_mark *mark)
{
	double share = prof_axis_share(&plot->graph->x, mark->time);

	return share >= 0 && share <= 1;
}

/* False if the @mark has no label, or there is no room for that. */
static bool hang(struct flags *flags, const struct prof_band_mark *mark, struct flag *flag)
{
	const struct plot *plot = flags->plot;
	double em = plot->em, gap = POLE_GAP * em, earlier = plot->outer.x;

	if (!*mark->label || !is_on_axis(plot, mark))
		return false;
	*flag = (struct flag){.pole = x_of(plot, mark->time)};
	for (size_t row = 0; row < flags->row_count; row++) {
		earlier = fmax(earlier, flags->ends[row]);
		if (flags->ends[row] > flag->pole)
			flag->row = row + 1;
	}

	double after = plot->inner.x + plot->inner.width + em - flag->pole - gap;
	double before = flag->pole - gap - earlier;
	double wanted = fmin(prof_canvas_measure(plot->canvas, plot->font, mark->label),
			     LONGEST_LABEL * em);
	bool points_left = after < wanted && before > after;
	double room = fmin(points_left ? before : after, LONGEST_LABEL * em);

	if (flag->row == flags->row_count || room < fmin(wanted, SHORTEST_LABEL * em))
		return false;
	flag->text = prof_canvas_fit(plot->canvas, &plot->graph->scratch, plot->font, mark->label,
				     room, prof_put_text_start);

	double width = prof_canvas_measure(plot->canvas, plot->font, flag->text);

	flag->left = points_left ? flag->pole - gap - width : flag->pole + gap;
	flags->ends[flag->row] = fmax(flag->left + width, flag->pole) + 2 * gap;
	return true;
}

double prof_mark_labels_height(const struct plot *plot)
{
	const struct prof_bands *bands = &plot->graph->bands;
	struct flags flags = {
		plot,
		.row_count = (size_t)fmax(
			fmin(plot->inner.height / plot->em / HEIGHT_FOR_A_ROW, MOST_ROWS), 0)};
	struct flag flag;
	size_t used = 0;

	for (size_t i = 0; i < bands->marks.count; i++) {
		if (hang(&flags, &bands->marks.at[i], &flag))
			used = PROF_MAX(used, flag.row + 1);
	}
	return (double)used * ROW_HEIGHT * plot->em;
}

static void paint_flag(const struct plot *plot, const struct flag *flag, struct prof_box spared)
{
	struct prof_stroke pole = {plot->font.color, plot->axis.width, DASH * plot->em};
	struct prof_point top = {flag->pole,
				 plot->outer.y + (double)flag->row * ROW_HEIGHT * plot->em};
	struct prof_font font = plot->font;

	font.color = plot->canvas->theme->text;
	prof_canvas_text(plot->canvas,
			 (struct prof_point){flag->left, top.y + PROF_ASCENT * font.size},
			 flag->text, font);
	if (top.x >= spared.x && top.x <= spared.x + spared.width) {
		prof_canvas_segment(plot->canvas, top, (struct prof_point){top.x, spared.y}, pole);
		top.y = spared.y + spared.height;
	}
	prof_canvas_segment(plot->canvas, top,
			    (struct prof_point){top.x, plot->inner.y + plot->inner.height}, pole);
}

static void paint_triangle(const struct plot *plot, double x)
{
	double y = plot->inner.y + plot->inner.height, radius = MARKER_RADIUS * plot->em;
	struct prof_point corners[] = {
		{x, y}, {x + radius, y + 1.8 * radius}, {x - radius, y + 1.8 * radius}};

	prof_canvas_polygon(plot->canvas, corners, PROF_COUNT(corners),
			    prof_solid(plot->font.color));
}

static void begin_tooltip(const struct plot *plot, const char *label)
{
	struct prof_sink *text = &plot->graph->scratch;

	text->size = 0;
	prof_put_name(text, label);
	prof_canvas_begin_tooltip(plot->canvas, prof_sink_text(text));
}

/* Of triangles that would cover each other, only the first is drawn. */
void prof_paint_marks(const struct plot *plot, double height, struct prof_box spared)
{
	const struct prof_bands *bands = &plot->graph->bands;
	struct flags flags = {plot, .row_count = (size_t)lround(height / plot->em / ROW_HEIGHT)};
	long taken = -1;

	for (size_t i = 0; i < bands->marks.count; i++) {
		const struct prof_band_mark *mark = &bands->marks.at[i];
		struct flag flag;

		if (!is_on_axis(plot, mark))
			continue;
		if (hang(&flags, mark, &flag))
			paint_flag(plot, &flag, spared);

		long slot = lround(prof_axis_share(&plot->graph->x, mark->time) * MARK_SLOTS);

		if (slot == taken)
			continue;
		taken = slot;
		if (*mark->label)
			begin_tooltip(plot, mark->label);
		paint_triangle(plot, x_of(plot, mark->time));
		if (*mark->label)
			prof_canvas_end_tooltip(plot->canvas);
	}
}
