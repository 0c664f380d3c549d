/* What text and Markdown share: the order of a report's blocks, and the words in each cell. */
#ifndef PROF_RENDER_TABLE_PEOPLE_H
#define PROF_RENDER_TABLE_PEOPLE_H

#include "libprof/options/options.h"
#include "libprof/table/wording.h"

struct prof_reader {
	struct prof_sink *sink;
	size_t width; /* SIZE_MAX for no limit */
	bool full_names, color;
	struct prof_sink cell, line; /* scratch */

	/* Of the table being printed: by row, the end of its path that tells it from the others. */
	size_t path_column;
	const char **endings;

	/* Text only: what takes each line. Its failure becomes the sink's. */
	prof_layout_visitor *visit;
	void *data;

	/* The format's own part. Blocks get a blank line between them, and are never empty. */
	void (*put_lines)(struct prof_reader *reader, const char *const *lines, size_t count);
	prof_error *(*put_rows)(struct prof_reader *reader, const prof_table *table);
};

/* Print @table with the sink and the two functions of @reader. The rest is set from @opts. */
prof_error *prof_print_for_people(struct prof_reader *reader, const prof_table *table,
				  const prof_options *opts);

/* Whether people see a column among the rows: one of tables follows them instead. */
bool prof_has_words(const prof_table *table, size_t column);

/* Whether a column holds numbers, which stand to the right. */
bool prof_is_numeric(const prof_table *table, size_t column);

/* A cell, with no control codes, valid until the next. A name is shortened to @limit columns. */
const char *prof_cell_words(struct prof_reader *reader, const prof_table *table, size_t row,
			    size_t column, size_t limit);

/* The limit at which a function or a path can still be known, where all names have @room. */
size_t prof_cell_needs(struct prof_reader *reader, const prof_table *table, size_t row,
		       size_t column, size_t room);

/* The cell's share of its column's whole, or "". */
struct prof_digits prof_cell_share(const prof_table *table, size_t row, size_t column);

#endif
