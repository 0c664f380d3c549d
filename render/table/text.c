#include "render/table/people.h"
#include "render/table/printers.h"

#define GAP 2
#define NARROWEST_NAME 16
#define NARROWEST_PATH 12
#define ROOM_FOR_FUNCTION 26 /* that is not given up to keep a file's name whole */

/* A column as it is laid out. */
struct lane {
	size_t column;
	size_t limit;  /* to which its names are shortened */
	size_t needed; /* for each of them to be known for what it is */
	size_t width, share_width;
	bool to_right;
};

struct grid {
	struct prof_reader *reader;
	const prof_table *table;
	PROF_ARRAY(struct lane) lanes;

	/* By row: its function needs the path's room too, and may take up to wide_limit. */
	bool *is_wide;
	size_t wide_limit;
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
		if (table->rows.at[row].audience == PROF_PROGRAMS || grid->is_wide[row])
			continue;

		size_t width = prof_text_width(
			prof_cell_words(grid->reader, table, row, lane->column, limit));
		size_t share_width = strlen(prof_cell_share(table, row, lane->column).text);

		lane->width = PROF_MAX(lane->width, width);
		lane->share_width = PROF_MAX(lane->share_width, share_width);
	}
}

static bool holds(const struct grid *grid, const struct lane *lane, enum prof_look look)
{
	return column_of(grid, lane)->look == look;
}

static bool can_shrink(const struct grid *grid, const struct lane *lane)
{
	return holds(grid, lane, PROF_LOOK_FUNCTION) || holds(grid, lane, PROF_LOOK_PATH) ||
	       holds(grid, lane, PROF_LOOK_TEXT);
}

static size_t room_for_names(const struct grid *grid)
{
	size_t taken = GAP * (grid->lanes.count - 1);

	for (size_t i = 0; i < grid->lanes.count; i++) {
		const struct lane *lane = &grid->lanes.at[i];

		/* A line of source runs on, however long. */
		if (column_of(grid, lane)->look == PROF_LOOK_SOURCE)
			taken += PROF_MIN(lane->width, NARROWEST_NAME);
		else if (!can_shrink(grid, lane))
			taken += lane->width + (lane->share_width ? GAP + lane->share_width : 0);
	}
	return grid->reader->width - PROF_MIN(grid->reader->width, taken);
}

/* Set what @lane needs, but for the wide rows: those that need more than @most. Counts them. */
static size_t find_needs(const struct grid *grid, struct lane *lane, size_t room, size_t most)
{
	const prof_table *table = grid->table;
	size_t wide = 0;

	lane->needed = prof_text_width(column_of(grid, lane)->heading);
	for (size_t row = 0; row < table->rows.count; row++) {
		if (table->rows.at[row].audience == PROF_PROGRAMS)
			continue;

		size_t width = prof_cell_needs(grid->reader, table, row, lane->column, room);

		grid->is_wide[row] = width > most;
		wide += width > most;
		if (width <= most)
			lane->needed = PROF_MAX(lane->needed, width);
	}
	return wide;
}

/* A few long names cost only their own rows the path, if that ends the line. */
static void find_wide_rows(struct grid *grid, struct lane *function, struct lane *path, size_t room)
{
	size_t beside_path = room - PROF_MIN(room, PROF_MIN(path->needed, NARROWEST_PATH));
	bool may_spill = path == PROF_LAST(&grid->lanes) && beside_path >= NARROWEST_NAME;

	grid->wide_limit = room + GAP;
	if (find_needs(grid, function, room, may_spill ? beside_path : SIZE_MAX) >
	    grid->table->rows.count / 3)
		find_needs(grid, function, room, SIZE_MAX);
}

/* Raise the limit of @lane towards @wanted, as far as *@room goes. */
static void widen(struct lane *lane, size_t wanted, size_t *room)
{
	size_t limit = PROF_MIN(PROF_MIN(wanted, lane->width), lane->limit + *room);

	if (limit > lane->limit) {
		*room -= limit - lane->limit;
		lane->limit = limit;
	}
}

