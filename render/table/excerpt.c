/* The pieces of a report that a front end shows by themselves: some rows, a figure, a name. */
#include "libprof/symbols/label.h"
#include "libprof/table/wording.h"
#include "render/table/printers.h"

static prof_error *copy_row(prof_table *excerpt, const prof_table *table, size_t row)
{
	if (row >= table->rows.count)
		return prof_fail(PROF_ERR_USAGE, "the table has no row %zu", row);
	PROF_TRY(PROF_APPEND(&excerpt->rows, table->rows.at[row]));
	PROF_LAST(&excerpt->rows)->audience = PROF_EVERYONE;
	for (size_t column = 0; column < table->columns.count; column++) {
		prof_value value = prof_table_at(table, row, column);

		PROF_TRY(PROF_APPEND(&excerpt->cells,
				     value.type == PROF_TABLE ? prof_null() : value));
		PROF_TRY(PROF_APPEND(&excerpt->lower_bounds,
				     prof_table_is_lower_bound(table, row, column)));
	}
	return NULL;
}

static prof_error *visit_rows(const prof_table *table, const size_t *rows, size_t count,
			      const prof_options *opts, prof_layout_visitor *visit, void *data)
{
	prof_table excerpt = {.columns = table->columns, .root = table->root};
	prof_error *err = NULL;

	for (size_t i = 0; !err && i < count; i++)
		err = copy_row(&excerpt, table, rows[i]);
	if (!err)
		err = prof_visit_text(&excerpt, opts, visit, data);
	free(excerpt.rows.at);
	free(excerpt.cells.at);
	free(excerpt.lower_bounds.at);
	return err;
}

static prof_error *visit_note(prof_layout_kind kind, const char *note, prof_layout_visitor *visit,
			      void *data)
{
	struct prof_sink text = {0};

	prof_put_name(&text, note);

	prof_layout_line line = {kind, PROF_ROW_NORMAL, prof_sink_text(&text)};

	if (!text.failure)
		text.failure = visit(data, &line);
	return prof_sink_close(&text, NULL);
}

prof_error *prof_table_lay_out(const prof_table *table, const size_t *rows, size_t count,
			       const prof_options *opts, prof_layout_visitor *visit, void *data)
{
	for (size_t i = 0; i < table->captions.count; i++) {
		const char *caption = table->captions.at[i];

		PROF_TRY(visit_note(caption == table->title ? PROF_LAYOUT_TITLE
							    : PROF_LAYOUT_CAPTION,
				    caption, visit, data));
	}
	PROF_TRY(visit_rows(table, rows, count, opts, visit, data));
	for (size_t i = 0; i < table->footnotes.count; i++)
		PROF_TRY(visit_note(PROF_LAYOUT_FOOTNOTE, table->footnotes.at[i], visit, data));
	return NULL;
}

prof_error *prof_print_figure(prof_value value, prof_notation notation, const char *unit,
			      prof_write_fn *write, void *data)
{
	struct prof_sink sink = prof_sink_to(write, data);

	if (notation < PROF_AS_AMOUNT || notation > PROF_AS_RATE)
		return prof_fail(PROF_ERR_USAGE, "unknown notation %d", (int)notation);
	prof_put_name(&sink, prof_figure(value, (enum prof_look)notation, unit ? unit : "").text);
	return prof_sink_close(&sink, NULL);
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
