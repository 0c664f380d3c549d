/* The library's words for figures and tables, kept for drawing; and breaking text into lines. */
#ifndef PROFTOOL_BROWSE_WORDS_H
#define PROFTOOL_BROWSE_WORDS_H

#include "cmd/browse/memory.h"

struct digits {
	char text[48];
};

/* "1,234" or "12.9 MiB", by @unit, which may be NULL. */
struct digits amount_in_words(int64_t amount, const char *unit);

struct figure {
	struct digits amount, share; /* the share may be "" */
};

struct figure figure_of(prof_evaluation evaluation);

/* What surrounds the rows of a table. Both are NULL if there is nothing. */
struct notes {
	char *line; /* the captions, and then the title, which matters least */
	char *page; /* all, a line each */
};

/* Forget @notes even if this fails. */
prof_error *read_notes(struct notes *notes, const prof_table *table);
void forget_notes(struct notes *notes);

/* Add @words, after @joint unless they are the first. */
void add_words(struct text *text, const char *joint, const char *words);

/* Take a line off *@text, at a blank if it is wider than @width. Release it with free(). */
char *take_line_off(const char **text, int width);

#endif
