/* The key: for each band its fill, name, size and share, and a word if it keeps growing. */
#include "render/graph/graph.h"

#include "libprof/table/wording.h"
#include "render/graph/labels.h"

#include <math.h>

/* In ems. */
#define HEADING_HEIGHT 1.9
#define ROOMY_ROW 1.75
#define TIGHT_ROW 1.3
#define DOUBLE_ROW 2.85
#define SWATCH 1.0
#define GAP 0.6
#define LEAST_NAME 9.0
#define USUAL_NAME 21.0
#define USUAL_PLACE 15.0

#define SMALL_PRINT 0.88
#define LEGIBLE 0.75 /* of the usual size */
#define MOST_COLUMNS 4
#define GROWING "growing"

/* Widths in ems. */
struct needs {
	double name, place, amount, share, trend;
};

struct key {
	struct prof_band_graph *graph;
	struct prof_canvas *canvas;
	struct needs needs;
	bool two_lines; /* an entry has a second, for its place and its share */
	size_t columns, rows;
	double em, width, row_height; /* of one entry */
	struct prof_band_labels labels;
};

static double ems(struct prof_canvas *canvas, const char *text, double size, bool bold)
{
	return prof_canvas_measure(canvas, (struct prof_font){size, .bold = bold}, text);
}

static struct needs measure(const struct prof_band_graph *graph, struct prof_canvas *canvas)
{
	struct needs needs = {0};

	for (size_t i = 0; i < graph->bands.list.count; i++) {
		const struct prof_band *band = &graph->bands.list.at[i];
		struct prof_key_figures figures = prof_key_figures(graph, band);

		needs.name = fmax(needs.name, ems(canvas, band->name, 1, false));
		needs.place = fmax(needs.place, ems(canvas, band->place, SMALL_PRINT, false));
		needs.amount = fmax(needs.amount, ems(canvas, figures.amount.text, 1, false));
		needs.share =
			fmax(needs.share, ems(canvas, figures.share.text, SMALL_PRINT, false));
		if (prof_band_grows(band))
			needs.trend = ems(canvas, GROWING, SMALL_PRINT, true) + GAP;
	}
	return needs;
}

static bool has_two_lines(struct needs needs, size_t count, double height, double em)
{
	return needs.place > 0 && (HEADING_HEIGHT + (double)count * DOUBLE_ROW) * em <= height;
}

/* What an entry takes beside its name. */
static double beside_name(struct needs needs, bool two_lines)
{
	return SWATCH + 2 * GAP + needs.amount + (two_lines ? 0 : needs.trend + GAP + needs.share);
}

static double beside_place(struct needs needs)
{
	return SWATCH + 2 * GAP + needs.trend + needs.share;
}

double prof_key_height(size_t band_count, double em)
{
	return (HEADING_HEIGHT + (double)band_count * TIGHT_ROW) * em;
}

/* Columns shorten the names, so take another only if it saves the text from being tiny. */
static void arrange(struct key *key, struct prof_box box, double em, size_t count)
{
	double least_name = fmin(key->needs.name, LEAST_NAME);
	double narrowest = beside_name(key->needs, false) + least_name;

	key->two_lines = has_two_lines(key->needs, count, box.height, em);
	if (key->two_lines)
		narrowest = fmax(beside_name(key->needs, true) + least_name,
				 beside_place(key->needs) + fmin(key->needs.place, LEAST_NAME / 2));
	for (size_t columns = 1; columns <= (key->two_lines ? 1 : MOST_COLUMNS); columns++) {
		size_t rows = (count + columns - 1) / columns;
		double gaps = (double)(columns - 1) * 2 * GAP;
		double size = fmin(fmin(em, box.height / prof_key_height(rows, 1)),
				   box.width / ((double)columns * narrowest + gaps));

		if (key->em >= LEGIBLE * em || size <= key->em * 1.15)
			continue;
		key->em = size;
		key->columns = columns;
		key->rows = rows;
		key->width = (box.width - gaps * size) / (double)columns;
	}
	key->row_height = fmin((key->two_lines ? DOUBLE_ROW : ROOMY_ROW) * key->em,
			       (box.height - HEADING_HEIGHT * key->em) / (double)key->rows);
}

double prof_key_width(struct prof_band_graph *graph, struct prof_canvas *canvas,
		      struct prof_box room, double em)
{
	struct key key = {graph, canvas, measure(graph, canvas), .rows = graph->bands.list.count};

	arrange(&key, room, em, graph->bands.list.count);

	double entry = beside_name(key.needs, key.two_lines) + fmin(key.needs.name, USUAL_NAME);

	if (key.two_lines)
		entry = fmax(entry, beside_place(key.needs) + fmin(key.needs.place, USUAL_PLACE));

	/* A little more, lest rounding cut a name that just fits. */
	double ems_in_all = (double)key.columns * (entry + 2 * GAP + 0.01) - 2 * GAP;

	return fmin(ems_in_all * key.em, room.width);
}

void prof_begin_band_tooltip(struct prof_band_graph *graph, struct prof_canvas *canvas,
			     const struct prof_band *band)
{
	struct prof_key_figures figures = prof_key_figures(graph, band);
	struct prof_sink *text = &graph->scratch;

	text->size = 0;
	prof_put_name(text, band->name);
	prof_put(text, *band->place ? "\n" : "");
	prof_put_name(text, band->place);
	prof_printf(text, "\n%s %s", figures.amount.text,
		    figures.is_absent ? "at most, and none at the peak" : prof_key_heading(graph));
	prof_canvas_begin_tooltip(canvas, prof_sink_text(text));
}

