/* What the screens that scroll through a command's table share. */
#ifndef PROFTOOL_BROWSE_TABLE_H
#define PROFTOOL_BROWSE_TABLE_H

#include "cmd/browse/screen.h"

/* A screen's data starts with this. */
struct table_data {
	prof_options *opts;
	prof_table *table;
	size_t pinned; /* a row that stays in sight, and so keeps the columns still; or NO_ROW */
};

/* @sign may be NULL; it gives what stands before a row. */
void draw_table(struct screen *screen, struct session *session, struct area area,
		const char *(*sign)(const struct screen *screen, size_t row));

void unload_table(struct screen *screen);
const prof_table *table_of(const struct screen *screen);

#endif
