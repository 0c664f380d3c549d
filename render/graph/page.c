/* The page of a band graph: title on top, plot and key side by side, a note beneath. */
#include "render/graph/graph.h"

#include "libprof/table/wording.h"

#include <math.h>

#define USUAL_EM 12.0

/* On a smaller page than this, everything shrinks together. */
#define SMALLEST_WIDTH 480.0
#define SMALLEST_HEIGHT 300.0

/* In ems. */
#define MARGIN 1.6
#define TITLE_SIZE 1.4
#define TITLE_HEIGHT 1.9
#define LINE_HEIGHT 1.5
#define GUTTER 1.8

#define GREATEST_KEY_SHARE 0.42

/* Text grows more slowly than the page, so that a large one has room for longer names. */
static double em_for(const struct prof_canvas *canvas)
{
	double shortage = fmin(canvas->width / SMALLEST_WIDTH, canvas->height / SMALLEST_HEIGHT);
	double plenty = fmin(canvas->width / PROF_GRAPH_WIDTH, canvas->height / PROF_GRAPH_HEIGHT);

	if (plenty > 1)
		return USUAL_EM * pow(plenty, 0.75);
	return USUAL_EM * fmin(shortage, 1) * fmax(0.85, fmin(plenty + 0.2, 1));
}

static void take_top(struct prof_box *box, double height)
{
	box->y += height;
	box->height -= height;
}

/* Returns the width that it took. */
static double write_line(struct prof_band_graph *graph, struct prof_canvas *canvas,
			 struct prof_point at, const char *text, struct prof_font font,
			 double width)
{
	const char *shown =
		prof_canvas_fit(canvas, &graph->scratch, font, text, width, prof_put_text_start);
	bool is_cut = strlen(shown) != strlen(text);

	if (is_cut)
		prof_canvas_begin_tooltip(canvas, text);
	prof_canvas_text(canvas, at, shown, font);
	if (is_cut)
		prof_canvas_end_tooltip(canvas);
	return prof_canvas_measure(canvas, font, shown);
}

/* Returns the rest of the page. */
static struct prof_box paint_title(struct prof_band_graph *graph, struct prof_canvas *canvas,
				   double em)
{
	struct prof_box page = {MARGIN * em, MARGIN * em * 0.8, canvas->width - 2 * MARGIN * em,
				canvas->height - 2 * MARGIN * em * 0.8};
	struct prof_font large = {TITLE_SIZE * em, canvas->theme->text, .bold = true};
	struct prof_font small = {em, .color = canvas->theme->faint_text};
	struct prof_point at = {page.x, page.y + large.size * PROF_ASCENT};
	double taken = 0;
	double joined = prof_canvas_measure(canvas, large, graph->title) + em +
			prof_canvas_measure(canvas, small, graph->subtitle);

	if (graph->changes & PROF_ONE_LINE_TITLE ||
	    (graph->may_join_title && joined <= page.width)) {
		small.align = PROF_ALIGN_RIGHT;
		taken = em + write_line(graph, canvas, (struct prof_point){at.x + page.width, at.y},
					graph->subtitle, small, page.width * 0.7);
	}
	write_line(graph, canvas, at, graph->title, large, page.width - taken);
	take_top(&page, TITLE_HEIGHT * em);
	if (taken == 0) {
		write_line(graph, canvas, (struct prof_point){at.x, page.y + em * PROF_ASCENT},
			   graph->subtitle, small, page.width);
		take_top(&page, LINE_HEIGHT * em);
	}
	return page;
}

static void paint_note(struct prof_band_graph *graph, struct prof_canvas *canvas,
		       struct prof_box *page, double em)
{
	const struct prof_bands *bands = &graph->bands;
	struct prof_font font = {0.92 * em, .color = canvas->theme->faint_text};
	struct prof_point at = {page->x, page->y + page->height - font.size * PROF_DESCENT};

	if (bands->timeline.detailed_count &&
	    bands->timeline.detailed_count < bands->timeline.count) {
		prof_paint_diamond(canvas,
				   (struct prof_point){at.x + 0.35 * em, at.y - PROF_MIDLINE * em},
				   em);
		at.x += 1.1 * em;
	}
	write_line(graph, canvas, at, graph->note, font, page->x + page->width - at.x);
	page->height -= LINE_HEIGHT * em;
}

static void make_room_for_key(const struct prof_band_graph *graph, struct prof_canvas *canvas)
{
	double around = (2 * MARGIN + TITLE_HEIGHT + 2 * LINE_HEIGHT) * USUAL_EM;
	double wanted = ceil(around + prof_key_height(graph->bands.list.count, USUAL_EM));

	canvas->height =
		fmax(canvas->height,
		     fmin(wanted, fmin(2 * PROF_GRAPH_HEIGHT, prof_canvas_longest_side(canvas))));
}

void prof_band_graph_paint(struct prof_band_graph *graph, struct prof_canvas *canvas,
			   prof_write_fn *write, void *data)
{
	bool has_key = !(graph->changes & PROF_NO_KEY);
	bool key_apart = has_key && graph->changes & PROF_KEY_PAGES && canvas->backend->next_page;
	double em = em_for(canvas);

	if (has_key && !key_apart && !canvas->size_given)
		make_room_for_key(graph, canvas);
	prof_canvas_begin(canvas, graph->document_title, write, data);
	if (key_apart)
		prof_paint_key_pages(graph, canvas, em, paint_title);

	struct prof_box plot = paint_title(graph, canvas, em);

	if (graph->bands.curves.count) {
		prof_paint_curve_legend(graph, canvas, plot, em);
		take_top(&plot, LINE_HEIGHT * em);
	}
	if (*graph->note)
		paint_note(graph, canvas, &plot, em);
	if (has_key && !key_apart) {
		struct prof_box key = plot;

		key.width *= GREATEST_KEY_SHARE;
		key.width = prof_key_width(graph, canvas, key, em);
		key.x += plot.width - key.width;
		plot.width -= key.width + GUTTER * em;
		prof_paint_key(graph, canvas, key, em);
	}
	prof_paint_plot(graph, canvas, plot, em);
}
