/* The list: every row of `summary`, or of `diff` against a baseline. */
#include "cmd/browse/choices.h"
#include "cmd/browse/table.h"

#include <inttypes.h>
#include <string.h>

struct list {
	struct table_data table;
	prof_location *places; /* by row: a search goes through them at every key */
};

static prof_location place_of(const struct screen *screen, size_t row)
{
	return ((const struct list *)screen->data)->places[row];
}

static bool is_by(const struct screen *screen, const char *by)
{
	return strcmp(screen->by ? screen->by : "function", by) == 0;
}

static prof_error *ask_diff(struct table_data *data, const struct session *session)
{
	if (session->snapshot || session->baseline_snapshot) {
		char *both = printed(
			"%s,%s", session->baseline_snapshot ? session->baseline_snapshot : "peak",
			session->snapshot ? session->snapshot : "peak");
		prof_error *err = prof_options_set(data->opts, "snapshot", both);

		free(both);
		TRY(err);
	}
	return prof_diff(&data->table, session->baseline, session->profile, data->opts);
}

static prof_error *ask_growth(struct table_data *data, const struct session *session)
{
	prof_options_unset(data->opts, "snapshot");
	TRY(prof_options_set(data->opts, "growth", NULL));
	return prof_summarize(&data->table, session->profile, data->opts);
}

static prof_error *load(struct screen *screen, struct session *session)
{
	struct list *list = screen->data;
	struct table_data *data = &list->table;

	show_work("Adding up...");
	TRY(options_for_table(&data->opts, session));
	if (!prof_options_get(data->opts, "top"))
		TRY(prof_options_set(data->opts, "top", "0"));
	if (screen->by)
		TRY(prof_options_set(data->opts, "by", screen->by));
	if (session->is_inclusive && !session->is_by_growth)
		TRY(prof_options_set(data->opts, "inclusive", NULL));
	TRY(session->is_by_growth ? ask_growth(data, session)
	    : session->baseline
		    ? ask_diff(data, session)
		    : prof_view_summarize(&data->table, session->costs.view, data->opts));

	/* But for growth, the last row is the total. */
	screen->row_count = prof_table_row_count(data->table) - !session->is_by_growth;
	data->pinned = session->is_by_growth ? NO_ROW : screen->row_count;
	list->places = zeroed(screen->row_count * sizeof *list->places);
	for (size_t row = 0; row < screen->row_count; row++)
		list->places[row] = place_in(data->table, row);
	return NULL;
}

static void unload(struct screen *screen)
{
	free(((struct list *)screen->data)->places);
	unload_table(screen);
}

static void draw(struct screen *screen, struct session *session, struct area area)
{
	draw_table(screen, session, area, NULL);
}

static struct topic topic(const struct screen *screen, size_t row)
{
	prof_location place = place_of(screen, row);

	/* The function of a line may be at home in another file. */
	if (is_by(screen, "line") && place.file)
		return (struct topic){{.file = place.file}, place};
	if (is_by(screen, "dir"))
		place.file = text_in(table_of(screen), row, "dir");
	return (struct topic){.subject = place};
}

/* A list that was opened from an object or a directory has the functions in that. */
static bool is_within(const prof_location *place, const prof_location *whole)
{
	if (whole->object)
		return same_text(place->object, whole->object);
	if (!whole->file || !place->file)
		return !whole->file;

	const char *slash = strrchr(place->file, '/');
	size_t size = strlen(whole->file);

	if (!slash)
		return strcmp(whole->file, ".") == 0;
	return (size_t)MAX(slash - place->file, 1) == size &&
	       !strncmp(place->file, whole->file, size);
}

/* A line's function, or the name of a process, a thread or a label. */
static bool matches_other_names(const struct screen *screen, size_t row)
{
	return matches_search(screen, place_of(screen, row).function) ||
	       matches_search(screen, text_in(table_of(screen), row, "name")) ||
	       matches_search(screen, text_in(table_of(screen), row, "label"));
}

static void choose(struct screen *screen)
{
	for (size_t row = 0; row < screen->row_count; row++) {
		prof_location place = place_of(screen, row);

		if (is_within(&place, &screen->subject) &&
		    (topic_matches_search(screen, row) ||
		     (!is_by(screen, "function") && matches_other_names(screen, row))))
			APPEND(&screen->shown, row);
	}
}

/* A process, a thread, a part or a label: keep its costs alone, and list its functions. */
static void open_share(struct screen *screen, struct browser *browser)
{
	static const char *const keys[] = {"pid", "thread", "part"};
	const char *label = text_in(table_of(screen), current_row(screen), "label");
	bool is_taken = false;

	if (label) {
		char *pattern = pattern_for(label);
		char *value = printed("%s=%s", screen->by + strlen("label:"), pattern);

		is_taken = add_filter(browser, "label", value, label);
		free(value);
		free(pattern);
	}
	for (size_t i = 0; !label && i < COUNT(keys); i++) {
		prof_value number =
			is_by(screen, keys[i])
				? prof_table_cell(table_of(screen), current_row(screen), keys[i])
				: (prof_value){0};
		char value[32];

		if (number.type != PROF_INTEGER)
			continue;
		snprintf(value, sizeof value, "%" PRId64, number.as.integer);
		is_taken = add_filter(browser, keys[i], value, value);
	}
	if (is_taken)
		push_screen(browser, &list_screen, (struct topic){0});
}

static void open_row(struct screen *screen, struct browser *browser)
{
	struct topic here = current_topic(screen);

	if (is_by(screen, "function") || is_by(screen, "file") || is_by(screen, "line"))
		open_topic(browser, here);
	else if (here.subject.file || here.subject.object)
		push_screen(browser, &list_screen, here);
	else if (current_row(screen) != NO_ROW)
		open_share(screen, browser);
}

static bool take_key(struct screen *screen, struct browser *browser, int key)
{
	if (key == ENTER || key == RIGHT)
		open_row(screen, browser);
	return key == ENTER || key == RIGHT;
}

const struct screen_kind list_screen = {
	.name = "List",
	.keys = "Enter open  / search  i inclusive  b by  e event  F focus  H hide",
	.data_size = sizeof(struct list),
	.load = load,
	.unload = unload,
	.draw = draw,
	.topic = topic,
	.choose_rows = choose,
	.take_key = take_key,
	.table = table_of,
};
