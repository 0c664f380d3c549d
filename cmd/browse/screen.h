/* The screens, which lie one on another, and what they have in common: rows, a cursor, a search. */
#ifndef PROFTOOL_BROWSE_SCREEN_H
#define PROFTOOL_BROWSE_SCREEN_H

#include "cmd/browse/session.h"
#include "cmd/browse/terminal.h"
#include "cmd/watch.h"

#define NO_ROW SIZE_MAX

/* What a row is about. Either may be all zeros. */
struct topic {
	prof_location subject; /* the function or file to open, focus on or hide */
	prof_location spot;    /* a line of its source */
};

struct trail {
	uint64_t path;
	enum { FOLDED, OPENED, CURSOR_WAS_HERE } kind;
};

struct browser {
	struct session session;
	struct screen *screen; /* the one on top */
	struct watch *watch;   /* NULL without --watch */
};

struct screen {
	const struct screen_kind *kind;
	struct screen *below;
	prof_location subject; /* its own copy */
	char *by;              /* a list's grouping */
	bool is_reversed;      /* a tree's direction */

	/* A screen is unloaded whenever its figures change, and loaded when it is next shown. */
	void *data;
	char *problem; /* why it has no rows */
	struct notes notes;
	size_t row_count;
	ARRAY(size_t) shown;   /* the rows that the search and the folds leave */
	size_t cursor, top;    /* among those */
	size_t first_row;      /* where load() wants the cursor, unless there is a bookmark */
	struct topic bookmark; /* its own copy of where the cursor was */
	char search[256];

	/* What was unfolded or zoomed into, by hashes of the names on the way there. */
	ARRAY(struct trail) trails;
};

struct screen_kind {
	const char *name;
	const char *keys;     /* the main ones, for the foot */
	size_t data_size;     /* load() finds this much, zeroed */
	bool spans_snapshots; /* so that choosing one changes only how it is drawn */
	bool is_passing;      /* a menu or a page of text, which any other screen replaces */

	prof_error *(*load)(struct screen *screen, struct session *session);
	void (*unload)(struct screen *screen);
	void (*draw)(struct screen *screen, struct session *session, struct area area);
	struct topic (*topic)(const struct screen *screen, size_t row);

	/* Fill `shown`. If NULL, it is the rows whose topic matches the search. */
	void (*choose_rows)(struct screen *screen);

	/* See to it that @row is shown without a search too. May be NULL. */
	void (*reveal)(struct screen *screen, size_t row);

	/* Returns whether the key is the screen's own. May be NULL. */
	bool (*take_key)(struct screen *screen, struct browser *browser, int key);

	/* The table whose captions and footnotes belong to the screen. May be NULL. */
	const prof_table *(*table)(const struct screen *screen);
};

extern const struct screen_kind list_screen, tree_screen, flame_screen, timeline_screen,
	calls_screen, source_screen, instructions_screen, help_screen, notes_screen;

/* Of a loaded timeline @screen: the next after the snapshot @number in @direction, or -1. */
int64_t next_detailed_snapshot(const struct screen *screen, int64_t number, int direction);

/* Put a new screen on top, with its cursor on @topic's spot if it has one. */
struct screen *push_screen(struct browser *browser, const struct screen_kind *kind,
			   struct topic topic);

/* The latest screen of @kind that has no subject. If there is none, one is put at the bottom. */
struct screen *find_screen(struct browser *browser, const struct screen_kind *kind);

/* The same, brought to the top. */
struct screen *raise_screen(struct browser *browser, const struct screen_kind *kind);

void pop_screen(struct browser *browser);

void load_screen(struct screen *screen, struct session *session);
void unload_screen(struct screen *screen);
void unload_screens(struct browser *browser, bool for_snapshot);

/* After a change to the search or the folds. The cursor keeps its row if that is still shown. */
void choose_rows(struct screen *screen);

/* The cursor keeps its row. */
void end_search(struct screen *screen);

/* Case counts only if the search has a capital. */
bool matches_search(const struct screen *screen, const char *text);
bool topic_matches_search(const struct screen *screen, size_t row);

/* The path that goes on from @path, which is 0 at the root, to the function called @name. */
uint64_t path_to(uint64_t path, const char *name);

bool has_trail(const struct screen *screen, struct trail trail);

size_t current_row(const struct screen *screen);
struct topic current_topic(const struct screen *screen);

/* To @row, or the first that is shown after it. */
void move_to_row(struct screen *screen, size_t row);

/* Move `top` to keep the cursor within @height lines. Returns how many rows those hold. */
size_t scroll_to_cursor(struct screen *screen, int height);

/* Those of a loaded screen's table, or else of the view. */
const struct notes *notes_of(const struct screen *screen, const struct session *session);

/* Open a function on its calls, or on its source if it has none; and a file on its source. */
void open_topic(struct browser *browser, struct topic topic);

#endif
