#include "cmd/flags.h"

#include "cmd/messages.h"
#include "cmd/settle.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

/* getopt_long() returns this plus a flag's position. */
#define FIRST_LONG_FLAG 256

static const prof_option_info output_flag = {
	"output", "FILE",
	"Write to FILE, in the format that its name suggests; - is standard output."};
static const prof_option_info help_flag = {"help", NULL, "Show this help."};

static void add_flag(struct flag_list *flags, const prof_option_info *info)
{
	static const struct {
		const char *key;
		char letter;
	} short_forms[] = {{"output", 'o'}, {"help", 'h'}, {"src-root", 'I'}};
	struct flag flag = {.info = *info};

	for (size_t i = 0; i < flags->count; i++) {
		if (strcmp(flags->at[i].info.key, info->key) == 0)
			return;
	}
	for (size_t i = 0; i < sizeof short_forms / sizeof *short_forms; i++) {
		if (strcmp(short_forms[i].key, info->key) == 0)
			flag.letter = short_forms[i].letter;
	}
	if (strcmp(info->key, "format") == 0 || strcmp(info->key, "to") == 0)
		flag.info.argument = flags->formats;
	if (flags->count < MOST_FLAGS)
		flags->at[flags->count++] = flag;
}

static void add_library_flag(struct flag_list *flags, const char *key)
{
	const prof_option_info *info;

	for (size_t i = 0; (info = prof_option_at(i)); i++) {
		if (strcmp(info->key, key) == 0)
			add_flag(flags, info);
	}
}

void list_flags(struct flag_list *flags, const struct command *command)
{
	*flags = (struct flag_list){0};
	for (const char *const *format = command->formats; format && *format; format++) {
		size_t used = strlen(flags->formats);

		snprintf(flags->formats + used, sizeof flags->formats - used, "%s%s",
			 used ? "|" : "", *format);
	}
	for (const prof_option_info *own = command->own_flags; own && own->key; own++)
		add_flag(flags, own);
	if (command->formats && !command->parses_own_arguments) {
		add_flag(flags, &output_flag);
		add_library_flag(flags, format_key(command));
	}
	for (const char *const *key = command->options; key && *key; key++)
		add_library_flag(flags, *key);
	add_flag(flags, &help_flag);
}

static int unknown_flag(const struct invocation *call, const struct flag_list *flags,
			const char *typed)
{
	const char *keys[MOST_FLAGS];
	char name[64];
	int length = (int)strcspn(typed, "=");

	for (size_t i = 0; i < flags->count; i++)
		keys[i] = flags->at[i].info.key;
	snprintf(name, sizeof name, "%.*s", length, typed);

	const char *nearest = prof_nearest_name(name + strspn(name, "-"), keys, flags->count);

	if (nearest)
		return fail(STATUS_USAGE, "%s has no flag %.*s; did you mean --%s?",
			    call->command->name, length, typed, nearest);
	return fail(STATUS_USAGE, "%s has no flag %.*s; `proftool %s --help` lists its flags",
		    call->command->name, length, typed, call->command->name);
}

static const struct flag *flag_for(const struct flag_list *flags, int code)
{
	for (size_t i = 0; i < flags->count && code; i++) {
		if (code == FIRST_LONG_FLAG + (int)i || code == flags->at[i].letter)
			return &flags->at[i];
	}
	return NULL;
}

static int store(struct invocation *call, const char *key, const char *value)
{
	const prof_option_info *own = call->command->own_flags;

	for (size_t i = 0; own && own[i].key; i++) {
		if (strcmp(own[i].key, key) == 0) {
			call->own_values[i] = value ? value : "";
			return STATUS_OK;
		}
	}
	if (strcmp(key, output_flag.key) != 0)
		return status_of(prof_options_set(call->opts, key, value));
	call->output = value;
	return *value ? STATUS_OK : fail(STATUS_USAGE, "--output needs the name of a file");
}

/* getopt_long() accepts any prefix, which a new flag could make ambiguous in a user's script. */
static bool is_spelled_out(const char *typed, const struct flag *flag)
{
	size_t length = strcspn(typed + 2, "=");

	return typed[1] != '-' || (length == strlen(flag->info.key) &&
				   strncmp(typed + 2, flag->info.key, length) == 0);
}

static int take_flag(struct invocation *call, const struct flag_list *flags, int code,
		     const char *typed)
{
	bool refused = code == '?' || code == ':';
	const struct flag *flag = flag_for(flags, refused ? optopt : code);

	if (!flag || !is_spelled_out(typed, flag))
		return unknown_flag(call, flags, typed);
	if (refused && flag->info.argument)
		return fail(STATUS_USAGE, "--%s needs a value: %s", flag->info.key,
			    flag->info.argument);
	if (refused)
		return fail(STATUS_USAGE, "--%s takes no value", flag->info.key);
	return store(call, flag->info.key, optarg);
}

static void describe_to_getopt(const struct flag_list *flags, struct option *options, char *letters)
{
	/* '-' hands over the other arguments in order, whatever the environment says. */
	letters = stpcpy(letters, "-:");
	for (size_t i = 0; i < flags->count; i++) {
		const struct flag *flag = &flags->at[i];

		options[i] = (struct option){flag->info.key,
					     flag->info.argument ? required_argument : no_argument,
					     NULL, FIRST_LONG_FLAG + (int)i};
		if (flag->letter)
			letters += sprintf(letters, "%c%s", flag->letter,
					   flag->info.argument ? ":" : "");
	}
}

int parse_flags(struct invocation *call, int argc, char **argv, bool *wants_help)
{
	struct flag_list flags;
	struct option options[MOST_FLAGS + 1] = {{0}};
	char letters[16];

	call->arguments = argv + 1;
	if (call->command->parses_own_arguments) {
		call->argument_count = (size_t)argc - 1;
		*wants_help =
			argc > 1 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0);
		return STATUS_OK;
	}
	list_flags(&flags, call->command);
	describe_to_getopt(&flags, options, letters);
	for (int code, at = 1; (code = getopt_long(argc, argv, letters, options, NULL)) != -1;
	     at = optind) {
		int status = STATUS_OK;

		if (code == 1)
			call->arguments[call->argument_count++] = optarg;
		else if (strcmp(argv[at], "--help") == 0 || strcmp(argv[at], "-h") == 0)
			*wants_help = true;
		else
			status = take_flag(call, &flags, code, argv[at]);
		if (status || *wants_help)
			return status;
	}
	while (optind < argc)
		call->arguments[call->argument_count++] = argv[optind++];
	call->arguments[call->argument_count] = NULL;
	return settle_options(call);
}
