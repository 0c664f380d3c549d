#include "cmd/manual/manual.h"

#include <stdio.h>
#include <string.h>

/* One line for each name that a script can depend on. */
static void print_interface(void)
{
	const prof_option_info *option;
	struct flag_list flags;

	for (size_t i = 0; (option = prof_option_at(i)); i++)
		printf("option %s%s\n", option->key, option->argument ? "=" : "");
	for (const struct command *const *command = commands; *command; command++) {
		list_flags(&flags, *command);
		for (const struct flag *flag = flags.at; flag < flags.at + flags.count; flag++) {
			const char *name = (*command)->name,
				   *dashes = is_long_flag(flag) ? "--" : "";
			const char *argument = flag->argument;

			printf("flag %s %s%s%s\n", name, dashes, flag->key, argument ? "=" : "");
			if (flag->letter)
				printf("flag %s -%c\n", name, flag->letter);
			for (size_t size; has_choices(flag) && *argument;
			     argument += size + !!argument[size]) {
				size = strcspn(argument, "|");
				printf("flag %s --%s=%.*s\n", name, flag->key, (int)size, argument);
			}
		}
	}
}

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		void (*print)(void);
	} documents[] = {{"man", print_man_page},
			 {"bash", print_bash_completion},
			 {"zsh", print_zsh_completion},
			 {"interface", print_interface}};

	for (size_t i = 0; argc == 2 && i < sizeof documents / sizeof *documents; i++) {
		if (strcmp(argv[1], documents[i].name) == 0) {
			documents[i].print();
			return fflush(stdout) != 0 || ferror(stdout);
		}
	}
	fputs("usage: write-manual man|bash|zsh|interface\n", stderr);
	return STATUS_USAGE;
}
