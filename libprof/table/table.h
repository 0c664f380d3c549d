/*
 * Making the tables that questions return. A table says what its figures are; render/ decides how
 * they look. As with a sink, the first failure sticks, and prof_table_finish() reports it.
 */
#ifndef PROF_TABLE_TABLE_H
#define PROF_TABLE_TABLE_H

#include "libprof/base/arena.h"
#include "libprof/base/array.h"
#include "libprof/base/value.h"

#include <libprof/table.h>

enum prof_audience {
	PROF_EVERYONE,
	PROF_PEOPLE,  /* text and Markdown */
	PROF_PROGRAMS /* JSON and CSV */
};

/* What a column holds, which decides how people are shown it. */
enum prof_look {
	PROF_LOOK_PLAIN, /* text as it is; integers without grouping */
	PROF_LOOK_AMOUNT = PROF_AS_AMOUNT,
	PROF_LOOK_PERCENT = PROF_AS_SHARE,
	PROF_LOOK_RATE = PROF_AS_RATE,
	PROF_LOOK_CHANGE,   /* an amount, always with its sign */
	PROF_LOOK_GROWTH,   /* a rate, always with its sign */
	PROF_LOOK_POINTS,   /* the difference of two rates */
	PROF_LOOK_FUNCTION, /* shortened to fit; from here on, all are text */
	PROF_LOOK_PATH,     /* shortened to fit */
	PROF_LOOK_TEXT,     /* shortened to fit, in its middle */
	PROF_LOOK_SOURCE    /* a line of source: never shortened, tabs expanded */
};

/*
 * The columns of a group stand together. People see a null as a blank, or as "n/a" if it is a
 * figure whose group has other values in that row.
 */
struct prof_column {
	const char *group;   /* the JSON object that holds it, such as "self"; or NULL */
	const char *key;     /* its JSON key */
	const char *heading; /* for people; NULL for the key */
	const char *unit;
	enum prof_look look;
	enum prof_audience audience;
	double whole;         /* if not 0, people see each amount's share of it too */
	bool omitted_if_null; /* from JSON, and from any output if it is null in every row */
	bool indented;        /* by the row's prefix */
	const char *name;     /* "group.key"; set by prof_table_add_column() */
};

struct prof_row_style {
	const char *prefix; /* borrowed, or NULL: the guides of a tree */
	enum prof_emphasis emphasis;
	enum prof_audience audience;
};

struct prof_property {
	struct prof_column column;
	prof_value value;
};

/*
 * JSON: the table is an object of its properties, and of its rows under rows_key. A table within
 * a table is just the array of its rows, or of bare values if its one column has the key "".
 * CSV: the rows; a cell that is a table of rows repeats its row once for each of those (only
 * the first such column is printed), and bare values are joined by semicolons.
 * People: captions, the rows, then each property and cell that is a table for people, in the same
 * way, then footnotes. Other properties are not shown to them.
 */
struct prof_table {
	const char *rows_key; /* NULL keeps the rows out of JSON */
	PROF_ARRAY(struct prof_column) columns;
	PROF_ARRAY(struct prof_row_style) rows;
	PROF_ARRAY(prof_value) cells;
	PROF_ARRAY(bool) lower_bounds; /* by cell, as far as the last that is one */
	PROF_ARRAY(struct prof_property) properties;
	PROF_ARRAY(const char *) captions, footnotes;
	const char *title;              /* the caption that names the command, or NULL */
	struct prof_table *root, *next; /* the root owns all, in a list */
	struct prof_arena arena;
	bool failed;
};

prof_error *prof_table_new(prof_table **out, const char *rows_key);

/* A table to put in a cell or property of @table. The functions here accept NULL, its failure. */
prof_table *prof_table_new_inner(prof_table *table);

/* Hand @table to *@out, or free it if @err is set or memory ran out on the way. */
prof_error *prof_table_finish(prof_table **out, prof_table *table, prof_error *err);

/* Give the finished *@table its own copy of all borrowed text. A failure frees it, as above. */
prof_error *prof_table_copy_texts(prof_table **table);

/* Columns come before rows. Their strings are copied. Returns the index. */
size_t prof_table_add_column(prof_table *table, struct prof_column column);

/* A plain column for everyone. */
static inline size_t prof_table_add_key(prof_table *table, const char *key)
{
	return prof_table_add_column(table, (struct prof_column){.key = key});
}

/* Begin a row of nulls. */
void prof_table_add_row(prof_table *table, struct prof_row_style row);

/* Set a cell of the latest row. Text is borrowed: from the profile, or prof_table_printf(). */
void prof_table_set(prof_table *table, size_t column, prof_value value);

/* People see "≥" before the figure in that cell. */
void prof_table_mark_lower_bound(prof_table *table, size_t column);

void prof_table_add_property(prof_table *table, struct prof_column column, prof_value value);

/* A property for programs only. */
void prof_table_add_fact(prof_table *table, const char *key, prof_value value);

/* A copy of @text that belongs to @table; null for NULL. */
prof_value prof_table_text(prof_table *table, const char *text);

PROF_PRINTF(2, 3) const char *prof_table_printf(prof_table *table, const char *format, ...);
PROF_PRINTF(2, 3) void prof_table_caption(prof_table *table, const char *format, ...);
PROF_PRINTF(2, 3) void prof_table_footnote(prof_table *table, const char *format, ...);

static inline prof_value prof_table_at(const prof_table *table, size_t row, size_t column)
{
	return table->cells.at[row * table->columns.count + column];
}

static inline bool prof_table_is_lower_bound(const prof_table *table, size_t row, size_t column)
{
	size_t cell = row * table->columns.count + column;

	return cell < table->lower_bounds.count && table->lower_bounds.at[cell];
}

/* Whether @column appears in the output for @audience. */
bool prof_table_shows(const prof_table *table, size_t column, enum prof_audience audience);

static inline bool prof_table_is_bare(const prof_table *table)
{
	return table->columns.count == 1 && !*table->columns.at[0].key;
}

static inline bool prof_is_for(enum prof_audience meant, enum prof_audience reader)
{
	return meant == PROF_EVERYONE || meant == reader;
}

static inline prof_value prof_inner(const prof_table *value)
{
	return value ? (prof_value){.type = PROF_TABLE, .as.table = value} : prof_null();
}

#endif
