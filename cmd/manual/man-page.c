#include "cmd/help.h"
#include "cmd/manual/manual.h"

static void print_escaped(char c)
{
	static const char *const escapes[128] = {['\\'] = "\\e",  ['-'] = "\\-",   ['\''] = "\\(aq",
						 ['`'] = "\\(ga", ['^'] = "\\(ha", ['~'] = "\\(ti"};

	if (c > 0 && escapes[(int)c])
		fputs(escapes[(int)c], stdout);
	else
		putchar(c);
}

static void print_words(const char *text)
{
	for (; *text; text++)
		print_escaped(*text);
}

/* "\&" keeps a line that starts with a full stop from being a request. */
static void print_paragraphs(const char *text)
{
	fputs("\\&", stdout);
	for (; *text; text++) {
		if (*text == '\n')
			fputs("\n.PP\n\\&", stdout);
		else
			print_escaped(*text);
	}
	putchar('\n');
}

static void print_flag(const struct flag *flag)
{
	fputs(".TP\n\\fB", stdout);
	if (flag->letter)
		printf("\\-%c\\fR, \\fB", flag->letter);
	print_words(is_long_flag(flag) ? "--" : "");
	print_words(flag->key);
	if (flag->argument) {
		fputs(" \\fI", stdout);
		print_words(flag->argument);
	}
	fputs("\\fR\n", stdout);
	print_paragraphs(flag->help);
	if (flag->repeatable)
		puts(REPEATABLE);
}

static void print_command(const struct command *command)
{
	struct flag_list flags;

	printf(".SS %s\n\\fBproftool %s\\fR ", command->name, command->name);
	print_words(command->usage);
	fputs("\n.PP\n", stdout);
	print_paragraphs(command->description);
	list_flags(&flags, command);
	for (size_t i = 0; i < flags.count; i++)
		print_flag(&flags.at[i]);
	fputs(".PP\nExamples:\n", stdout);
	for (const struct example *example = command->examples; example->command_line; example++) {
		fputs(".TP\n\\fB", stdout);
		print_words(example->command_line);
		fputs("\\fR\n", stdout);
		print_paragraphs(example->purpose);
	}
}

void print_man_page(void)
{
	fputs(".TH PROFTOOL 1 " RELEASE_DATE " \"" PACKAGE_STRING "\" \"User Commands\"\n"
	      ".nh\n.ad l\n"
	      ".SH NAME\nproftool \\- draw, summarise, annotate, compare and convert profiles\n"
	      ".SH SYNOPSIS\n\\fBproftool\\fR \\fICOMMAND\\fR [\\fIFLAGS\\fR] "
	      "[\\fIPROFILE\\fR...]\n"
	      ".br\n\\fBproftool \\-\\-help\\fR | \\fB\\-\\-version\\fR\n"
	      ".SH DESCRIPTION\n",
	      stdout);
	print_paragraphs(describe_program().text);
	for (const struct command *const *command = commands; *command; command++) {
		printf(".TP 12\n.B %s\n", (*command)->name);
		print_paragraphs((*command)->summary);
	}
	fputs(".SH COMMANDS\n", stdout);
	for (const struct command *const *command = commands; *command; command++)
		print_command(*command);
	fputs(".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nIf it is not empty, text is coloured only on "
	      "request.\n"
	      ".SH SEE ALSO\n.BR valgrind (1),\n.BR libprof (3)\n",
	      stdout);
}
