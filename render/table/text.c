#include "libprof/base/path.h"
#include "render/table/people.h"
#include "render/table/printers.h"

#define GAP 2
#define NARROWEST_NAME 16
#define ROOM_FOR_FUNCTION 26 /* that is not given up to keep a file's name whole */
#define BOLD "1"

/* A column as it is laid out. */
struct lane {
	size_t column;
	size_t limit; /* to which its names are shortened */
	size_t least; /* that the limit may be */
	size_t width, share_width;
	bool to_right;
};

struct grid {
	struct prof_reader *reader;
	const prof_table *table;
	PROF_ARRAY(struct lane) lanes;
};

static const struct prof_column *column_of(const struct grid *grid, const struct lane *lane)
{
	return &grid->table->columns.at[lane->column];
}

static void measure(const struct grid *grid, struct lane *lane, size_t limit)
{
	const prof_table *table = grid->table;

	lane->limit = limit;
	lane->width = prof_text_width(column_of(grid, lane)->heading);
	for (size_t row = 0; row < table->rows.count; row++) {
		if (table->rows.at[row].audience == PROF_PROGRAMS)
			continue;

		size_t width = prof_text_width(
			prof_cell_words(grid->reader, table, row, lane->column, limit));
		size_t share_width = strlen(prof_cell_share(table, row, lane->column).text);

		lane->width = PROF_MAX(lane->width, width);
		lane->share_width = PROF_MAX(lane->share_width, share_width);
	}
}

/* A path may lose all its folders, but a file is hard to know by the ends of its name. */
static size_t least_limit(const struct grid *grid, size_t column, size_t room)
{
	const prof_table *table = grid->table;
	size_t most = PROF_MIN(room / 2, room - PROF_MIN(room, ROOM_FOR_FUNCTION)),
	       least = NARROWEST_NAME;

	if (table->columns.at[column].look != PROF_LOOK_PATH)
		return least;
	for (size_t row = 0; row < table->rows.count; row++) {
		prof_value value = prof_table_at(table, row, column);
		size_t width = value.type == PROF_TEXT
				       ? prof_text_width(prof_path_base(value.as.text))
				       : 0;

		least = PROF_MAX(least, PROF_MIN(width, most));
	}
	return least;
}

/* A function's name tells more than a path, so it gets more of the room. 0 if it cannot shrink. */
static size_t weight_of(const struct grid *grid, const struct lane *lane)
{
	enum prof_look look = column_of(grid, lane)->look;

	return look == PROF_LOOK_FUNCTION ? 2 : look == PROF_LOOK_PATH || look == PROF_LOOK_TEXT;
}

static size_t room_for_names(const struct grid *grid)
{
	size_t taken = GAP * (grid->lanes.count - 1);

	for (size_t i = 0; i < grid->lanes.count; i++) {
		const struct lane *lane = &grid->lanes.at[i];

		/* A line of source runs on, however long. */
		if (column_of(grid, lane)->look == PROF_LOOK_SOURCE)
			taken += PROF_MIN(lane->width, NARROWEST_NAME);
		else if (!weight_of(grid, lane))
			taken += lane->width + (lane->share_width ? GAP + lane->share_width : 0);
	}
	return grid->reader->width - PROF_MIN(grid->reader->width, taken);
}

/* Each column of names takes its share of the room, and whatever the later ones do not need. */
static void fit_names(const struct grid *grid)
{
	size_t room = room_for_names(grid), weights = 0;

	for (size_t i = 0; i < grid->lanes.count; i++) {
		weights += weight_of(grid, &grid->lanes.at[i]);
		grid->lanes.at[i].least = least_limit(grid, grid->lanes.at[i].column, room);
	}
	for (size_t i = 0; i < grid->lanes.count && weights; i++) {
		struct lane *lane = &grid->lanes.at[i];
		size_t limit = room;

		if (!weight_of(grid, lane))
			continue;
		for (size_t j = i + 1; j < grid->lanes.count; j++) {
			size_t share = room / weights * weight_of(grid, &grid->lanes.at[j]);

			if (share)
				share = PROF_MAX(share, grid->lanes.at[j].least);
			share = PROF_MIN(share, grid->lanes.at[j].width);
			limit -= PROF_MIN(limit, share);
		}
		if (lane->width > PROF_MAX(limit, lane->least))
			measure(grid, lane, PROF_MAX(limit, lane->least));
		room -= PROF_MIN(room, lane->width);
		weights -= weight_of(grid, lane);
	}
}

/*
 * Guides take room that no shortening gives back, so the path after a deep tree gives way: it is
 * cut shorter, or left out. Returns whether it was left out.
 */
static bool make_room_for_tree(struct grid *grid, struct lane *tree)
{
	struct lane *path = PROF_LAST(&grid->lanes);
	size_t room = room_for_names(grid);

	if (column_of(grid, path)->look != PROF_LOOK_PATH)
		return false;
	if (tree->width + PROF_MIN(path->width, NARROWEST_NAME) > room) {
		grid->lanes.count--;
		measure(grid, tree, PROF_MAX(room + GAP, tree->width));
		return true;
	}
	if (tree->width + path->width > room)
		measure(grid, path, room - tree->width);
	measure(grid, tree, room - path->width);
	return false;
}

