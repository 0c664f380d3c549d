/* What a band graph shows, whether as a picture or in a terminal. */
#ifndef PROF_GRAPH_GRAPH_H
#define PROF_GRAPH_GRAPH_H

#include "libprof/analysis/bands/bands.h"
#include "render/canvas/canvas.h"
#include "render/graph/axis.h"

/* The values of the option "hp2ps-layout", in the order of their names. */
enum prof_layout_change {
	PROF_NO_KEY = 1 << 0,
	PROF_KEY_PAGES = 1 << 1,
	PROF_NO_MARKS = 1 << 2,
	PROF_ONE_LINE_TITLE = 1 << 3,
	PROF_TWO_LINE_TITLE = 1 << 4
};

struct prof_band_graph {
	struct prof_bands bands;
	struct prof_fill *fills;
	struct prof_axis x, y;
	unsigned changes;    /* enum prof_layout_change */
	bool may_join_title; /* to its subtitle, if both fit on one line */
	bool as_bars;        /* each sample stands alone, and is not joined to the next */

	const char *title, *document_title;
	const char *subtitle;   /* the date and the area */
	const char *time_title; /* of the x axis */
	const char *peak_label;
	const char **curve_words; /* by curve, for the legend */
	const char *note;         /* on what is estimated, or "" */

	struct prof_sink scratch; /* for one text at a time */
	struct prof_arena arena;
};

/* graph.c */

/* @graph must be closed even if this fails. */
prof_error *prof_band_graph_open(struct prof_band_graph *graph, const prof_profile *profile,
				 const prof_options *opts);

/* Returns @err if that is set, or else any failure of the scratch text. */
prof_error *prof_band_graph_close(struct prof_band_graph *graph, prof_error *err);

/* What the key says of a band: its size at the peak, or for a flow its sum. */
struct prof_key_figures {
	struct prof_digits amount, share;
	bool is_absent; /* at the peak, so that the amount is its own greatest */
};

struct prof_key_figures prof_key_figures(const struct prof_band_graph *graph,
					 const struct prof_band *band);
const char *prof_key_heading(const struct prof_band_graph *graph);

/* page.c */

#define PROF_GRAPH_WIDTH 1100
#define PROF_GRAPH_HEIGHT 560

/* Begin @canvas and draw on it. The caller ends it. */
void prof_band_graph_paint(struct prof_band_graph *graph, struct prof_canvas *canvas,
			   prof_write_fn *write, void *data);

/* plot.c: the bands, their axes and labels. @em is the size of ordinary text. */

void prof_paint_plot(struct prof_band_graph *graph, struct prof_canvas *canvas, struct prof_box box,
		     double em);
void prof_paint_diamond(struct prof_canvas *canvas, struct prof_point at, double em);

/* curves.c: a sample of each curve's line, and its words, side by side in @line. */

void prof_paint_curve_legend(struct prof_band_graph *graph, struct prof_canvas *canvas,
			     struct prof_box line, double em);

/* shapes.c: the bands alone, filling @box. */

void prof_paint_bands(struct prof_band_graph *graph, struct prof_canvas *canvas,
		      struct prof_box box, double em);

/* key.c */

/* How much of the width of @room the key would take. */
double prof_key_width(struct prof_band_graph *graph, struct prof_canvas *canvas,
		      struct prof_box room, double em);
double prof_key_height(size_t band_count, double em);

/* It makes its text smaller if it must. */
void prof_paint_key(struct prof_band_graph *graph, struct prof_canvas *canvas, struct prof_box box,
		    double em);

/* Paints what heads a page, and returns the rest of it, which is the same for each. */
typedef struct prof_box prof_begin_page_fn(struct prof_band_graph *graph,
					   struct prof_canvas *canvas, double em);

/* On as many pages as it takes. */
void prof_paint_key_pages(struct prof_band_graph *graph, struct prof_canvas *canvas, double em,
			  prof_begin_page_fn *begin_page);

/* The band's name in full, its place and its figures. */
void prof_begin_band_tooltip(struct prof_band_graph *graph, struct prof_canvas *canvas,
			     const struct prof_band *band);

/* text.c */

prof_error *prof_band_graph_print(struct prof_band_graph *graph, const prof_options *opts,
				  struct prof_sink *sink);

#endif
