#include "cmd/browse/keys.h"

#include "cmd/browse/choices.h"
#include "cmd/browse/frame.h"
#include "cmd/browse/menu.h"

#include <string.h>
#include <utf8proc.h>

/* NO_KEY if the inputs changed first. */
static int await_key(struct browser *browser, bool is_typing)
{
	int key;

	if (!browser->watch || is_typing)
		return read_key(-1);
	while ((key = read_key(WATCH_INTERVAL_MS)) == NO_KEY) {
		if (watch_has_changed(browser->watch)) {
			read_again(browser);
			break;
		}
	}
	return key;
}

/* Draw, unless a key is waiting already: one that is held down must not queue up. */
static int next_key(struct browser *browser, const char *prompt, const char *typed)
{
	int key;

	do {
		load_screen(browser->screen, &browser->session);
		if ((key = read_key(0)) == NO_KEY) {
			draw_browser(browser, prompt, typed);
			key = await_key(browser, prompt);
		}
		if (key == RESIZED)
			unload_screens(browser, false);
	} while (key == NO_KEY || key == RESIZED);
	clear_notice(&browser->session);
	return key;
}

static void edit(char *text, size_t capacity, int key)
{
	size_t size = strlen(text);

	if (key == CONTROL('U')) {
		size = 0;
	} else if (key == BACKSPACE) {
		while (size && (text[--size] & 0xc0) == 0x80)
			continue;
	} else if (key >= ' ' && key < FUNCTION_KEY(0) && size + 4 < capacity) {
		size += (size_t)utf8proc_encode_char(key, (uint8_t *)text + size);
	}
	text[size] = '\0';
}

static bool move_cursor(struct screen *screen, int key)
{
	size_t page = (size_t)MAX(body_height() - 3, 1), last = MAX(screen->shown.count, 1) - 1;
	const struct {
		int back, forth;
		size_t step;
	} moves[] = {{UP, DOWN, 1},
		     {PAGE_UP, PAGE_DOWN, page},
		     {CONTROL('U'), CONTROL('D'), (page + 1) / 2},
		     {HOME, END, last}};

	for (size_t i = 0; i < COUNT(moves); i++) {
		if (key == moves[i].back)
			screen->cursor -= MIN(screen->cursor, moves[i].step);
		else if (key == moves[i].forth)
			screen->cursor = MIN(screen->cursor + moves[i].step, last);
		else
			continue;
		return true;
	}
	return false;
}

static bool offer_key(struct browser *browser, int key)
{
	struct screen *screen = browser->screen;

	return screen->kind->take_key && screen->kind->take_key(screen, browser, key);
}

static void move_to_first_match(struct screen *screen)
{
	screen->cursor = 0;
	while (screen->cursor < screen->shown.count &&
	       !topic_matches_search(screen, current_row(screen)))
		screen->cursor++;
	if (screen->cursor == screen->shown.count)
		screen->cursor = 0;
}

static void search(struct browser *browser)
{
	struct screen *screen = browser->screen;

	end_search(screen);
	for (int key; (key = next_key(browser, "/", screen->search)) != ENTER;) {
		if (key == ESCAPE || key == HUNG_UP || (key == BACKSPACE && !*screen->search)) {
			end_search(screen);
			return;
		}
		if (key >= FUNCTION_KEY(0)) {
			move_cursor(screen, key);
			continue;
		}
		edit(screen->search, sizeof screen->search, key);
		choose_rows(screen);
		move_to_first_match(screen);
	}
}

static void type_formula(struct browser *browser)
{
	char formula[256] = "";

	for (int key; (key = next_key(browser, "Formula: ", formula)) != ENTER;) {
		if (key == ESCAPE || key == HUNG_UP)
			return;
		edit(formula, sizeof formula, key);
	}
	choose_formula(browser, *formula ? formula : NULL);
}

static void leave_passing_screen(struct browser *browser)
{
	if (browser->screen->kind->is_passing)
		pop_screen(browser);
}

/* On a line of source, that is the screen's own function and not the one that it calls. */
static void open_function(struct browser *browser, const struct screen_kind *kind)
{
	struct screen *screen = browser->screen;
	struct topic topic = current_topic(screen);

	if (screen->subject.function && (screen->kind != &calls_screen || !topic.subject.function))
		topic.subject = screen->subject;
	if (kind == &calls_screen ||
	    (screen->kind == &calls_screen && current_row(screen) >= screen->first_row))
		topic.spot = (prof_location){0};
	if (!topic.subject.function && (kind != &source_screen || !topic.subject.file))
		notify(&browser->session, "Move to a function first.");
	else if (kind != screen->kind || !same_function(&topic.subject, &screen->subject))
		push_screen(browser, kind, topic);
}

