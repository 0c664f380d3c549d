#include "cmd/browse/screen.h"

#include <string.h>

#define MARGIN 2 /* rows that stay in sight beyond the cursor */

static void set_bookmark(struct screen *screen, struct topic topic)
{
	struct topic old = screen->bookmark;

	screen->bookmark = (struct topic){keep_place(topic.subject), keep_place(topic.spot)};
	forget_place(&old.subject);
	forget_place(&old.spot);
}

struct screen *push_screen(struct browser *browser, const struct screen_kind *kind,
			   struct topic topic)
{
	struct screen *screen = zeroed(sizeof *screen);

	topic.subject.line = 0;
	*screen = (struct screen){
		.kind = kind, .below = browser->screen, .subject = keep_place(topic.subject)};
	if (topic.spot.line)
		set_bookmark(screen, (struct topic){.spot = topic.spot});
	return browser->screen = screen;
}

/* What points to the latest screen of @kind that has no subject, or else past the bottom one. */
static struct screen **link_to(struct browser *browser, const struct screen_kind *kind)
{
	struct screen **link = &browser->screen;

	while (*link && ((*link)->kind != kind || (*link)->subject.file || (*link)->subject.object))
		link = &(*link)->below;
	return link;
}

struct screen *find_screen(struct browser *browser, const struct screen_kind *kind)
{
	struct screen **link = link_to(browser, kind);

	if (!*link) {
		*link = zeroed(sizeof **link);
		(*link)->kind = kind;
	}
	return *link;
}

struct screen *raise_screen(struct browser *browser, const struct screen_kind *kind)
{
	struct screen *screen = find_screen(browser, kind);

	*link_to(browser, kind) = screen->below;
	screen->below = browser->screen;
	return browser->screen = screen;
}

void pop_screen(struct browser *browser)
{
	struct screen *screen = browser->screen;

	browser->screen = screen->below;
	unload_screen(screen);
	set_bookmark(screen, (struct topic){0});
	forget_place(&screen->subject);
	free(screen->shown.at);
	free(screen->trails.at);
	free(screen->by);
	free(screen);
}

static bool is_bookmarked(const struct screen *screen, struct topic topic)
{
	const struct topic *mark = &screen->bookmark;

	if (mark->spot.line &&
	    (mark->spot.line != topic.spot.line || !same_text(mark->spot.file, topic.spot.file)))
		return false;
	if (mark->subject.function || mark->subject.file)
		return same_function(&mark->subject, &topic.subject);
	return mark->spot.line;
}

static size_t bookmarked_row(const struct screen *screen)
{
	const struct topic *mark = &screen->bookmark;

	for (size_t row = 0; (mark->subject.function || mark->subject.file || mark->spot.line) &&
			     row < screen->row_count;
	     row++) {
		if (is_bookmarked(screen, screen->kind->topic(screen, row)))
			return row;
	}
	return screen->first_row;
}

void load_screen(struct screen *screen, struct session *session)
{
	if (screen->data)
		return;
	screen->data = zeroed(screen->kind->data_size);

	prof_error *err = screen->kind->load(screen, session);

	if (!err && screen->kind->table)
		err = read_notes(&screen->notes, screen->kind->table(screen));
	if (err) {
		screen->problem = copy_of(prof_error_message(err));
		screen->row_count = 0;
		prof_error_free(err);
	}
	choose_rows(screen);
	move_to_row(screen, screen->trails.count ? screen->first_row : bookmarked_row(screen));
	screen->top = NO_ROW;
}

void unload_screen(struct screen *screen)
{
	if (!screen->data)
		return;
	/* Whoever has not moved wants to see what is on top now. */
	set_bookmark(screen, current_row(screen) == screen->first_row ? (struct topic){0}
								      : current_topic(screen));
	screen->kind->unload(screen);
	free(screen->data);
	free(screen->problem);
	forget_notes(&screen->notes);
	screen->data = screen->problem = NULL;
	screen->row_count = screen->shown.count = screen->cursor = screen->first_row = 0;
}

