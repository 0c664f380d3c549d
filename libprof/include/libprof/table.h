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

/**
 * For a front end that scrolls: print a line of headings, and a line for each of @count @rows, of a
 * table that was asked for as text. With a @count of 0, print instead the words that surround the
 * rows: the captions, an empty line, and the footnotes. Since: 1.1
 */
PROF_API prof_error *prof_table_print_rows(const prof_table *table, const size_t *rows,
					   size_t count, const prof_options *opts,
					   prof_write_fn *write, void *data);

/**
 * Print what reports call the function of @place, or else its file or object, in at most @width
 * columns and with no control codes. Since: 1.1
 */
PROF_API prof_error *prof_print_name(const prof_location *place, size_t width, prof_write_fn *write,
				     void *data);

#endif
