#include "render/table/json.h"

#include "libprof/base/number.h"
#include "render/table/printers.h"

#include <errno.h>

#define SCHEMA "1"

static bool needs_escape(uint32_t character, enum prof_json_place place)
{
	if (character == '<' || character == '>' || character == '&' || character == 0x2028 ||
	    character == 0x2029)
		return place == PROF_JSON_IN_HTML;
	return prof_is_control(character) || character == '"' || character == '\\';
}

static void put_escape(struct prof_sink *sink, uint32_t character)
{
	if (character == '"' || character == '\\')
		prof_printf(sink, "\\%c", (char)character);
	else if (character == '\t' || character == '\n')
		prof_put(sink, character == '\t' ? "\\t" : "\\n");
	else
		prof_printf(sink, "\\u%04x", (unsigned)character);
}

static void put_string(struct prof_sink *sink, struct prof_span rest, enum prof_json_place place)
{
	prof_put_char(sink, '"');
	while (rest.size) {
		size_t plain = 0;

		while (plain < rest.size && !(rest.at[plain] & 0x80) &&
		       !needs_escape((uint32_t)rest.at[plain], place))
			plain++;
		prof_put_span(sink, (struct prof_span){rest.at, plain});
		rest = (struct prof_span){rest.at + plain, rest.size - plain};
		if (!rest.size)
			break;

		uint32_t character = prof_utf8_next(&rest);

		if (needs_escape(character, place))
			put_escape(sink, character);
		else
			prof_put_character(sink, character);
	}
	prof_put_char(sink, '"');
}

void prof_put_json_value(struct prof_sink *sink, prof_value value, enum prof_json_place place)
{
	/* Many ratios are 0 or 1, and an integer is far quicker to print. */
	if (value.type == PROF_REAL)
		value = prof_number(value.as.real);
	switch (value.type) {
	case PROF_BOOLEAN:
		prof_put(sink, value.as.boolean ? "true" : "false");
		break;
	case PROF_INTEGER:
		prof_put_integer(sink, value.as.integer);
		break;
	case PROF_REAL:
		prof_put(sink, prof_shortest(value.as.real).text);
		break;
	case PROF_TEXT:
		put_string(sink, prof_span_of(value.as.text), place);
		break;
	default:
		prof_put(sink, "null");
	}
}

/* An object that is being printed. */
struct object {
	const char *group; /* whose nested objects are open; "" for none */
	bool has_members;
	bool is_outermost;
};

/* An array of rows that is being printed. */
struct level {
	const prof_table *table;
	size_t row, column;
	bool has_rows, in_row;
	struct object object;
};

struct printer {
	struct prof_sink *sink;
	PROF_ARRAY(struct level) levels;
};

static void put_new_line(struct printer *printer, size_t depth)
{
	prof_put_char(printer->sink, '\n');
	prof_put_repeated(printer->sink, ' ', 2 * depth);
}

static void put_key(struct printer *printer, struct object *object, struct prof_span key,
		    bool in_group)
{
	if (object->has_members)
		prof_put_char(printer->sink, ',');
	if (object->is_outermost && !in_group)
		put_new_line(printer, 1);
	else if (object->has_members)
		prof_put_char(printer->sink, ' ');
	put_string(printer->sink, key, PROF_JSON_ALONE);
	prof_put(printer->sink, ": ");
	object->has_members = true;
}

/* Close and open objects, to get from "totals.old" to "totals.new". */
static void enter_group(struct printer *printer, struct object *object, const char *group)
{
	if (object->group == group || strcmp(object->group, group) == 0)
		return;

	struct prof_span from = prof_span_of(object->group), to = prof_span_of(group);
	bool in_group = false;

	while (from.size && to.size) {
		struct prof_span from_rest = from, to_rest = to;
		struct prof_span a = prof_span_field(&from_rest, '.'),
				 b = prof_span_field(&to_rest, '.');

		if (a.size != b.size || memcmp(a.at, b.at, a.size) != 0)
			break;
		from = from_rest;
		to = to_rest;
		in_group = true;
	}
	for (; from.size; prof_span_field(&from, '.'))
		prof_put_char(printer->sink, '}');
	for (; to.size; in_group = true) {
		put_key(printer, object, prof_span_field(&to, '.'), in_group);
		prof_put_char(printer->sink, '{');
		object->has_members = false;
	}
	object->group = group;
}

