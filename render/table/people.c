#include "render/table/people.h"

#include "libprof/base/path-endings.h"
#include "libprof/base/path.h"
#include "libprof/table/band-labels.h"

#define TAB_STOP 8
#define NARROWEST_NAME 12

/* A function's own name of up to this width makes its line too long, rather than be cut. */
#define WIDEST_UNCUT 48

static bool is_figure(enum prof_look look)
{
	return look != PROF_LOOK_PLAIN && look < PROF_LOOK_FUNCTION;
}

bool prof_is_numeric(const prof_table *table, size_t column)
{
	if (table->columns.at[column].look != PROF_LOOK_PLAIN)
		return is_figure(table->columns.at[column].look);
	for (size_t row = 0; row < table->rows.count; row++) {
		prof_type type = prof_table_at(table, row, column).type;

		if (type == PROF_INTEGER || type == PROF_REAL)
			return true;
	}
	return false;
}

static bool group_has_values(const prof_table *table, size_t row, const char *group)
{
	for (size_t i = 0; group && i < table->columns.count; i++) {
		const char *other = table->columns.at[i].group;

		if (other && prof_table_at(table, row, i).type != PROF_NULL &&
		    strcmp(other, group) == 0)
			return true;
	}
	return false;
}

static void put_source(struct prof_sink *sink, const char *text)
{
	struct prof_span rest = prof_span_trim_end(prof_span_of(text));

	while (rest.size) {
		struct prof_span run = prof_span_field(&rest, '\t');

		prof_put_name_span(sink, run);
		if (rest.size)
			prof_put_repeated(sink, ' ', TAB_STOP - prof_span_width(run) % TAB_STOP);
	}
}

static void put_function(struct prof_sink *sink, const char *name, size_t limit)
{
	if (limit < WIDEST_UNCUT && prof_text_width(name) > limit) {
		size_t own = prof_name_needs(sink, name).own;

		limit = own <= WIDEST_UNCUT ? PROF_MAX(limit, own) : limit;
	}
	prof_put_short_functions(sink, name, limit);
}

/* The part of the @path in a cell that tells it from the others in its column. */
static const char *ending_of(const struct prof_reader *reader, size_t row, size_t column,
			     const char *path)
{
	return column == reader->path_column && reader->endings[row] ? reader->endings[row]
								     : prof_path_base(path);
}

size_t prof_cell_needs(struct prof_reader *reader, const prof_table *table, size_t row,
		       size_t column, size_t room)
{
	const struct prof_column *about = &table->columns.at[column];
	size_t indent = about->indented ? prof_text_width(table->rows.at[row].prefix) : 0;
	prof_value value = prof_table_at(table, row, column);

	if (value.type != PROF_TEXT)
		return 0;
	if (about->look == PROF_LOOK_PATH)
		return prof_text_width(ending_of(reader, row, column, value.as.text));

	struct prof_name_needs needs = prof_name_needs(&reader->cell, value.as.text);
	size_t needed = indent + needs.clear <= room ? needs.clear : needs.own;

	/* A name that is cut whatever it gets has no claim to all the room. */
	if (needed > WIDEST_UNCUT && indent + needed > room)
		needed = 0;
	return indent + PROF_MAX(needed, PROF_MIN(prof_text_width(value.as.text), NARROWEST_NAME));
}

static void put_words(struct prof_sink *sink, const char *text, enum prof_look look, size_t limit)
{
	if (look == PROF_LOOK_FUNCTION)
		put_function(sink, text, limit);
	else if (look == PROF_LOOK_TEXT)
		prof_put_short_text(sink, text, limit);
	else if (look == PROF_LOOK_SOURCE)
		put_source(sink, text);
	else
		prof_put_name(sink, text);
}

const char *prof_cell_words(struct prof_reader *reader, const prof_table *table, size_t row,
			    size_t column, size_t limit)
{
	const struct prof_column *about = &table->columns.at[column];
	prof_value value = prof_table_at(table, row, column);
	struct prof_sink *cell = &reader->cell;

	cell->size = 0;
	if (reader->full_names)
		limit = SIZE_MAX;
	if (about->indented && table->rows.at[row].prefix)
		prof_put_name(cell, table->rows.at[row].prefix);

	size_t indent = prof_text_width(prof_sink_text(cell));

	limit = limit > indent + NARROWEST_NAME ? limit - indent : NARROWEST_NAME;
	if (prof_table_is_lower_bound(table, row, column))
		prof_put(cell, "≥");
	if (value.type == PROF_TEXT && about->look == PROF_LOOK_PATH)
		prof_put_distinct_path(cell, value.as.text,
				       ending_of(reader, row, column, value.as.text), limit);
	else if (value.type == PROF_TEXT)
		put_words(cell, value.as.text, about->look, limit);
	else if (value.type == PROF_BOOLEAN)
		prof_put(cell, value.as.boolean ? "yes" : "no");
	else if (value.type == PROF_INTEGER || value.type == PROF_REAL)
		prof_put_name(cell, prof_figure(value, about->look, about->unit).text);
	else if (is_figure(about->look) && !about->omitted_if_null &&
		 group_has_values(table, row, about->group))
		prof_put(cell, "n/a");
	return prof_sink_text(cell);
}

