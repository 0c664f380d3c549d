#include "libprof/base/number.h"
#include "libprof/base/strings.h"
#include "render/table/json.h"
#include "render/table/printers.h"

struct field {
	size_t column;
	bool is_inner;
};

struct sheet {
	struct prof_sink *sink;
	const prof_table *table;
	size_t nested;             /* the column whose tables are spread over rows, or SIZE_MAX */
	struct prof_strings inner; /* the names of the columns of those tables */
	PROF_ARRAY(struct field) fields;
	size_t *inner_columns; /* where each of those is in the table at hand, or SIZE_MAX */
	struct prof_sink scratch;
};

static void put_text(struct prof_sink *sink, const char *text)
{
	struct prof_span rest = prof_span_of(text);
	bool quoted = text[strcspn(text, ",\"")];
	char first = text[strspn(text, " \r\n")];

	if (quoted)
		prof_put_char(sink, '"');
	/* A spreadsheet would run it as a formula. */
	if (first && strchr("=+-@\t", first))
		prof_put_char(sink, '\'');
	while (rest.size) {
		uint32_t character = prof_utf8_next(&rest);

		if (character == '"')
			prof_put_char(sink, '"');
		if (prof_is_control(character) && character != '\t')
			character = ' ';
		prof_put_character(sink, character);
	}
	if (quoted)
		prof_put_char(sink, '"');
}

static void put_bare_values(struct sheet *sheet, const prof_table *values)
{
	sheet->scratch.size = 0;
	for (size_t row = 0; row < values->rows.count; row++) {
		prof_value value = prof_table_at(values, row, 0);

		prof_put(&sheet->scratch, row ? ";" : "");
		if (value.type == PROF_TEXT)
			prof_put(&sheet->scratch, value.as.text);
		else if (value.type != PROF_NULL)
			prof_put_json_value(&sheet->scratch, value, PROF_JSON_ALONE);
	}
	put_text(sheet->sink, prof_sink_text(&sheet->scratch));
}

static void put_cell(struct sheet *sheet, prof_value value)
{
	if (value.type == PROF_TEXT)
		put_text(sheet->sink, value.as.text);
	else if (value.type == PROF_TABLE)
		put_bare_values(sheet, value.as.table);
	else if (value.type != PROF_NULL)
		prof_put_json_value(sheet->sink, value, PROF_JSON_ALONE);
}

static bool holds_rows(const prof_table *table, size_t column)
{
	for (size_t row = 0; row < table->rows.count; row++) {
		prof_value value = prof_table_at(table, row, column);

		if (value.type != PROF_NULL)
			return value.type == PROF_TABLE && !prof_table_is_bare(value.as.table);
	}
	return false;
}

static const prof_table *nested_table(const struct sheet *sheet, size_t row)
{
	if (sheet->nested == SIZE_MAX || sheet->table->rows.at[row].audience == PROF_PEOPLE)
		return NULL;

	prof_value value = prof_table_at(sheet->table, row, sheet->nested);

	return value.type == PROF_TABLE ? value.as.table : NULL;
}

static prof_error *add_inner_fields(struct sheet *sheet)
{
	for (size_t row = 0; row < sheet->table->rows.count; row++) {
		const prof_table *inner = nested_table(sheet, row);

		for (size_t i = 0; inner && i < inner->columns.count; i++) {
			prof_id id;

			if (prof_table_shows(inner, i, PROF_PROGRAMS) && !holds_rows(inner, i))
				PROF_TRY(prof_strings_add(&sheet->inner,
							  prof_span_of(inner->columns.at[i].name),
							  &id));
		}
	}
	for (size_t i = 0; i < sheet->inner.list.count; i++)
		PROF_TRY(PROF_APPEND(&sheet->fields, (struct field){i, true}));
	return NULL;
}

static prof_error *choose_fields(struct sheet *sheet)
{
	for (size_t i = 0; i < sheet->table->columns.count; i++) {
		if (!prof_table_shows(sheet->table, i, PROF_PROGRAMS))
			continue;
		if (!holds_rows(sheet->table, i)) {
			PROF_TRY(PROF_APPEND(&sheet->fields, (struct field){i, false}));
		} else if (sheet->nested == SIZE_MAX) {
			sheet->nested = i;
			PROF_TRY(add_inner_fields(sheet));
		}
	}
	return PROF_NEW(&sheet->inner_columns, sheet->inner.list.count);
}

/* An outer column whose name an inner one has too is told apart by the key of the rows. */
static void put_header(struct sheet *sheet)
{
	for (size_t i = 0; i < sheet->fields.count; i++) {
		struct field field = sheet->fields.at[i];
		const char *name = field.is_inner ? sheet->inner.list.at[field.column].at
						  : sheet->table->columns.at[field.column].name;

		sheet->scratch.size = 0;
		if (!field.is_inner &&
		    prof_strings_find(&sheet->inner, prof_span_of(name)) != PROF_NONE)
			prof_printf(&sheet->scratch, "%s.",
				    sheet->table->rows_key ? sheet->table->rows_key : "rows");
		prof_put(&sheet->scratch, name);
		prof_put(sheet->sink, i ? "," : "");
		put_text(sheet->sink, prof_sink_text(&sheet->scratch));
	}
	prof_put_char(sheet->sink, '\n');
}

static void find_inner_columns(struct sheet *sheet, const prof_table *inner)
{
	for (size_t i = 0; i < sheet->inner.list.count; i++)
		sheet->inner_columns[i] = SIZE_MAX;
	for (size_t i = 0; i < inner->columns.count; i++) {
		const struct prof_column *column = &inner->columns.at[i];
		prof_id id = prof_strings_find(&sheet->inner, prof_span_of(column->name));

		if (id != PROF_NONE && column->audience != PROF_PEOPLE)
			sheet->inner_columns[id] = i;
	}
}

static void put_record(struct sheet *sheet, size_t row, const prof_table *inner, size_t inner_row)
{
	for (size_t i = 0; i < sheet->fields.count; i++) {
		struct field field = sheet->fields.at[i];

		if (i)
			prof_put_char(sheet->sink, ',');
		if (!field.is_inner)
			put_cell(sheet, prof_table_at(sheet->table, row, field.column));
		else if (inner && sheet->inner_columns[field.column] != SIZE_MAX)
			put_cell(sheet, prof_table_at(inner, inner_row,
						      sheet->inner_columns[field.column]));
	}
	prof_put_char(sheet->sink, '\n');
}

static void put_records(struct sheet *sheet, size_t row)
{
	const prof_table *inner = nested_table(sheet, row);
	bool printed = false;

	if (inner)
		find_inner_columns(sheet, inner);
	for (size_t i = 0; inner && i < inner->rows.count; i++) {
		if (inner->rows.at[i].audience != PROF_PEOPLE) {
			put_record(sheet, row, inner, i);
			printed = true;
		}
	}
	if (!printed)
		put_record(sheet, row, NULL, 0);
}

prof_error *prof_print_csv(struct prof_sink *sink, const prof_table *table,
			   const prof_options *opts)
{
	struct sheet sheet = {.sink = sink, .table = table, .nested = SIZE_MAX};
	prof_error *err = choose_fields(&sheet);

	(void)opts;
	if (!err)
		put_header(&sheet);
	for (size_t row = 0; !err && row < table->rows.count && !sink->failure; row++) {
		if (table->rows.at[row].audience != PROF_PEOPLE)
			put_records(&sheet, row);
	}
	prof_strings_clear(&sheet.inner);
	free(sheet.fields.at);
	free(sheet.inner_columns);
	return prof_sink_close(&sheet.scratch, err);
}
