#include "cmd/browse/words.h"

#include <string.h>

static int add_digits(void *data, const void *bytes, size_t size)
{
	struct digits *digits = data;
	size_t used = strlen(digits->text);

	memcpy(digits->text + used, bytes, MIN(size, sizeof digits->text - 1 - used));
	return 0;
}

static struct digits in_words(prof_value value, prof_notation notation, const char *unit)
{
	struct digits digits = {""};

	prof_error_free(prof_print_figure(value, notation, unit, add_digits, &digits));
	return digits;
}

struct digits amount_in_words(int64_t amount, const char *unit)
{
	return in_words((prof_value){PROF_INTEGER, .as.integer = amount}, PROF_AS_AMOUNT, unit);
}

struct figure figure_of(prof_evaluation evaluation)
{
	struct figure figure = {
		.amount = in_words(evaluation.value, evaluation.notation, evaluation.unit)};

	if (evaluation.share.type != PROF_NULL)
		figure.share = in_words(evaluation.share, PROF_AS_SHARE, NULL);
	return figure;
}

void add_words(struct text *text, const char *joint, const char *words)
{
	if (text->size)
		add_text(text, joint, strlen(joint));
	add_text(text, words, strlen(words));
}

struct reading {
	struct text title, line, page;
	bool has_footnotes;
};

static int take_note(void *data, const prof_layout_line *note)
{
	struct reading *reading = data;
	bool is_footnote = note->kind == PROF_LAYOUT_FOOTNOTE;

	add_words(&reading->page, is_footnote && !reading->has_footnotes ? "\n\n" : "\n",
		  note->text);
	reading->has_footnotes |= is_footnote;
	if (note->kind == PROF_LAYOUT_TITLE)
		add_words(&reading->title, "; ", note->text);
	else if (note->kind == PROF_LAYOUT_CAPTION)
		add_words(&reading->line, "; ", note->text + strspn(note->text, " "));
	return 0;
}

prof_error *read_notes(struct notes *notes, const prof_table *table)
{
	struct reading reading = {0};
	prof_error *err = prof_table_lay_out(table, NULL, 0, NULL, take_note, &reading);

	if (reading.title.at)
		add_words(&reading.line, "; ", reading.title.at);
	free(reading.title.at);
	*notes = (struct notes){reading.line.at, reading.page.at};
	return err;
}

void forget_notes(struct notes *notes)
{
	free(notes->line);
	free(notes->page);
	*notes = (struct notes){0};
}

char *take_line_off(const char **text, int width)
{
	const char *start = *text;
	size_t size = strcspn(start, "\n"), room = (size_t)MAX(width, 1);

	if (size > room) {
		const char *blank = memrchr(start + 1, ' ', room);

		/* A word that is too long gets a line to itself. */
		size = blank ? (size_t)(blank - start) : room + strcspn(start + room, " \n");
	}
	*text += size + (start[size] != '\0');
	return printed("%.*s", (int)size, start);
}
