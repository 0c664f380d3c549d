/* What the screens that lay out their own rows share: calls, source, instructions and menus. */
#ifndef PROFTOOL_BROWSE_LISTING_H
#define PROFTOOL_BROWSE_LISTING_H

#include "cmd/browse/screen.h"

/* Its columns, from the left: amount, share, calls, margin, lead, text or name, and place. */
struct entry {
	struct figure cost; /* zeros for none */
	bool is_lower_bound;
	int64_t calls;
	char margin[24]; /* a line's number, or an address */
	const char *lead;
	const char *text; /* if NULL, the name of the topic's subject */
	bool shows_place; /* the topic's spot, or else its subject's file */
	struct topic topic;
	enum ink ink;
	double heat; /* if above 0, `n` comes here: to the hottest first */
};

/* A screen's data starts with this. */
struct listing {
	ARRAY(struct entry) entries;
	ARRAY(char *) texts;
	const char *heading; /* of the text's column; NULL for no line of headings */
	const char *cost_heading, *margin_heading;
	size_t pan; /* characters of each text that are scrolled out to the left */
};

struct entry *add_entry(struct screen *screen, struct entry entry);

/* Free @text with the listing. */
const char *keep_text(struct screen *screen, char *text);

/* An entry with the session's figure for @costs, which may be NULL, and an ink for its share. */
struct entry entry_costing(const struct session *session, const int64_t *costs);

/* The hottest row, or 0. */
size_t hottest_row(const struct screen *screen);

/* For a screen_kind. */
void unload_listing(struct screen *screen);
void draw_listing(struct screen *screen, struct session *session, struct area area);
struct topic topic_of_entry(const struct screen *screen, size_t row);
void choose_entries(struct screen *screen);
bool take_listing_key(struct screen *screen, struct browser *browser, int key);

#define LISTING_METHODS                                                                            \
	.unload = unload_listing, .draw = draw_listing, .topic = topic_of_entry,                   \
	.choose_rows = choose_entries

#endif
