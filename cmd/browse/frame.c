#include "cmd/browse/frame.h"

#include <inttypes.h>
#include <string.h>

#define LINES_ABOVE 2
#define LINES_BELOW 2
#define COMMON_KEYS "? help  q quit"

const struct screen_kind *const tabs[] = {&list_screen, &tree_screen, &flame_screen,
					  &timeline_screen};

int body_height(void)
{
	return whole_screen().height - LINES_ABOVE - LINES_BELOW;
}

static void put_choices(const struct session *session, bool is_list, int x, int width)
{
	struct text text = {0};
	char snapshot[48];

	add_words(&text, "", evaluate(session, NULL).name);
	if (is_list && (session->is_by_growth || session->is_inclusive))
		add_words(&text, ", ", session->is_by_growth ? "growth" : "inclusive");
	if (snapshot_in_view(session) >= 0 && !(is_list && session->is_by_growth)) {
		snprintf(snapshot, sizeof snapshot, "snapshot %" PRId64, snapshot_in_view(session));
		add_words(&text, ", ", snapshot);
	}
	for (size_t i = session->filters.count; i--;)
		add_words(&text, ", ", session->filters.at[i].words);
	x = MAX(x, width - 1 - put_text(-1, 0, width, 0, text.at));
	put_text(0, x, width - x, look_of(BAR), text.at);
	free(text.at);
}

static void put_tabs(const struct browser *browser, int width)
{
	const struct screen_kind *current = browser->screen->kind;
	bool is_tab = false;
	char label[32];
	int x = 0;

	put_blanks(0, 0, width, look_of(BAR));
	for (size_t i = 0; i < COUNT(tabs); i++) {
		snprintf(label, sizeof label, " %zu %s ", i + 1, tabs[i]->name);
		x += put_text(0, x, width - x, look_of(tabs[i] == current ? STRONG : BAR), label);
		is_tab |= tabs[i] == current;
	}
	snprintf(label, sizeof label, " %s ", current->name);
	if (!is_tab)
		x += put_text(0, x, width - x, look_of(STRONG), label);
	put_choices(&browser->session, current == &list_screen, x + 1, width);
}

static void put_captions(const struct browser *browser, int width)
{
	const struct session *session = &browser->session;

	/* On the timeline, what matters is which snapshot is chosen. */
	const char *line = browser->screen->kind->spans_snapshots
				   ? session->costs.notes.line
				   : notes_of(browser->screen, session)->line;

	if (line)
		put_text(1, 1, width - 1, look_of(FAINT), line);
}

/* As much of a name as there is room for, with its file if there is more. */
static void put_full_name(int y, int width, attr_t look, const prof_location *place)
{
	int x = 1 + put_name(y, 1, width - 1, look, place);

	if (place->function && place->file && width - x > 12)
		put_name(y, x + 2, width - x - 2, look_of(FAINT),
			 &(prof_location){.file = place->file});
}

static void put_status(const struct browser *browser, int y, int width)
{
	const struct screen *screen = browser->screen;
	prof_location subject = current_topic(screen).subject;

	if (browser->session.notice) {
		put_text(y, 1, width - 1, look_of(WARM), browser->session.notice);
	} else if (*screen->search) {
		char *words = printed("Search \"%s\": Esc ends it", screen->search);

		put_text(y, 1, width - 1, look_of(WARM), words);
		free(words);
	} else if (!same_function(&subject, &screen->subject)) {
		put_full_name(y, width, look_of(PLAIN), &subject);
	}
}

static void put_keys(const struct screen *screen, int y, int width)
{
	int end = MAX(width - 1 - (int)strlen(COMMON_KEYS), 0);
	char *keys = copy_of(screen->kind->keys);

	/* A key that does not fit goes whole. */
	for (size_t i = strlen(keys); i-- > 0 && (int)strlen(keys) + 3 > end;) {
		if (keys[i] == ' ' && keys[i + 1] == ' ')
			keys[i] = '\0';
	}
	put_blanks(y, 0, width, look_of(BAR));
	put_text(y, 1, end - 2, look_of(BAR), keys);
	put_text(y, end, width - end, look_of(BAR), COMMON_KEYS);
	free(keys);
}

static void put_problem(const struct screen *screen, struct area body)
{
	const char *rest = screen->problem   ? screen->problem
			   : *screen->search ? "Nothing matches."
					     : "There is nothing to show.";

	for (int y = body.top + 1; *rest && y < body.top + body.height; y++) {
		char *line = take_line_off(&rest, body.width - 2);

		put_text(y, 1, body.width - 1, look_of(PLAIN), line);
		free(line);
	}
}

void draw_browser(struct browser *browser, const char *prompt, const char *typed)
{
	struct screen *screen = browser->screen;
	struct area all = whole_screen(), body = {LINES_ABOVE, body_height(), all.width};
	const prof_location *subject = &screen->subject;

	load_screen(screen, &browser->session);
	werase(stdscr);
	if (screen->shown.count && body.height > 1)
		screen->kind->draw(screen, &browser->session, body);
	else
		put_problem(screen, body);
	put_tabs(browser, all.width);
	if (subject->function || subject->file || subject->object)
		put_full_name(1, all.width, look_of(STRONG), subject);
	else
		put_captions(browser, all.width);
	put_status(browser, all.height - 2, all.width);
	if (prompt) {
		int x = put_text(all.height - 1, 0, all.width, look_of(STRONG), prompt);

		x += put_text(all.height - 1, x, all.width - x, look_of(PLAIN), typed);
		put_blanks(all.height - 1, x, 1, look_of(CURSOR));
	} else {
		put_keys(screen, all.height - 1, all.width);
	}
	wrefresh(stdscr);
}
