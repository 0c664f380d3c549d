#include "cmd/flag-list.h"

#include <string.h>

static const struct flag output_flag = {
	.key = "output",
	.argument = "FILE",
	.help = "Write to FILE, in the format that its name suggests; - is standard output."};
static const struct flag help_flag = {.key = "help", .help = "Show this help."};

const struct flag *find_flag(const struct flag_list *flags, const char *key)
{
	for (size_t i = 0; i < flags->count; i++) {
		if (strcmp(flags->at[i].key, key) == 0)
			return &flags->at[i];
	}
	return NULL;
}

const char *format_key(const struct command *command)
{
	for (const char *const *key = command->options; key && *key; key++) {
		if (strcmp(*key, "to") == 0)
			return *key;
	}
	return "format";
}

static void add_flag(struct flag_list *flags, struct flag flag)
{
	static const struct {
		const char *key;
		char letter;
	} short_forms[] = {{"output", 'o'}, {"help", 'h'}, {"src-root", 'I'}};

	for (size_t i = 0; i < sizeof short_forms / sizeof *short_forms; i++) {
		if (strcmp(short_forms[i].key, flag.key) == 0)
			flag.letter = short_forms[i].letter;
	}
	if (!find_flag(flags, flag.key) && flags->count < MOST_FLAGS)
		flags->at[flags->count++] = flag;
}

static void reword(struct flag *flag, const struct flag_text *texts)
{
	for (const struct flag_text *text = texts; text && text->key; text++) {
		if (strcmp(text->key, flag->key) != 0)
			continue;
		if (text->help)
			flag->help = text->help;
		if (text->argument) {
			flag->argument = text->argument;
			flag->repeatable = false;
		}
	}
}

static void add_option(struct flag_list *flags, const struct command *command, const char *key)
{
	const prof_option_info *info;

	for (size_t i = 0; (info = prof_option_at(i)); i++) {
		struct flag flag = {key, info->argument, info->help, info->repeatable, 0};

		if (strcmp(info->key, key) != 0)
			continue;
		if (strcmp(key, format_key(command)) == 0)
			flag.argument = flags->formats.text;
		reword(&flag, command->reworded);
		add_flag(flags, flag);
	}
}

void list_flags(struct flag_list *flags, const struct command *command)
{
	*flags = (struct flag_list){.formats = output_formats(command)};
	if (command->formats) {
		add_flag(flags, output_flag);
		add_option(flags, command, format_key(command));
	}
	for (const struct flag_text *own = command->own_flags; own && own->key; own++)
		add_flag(flags, (struct flag){own->key, own->argument, own->help, false, 0});
	for (const char *const *key = command->options; key && *key; key++)
		add_option(flags, command, *key);
	add_flag(flags, help_flag);
}
