/* The bands of `graph`, and beneath them the key, with their sizes at the chosen snapshot. */
#include "cmd/browse/choices.h"

#include <math.h>
#include <string.h>

#define FEWEST_KEY_ROWS 5
#define AMOUNT_WIDTH 11
#define TREND_WIDTH 10

struct timeline {
	prof_table *table;
	const prof_table *times, *totals, *detailed;
	size_t count; /* of samples */
	int64_t first_snapshot;
	const char *unit;
};

static double item(const prof_table *list, size_t index)
{
	return number_of(prof_table_cell(list, index, ""));
}

/* The key lists the bands from the top down, and the table from the bottom up. */
static size_t band_of(const struct screen *screen, size_t row)
{
	return screen->row_count - 1 - row;
}

static double value_of(const struct timeline *timeline, size_t band, size_t sample)
{
	return item(prof_table_cell(timeline->table, band, "values").as.table, sample);
}

static prof_error *ask(struct timeline *timeline, const struct session *session)
{
	prof_options *opts = NULL;
	prof_error *err = options_for_table(&opts, session);

	if (!err && !(err = prof_options_set(opts, "format", "json"))) {
		prof_options_unset(opts, "snapshot");
		prof_options_unset(opts, "spacetime");
		err = prof_bands(&timeline->table, session->profile, opts);
	}
	prof_options_free(opts);
	return err;
}

static prof_error *load(struct screen *screen, struct session *session)
{
	struct timeline *timeline = screen->data;

	show_work("Measuring the bands...");
	TRY(ask(timeline, session));
	timeline->times = prof_table_property(timeline->table, "times").as.table;
	timeline->totals = prof_table_property(timeline->table, "totals").as.table;
	timeline->detailed = prof_table_property(timeline->table, "detailed").as.table;
	timeline->unit = prof_table_property(timeline->table, "unit").as.text;
	timeline->first_snapshot =
		(int64_t)number_of(prof_table_property(timeline->table, "first_snapshot"));
	timeline->count = prof_table_row_count(timeline->times);
	screen->row_count = prof_table_row_count(timeline->table);
	for (size_t row = screen->row_count; row--;) {
		if (same_text(text_in(timeline->table, band_of(screen, row), "trend"), "growing") &&
		    text_in(timeline->table, band_of(screen, row), "function"))
			screen->first_row = row;
	}
	return NULL;
}

static void unload(struct screen *screen)
{
	prof_table_free(((struct timeline *)screen->data)->table);
}

int64_t next_detailed_snapshot(const struct screen *screen, int64_t number, int direction)
{
	const struct timeline *timeline = screen->data;

	for (number += direction; number >= timeline->first_snapshot &&
				  number < timeline->first_snapshot + (int64_t)timeline->count;
	     number += direction) {
		size_t sample = (size_t)(number - timeline->first_snapshot);

		if (prof_table_cell(timeline->detailed, sample, "").as.boolean)
			return number;
	}
	return -1;
}

static const prof_table *table(const struct screen *screen)
{
	return ((const struct timeline *)screen->data)->table;
}

static struct topic topic(const struct screen *screen, size_t row)
{
	return (struct topic){.subject = place_in(table(screen), band_of(screen, row))};
}

static void choose(struct screen *screen)
{
	for (size_t row = 0; row < screen->row_count; row++) {
		if (matches_search(screen, text_in(table(screen), band_of(screen, row), "name")))
			APPEND(&screen->shown, row);
	}
}

static struct digits amount_of(const struct timeline *timeline, double value)
{
	return amount_in_words(llround(value), timeline->unit);
}

/* Without colours, and for the band under the cursor, a letter tells it from the others. */
static void put_band(const struct screen *screen, size_t row, int y, int x, bool is_in_key)
{
	bool is_code = topic(screen, row).subject.function;
	attr_t look = is_code ? band_look(row) : neutral_look();
	char letter[] = {(char)(is_code ? 'A' + row % 26 : '.'), '\0'};

	put_text(y, x, 1, look, !look || is_in_key || row == current_row(screen) ? letter : " ");
}

/* The sample of each column: the greatest in it, or else a point on the way to the next. */
struct column {
	size_t from, to;
	double progress;
};

static int column_of(const struct timeline *timeline, size_t sample, int columns)
{
	double start = item(timeline->times, 0);
	double span = item(timeline->times, timeline->count - 1) - start;

	return span > 0
		       ? (int)lround((item(timeline->times, sample) - start) / span * (columns - 1))
		       : 0;
}

static struct column next_column(const struct timeline *timeline, size_t *next, int x, int columns)
{
	size_t first = *next, greatest = first;

	for (; *next < timeline->count && column_of(timeline, *next, columns) <= x; ++*next) {
		if (item(timeline->totals, *next) > item(timeline->totals, greatest))
			greatest = *next;
	}
	if (*next > first || first == timeline->count)
		return (struct column){MIN(greatest, timeline->count - 1),
				       MIN(greatest, timeline->count - 1), 0};

	int left = column_of(timeline, first - 1, columns);

	return (struct column){first - 1, first,
			       (double)(x - left) / (column_of(timeline, first, columns) - left)};
}