/* Shorten the names in @lane to its limit, and give back what they do not use. */
static void settle(const struct grid *grid, struct lane *lane, size_t *room)
{
	size_t granted = lane->limit;

	if (lane->width > granted)
		measure(grid, lane, granted);
	*room += granted - PROF_MIN(granted, lane->width);
}

/* The lane that holds names of this @look, or NULL. */
static struct lane *lane_of(const struct grid *grid, enum prof_look look)
{
	for (size_t i = 0; i < grid->lanes.count; i++) {
		if (holds(grid, &grid->lanes.at[i], look))
			return &grid->lanes.at[i];
	}
	return NULL;
}

/*
 * The room goes first to the functions' own names, then to the files' names, then to the rest of
 * the functions' names, and last to folders. Returns whether @path is too narrow to be of use.
 */
static bool share_room(const struct grid *grid, struct lane *function, struct lane *path,
		       size_t *room)
{
	size_t usual = PROF_MAX(*room / 2, ROOM_FOR_FUNCTION);
	size_t least = PROF_MIN(path->needed, NARROWEST_PATH);

	/* A path that comes first is what the row is about. */
	if (path < function)
		widen(path, path->needed, room);
	widen(function, function->needed, room);
	widen(path, least, room);
	if (path > function && path->limit < least)
		return true;
	widen(function, usual, room);
	widen(path, path->needed, room);
	widen(function, SIZE_MAX, room);
	settle(grid, function, room);
	widen(path, SIZE_MAX, room);
	settle(grid, path, room);
	return false;
}

/* Each lane takes an even share of the room, and whatever the later ones do not need. */
static void share_evenly(const struct grid *grid)
{
	size_t room = room_for_names(grid), count = 0;

	for (size_t i = 0; i < grid->lanes.count; i++)
		count += can_shrink(grid, &grid->lanes.at[i]);
	for (size_t i = 0; i < grid->lanes.count && count; i++) {
		struct lane *lane = &grid->lanes.at[i];
		size_t limit = room;

		if (!can_shrink(grid, lane))
			continue;
		for (size_t j = i + 1; j < grid->lanes.count; j++) {
			if (can_shrink(grid, &grid->lanes.at[j]))
				limit -= PROF_MIN(room / count, grid->lanes.at[j].width);
		}
		lane->limit = PROF_MAX(limit, NARROWEST_NAME);
		if (lane->width > lane->limit)
			measure(grid, lane, lane->limit);
		room -= PROF_MIN(room, lane->width);
		count--;
	}
}