/* These concern the list alone, so they bring it up. */
static void toggle(struct browser *browser, bool *choice)
{
	*choice = !*choice;
	if (browser->screen->kind != &list_screen)
		raise_screen(browser, &list_screen);
	for (struct screen *screen = browser->screen; screen; screen = screen->below) {
		if (screen->kind == &list_screen)
			unload_screen(screen);
	}
}

static const struct screen_kind *passing_screen_of(int key)
{
	switch (key) {
	case '?':
		return &help_screen;
	case 'm':
		return &notes_screen;
	case 'e':
		return &event_menu;
	case 'o':
		return &order_menu;
	case 'b':
		return &grouping_menu;
	default:
		return NULL;
	}
}

static void take_common_key(struct browser *browser, int key)
{
	struct session *session = &browser->session;
	prof_location subject = current_topic(browser->screen).subject;

	switch (key) {
	case '1' ... '4':
		raise_screen(browser, tabs[key - '1']);
		break;
	case 'c':
	case 's':
	case 'a':
		open_function(browser, key == 'c'   ? &calls_screen
				       : key == 's' ? &source_screen
						    : &instructions_screen);
		break;
	case '=':
		type_formula(browser);
		break;
	case 'i':
		session->is_by_growth = false;
		toggle(browser, &session->is_inclusive);
		break;
	case 'v':
		toggle(browser, &session->is_by_growth);
		break;
	case 'F':
	case 'H':
		filter_by_place(browser, key == 'F' ? "focus" : "hide", &subject);
		break;
	case 'u':
		undo_filter(browser);
		break;
	case '[':
	case ']':
		step_snapshot(browser, key == '[' ? -1 : 1);
		break;
	case 'p':
		choose_snapshot(browser, "peak");
		break;
	default:
		break;
	}
}

static int without_alias(int key)
{
	static const int aliases[][2] = {{'k', UP},
					 {'j', DOWN},
					 {'h', LEFT},
					 {'l', RIGHT},
					 {'g', HOME},
					 {'G', END},
					 {CONTROL('B'), PAGE_UP},
					 {CONTROL('F'), PAGE_DOWN}};

	for (size_t i = 0; i < COUNT(aliases); i++) {
		if (key == aliases[i][0])
			return aliases[i][1];
	}
	return key;
}

static void take_key(struct browser *browser, int key)
{
	const struct screen_kind *passing = passing_screen_of(key);

	if (key == ESCAPE && *browser->screen->search) {
		end_search(browser->screen);
	} else if (key == '/') {
		search(browser);
	} else if (key == CONTROL('L')) {
		clearok(curscr, TRUE);
	} else if (offer_key(browser, key) || move_cursor(browser->screen, key)) {
		return;
	} else if (key == BACKSPACE || key == LEFT || key == ESCAPE) {
		if (browser->screen->below)
			pop_screen(browser);
	} else {
		leave_passing_screen(browser);
		if (passing == &grouping_menu && browser->screen->kind != &list_screen)
			raise_screen(browser, &list_screen);
		if (passing)
			push_screen(browser, passing, (struct topic){0});
		else
			take_common_key(browser, key);
	}
}

static int ignore_call(void *data, const prof_call_info *call)
{
	(void)data, (void)call;
	return 0;
}

static int ignore_line(void *data, const prof_line_info *line)
{
	(void)data, (void)line;
	return 0;
}

/* The first walks of a view are the slow ones. Make them while the user reads the first screen. */
static void warm_up(const struct session *session)
{
	const prof_location nothing = {.function = "\n"};

	show_work("Indexing...");
	prof_error_free(prof_view_each_call(session->costs.view, &nothing, ignore_call, NULL));
	prof_error_free(prof_view_each_line(session->costs.view, &nothing, ignore_line, NULL));
}

void interact(struct browser *browser)
{
	draw_browser(browser, NULL, NULL);
	warm_up(&browser->session);
	for (int key; (key = next_key(browser, NULL, NULL)) != 'q' && key != HUNG_UP;)
		take_key(browser, without_alias(key));
}