static void put_column(const struct screen *screen, struct column column, int x, struct area plot,
		       double peak)
{
	const struct timeline *timeline = screen->data;
	double top = 0;
	int filled = 0;

	for (size_t band = 0; band < screen->row_count; band++) {
		top += value_of(timeline, band, column.from) * (1 - column.progress) +
		       value_of(timeline, band, column.to) * column.progress;
		for (; filled < plot.height && filled + 0.5 <= top / peak * plot.height; filled++)
			put_band(screen, band_of(screen, band), plot.top + plot.height - 1 - filled,
				 x, false);
	}
}

static void put_right(int y, int end, attr_t look, const char *text)
{
	put_text(y, MAX(end - (int)strlen(text), 0), end, look, text);
}

static void put_plot(const struct screen *screen, struct area plot, size_t chosen)
{
	const struct timeline *timeline = screen->data;
	double peak = fmax(number_of(prof_table_property(timeline->table, "peak")), 1);
	int left = AMOUNT_WIDTH + 1, columns = MAX(plot.width - left, 1),
	    axis = plot.top + plot.height;
	int marked = left + column_of(timeline, chosen, columns);
	size_t next = 0;

	for (int y = plot.top; y < axis; y++) {
		put_text(y, left - 1, 1, look_of(FAINT), "│");
		put_text(y, marked, 1, look_of(STRONG), "│");
	}
	put_right(plot.top, left - 1, look_of(FAINT), amount_of(timeline, peak).text);
	put_right(axis, left - 1, look_of(FAINT), "0");
	put_text(axis, left - 1, 1, look_of(FAINT), "└");
	for (int x = 0; x < columns; x++) {
		put_column(screen, next_column(timeline, &next, x, columns), left + x, plot, peak);
		put_text(axis, left + x, 1, look_of(FAINT), "─");
	}
	put_text(axis, marked, 1, look_of(CURSOR), "^");
}

static void put_key_row(const struct screen *screen, size_t row, size_t sample, struct area line)
{
	const struct timeline *timeline = screen->data;
	size_t band = band_of(screen, row);
	prof_location name = {.function = text_in(timeline->table, band, "name")};
	const char *place = text_in(timeline->table, band, "place");
	const char *trend = prof_table_cell(timeline->table, band, "unsure").type == PROF_BOOLEAN
				    ? "unsure"
				    : text_in(timeline->table, band, "trend");
	attr_t look = look_of(!topic(screen, row).subject.function ? FAINT
			      : same_text(trend, "growing")        ? BAD
								   : PLAIN);
	int x = 3 + AMOUNT_WIDTH;
	int end = line.width - (place ? put_text(-1, 0, line.width / 3, 0, place) : 0);

	put_right(line.top, x, look, amount_of(timeline, value_of(timeline, band, sample)).text);
	put_text(line.top, x + 2, TREND_WIDTH, look, trend ? trend : "");
	x += 2 + TREND_WIDTH;
	put_name(line.top, x, end - x - 2, look, &name);
	if (place)
		put_text(line.top, end, line.width - end, look_of(FAINT), place);
	if (row == current_row(screen))
		highlight_line(line.top);
	put_band(screen, row, line.top, 1, true);
}

/* That of the view; or, if that is of no one time, the greatest. */
static size_t chosen_sample(const struct timeline *timeline, const struct session *session)
{
	int64_t number = snapshot_in_view(session) - timeline->first_snapshot;
	size_t greatest = 0;

	if (number >= 0)
		return MIN((size_t)number, timeline->count - 1);
	for (size_t i = 0; i < timeline->count; i++)
		greatest =
			item(timeline->totals, i) > item(timeline->totals, greatest) ? i : greatest;
	return greatest;
}

static void draw(struct screen *screen, struct session *session, struct area area)
{
	size_t sample = chosen_sample(screen->data, session);
	int key_rows =
		MIN((int)MIN(screen->row_count, INT16_MAX), MAX(area.height / 3, FEWEST_KEY_ROWS));
	struct area plot = {area.top, MAX(area.height - key_rows - 1, 1), area.width};
	int key_top = plot.top + plot.height + 1;
	size_t count = scroll_to_cursor(screen, area.top + area.height - key_top);

	put_plot(screen, plot, sample);
	for (size_t i = 0; i < count; i++)
		put_key_row(screen, screen->shown.at[screen->top + i], sample,
			    (struct area){key_top + (int)i, 1, area.width});
}

static bool take_key(struct screen *screen, struct browser *browser, int key)
{
	if (key == LEFT || key == RIGHT)
		step_snapshot(browser, key == LEFT ? -1 : 1);
	else if (key == ENTER)
		open_topic(browser, current_topic(screen));
	return key == LEFT || key == RIGHT || key == ENTER;
}

const struct screen_kind timeline_screen = {
	.name = "Timeline",
	.keys = "Left/Right snapshot  Enter open  s source  v verdicts  F focus",
	.data_size = sizeof(struct timeline),
	.spans_snapshots = true,
	.load = load,
	.unload = unload,
	.draw = draw,
	.topic = topic,
	.choose_rows = choose,
	.take_key = take_key,
	.table = table,
};
