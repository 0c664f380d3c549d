/* The pieces of a report that a front end shows by themselves: some rows, its notes, a name. */
#include "libprof/symbols/label.h"
#include "libprof/table/wording.h"
#include "render/table/printers.h"

static prof_error *copy_row(prof_table *excerpt, const prof_table *table, size_t row)
{
	if (row >= table->rows.count)
		return prof_fail(PROF_ERR_USAGE, "the table has no row %zu", row);
	PROF_TRY(PROF_APPEND(&excerpt->rows, table->rows.at[row]));
	for (size_t column = 0; column < table->columns.count; column++) {
		prof_value value = prof_table_at(table, row, column);

		PROF_TRY(PROF_APPEND(&excerpt->cells,
				     value.type == PROF_TABLE ? prof_null() : value));
		PROF_TRY(PROF_APPEND(&excerpt->lower_bounds,
				     prof_table_is_lower_bound(table, row, column)));
	}
	return NULL;
}

static prof_error *print_rows(struct prof_sink *sink, const prof_table *table, const size_t *rows,
			      size_t count, const prof_options *opts)
{
	prof_table excerpt = {.columns = table->columns, .root = table->root};
	prof_error *err = NULL;

	for (size_t i = 0; !err && i < count; i++)
		err = copy_row(&excerpt, table, rows[i]);
	if (!err)
		err = prof_print_text(sink, &excerpt, opts);
	free(excerpt.rows.at);
	free(excerpt.cells.at);
	free(excerpt.lower_bounds.at);
	return err;
}

static prof_error *print_notes(struct prof_sink *sink, const prof_table *table,
			       const prof_options *opts)
{
	prof_table notes = {.captions = table->captions, .root = table->root};

	PROF_TRY(prof_print_text(sink, &notes, opts));
	prof_put_char(sink, '\n');
	notes = (prof_table){.footnotes = table->footnotes, .root = table->root};
	return prof_print_text(sink, &notes, opts);
}

prof_error *prof_table_print_rows(const prof_table *table, const size_t *rows, size_t count,
				  const prof_options *opts, prof_write_fn *write, void *data)
{
	struct prof_sink sink = prof_sink_to(write, data);

	return prof_sink_close(&sink, count ? print_rows(&sink, table, rows, count, opts)
					    : print_notes(&sink, table, opts));
}

prof_error *prof_print_name(const prof_location *place, size_t width, prof_write_fn *write,
			    void *data)
{
	struct prof_sink sink = prof_sink_to(write, data), label = {0};
	const char *object = place->object ? place->object : "";

	if (place->function) {
		prof_put_label(&label, place->function, object);
		prof_put_short_function(&sink, prof_sink_text(&label), width);
	} else {
		prof_put_short_path(&sink, place->file ? place->file : object, width);
	}
	return prof_sink_close(&sink, prof_sink_close(&label, NULL));
}
