#include "cmd/flags.h"

#include "cmd/flag-list.h"
#include "cmd/messages.h"
#include "cmd/settle.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

/* getopt_long() returns this plus a flag's position. */
#define FIRST_LONG_FLAG 256
#define MOST_CHOICES 16

/* What other commands, or the tools that proftool stands in for, call a flag. */
static const char *synonym_of(const char *name)
{
	static const char *const synonyms[][2] = {
		{"format", "to"},           {"to", "format"},         {"include", "src-root"},
		{"reverse", "bottom-up"},   {"bottom-up", "reverse"}, {"mod-filename", "rename"},
		{"mod-funcname", "rename"},
	};

	for (size_t i = 0; i < sizeof synonyms / sizeof *synonyms; i++) {
		if (strcmp(synonyms[i][0], name) == 0)
			return synonyms[i][1];
	}
	return "";
}

static bool is_flag_of_any_command(const char *name)
{
	struct flag_list flags;

	for (const struct command *const *command = commands; *command; command++) {
		list_flags(&flags, *command);
		if (find_flag(&flags, name))
			return true;
	}
	return false;
}

/* NULL if there is no good guess. A flag of another command was not mistyped. */
static const char *flag_meant_by(const char *name, const struct flag_list *flags)
{
	const char *keys[MOST_FLAGS];

	if (find_flag(flags, synonym_of(name)))
		return synonym_of(name);
	if (!find_flag(flags, name) && is_flag_of_any_command(name))
		return NULL;
	for (size_t i = 0; i < flags->count; i++)
		keys[i] = flags->at[i].key;
	return prof_nearest_name(name, keys, flags->count);
}

static int unknown_flag(const struct invocation *call, const struct flag_list *flags,
			const char *typed)
{
	char name[64];
	int length = (int)strcspn(typed, "=");

	snprintf(name, sizeof name, "%.*s", length, typed);

	const char *meant = flag_meant_by(name + strspn(name, "-"), flags);

	if (meant)
		return fail(STATUS_USAGE, "%s has no flag %.*s; did you mean --%s?",
			    call->command->name, length, typed, meant);
	return fail(STATUS_USAGE, "%s has no flag %.*s; `proftool %s --help` lists its flags",
		    call->command->name, length, typed, call->command->name);
}

/* The library accepts every choice of an option, but a command may take only some. */
static int check_choice(const struct command *command, const struct flag *flag, const char *value)
{
	char words[256], *rest = words;
	const char *choices[MOST_CHOICES];
	size_t count = 0;

	snprintf(words, sizeof words, "%s", flag->argument);
	for (; rest && count < MOST_CHOICES; count++) {
		choices[count] = strsep(&rest, "|");
		/* What follows the colon of "label:KEY" is the library's to check. */
		if (strncmp(choices[count], value, strcspn(choices[count], ":") + 1) == 0)
			return STATUS_OK;
	}

	const char *nearest = prof_nearest_name(value, choices, count);

	if (nearest)
		return fail(STATUS_USAGE, "%s has no --%s \"%s\"; did you mean \"%s\"? It takes %s",
			    command->name, flag->key, value, nearest, flag->argument);
	return fail(STATUS_USAGE, "%s has no --%s \"%s\"; it takes %s", command->name, flag->key,
		    value, flag->argument);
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
	const struct flag_text *own = call->command->own_flags;

	for (size_t i = 0; own && own[i].key; i++) {
		if (strcmp(own[i].key, key) == 0) {
			call->own_values[i] = value ? value : "";
			return STATUS_OK;
		}
	}
	if (strcmp(key, "output") != 0)
		return status_of(prof_options_set(call->opts, key, value));
	call->output = value;
	return *value ? STATUS_OK : fail(STATUS_USAGE, "--output needs the name of a file");
}

/* getopt_long() accepts any prefix, which a new flag could make ambiguous in a user's script. */
static bool is_spelled_out(const char *typed, const struct flag *flag)
{
	size_t length = strcspn(typed + 2, "=");

	return typed[1] != '-' ||
	       (length == strlen(flag->key) && strncmp(typed + 2, flag->key, length) == 0);
}

static int take_flag(struct invocation *call, const struct flag_list *flags, int code,
		     const char *typed)
{
	bool refused = code == '?' || code == ':';
	const struct flag *flag = flag_for(flags, refused ? optopt : code);

	if (!flag || !is_spelled_out(typed, flag))
		return unknown_flag(call, flags, typed);
	if (refused && flag->argument)
		return fail(STATUS_USAGE, "--%s needs a value: %s", flag->key, flag->argument);
	if (refused)
		return fail(STATUS_USAGE, "--%s takes no value", flag->key);

	int status = has_choices(flag) ? check_choice(call->command, flag, optarg) : STATUS_OK;

	return status ? status : store(call, flag->key, optarg);
}

static void describe_to_getopt(const struct flag_list *flags, struct option *options, char *letters)
{
	/* '-' hands over the other arguments in order, whatever the environment says. */
	letters = stpcpy(letters, "-:");
	for (size_t i = 0; i < flags->count; i++) {
		const struct flag *flag = &flags->at[i];

		options[i] =
			(struct option){flag->key, flag->argument ? required_argument : no_argument,
					NULL, FIRST_LONG_FLAG + (int)i};
		if (flag->letter)
			letters +=
				sprintf(letters, "%c%s", flag->letter, flag->argument ? ":" : "");
	}
}

/* musl's getopt_long() would stop at a lone "-", and take the flags after it for files. */
static int next_code(int argc, char **argv, const char *letters, const struct option *options)
{
	if (optind == argc || strcmp(argv[optind], "-") != 0)
		return getopt_long(argc, argv, letters, options, NULL);
	optarg = argv[optind++];
	return 1;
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
	for (int code, at = 1; (code = next_code(argc, argv, letters, options)) != -1;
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
