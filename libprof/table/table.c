#include "libprof/table/table.h"

prof_error *prof_table_new(prof_table **out, const char *rows_key)
{
	*out = calloc(1, sizeof **out);
	if (!*out)
		return prof_no_memory();
	(*out)->rows_key = rows_key;
	(*out)->root = *out;
	return NULL;
}

static bool usable(const prof_table *table)
{
	return table && !table->root->failed;
}

/* The only error that building meets is prof_no_memory(), which needs no freeing. */
static bool succeeds(prof_table *table, const prof_error *err)
{
	table->root->failed |= err != NULL;
	return !err;
}

static const char *kept(prof_table *table, const char *text)
{
	table->root->failed |= !text;
	return text ? text : "";
}

prof_table *prof_table_new_inner(prof_table *table)
{
	prof_table *inner = NULL;

	if (!usable(table) || !succeeds(table, PROF_NEW(&inner, 1)))
		return NULL;
	inner->root = table->root;
	inner->next = table->root->next;
	table->root->next = inner;
	return inner;
}

void prof_table_free(prof_table *table)
{
	while (table) {
		prof_table *next = table->next;

		free(table->columns.at);
		free(table->rows.at);
		free(table->cells.at);
		free(table->lower_bounds.at);
		free(table->properties.at);
		free(table->captions.at);
		free(table->footnotes.at);
		prof_arena_clear(&table->arena);
		free(table);
		table = next;
	}
}

prof_error *prof_table_finish(prof_table **out, prof_table *table, prof_error *err)
{
	if (!err && !usable(table))
		err = prof_no_memory();
	if (err)
		prof_table_free(table);
	*out = err ? NULL : table;
	return err;
}

PROF_PRINTF(2, 0) static const char *print(prof_table *table, const char *format, va_list args)
{
	return usable(table) ? kept(table, prof_arena_vprintf(&table->root->arena, format, args))
			     : "";
}

const char *prof_table_printf(prof_table *table, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	const char *text = print(table, format, args);
	va_end(args);
	return text;
}

static const char *copy(prof_table *table, const char *text)
{
	return text ? kept(table, prof_arena_copy(&table->root->arena, prof_span_of(text))) : NULL;
}

static struct prof_column own_column(prof_table *table, struct prof_column column)
{
	column.group = copy(table, column.group);
	column.key = copy(table, column.key);
	column.heading = column.heading ? copy(table, column.heading) : column.key;
	column.unit = column.unit ? copy(table, column.unit) : "";
	column.name = column.group ? prof_table_printf(table, "%s.%s", column.group, column.key)
				   : column.key;
	return column;
}

size_t prof_table_add_column(prof_table *table, struct prof_column column)
{
	if (!usable(table) ||
	    !succeeds(table, PROF_APPEND(&table->columns, own_column(table, column))))
		return 0;
	return table->columns.count - 1;
}

void prof_table_add_row(prof_table *table, struct prof_row_style row)
{
	if (usable(table) &&
	    succeeds(table,
		     PROF_EXTEND(&table->cells, table->cells.count + table->columns.count, 0)))
		succeeds(table, PROF_APPEND(&table->rows, row));
}

void prof_table_set(prof_table *table, size_t column, prof_value value)
{
	if (usable(table))
		table->cells.at[(table->rows.count - 1) * table->columns.count + column] = value;
}

void prof_table_mark_lower_bound(prof_table *table, size_t column)
{
	if (usable(table) &&
	    succeeds(table, PROF_EXTEND(&table->lower_bounds, table->cells.count, 0)))
		table->lower_bounds.at[table->cells.count - table->columns.count + column] = true;
}

void prof_table_add_property(prof_table *table, struct prof_column column, prof_value value)
{
	if (usable(table))
		succeeds(table,
			 PROF_APPEND(&table->properties,
				     (struct prof_property){own_column(table, column), value}));
}

static void copy_text(prof_table *table, prof_value *value)
{
	if (value->type == PROF_TEXT)
		*value = prof_table_text(table, value->as.text);
}

prof_error *prof_table_copy_texts(prof_table **table)
{
	for (prof_table *part = *table; part; part = part->next) {
		for (size_t i = 0; i < part->cells.count; i++)
			copy_text(part, &part->cells.at[i]);
		for (size_t i = 0; i < part->properties.count; i++)
			copy_text(part, &part->properties.at[i].value);
	}
	return prof_table_finish(table, *table, NULL);
}

void prof_table_add_fact(prof_table *table, const char *key, prof_value value)
{
	prof_table_add_property(table, (struct prof_column){.key = key, .audience = PROF_PROGRAMS},
				value);
}

prof_value prof_table_text(prof_table *table, const char *text)
{
	return prof_text(usable(table) ? copy(table, text) : "");
}

void prof_table_caption(prof_table *table, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	if (usable(table))
		succeeds(table, PROF_APPEND(&table->captions, print(table, format, args)));
	va_end(args);
}

void prof_table_footnote(prof_table *table, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	if (usable(table))
		succeeds(table, PROF_APPEND(&table->footnotes, print(table, format, args)));
	va_end(args);
}

bool prof_table_shows(const prof_table *table, size_t column, enum prof_audience audience)
{
	if (!usable(table) || !prof_is_for(table->columns.at[column].audience, audience))
		return false;
	if (!table->columns.at[column].omitted_if_null)
		return true;
	for (size_t row = 0; row < table->rows.count; row++) {
		if (prof_table_at(table, row, column).type != PROF_NULL &&
		    prof_is_for(table->rows.at[row].audience, audience))
			return true;
	}
	return false;
}

size_t prof_table_row_count(const prof_table *table)
{
	return table->rows.count;
}

/* Columns for people are part of the layout, which a caller must not come to depend on. */
static bool is_public(const struct prof_column *column)
{
	return prof_is_for(column->audience, PROF_PROGRAMS);
}

const char *prof_table_column(const prof_table *table, size_t index)
{
	for (size_t i = 0; i < table->columns.count; i++) {
		if (is_public(&table->columns.at[i]) && index-- == 0)
			return table->columns.at[i].name;
	}
	return NULL;
}

prof_value prof_table_cell(const prof_table *table, size_t row, const char *column)
{
	for (size_t i = 0; i < table->columns.count && row < table->rows.count; i++) {
		const struct prof_column *candidate = &table->columns.at[i];

		if (is_public(candidate) && strcmp(candidate->name, column) == 0)
			return prof_table_at(table, row, i);
	}
	return prof_null();
}

prof_value prof_table_property(const prof_table *table, const char *name)
{
	for (size_t i = 0; i < table->properties.count; i++) {
		if (strcmp(table->properties.at[i].column.name, name) == 0)
			return table->properties.at[i].value;
	}
	return prof_null();
}