/* Returns the column that had to be left out, or NULL. */
static const struct prof_column *fit_lanes(struct grid *grid)
{
	struct lane *function = lane_of(grid, PROF_LOOK_FUNCTION);
	struct lane *path = lane_of(grid, PROF_LOOK_PATH);
	const struct prof_column *left_out = NULL;
	size_t room = room_for_names(grid);

	if (function && path) {
		if (function->width + path->width <= room)
			return NULL;
		find_needs(grid, path, room, SIZE_MAX);
		find_wide_rows(grid, function, path, room);
		function->limit = path->limit = 0;
		if (!share_room(grid, function, path, &room))
			return NULL;
		left_out = column_of(grid, path);
		memmove(path, path + 1, (size_t)(PROF_LAST(&grid->lanes) - path) * sizeof *path);
		grid->lanes.count--;
	}
	share_evenly(grid);
	return left_out;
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

/* Hand over what the reader's line holds. */
static void end_line(struct prof_reader *reader, prof_layout_kind kind, prof_emphasis emphasis)
{
	reader->line.size = prof_span_trim_end(prof_span_of(prof_sink_text(&reader->line))).size;

	prof_layout_line line = {kind, emphasis, prof_sink_text(&reader->line)};

	if (!reader->sink->failure)
		reader->sink->failure = reader->visit(reader->data, &line);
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
		end_line(grid->reader, PROF_LAYOUT_HEADINGS, PROF_ROW_STRONG);
	grid->reader->line.size = 0;
}

static void put_row(const struct grid *grid, size_t row)
{
	const prof_table *table = grid->table;

	for (size_t i = 0; i < grid->lanes.count; i++) {
		const struct lane *lane = &grid->lanes.at[i];
		size_t limit = grid->is_wide[row] ? grid->wide_limit : lane->limit;

		if (grid->is_wide[row] && holds(grid, lane, PROF_LOOK_PATH))
			break;
		put_cell(grid, lane, prof_cell_words(grid->reader, table, row, lane->column, limit),
			 prof_cell_share(table, row, lane->column).text);
	}
	end_line(grid->reader, PROF_LAYOUT_ROW, table->rows.at[row].emphasis);
}

static void put_grid(struct grid *grid)
{
	struct prof_reader *reader = grid->reader;
	const prof_table *table = grid->table;

	for (size_t i = 0; i < table->columns.count; i++) {
		if (!prof_has_words(table, i))
			continue;

		struct lane lane = {.column = i, .to_right = prof_is_numeric(table, i)};

		measure(grid, &lane, SIZE_MAX);
		if (lane.width)
			grid->lanes.at[grid->lanes.count++] = lane;
	}

	const struct prof_column *left_out =
		reader->full_names || !grid->lanes.count ? NULL : fit_lanes(grid);

	put_headings(grid);
	for (size_t row = 0; row < table->rows.count && !reader->sink->failure; row++) {
		if (table->rows.at[row].audience != PROF_PROGRAMS)
			put_row(grid, row);
	}
	if (!left_out)
		return;
	prof_put_char(reader->sink, '\n');
	prof_printf(&reader->line, "No room for the %s; give a greater --width.",
		    *left_out->heading ? left_out->heading : left_out->key);
	end_line(reader, PROF_LAYOUT_FOOTNOTE, PROF_ROW_NORMAL);
}

static prof_error *put_rows(struct prof_reader *reader, const prof_table *table)
{
	struct grid grid = {.reader = reader, .table = table};
	prof_error *err;

	if (!(err = PROF_RESERVE(&grid.lanes, table->columns.count)) &&
	    !(err = PROF_NEW(&grid.is_wide, table->rows.count)))
		put_grid(&grid);
	free(grid.lanes.at);
	free(grid.is_wide);
	return err;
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
			end_line(reader, PROF_LAYOUT_CAPTION, PROF_ROW_NORMAL);
			used = 0;
			blanks = PROF_MIN(indent, NARROWEST_NAME) + GAP;
		}
		prof_put_repeated(&reader->line, ' ', blanks);
		prof_put_span(&reader->line, word);
		used += blanks + width;
		at = prof_span_end(word);
	}
	end_line(reader, PROF_LAYOUT_CAPTION, PROF_ROW_NORMAL);
}

static void put_lines(struct prof_reader *reader, const char *const *lines, size_t count)
{
	for (size_t i = 0; i < count; i++)
		put_wrapped(reader, lines[i]);
}

static int print_line(void *data, const prof_layout_line *line)
{
	static const char *const styles[] = {[PROF_ROW_FAINT] = "2",
					     [PROF_ROW_HOT] = "1;31",
					     [PROF_ROW_GOOD] = "32",
					     [PROF_ROW_BAD] = "31",
					     [PROF_ROW_STRONG] = "1"};
	const struct prof_reader *reader = data;
	bool styled = reader->color && line->emphasis != PROF_ROW_NORMAL && *line->text;

	if (styled)
		prof_printf(reader->sink, "\033[%sm", styles[line->emphasis]);
	prof_put(reader->sink, line->text);
	prof_put(reader->sink, styled ? "\033[0m\n" : "\n");
	return reader->sink->failure;
}

prof_error *prof_print_text(struct prof_sink *sink, const prof_table *table,
			    const prof_options *opts)
{
	struct prof_reader reader = {.sink = sink,
				     .visit = print_line,
				     .data = &reader,
				     .put_lines = put_lines,
				     .put_rows = put_rows};

	return prof_print_for_people(&reader, table, opts);
}

prof_error *prof_visit_text(const prof_table *table, const prof_options *opts,
			    prof_layout_visitor *visit, void *data)
{
	struct prof_sink blank_lines = {0};
	struct prof_reader reader = {.sink = &blank_lines,
				     .visit = visit,
				     .data = data,
				     .put_lines = put_lines,
				     .put_rows = put_rows};

	return prof_sink_close(&blank_lines, prof_print_for_people(&reader, table, opts));
}
