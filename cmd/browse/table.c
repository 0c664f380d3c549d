#include "cmd/browse/table.h"

struct pen {
	struct area area;
	int rows; /* drawn so far */
};

static int put_line(void *data, const prof_layout_line *line)
{
	static const enum ink inks[] = {[PROF_ROW_FAINT] = FAINT,
					[PROF_ROW_HOT] = BAD,
					[PROF_ROW_GOOD] = GOOD,
					[PROF_ROW_BAD] = BAD,
					[PROF_ROW_STRONG] = STRONG};
	struct pen *pen = data;

	pen->rows += line->kind == PROF_LAYOUT_ROW;
	if (line->kind == PROF_LAYOUT_HEADINGS || line->kind == PROF_LAYOUT_ROW)
		put_text(pen->area.top + pen->rows, 1, pen->area.width - 1,
			 look_of(line->emphasis < COUNT(inks) ? inks[line->emphasis] : PLAIN),
			 line->text);
	return 0;
}

void draw_table(struct screen *screen, struct session *session, struct area area,
		const char *(*sign)(const struct screen *screen, size_t row))
{
	const struct table_data *data = screen->data;
	bool has_pinned = data->pinned != NO_ROW;
	size_t count = scroll_to_cursor(screen, area.height - 1 - has_pinned);
	ARRAY(size_t) rows = {0};

	for (size_t i = 0; i < count; i++)
		APPEND(&rows, screen->shown.at[screen->top + i]);
	if (has_pinned)
		APPEND(&rows, data->pinned);
	succeeds(session, prof_table_lay_out(data->table, rows.at, rows.count, data->opts, put_line,
					     &(struct pen){area, 0}));
	for (size_t i = 0; sign && i < count; i++)
		put_text(area.top + 1 + (int)i, 0, 1, look_of(LINK), sign(screen, rows.at[i]));
	if (count)
		highlight_line(area.top + 1 + (int)(screen->cursor - screen->top));
	free(rows.at);
}

void unload_table(struct screen *screen)
{
	struct table_data *data = screen->data;

	prof_table_free(data->table);
	prof_options_free(data->opts);
}

const prof_table *table_of(const struct screen *screen)
{
	return ((const struct table_data *)screen->data)->table;
}