/* Returns the heading of a column that had to be left out, or NULL. */
static const char *fit_lanes(struct grid *grid)
{
	const char *last_heading = column_of(grid, PROF_LAST(&grid->lanes))->heading;

	fit_names(grid);
	for (size_t i = 0; i + 1 < grid->lanes.count; i++) {
		if (column_of(grid, &grid->lanes.at[i])->indented)
			return make_room_for_tree(grid, &grid->lanes.at[i]) ? last_heading : NULL;
	}
	return NULL;
}

static void put_padded(struct prof_sink *line, const char *text, size_t width, bool to_right)
{
	size_t used = prof_text_width(text), padding = width - PROF_MIN(width, used);

	prof_put_repeated(line, ' ', to_right ? padding : 0);
	prof_put_name(line, text);
	prof_put_repeated(line, ' ', to_right ? 0 : padding);
}

static void put_cell(const struct grid *grid, const struct lane *lane, const char *words,
		     const char *share)
{
	struct prof_sink *line = &grid->reader->line;
	bool runs_on = lane == PROF_LAST(&grid->lanes) && !lane->to_right;

	prof_put_repeated(line, ' ', lane == grid->lanes.at ? 0 : GAP);
	put_padded(line, words, runs_on ? 0 : lane->width, lane->to_right);
	if (lane->share_width)
		put_padded(line, share, GAP + lane->share_width, true);
}

/* Print what the reader's line holds, in the terminal's @style if that is not NULL. */
static void end_line(struct prof_reader *reader, const char *style)
{
	struct prof_span line = prof_span_trim_end(prof_span_of(prof_sink_text(&reader->line)));
	bool styled = reader->color && style && line.size;

	if (styled)
		prof_printf(reader->sink, "\033[%sm", style);
	prof_put_span(reader->sink, line);
	prof_put(reader->sink, styled ? "\033[0m\n" : "\n");
	reader->line.size = 0;
}

static void put_headings(const struct grid *grid)
{
	bool has_headings = false;

	for (size_t i = 0; i < grid->lanes.count; i++) {
		const char *heading = column_of(grid, &grid->lanes.at[i])->heading;

		has_headings |= *heading != '\0';
		put_cell(grid, &grid->lanes.at[i], heading, "%");
	}
	if (has_headings)
		end_line(grid->reader, BOLD);
	grid->reader->line.size = 0;
}

static void put_row(const struct grid *grid, size_t row)
{
	static const char *const styles[] = {[PROF_ROW_FAINT] = "2",
					     [PROF_ROW_HOT] = "1;31",
					     [PROF_ROW_GOOD] = "32",
					     [PROF_ROW_BAD] = "31",
					     [PROF_ROW_STRONG] = BOLD};
	const prof_table *table = grid->table;

	for (size_t i = 0; i < grid->lanes.count; i++) {
		const struct lane *lane = &grid->lanes.at[i];

		put_cell(grid, lane,
			 prof_cell_words(grid->reader, table, row, lane->column, lane->limit),
			 prof_cell_share(table, row, lane->column).text);
	}
	end_line(grid->reader, styles[table->rows.at[row].emphasis]);
}

static prof_error *put_rows(struct prof_reader *reader, const prof_table *table)
{
	struct grid grid = {.reader = reader, .table = table};

	PROF_TRY(PROF_RESERVE(&grid.lanes, table->columns.count));
	for (size_t i = 0; i < table->columns.count; i++) {
		if (!prof_has_words(table, i))
			continue;

		struct lane lane = {.column = i, .to_right = prof_is_numeric(table, i)};

		measure(&grid, &lane, SIZE_MAX);
		if (lane.width)
			grid.lanes.at[grid.lanes.count++] = lane;
	}

	const char *left_out = reader->full_names || !grid.lanes.count ? NULL : fit_lanes(&grid);

	put_headings(&grid);
	for (size_t row = 0; row < table->rows.count && !reader->sink->failure; row++) {
		if (table->rows.at[row].audience != PROF_PROGRAMS)
			put_row(&grid, row);
	}
	if (left_out)
		prof_printf(reader->sink, "\nNo room for the %s; give a greater --width.\n",
			    left_out);
	free(grid.lanes.at);
	return NULL;
}

/* Lines break at blanks only, so that a long path can still be copied. */
static void put_wrapped(struct prof_reader *reader, const char *text)
{
	reader->cell.size = 0;
	prof_put_name(&reader->cell, text);

	const char *at = prof_sink_text(&reader->cell);
	size_t indent = strspn(at, " "), used = 0;

	while (*at) {
		size_t blanks = strspn(at, " ");
		struct prof_span word = {at + blanks, strcspn(at + blanks, " ")};
		size_t width = prof_span_width(word);

		if (used && width && used + blanks + width > reader->width) {
			end_line(reader, NULL);
			used = 0;
			blanks = PROF_MIN(indent, NARROWEST_NAME) + GAP;
		}
		prof_put_repeated(&reader->line, ' ', blanks);
		prof_put_span(&reader->line, word);
		used += blanks + width;
		at = prof_span_end(word);
	}
	end_line(reader, NULL);
}

static void put_lines(struct prof_reader *reader, const char *const *lines, size_t count)
{
	for (size_t i = 0; i < count; i++)
		put_wrapped(reader, lines[i]);
}

prof_error *prof_print_text(struct prof_sink *sink, const prof_table *table,
			    const prof_options *opts)
{
	struct prof_reader reader = {.sink = sink, .put_lines = put_lines, .put_rows = put_rows};

	return prof_print_for_people(&reader, table, opts);
}
