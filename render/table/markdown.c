/* GitHub's flavour, which has tables. */
#include "render/table/people.h"
#include "render/table/printers.h"

static bool is_alphanumeric(char c)
{
	return prof_is_digit(c) || (unsigned)((c | 0x20) - 'a') < 26;
}

static void put_escaped(struct prof_sink *sink, const char *text)
{
	for (const char *at = text; *at; at++) {
		bool within_word = at > text && is_alphanumeric(at[-1]) && is_alphanumeric(at[1]);

		if (*at == '<' || *at == '>' || *at == '&') {
			prof_put(sink, *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;");
			continue;
		}
		if (strchr("\\`*[]|~#$", *at) || (*at == '_' && !within_word))
			prof_put_char(sink, '\\');
		prof_put_char(sink, *at);
	}
}

/* Nothing in a code span is a link or a mention, but not every name can stand in one. */
static void put_code(struct prof_sink *sink, const char *text)
{
	for (; *text == ' '; text++)
		prof_put(sink, "&nbsp;");
	if (!*text || strpbrk(text, "`|"))
		put_escaped(sink, text);
	else
		prof_printf(sink, "`%s`", text);
}

static const char *printable(struct prof_reader *reader, const char *text)
{
	reader->cell.size = 0;
	prof_put_name(&reader->cell, text);
	reader->cell.size = prof_span_trim_end(prof_span_of(prof_sink_text(&reader->cell))).size;
	text = prof_sink_text(&reader->cell);
	return text + strspn(text, " ");
}

static void put_lines(struct prof_reader *reader, const char *const *lines, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		const char *text = printable(reader, lines[i]);

		prof_put(reader->sink, i ? "\n" : "");
		/* It would start a list, or draw a rule. */
		if (*text && strchr("+-=", *text))
			prof_put_char(reader->sink, '\\');
		put_escaped(reader->sink, text);
		prof_put_char(reader->sink, '\n');
	}
}

static void put_cell(struct prof_reader *reader, const prof_table *table, size_t row, size_t column)
{
	enum prof_look look = table->columns.at[column].look;
	size_t limit = reader->width / (look == PROF_LOOK_PATH ? 2 : 1);
	const char *words = prof_cell_words(reader, table, row, column, limit);
	struct prof_digits share = prof_cell_share(table, row, column);

	prof_put_char(reader->sink, ' ');
	if (look >= PROF_LOOK_FUNCTION && table->rows.at[row].emphasis != PROF_ROW_STRONG)
		put_code(reader->sink, words);
	else
		put_escaped(reader->sink, words);
	if (*share.text) {
		prof_put(reader->sink, " (");
		put_escaped(reader->sink, share.text);
		prof_put_char(reader->sink, ')');
	}
	prof_put(reader->sink, " |");
}

static void put_headings(struct prof_reader *reader, const prof_table *table, const size_t *columns,
			 size_t count)
{
	for (size_t i = 0; i < count; i++) {
		prof_put(reader->sink, i ? " " : "| ");
		put_escaped(reader->sink, printable(reader, table->columns.at[columns[i]].heading));
		prof_put(reader->sink, " |");
	}
	prof_put(reader->sink, "\n|");
	for (size_t i = 0; i < count; i++)
		prof_put(reader->sink, prof_is_numeric(table, columns[i]) ? " ---: |" : " --- |");
	prof_put_char(reader->sink, '\n');
}

static prof_error *put_rows(struct prof_reader *reader, const prof_table *table)
{
	size_t *columns, count = 0;

	PROF_TRY(PROF_NEW(&columns, table->columns.count));
	for (size_t i = 0; i < table->columns.count; i++) {
		if (prof_has_words(table, i))
			columns[count++] = i;
	}
	put_headings(reader, table, columns, count);
	for (size_t row = 0; row < table->rows.count && !reader->sink->failure; row++) {
		if (table->rows.at[row].audience == PROF_PROGRAMS)
			continue;
		prof_put_char(reader->sink, '|');
		for (size_t i = 0; i < count; i++)
			put_cell(reader, table, row, columns[i]);
		prof_put_char(reader->sink, '\n');
	}
	free(columns);
	return NULL;
}

prof_error *prof_print_markdown(struct prof_sink *sink, const prof_table *table,
				const prof_options *opts)
{
	struct prof_reader reader = {.sink = sink, .put_lines = put_lines, .put_rows = put_rows};

	return prof_print_for_people(&reader, table, opts);
}
