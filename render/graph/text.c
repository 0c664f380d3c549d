/* The band graph in a terminal: coloured blocks, or else a letter for each band. */
#include "render/graph/graph.h"

#include "libprof/base/units.h"
#include "libprof/table/wording.h"
#include "render/graph/labels.h"
#include "render/graph/skyline.h"

#include <math.h>

#define USUAL_ROWS 18
#define LEAST_SIDE 4
#define GREATEST_SIDE 1000
#define NARROWEST 40
#define WIDEST 400
#define EIGHTHS 8
#define MOST_LISTED_MARKS 20

/* Part of the way from one corner of the skyline to another. */
struct column {
	size_t from, to;
	double progress;
	bool has_bands;
};

struct terminal {
	struct prof_band_graph *graph;
	struct prof_sink *sink;
	size_t width, margin;
	size_t columns, rows; /* of the plot */
	bool colored;
	struct prof_skyline skyline;
	struct column *places; /* by column */
};

/* Letters go from the top down, as the key does. */
static char symbol_of(const struct terminal *terminal, size_t band)
{
	static const char neutrals[] = ".:=-";
	static const char letters[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
	const struct prof_bands *bands = &terminal->graph->bands;
	enum prof_band_kind kind = bands->list.at[band].kind;

	if (kind != PROF_BAND_CODE)
		return neutrals[kind];
	return letters[(bands->list.count - 1 - band) % (sizeof letters - 1)];
}

static char symbol_of_curve(size_t curve)
{
	static const char symbols[] = "*~'";

	return symbols[curve % (sizeof symbols - 1)];
}

/* The nearest of the 256 colours, which more terminals have than true colour. */
static unsigned terminal_color(prof_color color, bool grey)
{
	unsigned index = 0;

	if (grey)
		return 232 + PROF_MIN((color >> 8 & 0xff) / 10, 23);
	for (int shift = 16; shift >= 0; shift -= 8) {
		unsigned level = color >> shift & 0xff;

		index = index * 6 + (level < 48 ? 0 : level < 115 ? 1 : (level - 35) / 40);
	}
	return 16 + index;
}

static void put_cell(const struct terminal *terminal, size_t band, long eighths)
{
	static const char *const blocks[EIGHTHS] = {"\u2581", "\u2582", "\u2583", "\u2584",
						    "\u2585", "\u2586", "\u2587", "\u2588"};
	struct prof_fill fill = terminal->graph->fills[band];
	bool grey = terminal->graph->bands.list.at[band].kind != PROF_BAND_CODE;
	char symbol[] = {symbol_of(terminal, band), '\0'};

	if (!terminal->colored)
		prof_put(terminal->sink, eighths >= EIGHTHS / 2 ? symbol : "_");
	else
		prof_printf(terminal->sink, "\033[38;5;%um%s\033[0m",
			    terminal_color(fill.color, grey),
			    fill.hatch ? symbol : blocks[eighths - 1]);
}

/* A column shows the tallest of the corners in it, or else the lines that pass through it. */
static void place_columns(struct terminal *terminal)
{
	const struct prof_skyline *skyline = &terminal->skyline;
	size_t count = skyline->band_count, next = 0;

	for (size_t column = 0; column < terminal->columns; column++) {
		double middle = ((double)column + 0.5) / (double)terminal->columns, progress = 0;
		double end = (double)(column + 1) / (double)terminal->columns;
		size_t from = next, to = next;

		for (; next < skyline->corner_count && skyline->x[next] <= end; next++) {
			if (prof_skyline_height(skyline, next, count) >
			    prof_skyline_height(skyline, to, count))
				from = to = next;
		}
		if (to == skyline->corner_count)
			return;
		if (!next)
			continue;
		if (to == next && to) {
			from = to - 1;
			progress =
				(middle - skyline->x[from]) / (skyline->x[to] - skyline->x[from]);
		}
		terminal->places[column] = (struct column){from, to, progress, true};
	}
}

/* In rows. */
static double top_of(const struct terminal *terminal, size_t column, size_t band)
{
	const struct prof_skyline *skyline = &terminal->skyline;
	struct column place = terminal->places[column];

	if (!place.has_bands)
		return 0;
	return (double)terminal->rows *
	       (prof_skyline_height(skyline, place.from, band + 1) * (1 - place.progress) +
		prof_skyline_height(skyline, place.to, band + 1) * place.progress);
}

/* The lowest that reaches @height, in rows. */
static size_t band_at(const struct terminal *terminal, size_t column, double height)
{
	size_t low = 0, high = terminal->skyline.band_count - 1;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (top_of(terminal, column, middle) < height)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* By a straight line between its points. It has none before the first or after the last. */
static double height_of(const struct prof_band_curve *curve, double time)
{
	const struct prof_curve_point *point = prof_curve_at(curve, time);

	if (!point || point == &curve->points[curve->count - 1])
		return NAN;
	return (double)point->value + ((double)point[1].value - (double)point->value) *
					      (time - point->time) / (point[1].time - point->time);
}

/* The symbol of the first curve that passes through a cell, or 0. */
static char curve_in(const struct terminal *terminal, size_t column, size_t row)
{
	const struct prof_band_graph *graph = terminal->graph;
	double share = ((double)column + 0.5) / (double)terminal->columns;
	double time = graph->x.low + share * (graph->x.high - graph->x.low);

	for (size_t i = 0; i < graph->bands.curves.count; i++) {
		double height =
			prof_axis_share(&graph->y, height_of(&graph->bands.curves.at[i], time));

		if (floor(height * (double)terminal->rows) == (double)row)
			return symbol_of_curve(i);
	}
	return 0;
}

static void put_row(const struct terminal *terminal, size_t row)
{
	size_t count = terminal->graph->bands.list.count, blanks = 0;

	for (size_t column = 0; column < terminal->columns; column++) {
		double filled = fmin(top_of(terminal, column, count - 1) - (double)row, 1);
		long eighths = lround(filled * EIGHTHS);
		char curve = curve_in(terminal, column, row);

		if (eighths < 1 && !curve) {
			blanks++;
			continue;
		}
		prof_put_repeated(terminal->sink, ' ', blanks);
		blanks = 0;
		if (curve) {
			prof_put_char(terminal->sink, curve);
			continue;
		}
		put_cell(terminal, band_at(terminal, column, (double)row + filled / 2), eighths);
	}
	prof_put_char(terminal->sink, '\n');
}

static void put_right(struct prof_sink *sink, const char *text, size_t width)
{
	prof_put_repeated(sink, ' ', width - PROF_MIN(prof_text_width(text), width));
	prof_put(sink, text);
}

static void put_rows(const struct terminal *terminal)
{
	const struct prof_axis *axis = &terminal->graph->y;

	for (size_t row = terminal->rows; row--;) {
		struct prof_digits label = {""};

		for (size_t i = 1; i < axis->tick_count; i++) {
			if (ceil(prof_axis_share(axis, prof_axis_tick(axis, i)) *
				 (double)terminal->rows) == (double)row + 1)
				label = prof_axis_label(axis, i);
		}
		put_right(terminal->sink, label.text, terminal->margin - 2);
		prof_put(terminal->sink, *label.text ? " +" : " |");
		put_row(terminal, row);
	}
}

/* Counting from the y axis. */
static size_t column_of(const struct terminal *terminal, double time)
{
	return (size_t)lround(fmax(prof_axis_share(&terminal->graph->x, time), 0) *
			      (double)terminal->columns);
}

static size_t column_of_tick(const struct terminal *terminal, size_t index)
{
	return column_of(terminal, prof_axis_tick(&terminal->graph->x, index));
}

/* Beneath the axis, the number of each labelled mark that there is room for. */
static void put_mark_numbers(const struct terminal *terminal)
{
	const struct prof_bands *bands = &terminal->graph->bands;
	size_t written = 0, number = 0;

	for (size_t i = 0; i < bands->marks.count && number < MOST_LISTED_MARKS; i++) {
		if (!*bands->marks.at[i].label)
			continue;

		struct prof_digits text = prof_amount((int64_t)++number, NULL);
		size_t end = terminal->margin + column_of(terminal, bands->marks.at[i].time);

		if (end > written + strlen(text.text)) {
			put_right(terminal->sink, text.text, end - written);
			written = end;
		}
	}
	prof_put(terminal->sink, number ? "\n" : "");
}

static void put_x_axis(const struct terminal *terminal)
{
	const struct prof_axis *axis = &terminal->graph->x;
	struct prof_sink *sink = terminal->sink;
	size_t written = 0;

	put_right(sink, "0 ", terminal->margin - 1);
	for (size_t column = 0, tick = 0; column <= terminal->columns; column++) {
		bool is_tick = tick < axis->tick_count && column_of_tick(terminal, tick) == column;

		tick += is_tick;
		prof_put_char(sink, is_tick || !column ? '+' : '-');
	}
	prof_put_char(sink, '\n');
	put_mark_numbers(terminal);
	for (size_t i = 0; i < axis->tick_count; i++) {
		struct prof_digits label = prof_axis_label(axis, i);
		size_t size = prof_text_width(label.text);
		size_t end = PROF_MIN(terminal->margin + column_of_tick(terminal, i) + size / 2,
				      terminal->width);

		if (end > written + size) {
			put_right(sink, label.text, end - written);
			written = end;
		}
	}
	prof_put_char(sink, '\n');
}

static void put_line(const struct terminal *terminal, size_t indent, const char *text)
{
	prof_put_repeated(terminal->sink, ' ', indent);
	prof_put_text_start(terminal->sink, text, terminal->width - indent);
	prof_put_char(terminal->sink, '\n');
}

/* Widths. The room is for a label and its place. */
struct key_columns {
	size_t amount, label, room;
};

static void put_entry(const struct terminal *terminal, size_t index, const char *label,
		      struct key_columns columns)
{
	const struct prof_band_graph *graph = terminal->graph;
	const struct prof_band *band = &graph->bands.list.at[index];
	struct prof_key_figures figures = prof_key_figures(graph, band);
	struct prof_sink *sink = terminal->sink;

	put_cell(terminal, index, EIGHTHS);
	put_right(sink, figures.amount.text, columns.amount);
	prof_printf(sink, " %6s  %-9s  %s", figures.share.text,
		    prof_band_trend(band) ? prof_band_trend(band) : "", label);
	if (*band->place && band->name == band->label &&
	    columns.label + 2 + prof_text_width(band->place) <= columns.room) {
		prof_put_repeated(sink, ' ', columns.label + 2 - prof_text_width(label));
		prof_put_name(sink, band->place);
	}
	prof_put_char(sink, '\n');
}

static prof_error *put_key(const struct terminal *terminal, bool full_names)
{
	const struct prof_band_graph *graph = terminal->graph;
	const struct prof_bands *bands = &graph->bands;
	const char *headings = "  share  trend      ";
	size_t amount_width = strlen(prof_key_heading(graph));
	struct prof_band_labels labels;

	for (size_t i = 0; i < bands->list.count; i++)
		amount_width =
			PROF_MAX(amount_width,
				 strlen(prof_key_figures(graph, &bands->list.at[i]).amount.text));
	amount_width += 2;

	size_t used = 1 + amount_width + strlen(headings);
	size_t room = full_names ? UINT32_MAX : PROF_MAX(terminal->width, used + 8) - used;
	prof_error *err =
		prof_label_bands(&labels, bands, (struct prof_label_room){.width = (double)room});

	struct key_columns columns = {amount_width, .room = room};

	for (size_t i = 0; !err && i < bands->list.count; i++)
		columns.label = PROF_MAX(columns.label, prof_text_width(labels.at[i]));
	prof_put_char(terminal->sink, '\n');
	put_right(terminal->sink, prof_key_heading(graph), 1 + amount_width);
	prof_printf(terminal->sink, "%sband\n", headings);
	for (size_t i = bands->list.count; !err && i--;)
		put_entry(terminal, i, labels.at[i], columns);
	prof_band_labels_clear(&labels);
	return err;
}

static void put_curves(const struct terminal *terminal)
{
	const struct prof_band_graph *graph = terminal->graph;

	for (size_t i = 0; i < graph->bands.curves.count; i++) {
		prof_printf(terminal->sink, "%c  ", symbol_of_curve(i));
		prof_put_text_start(terminal->sink, graph->curve_words[i], terminal->width - 3);
		prof_put_char(terminal->sink, '\n');
	}
}

static void put_marks(const struct terminal *terminal)
{
	const struct prof_bands *bands = &terminal->graph->bands;
	struct prof_sink *text = &terminal->graph->scratch;
	size_t number = 0;

	prof_put(terminal->sink, bands->labelled_mark_count ? "\n" : "");
	for (size_t i = 0; i < bands->marks.count && number < MOST_LISTED_MARKS; i++) {
		if (!*bands->marks.at[i].label)
			continue;
		text->size = 0;
		prof_printf(text, "mark %zu, at %s %s: %s", ++number,
			    prof_fixed(bands->marks.at[i].time, 3).text,
			    prof_time_unit_words(bands->timeline.time_unit),
			    bands->marks.at[i].label);
		put_line(terminal, 0, prof_sink_text(text));
	}
	if (number < bands->labelled_mark_count)
		prof_printf(terminal->sink, "%zu more: see --format csv\n",
			    bands->labelled_mark_count - number);
}

static void place_axes(struct terminal *terminal)
{
	struct prof_band_graph *graph = terminal->graph;

	prof_axis_divide(&graph->y, 2.5 / (double)terminal->rows);
	terminal->margin = strlen("0 +");
	for (size_t i = 0; i < graph->y.tick_count; i++)
		terminal->margin =
			PROF_MAX(terminal->margin, strlen(prof_axis_label(&graph->y, i).text) + 2);
	terminal->margin = PROF_MIN(terminal->margin, NARROWEST / 2);
	if (terminal->columns)
		terminal->width = PROF_MAX(terminal->margin + terminal->columns, terminal->width);
	else
		terminal->columns = terminal->width - terminal->margin;
	prof_axis_divide(&graph->x, 10 / (double)terminal->columns);
}

static prof_error *read_size(struct terminal *terminal, const prof_options *opts)
{
	double columns = 0, rows = USUAL_ROWS;

	PROF_TRY(prof_option_size(&columns, &rows, opts));
	if (columns > 0 &&
	    (fmin(columns, rows) < LEAST_SIDE || fmax(columns, rows) > GREATEST_SIDE))
		return prof_fail(
			PROF_ERR_USAGE,
			"--size: text takes columns and rows from 4 to 1,000, such as 72x20");
	terminal->columns = (size_t)columns;
	terminal->rows = (size_t)rows;
	return NULL;
}

prof_error *prof_band_graph_print(struct prof_band_graph *graph, const prof_options *opts,
				  struct prof_sink *sink)
{
	size_t width = prof_report_width(opts);
	struct terminal terminal = {graph, sink, PROF_MIN(PROF_MAX(width, NARROWEST), WIDEST),
				    .colored = prof_option_is(opts, PROF_OPT_COLOR, "always")};
	prof_error *err;

	PROF_TRY(read_size(&terminal, opts));
	place_axes(&terminal);
	if ((err = prof_skyline_trace(&terminal.skyline, graph, terminal.columns)) ||
	    (err = PROF_NEW(&terminal.places, terminal.columns)))
		goto done;
	place_columns(&terminal);
	put_line(&terminal, 0, graph->title);
	put_line(&terminal, 0, graph->subtitle);
	put_line(&terminal, 0, graph->peak_label);
	prof_put_char(sink, '\n');
	put_rows(&terminal);
	put_x_axis(&terminal);
	put_line(&terminal, terminal.margin, graph->time_title);
	if (!(graph->changes & PROF_NO_KEY))
		err = put_key(&terminal, prof_option_given(opts, PROF_OPT_FULL_NAMES));
	put_curves(&terminal);
	put_marks(&terminal);
	if (*graph->note)
		put_line(&terminal, 0, graph->note);
done:
	free(terminal.places);
	prof_skyline_clear(&terminal.skyline);
	return err;
}