static void paint_swatch(const struct key *key, struct prof_point at, struct prof_fill fill)
{
	double height = (key->two_lines ? 2.1 : 1) * key->em, width = SWATCH * key->em;
	struct prof_point corners[] = {{at.x, at.y},
				       {at.x + width, at.y},
				       {at.x + width, at.y + height},
				       {at.x, at.y + height},
				       {at.x, at.y}};

	prof_canvas_rectangle(key->canvas, (struct prof_box){at.x, at.y, width, height}, fill);
	if (key->canvas->theme->monochrome)
		prof_canvas_line(
			key->canvas, corners, PROF_COUNT(corners),
			(struct prof_stroke){key->canvas->theme->text, .width = key->em / 24});
}

static void paint_entry(const struct key *key, struct prof_point at, size_t index,
			const char *label)
{
	struct prof_band_graph *graph = key->graph;
	struct prof_canvas *canvas = key->canvas;
	const struct prof_band *band = &graph->bands.list.at[index];
	const struct prof_theme *theme = canvas->theme;
	double em = key->em, left = at.x + (SWATCH + GAP) * em, right = at.x + key->width;
	double upper = at.y + 0.85 * em, lower = upper + (key->two_lines ? 1.15 * em : 0);
	double amount_end = right - (key->two_lines ? 0 : (key->needs.share + GAP) * em);
	double trend_end = (key->two_lines ? right - key->needs.share * em
					   : amount_end - key->needs.amount * em) -
			   GAP * em;
	struct prof_font small = {SMALL_PRINT * em, .color = theme->faint_text};
	struct prof_key_figures figures = prof_key_figures(graph, band);

	prof_begin_band_tooltip(graph, canvas, band);
	paint_swatch(key, at, graph->fills[index]);
	prof_canvas_text(canvas, (struct prof_point){left, upper}, label,
			 (struct prof_font){em, .color = theme->text});
	if (key->two_lines)
		prof_canvas_text(canvas, (struct prof_point){left, lower},
				 prof_canvas_fit(canvas, &graph->scratch, small, band->place,
						 key->width - beside_place(key->needs) * em,
						 band->is_path ? prof_put_short_function
							       : prof_put_path_ending),
				 small);
	if (prof_band_grows(band))
		prof_canvas_text(
			canvas, (struct prof_point){trend_end, lower}, GROWING,
			(struct prof_font){small.size, theme->alert, PROF_ALIGN_RIGHT, true});
	prof_canvas_text(canvas, (struct prof_point){amount_end, upper}, figures.amount.text,
			 (struct prof_font){em, figures.is_absent ? theme->faint_text : theme->text,
					    .align = PROF_ALIGN_RIGHT});
	small.align = PROF_ALIGN_RIGHT;
	prof_canvas_text(canvas, (struct prof_point){right, lower}, figures.share.text, small);
	prof_canvas_end_tooltip(canvas);
}

static void paint_heading(const struct key *key, struct prof_point at)
{
	prof_canvas_text(key->canvas, (struct prof_point){at.x + key->width, at.y + 1.2 * key->em},
			 prof_key_heading(key->graph),
			 (struct prof_font){SMALL_PRINT * key->em, key->canvas->theme->faint_text,
					    .align = PROF_ALIGN_RIGHT});
}

static struct prof_label_room room_for_labels(const struct key *key)
{
	double trend = key->two_lines ? 0 : key->needs.trend * key->em;
	double beside = beside_name(key->needs, key->two_lines) * key->em - trend;

	return (struct prof_label_room){
		key->canvas, {.size = key->em}, key->width - beside, trend, key->two_lines};
}

/* For @count entries in @box. */
static prof_error *lay_out(struct key *key, struct prof_box box, double em, size_t count)
{
	prof_band_labels_clear(&key->labels);
	*key = (struct key){key->graph, key->canvas, key->needs, .rows = count};
	arrange(key, box, em, count);
	return prof_label_bands(&key->labels, &key->graph->bands, room_for_labels(key));
}

/* @count bands, from the @skipped'th below the top. */
static void paint_entries(const struct key *key, struct prof_box box, size_t skipped, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		size_t band = key->graph->bands.list.count - 1 - skipped - i,
		       column = i / key->rows;
		struct prof_point at = {box.x + (double)column * (key->width + 2 * GAP * key->em),
					box.y};

		if (i % key->rows == 0)
			paint_heading(key, at);
		at.y += HEADING_HEIGHT * key->em + (double)(i % key->rows) * key->row_height;
		paint_entry(key, at, band, key->labels.at[band]);
	}
}

void prof_paint_key(struct prof_band_graph *graph, struct prof_canvas *canvas, struct prof_box box,
		    double em)
{
	struct key key = {graph, canvas, .needs = measure(graph, canvas)};

	prof_canvas_fail(canvas, lay_out(&key, box, em, graph->bands.list.count));
	if (!canvas->error)
		paint_entries(&key, box, 0, graph->bands.list.count);
	prof_band_labels_clear(&key.labels);
}

void prof_paint_key_pages(struct prof_band_graph *graph, struct prof_canvas *canvas, double em,
			  prof_begin_page_fn *begin_page)
{
	struct key key = {graph, canvas, .needs = measure(graph, canvas)};
	size_t total = graph->bands.list.count, laid_out = 0;

	for (size_t done = 0, count; done < total; done += count) {
		struct prof_box page = begin_page(graph, canvas, em);

		count = 1;
		while (done + count < total && prof_key_height(count + 1, em) <= page.height)
			count++;
		/* That labels every band, and only the last page differs. */
		if (count != laid_out)
			prof_canvas_fail(canvas, lay_out(&key, page, em, laid_out = count));
		if (!canvas->error)
			paint_entries(&key, page, done, count);
		prof_canvas_next_page(canvas);
	}
	prof_band_labels_clear(&key.labels);
}
