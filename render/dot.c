#include "render/dot.h"

#include "libprof/base/path-endings.h"
#include "libprof/options/options.h"
#include "libprof/questions/tree/diagram.h"
#include "libprof/table/wording.h"

#include <inttypes.h>
#include <math.h>

#define NAME_WIDTH 44
#define LONGEST_TEXT 1000 /* Graphviz refuses a string of 16 KiB */
#define CAPTION_WIDTH 120

struct printer {
	struct prof_sink *sink;
	struct prof_sink scratch;
	size_t name_width;
};

/* Within quotes, Graphviz obeys backslashes, and reads "&amp;" and its like as entities. */
static void put_escaped(struct prof_sink *sink, const char *text)
{
	for (; *text; text++) {
		if (*text == '"' || *text == '\\')
			prof_put_char(sink, '\\');
		if (*text == '&')
			prof_put(sink, "&amp;");
		else
			prof_put_char(sink, *text);
	}
}

typedef void shorten_fn(struct prof_sink *sink, const char *text, size_t width);

static void put_short(struct printer *printer, const char *text, size_t width, shorten_fn *shorten)
{
	printer->scratch.size = 0;
	shorten(&printer->scratch, text, width);
	put_escaped(printer->sink, prof_sink_text(&printer->scratch));
}

/* From a pale yellow to a red that black text can still be read on, darker all the way. */
static void put_heat(struct prof_sink *sink, double share)
{
	static const double stops[][3] = {{255, 253, 235}, {254, 217, 142}, {244, 132, 92}};
	double heat = 2 * sqrt(fmin(share, 1));
	size_t stop = heat >= 1;

	prof_put_char(sink, '#');
	for (size_t i = 0; i < 3; i++)
		prof_printf(sink, "%02lx",
			    lround(stops[stop][i] +
				   (heat - (double)stop) * (stops[stop + 1][i] - stops[stop][i])));
}

static void put_box(struct printer *printer, const prof_table *boxes, size_t row, const char *place)
{
	const char *function = prof_table_at(boxes, row, PROF_BOX_FUNCTION).as.text;
	int64_t cycle = prof_table_at(boxes, row, PROF_BOX_CYCLE).as.integer;
	struct prof_sink *sink = printer->sink;

	prof_printf(sink, "\tn%zu [label=\"", row);
	put_short(printer, function, prof_width_to_know(sink, function, printer->name_width),
		  prof_put_short_function);
	if (*place) {
		prof_put(sink, "\\n");
		put_short(printer, place, NAME_WIDTH, prof_put_path_ending);
	}
	prof_printf(sink, "\\n%s\\nself %s", prof_table_at(boxes, row, PROF_BOX_INCLUSIVE).as.text,
		    prof_table_at(boxes, row, PROF_BOX_SELF).as.text);
	if (cycle)
		prof_printf(sink, "\\ncycle %" PRId64, cycle);
	prof_put(sink, "\", tooltip=\"");
	put_short(printer, function, LONGEST_TEXT, prof_put_short_function);
	prof_put(sink, "\", fillcolor=\"");
	put_heat(sink, prof_table_at(boxes, row, PROF_BOX_SHARE).as.real);
	prof_put(sink, cycle ? "\", peripheries=2];\n" : "\"];\n");
}

static prof_error *put_boxes(struct printer *printer, const prof_table *boxes)
{
	const char **places;

	PROF_TRY(PROF_NEW(&places, boxes->rows.count));
	for (size_t row = 0; row < boxes->rows.count; row++)
		places[row] = prof_table_at(boxes, row, PROF_BOX_PLACE).as.text;

	prof_error *err = prof_cut_to_endings(places, boxes->rows.count);

	for (size_t row = 0; !err && row < boxes->rows.count; row++)
		put_box(printer, boxes, row, places[row]);
	free(places);
	return err;
}

static void put_arrow(struct prof_sink *sink, const prof_table *arrows, size_t row)
{
	prof_value cost = prof_table_at(arrows, row, PROF_ARROW_COST);
	int64_t calls = prof_table_at(arrows, row, PROF_ARROW_CALLS).as.integer;
	double share = fmin(prof_table_at(arrows, row, PROF_ARROW_SHARE).as.real, 1);

	prof_printf(sink, "\tn%" PRId64 " -> n%" PRId64 " [label=\"",
		    prof_table_at(arrows, row, PROF_ARROW_CALLER).as.integer,
		    prof_table_at(arrows, row, PROF_ARROW_CALLEE).as.integer);
	if (cost.type == PROF_TEXT)
		prof_printf(sink, " %s\\l", cost.as.text);
	if (calls)
		prof_printf(sink, " %s×\\l", prof_amount(calls, NULL).text);
	prof_printf(sink, "\", penwidth=%s, weight=%ld%s];\n", prof_fixed(1 + 3 * share, 1).text,
		    1 + lround(20 * share),
		    prof_table_at(arrows, row, PROF_ARROW_RECURSIVE).as.boolean ? ", style=dashed"
										: "");
}

prof_error *prof_print_dot(struct prof_sink *sink, const prof_table *table,
			   const prof_options *opts)
{
	prof_value arrows = prof_table_property(table, PROF_ARROWS);
	struct printer printer = {.sink = sink,
				  .name_width = prof_option_given(opts, PROF_OPT_FULL_NAMES)
							? LONGEST_TEXT
							: NAME_WIDTH};

	if (arrows.type != PROF_TABLE)
		return prof_fail(
			PROF_ERR_USAGE,
			"only a tree that was made for the format \"dot\" can be printed in it");
	prof_put(sink, "digraph calls {\n\tgraph [fontname=Helvetica, fontsize=12, labelloc=t, "
		       "labeljust=l, ranksep=0.3, label=\"");
	for (size_t i = 0; i < table->captions.count; i++) {
		put_short(&printer, table->captions.at[i], CAPTION_WIDTH, prof_put_short_text);
		prof_put(sink, "\\l");
	}
	prof_put(sink,
		 "\"];\n\tnode [shape=box, style=\"filled,rounded\", color=\"#555555\", "
		 "fontname=Helvetica, fontsize=10];\n"
		 "\tedge [color=\"#555555\", arrowsize=0.7, fontname=Helvetica, fontsize=9];\n");

	prof_error *err = put_boxes(&printer, table);

	for (size_t row = 0; row < arrows.as.table->rows.count; row++)
		put_arrow(sink, arrows.as.table, row);
	prof_put(sink, "}\n");
	return prof_sink_close(&printer.scratch, err);
}
