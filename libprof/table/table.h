/*
 * Making the tables that analyses return. A table says what its figures are; render/ decides how
 * they look. As with a sink, the first failure sticks, and prof_table_finish() reports it.
 */
#ifndef PROF_TABLE_TABLE_H
#define PROF_TABLE_TABLE_H

#include "libprof/base/arena.h"
#include "libprof/base/array.h"

#include <libprof/table.h>

enum prof_audience {
	PROF_EVERYONE,
	PROF_PEOPLE,  /* text and Markdown */
	PROF_PROGRAMS /* JSON and CSV */
};

/* What a column holds, which decides how people are shown it. */
enum prof_look {
	PROF_LOOK_PLAIN,    /* text as it is; integers without grouping */
	PROF_LOOK_AMOUNT,   /* grouped digits, or KiB and MiB if the unit is "bytes" */
	PROF_LOOK_CHANGE,   /* an amount, always with its sign */
	PROF_LOOK_PERCENT,  /* a fraction, where 1 is 100% */
	PROF_LOOK_FUNCTION, /* shortened to fit */
	PROF_LOOK_PATH,     /* shortened to fit */
	PROF_LOOK_SOURCE    /* a line of source: never shortened, tabs expanded */
};

struct prof_column {
	const char *group;   /* the JSON object that holds it, such as "self"; or NULL */
	const char *key;     /* its JSON key */
	const char *heading; /* for people; NULL for the key */
	const char *unit;
	enum prof_look look;
	enum prof_audience audience;
	int64_t whole;        /* if not 0, people see each amount's share of it too */
	bool omitted_if_null; /* from JSON, and from any output if it is null in every row */
	bool indented;        /* by the row's depth */
	const char *name;     /* "group.key"; set by prof_table_add_column() */
};

enum prof_emphasis { PROF_ROW_NORMAL, PROF_ROW_FAINT, PROF_ROW_HOT, PROF_ROW_GOOD, PROF_ROW_BAD };

struct prof_row {
	uint32_t depth;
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
 * CSV: the rows; a cell that is a table of rows repeats its row once for each of those.
 * People: captions, the rows, then each property and cell that is a table for people, in the same
 * way, then footnotes. Other properties are not shown to them.
 */
struct prof_table {
	const char *rows_key; /* NULL keeps the rows out of JSON */
	PROF_ARRAY(struct prof_column) columns;
	PROF_ARRAY(struct prof_row) rows;
	PROF_ARRAY(prof_value) cells;
	PROF_ARRAY(struct prof_property) properties;
	PROF_ARRAY(const char *) captions, footnotes;
	struct prof_table *root, *next; /* the root owns all, in a list */
	struct prof_arena arena;
	bool failed;
};

prof_error *prof_table_new(prof_table **out, const char *rows_key);

/* A table to put in a cell or property of @table. The functions here accept NULL, its failure. */
prof_table *prof_table_new_inner(prof_table *table);

/* Hand @table to *@out, or free it if @err is set or memory ran out on the way. */
prof_error *prof_table_finish(prof_table **out, prof_table *table, prof_error *err);

/* Columns come before rows. Their strings are copied. Returns the index. */
size_t prof_table_add_column(prof_table *table, struct prof_column column);

/* Begin a row of nulls. */
void prof_table_add_row(prof_table *table, struct prof_row row);

/* Set a cell of the latest row. Text is borrowed: from the profile, or prof_table_printf(). */
void prof_table_set(prof_table *table, size_t column, prof_value value);

void prof_table_add_property(prof_table *table, struct prof_column column, prof_value value);

PROF_PRINTF(2, 3) const char *prof_table_printf(prof_table *table, const char *format, ...);
PROF_PRINTF(2, 3) void prof_table_caption(prof_table *table, const char *format, ...);
PROF_PRINTF(2, 3) void prof_table_footnote(prof_table *table, const char *format, ...);

static inline prof_value prof_table_at(const prof_table *table, size_t row, size_t column)
{
	return table->cells.at[row * table->columns.count + column];
}

static inline prof_value prof_null(void)
{
	return (prof_value){.type = PROF_NULL};
}

static inline prof_value prof_boolean(bool value)
{
	return (prof_value){.type = PROF_BOOLEAN, .as.boolean = value};
}

static inline prof_value prof_integer(int64_t value)
{
	return (prof_value){.type = PROF_INTEGER, .as.integer = value};
}

/* Null unless @value is finite. */
static inline prof_value prof_real(double value)
{
	return __builtin_isfinite(value) ? (prof_value){.type = PROF_REAL, .as.real = value}
					 : prof_null();
}

/* Null for NULL. */
static inline prof_value prof_text(const char *value)
{
	return value ? (prof_value){.type = PROF_TEXT, .as.text = value} : prof_null();
}

static inline prof_value prof_inner(const prof_table *value)
{
	return value ? (prof_value){.type = PROF_TABLE, .as.table = value} : prof_null();
}

#endif
