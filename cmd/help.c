#include "cmd/help.h"

#include "cmd/flag-list.h"

#include <string.h>

#define WIDTH 80
#define HELP_COLUMN 28

static void append(struct description *description, const char *text)
{
	strncat(description->text, text, sizeof description->text - strlen(description->text) - 1);
}

struct description describe_program(void)
{
	struct description description = {
		"A PROFILE is a file, a directory of them, or - for standard input. Several are "
		"combined. "
		"With none, standard input is read if it holds something, or else the newest "
		"suitable "
		"profile in the current directory.\n"
		"Formats are recognised by content, also under gzip, zstd and bzip2"};
	const prof_format_info *format;

	for (size_t i = 0; (format = prof_format_at(i)); i++) {
		append(&description, !i ? ": " : prof_format_at(i + 1) ? ", " : " and ");
		append(&description, format->name);
		if (format->variants) {
			append(&description, " (");
			append(&description, format->variants);
			append(&description, " too)");
		}
	}
	append(&description, ".\nThe exit status is 0 when done, 1 for bad input or failed I/O, 2 "
			     "for bad usage, and 3 "
			     "when a --fail limit is passed. That of record is its program's.");
	return description;
}

/* The cursor is at the column @indent. A "\n" in @text starts a paragraph. */
static void print_wrapped(FILE *out, const char *text, int indent)
{
	for (int column = indent; *text;) {
		int length = (int)strcspn(text, " \n");

		if (column > indent && column + 1 + length > WIDTH)
			column = fprintf(out, "\n%*s", indent, "") - 1;
		column += fprintf(out, "%s%.*s", column > indent ? " " : "", length, text);
		text += length;
		if (*text == '\n' && text[1])
			column = fprintf(out, "\n\n%*s", indent, "") - 2;
		text += strspn(text, " \n");
	}
	fputc('\n', out);
}

void print_overview(FILE *out)
{
	fputs("Usage: proftool COMMAND [FLAGS] [PROFILE...]\n\n"
	      "Draw, summarise, annotate, compare and convert profiles.\n\nCommands:\n",
	      out);
	for (size_t i = 0; commands[i]; i++)
		fprintf(out, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
	fputc('\n', out);
	print_wrapped(out, describe_program().text, 0);
	fputs("\nExamples:\n"
	      "  proftool record --tool massif -- ./server\n"
	      "  proftool graph out.hp -o out.svg\n"
	      "  proftool annotate --src-root ~/src/server\n"
	      "  proftool convert --to callgrind massif.out.4242\n\n"
	      "`proftool COMMAND --help` describes a command, and `proftool --version` gives\n"
	      "the version.\n",
	      out);
}

static void print_flag(const struct flag *flag)
{
	char help[512];
	int column = printf("  ");

	if (flag->letter)
		column += printf("-%c, ", flag->letter);
	column += printf("%s%s", is_long_flag(flag) ? "--" : "", flag->key);
	if (flag->argument)
		column += printf(" %s", flag->argument);
	if (column + 2 > HELP_COLUMN)
		column = printf("\n") - 1;
	printf("%*s", HELP_COLUMN - column, "");
	snprintf(help, sizeof help, "%s%s", flag->help, flag->repeatable ? " " REPEATABLE : "");
	print_wrapped(stdout, help, HELP_COLUMN);
}

void print_command_help(const struct command *command)
{
	struct flag_list flags;

	printf("Usage: proftool %s %s\n\n", command->name, command->usage);
	print_wrapped(stdout, command->description, 0);
	fputs("\nFlags:\n", stdout);
	list_flags(&flags, command);
	for (size_t i = 0; i < flags.count; i++)
		print_flag(&flags.at[i]);
	fputs("\nExamples:\n", stdout);
	for (const struct example *example = command->examples; example->command_line; example++) {
		printf("  %s\n      ", example->command_line);
		print_wrapped(stdout, example->purpose, 6);
	}
}
