#include "cmd/browse/table.h"

#include <string.h>

/* The library puts a row's style around it as a terminal's code. Take that off *@line. */
static enum ink take_style(char **line)
{
	static const struct {
		const char *code;
		enum ink ink;
	} styles[] = {{"\033[1m", STRONG},
		      {"\033[2m", FAINT},
		      {"\033[31m", BAD},
		      {"\033[1;31m", BAD},
		      {"\033[32m", GOOD}};

	for (size_t i = 0; i < COUNT(styles); i++) {
		if (strncmp(*line, styles[i].code, strlen(styles[i].code)) == 0) {
			*line += strlen(styles[i].code);
			*strchrnul(*line, '\033') = '\0';
			return styles[i].ink;
		}
	}
	return PLAIN;
}

static void put_line(char **rest, int y, int width)
{
	char *line = strsep(rest, "\n");

	if (line) {
		enum ink ink = take_style(&line);

		put_text(y, 1, width - 1, look_of(ink), line);
	}
}

void draw_table(struct screen *screen, struct session *session, struct area area,
		const char *(*sign)(const struct screen *screen, size_t row))
{
	const struct table_data *data = screen->data;
	bool has_pinned = data->pinned != NO_ROW;
	size_t count = scroll_to_cursor(screen, area.height - 1 - has_pinned);
	ARRAY(size_t) rows = {0};
	struct text text = {0};

	for (size_t i = 0; i < count; i++)
		APPEND(&rows, screen->shown.at[screen->top + i]);
	if (has_pinned)
		APPEND(&rows, data->pinned);
	if (rows.count)
		succeeds(session, prof_table_print_rows(data->table, rows.at, rows.count,
							data->opts, add_text, &text));

	char *rest = text.at;

	for (size_t line = 0; line <= rows.count; line++)
		put_line(&rest, area.top + (int)line, area.width);
	for (size_t i = 0; sign && i < count; i++)
		put_text(area.top + 1 + (int)i, 0, 1, look_of(LINK), sign(screen, rows.at[i]));
	if (count)
		highlight_line(area.top + 1 + (int)(screen->cursor - screen->top));
	free(rows.at);
	free(text.at);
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
