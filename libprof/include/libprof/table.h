/*
 * The answer to a question: rows of cells, and properties that hold for all of them.
 *
 * Columns and properties are named after the keys of the JSON output, with a dot where that has
 * an object: "function", "self.Ir", "totals.Ir". The rows are those of its "rows", "files",
 * "snapshots" or "bands". Any other array is a table within the table; if its items are bare
 * values, its one column is named "". A key that JSON leaves out is PROF_NULL.
 *
 * That holds if "format" was json, or not set, when the question was asked. For any other format
 * a table is laid out for prof_table_print() with that format. Its shape is then not promised,
 * except that the columns that say what a row is about, such as "function" and "depth", are there.
 */
#ifndef LIBPROF_TABLE_H
#define LIBPROF_TABLE_H

#include <libprof/options.h>
#include <libprof/profile.h>

/** A table borrows names from the profiles that it was made from: free it before them. */
typedef struct prof_table prof_table;

typedef enum prof_type {
	PROF_NULL = 0, /* no value: an unknown name, a division by zero */
	PROF_BOOLEAN,
	PROF_INTEGER,
	PROF_REAL,
	PROF_TEXT,
	PROF_TABLE
} prof_type;

/** A cell or a property, of fixed size. Its text or table is borrowed from the outermost table. */
typedef struct prof_value {
	prof_type type;
	union {
		bool boolean;
		int64_t integer;
		double real;
		const char *text;
		const prof_table *table;
	} as;
} prof_value;

/** Release @table, and the tables within it. Since: 1.0 */
PROF_API void prof_table_free(prof_table *table);

/** The number of rows. Since: 1.0 */
PROF_API size_t prof_table_row_count(const prof_table *table);

/** The name of the @index'th column, or NULL past the last. Since: 1.0 */
PROF_API const char *prof_table_column(const prof_table *table, size_t index);

/** The cell in @row of the column named @column; PROF_NULL if there is none. Since: 1.0 */
PROF_API prof_value prof_table_cell(const prof_table *table, size_t row, const char *column);

/** The property called @name; PROF_NULL if there is none. Since: 1.0 */
PROF_API prof_value prof_table_property(const prof_table *table, const char *name);

/**
 * Print @table in the "format" json (the default), text, csv or markdown; a tree also as dot. Ask
 * the question with the same "format". Since: 1.0
 */
PROF_API prof_error *prof_table_print(const prof_table *table, const prof_options *opts,
				      prof_write_fn *write, void *data);

/** A later release may add kinds, which a visitor should pass over. */
typedef enum prof_layout_kind {
	PROF_LAYOUT_TITLE = 1, /* the command that was profiled */
	PROF_LAYOUT_CAPTION,   /* what the figures are of */
	PROF_LAYOUT_HEADINGS,
	PROF_LAYOUT_ROW,
	PROF_LAYOUT_FOOTNOTE
} prof_layout_kind;

/** What "color" would show of a row. A later release may add to these. */
typedef enum prof_emphasis {
	PROF_ROW_NORMAL = 0,
	PROF_ROW_FAINT,
	PROF_ROW_HOT,
	PROF_ROW_GOOD,
	PROF_ROW_BAD,
	PROF_ROW_STRONG
} prof_emphasis;

/** A line of a table's text, valid during the visitor's call only. It may grow. */
typedef struct prof_layout_line {
	prof_layout_kind kind;
	prof_emphasis emphasis;
	const char *text; /* with no control codes, and no newline */
} prof_layout_line;

/** Returns 0, or an errno value to end the call with an error. */
typedef int prof_layout_visitor(void *data, const prof_layout_line *line);

/**
 * For a front end that scrolls: visit the lines of a table that was asked for as text, as if it had
 * only @count @rows, in that order. Headings and rows are fitted to "width"; the others are not
 * wrapped. With no rows there are no headings. Since: 1.1
 */
PROF_API prof_error *prof_table_lay_out(const prof_table *table, const size_t *rows, size_t count,
					const prof_options *opts, prof_layout_visitor *visit,
					void *data);

/** How reports write a figure. A later release may add to these. */
typedef enum prof_notation {
	PROF_AS_AMOUNT = 1, /* by its unit: "1,234", "12.9 MiB" */
	PROF_AS_SHARE,      /* a fraction: "12.5%" */
	PROF_AS_RATE        /* a fraction that is often small: "0.25%" */
} prof_notation;

/**
 * Print @value as reports do, or "n/a" if it is no number. @unit is as in prof_event, and may be
 * NULL. Since: 1.1
 */
PROF_API prof_error *prof_print_figure(prof_value value, prof_notation notation, const char *unit,
				       prof_write_fn *write, void *data);

/**
 * Print what reports call the function of @place, or else its file or object, in at most @width
 * columns and with no control codes. Since: 1.1
 */
PROF_API prof_error *prof_print_name(const prof_location *place, size_t width, prof_write_fn *write,
				     void *data);

#endif