/* Print all that comes before the value. False if the member is left out. */
static bool begin_member(struct printer *printer, struct object *object,
			 const struct prof_column *column, prof_value value)
{
	if (column->audience == PROF_PEOPLE || (column->omitted_if_null && value.type == PROF_NULL))
		return false;
	enter_group(printer, object, column->group ? column->group : "");
	put_key(printer, object, prof_span_of(column->key), column->group);
	return true;
}

/* A table is only begun: put_value() goes on with it. */
static void begin_value(struct printer *printer, prof_value value)
{
	if (value.type != PROF_TABLE) {
		prof_put_json_value(printer->sink, value, PROF_JSON_ALONE);
		return;
	}
	prof_put_char(printer->sink, '[');
	if (PROF_APPEND(&printer->levels, (struct level){.table = value.as.table}))
		printer->sink->failure = ENOMEM;
}

static void begin_row(struct printer *printer, struct level *level)
{
	if (level->has_rows)
		prof_put_char(printer->sink, ',');
	level->has_rows = true;
	if (prof_table_is_bare(level->table)) {
		begin_value(printer, prof_table_at(level->table, level->row++, 0));
		return;
	}
	put_new_line(printer, printer->levels.count + 1);
	prof_put_char(printer->sink, '{');
	level->in_row = true;
	level->column = 0;
	level->object = (struct object){.group = ""};
}

static void continue_row(struct printer *printer, struct level *level)
{
	const prof_table *table = level->table;

	if (level->column == table->columns.count) {
		enter_group(printer, &level->object, "");
		prof_put_char(printer->sink, '}');
		level->in_row = false;
		level->row++;
		return;
	}

	size_t column = level->column++;
	prof_value value = prof_table_at(table, level->row, column);

	if (begin_member(printer, &level->object, &table->columns.at[column], value))
		begin_value(printer, value);
}

static void put_value(struct printer *printer, prof_value value)
{
	begin_value(printer, value);
	while (printer->levels.count && !printer->sink->failure) {
		struct level *level = PROF_LAST(&printer->levels);

		if (level->in_row) {
			continue_row(printer, level);
		} else if (level->row == level->table->rows.count) {
			if (level->has_rows && !prof_table_is_bare(level->table))
				put_new_line(printer, printer->levels.count);
			prof_put_char(printer->sink, ']');
			printer->levels.count--;
		} else if (level->table->rows.at[level->row].audience == PROF_PEOPLE) {
			level->row++;
		} else {
			begin_row(printer, level);
		}
	}
}

prof_error *prof_print_json(struct prof_sink *sink, const prof_table *table,
			    const prof_options *opts)
{
	struct printer printer = {.sink = sink};
	struct object object = {.group = "", .is_outermost = true};

	(void)opts;
	prof_put_char(sink, '{');
	put_key(&printer, &object, prof_span_of("schema"), false);
	prof_put(sink, SCHEMA);
	for (size_t i = 0; i < table->properties.count; i++) {
		const struct prof_property *property = &table->properties.at[i];

		if (begin_member(&printer, &object, &property->column, property->value))
			put_value(&printer, property->value);
	}
	enter_group(&printer, &object, "");
	if (table->rows_key) {
		put_key(&printer, &object, prof_span_of(table->rows_key), false);
		put_value(&printer, prof_inner(table));
	}
	put_new_line(&printer, 0);
	prof_put(sink, "}\n");
	free(printer.levels.at);
	return NULL;
}
