#include "cmd/browse/menu.h"

#include "cmd/browse/choices.h"
#include "cmd/browse/listing.h"

#include <string.h>

#define MENU_KEYS "Enter choose  / search  Backspace back"
#define AS_SHOWN "(what is shown)"

static void add_choice(struct screen *screen, struct entry entry, const char *current)
{
	if (same_text(entry.text, current))
		screen->first_row = screen->row_count;
	add_entry(screen, entry);
}

/* Each event and formula that the profile has, with its total. */
static prof_error *add_metrics(struct screen *screen, struct session *session, const char *current)
{
	static const char group[] = "self.";
	const char *column;

	((struct listing *)screen->data)->heading = "event or formula";
	((struct listing *)screen->data)->cost_heading = "total";
	for (size_t i = 0; (column = prof_table_column(session->costs.overview, i)); i++) {
		const prof_evaluation *total;
		struct entry entry = {0};

		if (strncmp(column, group, strlen(group)) != 0)
			continue;
		entry.text = keep_text(screen, copy_of(column + strlen(group)));
		TRY(prof_view_evaluate(&total, session->costs.view, entry.text, NULL));
		entry.cost.amount = figure_of(*total).amount;
		add_choice(screen, entry, current);
	}
	return NULL;
}

static prof_error *load_events(struct screen *screen, struct session *session)
{
	return add_metrics(screen, session, evaluate(session, NULL).name);
}

static prof_error *load_orders(struct screen *screen, struct session *session)
{
	add_entry(screen, (struct entry){.text = AS_SHOWN});
	return add_metrics(screen, session, session->order);
}

static prof_error *add_label_groupings(struct screen *screen, const struct session *session)
{
	prof_table *info;

	TRY(prof_describe(&info, session->profile, NULL));

	prof_value labels = prof_table_property(info, "labels");

	for (size_t i = 0; labels.type == PROF_TABLE && i < prof_table_row_count(labels.as.table);
	     i++) {
		const char *key = text_in(labels.as.table, i, "key");

		if (!i || !same_text(key, text_in(labels.as.table, i - 1, "key")))
			add_choice(
				screen,
				(struct entry){.text = keep_text(screen, printed("label:%s", key))},
				screen->below->by);
	}
	prof_table_free(info);
	return NULL;
}

static prof_error *load_groupings(struct screen *screen, struct session *session)
{
	static const char *const groupings[] = {"function", "file", "dir",    "object",
						"line",     "pid",  "thread", "part"};

	for (size_t i = 0; i < COUNT(groupings); i++)
		add_choice(screen, (struct entry){.text = groupings[i]}, screen->below->by);
	return add_label_groupings(screen, session);
}

static bool take_key(struct screen *screen, struct browser *browser, int key)
{
	const struct screen_kind *kind = screen->kind;

	if ((key != ENTER && key != RIGHT) || current_row(screen) == NO_ROW)
		return false;

	char *choice =
		copy_of(((struct listing *)screen->data)->entries.at[current_row(screen)].text);

	pop_screen(browser);
	if (kind == &event_menu) {
		choose_formula(browser, choice);
	} else if (kind == &order_menu) {
		choose_order(browser, strcmp(choice, AS_SHOWN) == 0 ? NULL : choice);
	} else {
		unload_screen(browser->screen);
		free(browser->screen->by);
		browser->screen->by = copy_of(choice);
	}
	free(choice);
	return true;
}

#define MENU(title, loader)                                                                        \
	{                                                                                          \
		.name = (title), .keys = MENU_KEYS, .data_size = sizeof(struct listing),           \
		.is_passing = true, .load = (loader), .take_key = take_key, LISTING_METHODS        \
	}

const struct screen_kind event_menu = MENU("Show", load_events);
const struct screen_kind order_menu = MENU("Sort by", load_orders);
const struct screen_kind grouping_menu = MENU("Group by", load_groupings);
