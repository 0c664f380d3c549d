#include "cmd/manual/manual.h"

#include <stdio.h>
#include <string.h>

static bool takes(const struct flag *flag, const char *placeholder)
{
	return flag->argument && strstr(flag->argument, placeholder);
}

static bool takes_path(const struct flag *flag)
{
	return takes(flag, "FILE") || takes(flag, "PATH") || takes(flag, "PROFILE") ||
	       takes(flag, "DIR") || takes(flag, "OLD");
}

/* Of "-mN" and its like, only the letter is typed as it stands. */
static int name_length(const struct flag *flag)
{
	return is_long_flag(flag) ? (int)strlen(flag->key) : 2;
}

/* The formats of --from are too many for a line of help, so its argument does not list them. */
static bool names_input_format(const struct flag *flag)
{
	return strcmp(flag->key, "from") == 0;
}

static bool takes_words(const struct flag *flag)
{
	return names_input_format(flag) || has_choices(flag);
}

/* A shell may need @colon for the one in "label:KEY". */
static void print_words(const struct flag *flag, const char *colon)
{
	struct format_names inputs = profile_formats(NULL);

	for (const char *at = names_input_format(flag) ? inputs.text : flag->argument; *at; at++) {
		if (*at == ':')
			fputs(colon, stdout);
		else
			putchar(*at == '|' ? ' ' : *at);
	}
}

static void print_bash_command(const struct command *command)
{
	struct flag_list flags;

	list_flags(&flags, command);
	printf("\t%s)\n\t\tflags='", command->name);
	for (const struct flag *flag = flags.at; flag < flags.at + flags.count; flag++)
		printf("%s%.*s ", is_long_flag(flag) ? "--" : "", name_length(flag), flag->key);
	fputs("'\n\t\tcase $previous in\n", stdout);
	for (const struct flag *flag = flags.at; flag < flags.at + flags.count; flag++) {
		if (!takes_words(flag))
			continue;
		printf("\t\t--%s) words='", flag->key);
		print_words(flag, ":");
		fputs("' ;;\n", stdout);
	}
	fputs("\t\tesac\n\t\t;;\n", stdout);
}

void print_bash_completion(void)
{
	fputs("# shellcheck shell=bash\n"
	      "_proftool() {\n"
	      "\tlocal current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
	      "\tlocal flags='' words=''\n\n"
	      "\t# Bash makes three words of --flag=value.\n"
	      "\t[[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
	      "\t[[ $current != = ]] || current=''\n"
	      "\tcase ${COMP_WORDS[1]} in\n",
	      stdout);
	for (const struct command *const *command = commands; *command; command++)
		print_bash_command(*command);
	fputs("\tesac\n\t[[ $current != -* ]] || words=$flags\n\t((COMP_CWORD > 1)) || words='",
	      stdout);
	for (const struct command *const *command = commands; *command; command++)
		printf("%s ", (*command)->name);
	fputs("--help --version'\n"
	      "\tmapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
	      "}\n"
	      "complete -o default -F _proftool proftool\n",
	      stdout);
}

/* Inside single quotes, and inside the syntax of _arguments. */
static void print_zsh_text(const char *text)
{
	for (; *text; text++) {
		if (strchr("[]:\\", *text))
			putchar('\\');
		if (*text == '\'')
			fputs("'\\''", stdout);
		else
			putchar(*text);
	}
}

static void print_zsh_flag(const struct flag *flag, const char *dashes, const char *name)
{
	const char *joint = !flag->argument ? "" : dashes[1] ? "=" : "+";

	printf("\t\t\t'*%s%s%s[", dashes, name, joint);
	print_zsh_text(flag->help);
	putchar(']');
	if (takes_words(flag)) {
		fputs(":value:(", stdout);
		print_words(flag, "\\:");
		putchar(')');
	} else if (flag->argument) {
		putchar(':');
		print_zsh_text(flag->argument);
		fputs(takes_path(flag) ? ":_files" : ": ", stdout);
	}
	fputs("' \\\n", stdout);
}

static void print_zsh_command(const struct command *command)
{
	struct flag_list flags;

	list_flags(&flags, command);
	printf("\t%s)\n\t\t_arguments -S \\\n", command->name);
	for (const struct flag *flag = flags.at; flag < flags.at + flags.count; flag++) {
		if (is_long_flag(flag))
			print_zsh_flag(flag, "--", flag->key);
		else
			print_zsh_flag(flag, "-", (char[]){flag->key[1], '\0'});
		if (flag->letter)
			print_zsh_flag(flag, "-", (char[]){flag->letter, '\0'});
	}
	fputs("\t\t\t'*:file:_files'\n\t\t;;\n", stdout);
}

void print_zsh_completion(void)
{
	fputs("#compdef proftool\n\nif ((CURRENT == 2)); then\n\tlocal -a subcommands=(\n", stdout);
	for (const struct command *const *command = commands; *command; command++) {
		printf("\t\t'%s:", (*command)->name);
		print_zsh_text((*command)->summary);
		fputs("'\n", stdout);
	}
	fputs("\t)\n\t_describe command subcommands\nelse\n"
	      "\tshift words\n\t((CURRENT--))\n\tcase $words[1] in\n",
	      stdout);
	for (const struct command *const *command = commands; *command; command++)
		print_zsh_command(*command);
	fputs("\tesac\nfi\n", stdout);
}