struct prof_digits prof_cell_share(const prof_table *table, size_t row, size_t column)
{
	return prof_share_of(prof_table_at(table, row, column), table->columns.at[column].whole);
}

static bool has_rows_to_show(const prof_table *table)
{
	bool has_rows = false, has_columns = false;

	for (size_t row = 0; row < table->rows.count && !has_rows; row++)
		has_rows = table->rows.at[row].audience != PROF_PROGRAMS;
	for (size_t i = 0; i < table->columns.count && has_rows && !has_columns; i++)
		has_columns = prof_has_words(table, i);
	return has_columns;
}

bool prof_has_words(const prof_table *table, size_t column)
{
	for (size_t row = 0; row < table->rows.count; row++) {
		if (prof_table_at(table, row, column).type == PROF_TABLE)
			return false;
	}
	return prof_table_shows(table, column, PROF_PEOPLE);
}

struct task {
	const prof_table *table;
	bool is_begun; /* so that only its footnotes remain */
};

struct agenda {
	PROF_ARRAY(struct task) tasks; /* the next is last */
	bool has_output;
};

static prof_error *plan(struct agenda *agenda, const struct prof_column *column, prof_value value)
{
	if (value.type != PROF_TABLE || column->audience == PROF_PROGRAMS)
		return NULL;
	return PROF_APPEND(&agenda->tasks, (struct task){value.as.table, false});
}

static prof_error *plan_inner_tables(struct agenda *agenda, const prof_table *table)
{
	for (size_t row = table->rows.count; row--;) {
		if (table->rows.at[row].audience == PROF_PROGRAMS)
			continue;
		for (size_t i = table->columns.count; i--;)
			PROF_TRY(plan(agenda, &table->columns.at[i], prof_table_at(table, row, i)));
	}
	for (size_t i = table->properties.count; i--;)
		PROF_TRY(plan(agenda, &table->properties.at[i].column,
			      table->properties.at[i].value));
	return NULL;
}

static void begin_block(struct prof_reader *reader, struct agenda *agenda)
{
	if (agenda->has_output)
		prof_put_char(reader->sink, '\n');
	agenda->has_output = true;
}

static prof_error *find_endings(struct prof_reader *reader, const prof_table *table)
{
	size_t column = 0;

	while (column < table->columns.count && table->columns.at[column].look != PROF_LOOK_PATH)
		column++;
	reader->path_column = column;
	if (column == table->columns.count)
		return NULL;
	free(reader->endings);
	PROF_TRY(PROF_NEW(&reader->endings, table->rows.count));
	for (size_t row = 0; row < table->rows.count; row++) {
		prof_value value = prof_table_at(table, row, column);

		if (value.type == PROF_TEXT && table->rows.at[row].audience != PROF_PROGRAMS)
			reader->endings[row] = value.as.text;
	}
	return prof_cut_to_endings(reader->endings, table->rows.count);
}

static prof_error *do_next_task(struct prof_reader *reader, struct agenda *agenda)
{
	struct task *task = PROF_LAST(&agenda->tasks);
	const prof_table *table = task->table;

	if (task->is_begun) {
		agenda->tasks.count--;
		if (table->footnotes.count) {
			begin_block(reader, agenda);
			reader->put_lines(reader, table->footnotes.at, table->footnotes.count);
		}
		return NULL;
	}
	task->is_begun = true;
	if (table->captions.count) {
		begin_block(reader, agenda);
		reader->put_lines(reader, table->captions.at, table->captions.count);
	}
	if (has_rows_to_show(table)) {
		begin_block(reader, agenda);
		PROF_TRY(find_endings(reader, table));
		PROF_TRY(reader->put_rows(reader, table));
	}
	return plan_inner_tables(agenda, table);
}

prof_error *prof_print_for_people(struct prof_reader *reader, const prof_table *table,
				  const prof_options *opts)
{
	struct agenda agenda = {0};
	prof_error *err = PROF_APPEND(&agenda.tasks, (struct task){table, false});

	reader->width = prof_report_width(opts);
	reader->full_names = prof_option_given(opts, PROF_OPT_FULL_NAMES);
	reader->color = prof_option_is(opts, PROF_OPT_COLOR, "always");
	while (!err && agenda.tasks.count && !reader->sink->failure)
		err = do_next_task(reader, &agenda);
	free(agenda.tasks.at);
	free(reader->endings);
	return prof_sink_close(&reader->line, prof_sink_close(&reader->cell, err));
}