void unload_screens(struct browser *browser, bool for_snapshot)
{
	for (struct screen *screen = browser->screen; screen; screen = screen->below) {
		if (!for_snapshot || !screen->kind->spans_snapshots)
			unload_screen(screen);
	}
}

bool matches_search(const struct screen *screen, const char *text)
{
	const char *search = screen->search;

	if (!text)
		return false;
	return strpbrk(search, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") ? strstr(text, search)
							     : strcasestr(text, search);
}

bool topic_matches_search(const struct screen *screen, size_t row)
{
	if (!*screen->search)
		return true;

	prof_location subject = screen->kind->topic(screen, row).subject;

	return matches_search(screen, subject.function) ||
	       matches_search(screen, subject.file ? subject.file : subject.object);
}

void choose_rows(struct screen *screen)
{
	size_t row = current_row(screen);

	screen->shown.count = 0;
	if (screen->kind->choose_rows && screen->row_count)
		screen->kind->choose_rows(screen);
	for (size_t i = 0; !screen->kind->choose_rows && i < screen->row_count; i++) {
		if (topic_matches_search(screen, i))
			APPEND(&screen->shown, i);
	}
	move_to_row(screen, row == NO_ROW ? 0 : row);
}

void end_search(struct screen *screen)
{
	if (screen->kind->reveal && current_row(screen) != NO_ROW)
		screen->kind->reveal(screen, current_row(screen));
	*screen->search = '\0';
	choose_rows(screen);
}

/* FNV-1a. */
uint64_t path_to(uint64_t path, const char *name)
{
	for (const char *at = name ? name : ""; *at; at++)
		path = (path ^ (unsigned char)*at) * 0x100000001b3U;
	return (path ^ 0xff) * 0x100000001b3U;
}

bool has_trail(const struct screen *screen, struct trail trail)
{
	for (size_t i = 0; i < screen->trails.count; i++) {
		if (screen->trails.at[i].path == trail.path &&
		    screen->trails.at[i].kind == trail.kind)
			return true;
	}
	return false;
}

size_t current_row(const struct screen *screen)
{
	return screen->cursor < screen->shown.count ? screen->shown.at[screen->cursor] : NO_ROW;
}

struct topic current_topic(const struct screen *screen)
{
	size_t row = current_row(screen);

	return row == NO_ROW ? (struct topic){0} : screen->kind->topic(screen, row);
}

void move_to_row(struct screen *screen, size_t row)
{
	screen->cursor = 0;
	while (screen->cursor + 1 < screen->shown.count && screen->shown.at[screen->cursor] < row)
		screen->cursor++;
}

size_t scroll_to_cursor(struct screen *screen, int height)
{
	size_t lines = (size_t)MAX(height, 1), count = screen->shown.count;
	size_t margin = MIN(MARGIN, (lines - 1) / 2), cursor = screen->cursor;

	/* After a jump, the cursor comes to the middle. */
	if (cursor + lines < screen->top || cursor >= screen->top + 2 * lines)
		screen->top = cursor + margin < lines ? 0 : cursor - lines / 2;
	screen->top = MIN(screen->top, cursor - MIN(cursor, margin));
	if (cursor + margin >= screen->top + lines)
		screen->top = cursor + margin + 1 - lines;
	screen->top = MIN(screen->top, count - MIN(count, lines));
	return MIN(lines, count - screen->top);
}

void open_topic(struct browser *browser, struct topic topic)
{
	if (topic.subject.function && !topic.spot.line) {
		load_screen(push_screen(browser, &calls_screen, topic), &browser->session);
		if (browser->screen->row_count != 1)
			return;
		pop_screen(browser);
	}
	if (topic.subject.function || topic.subject.file)
		push_screen(browser, &source_screen, topic);
}

const struct notes *notes_of(const struct screen *screen, const struct session *session)
{
	return screen->notes.page ? &screen->notes : &session->costs.notes;
}
