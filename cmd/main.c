#include "cmd/base-name.h"
#include "cmd/flags.h"
#include "cmd/help.h"
#include "cmd/messages.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define MOST_COMMANDS 32

/* NULL, having said why, if there is none. */
static const struct command *find_command(const char *name)
{
	const char *names[MOST_COMMANDS] = {0};
	size_t count = 0;

	for (; commands[count]; count++) {
		if (strcmp(commands[count]->name, name) == 0)
			return commands[count];
		names[count] = commands[count]->name;
	}

	const char *nearest = prof_nearest_name(name, names, count);

	if (nearest)
		say("unknown command \"%s\"; did you mean \"%s\"?", name, nearest);
	else if (access(name, F_OK) == 0)
		say("a command comes first, as in `proftool summary %s`; `proftool --help` lists "
		    "them",
		    name);
	else
		say("unknown command \"%s\"; `proftool --help` lists them", name);
	return NULL;
}

/* For the little that is printed with stdio: help and the version. */
static int flush_standard_output(void)
{
	if (fflush(stdout) != 0 || ferror(stdout))
		return fail(STATUS_FAILED, "cannot write to standard output");
	return STATUS_OK;
}

/* @argv starts with the command's name. */
static int run_command(const struct command *command, int argc, char **argv)
{
	struct invocation call = {.command = command};
	bool wants_help = false;
	int status = status_of(prof_options_new(&call.opts));

	if (!status)
		status = parse_flags(&call, argc, argv, &wants_help);
	if (!status && wants_help) {
		print_command_help(command);
		status = flush_standard_output();
	} else if (!status) {
		listen_to(call.opts);
		status = command->run(&call);
	}
	end_progress();
	prof_options_free(call.opts);
	return status;
}

static int give_help(const char *topic)
{
	const struct command *command = topic ? find_command(topic) : NULL;

	if (topic && !command)
		return STATUS_USAGE;
	if (command)
		print_command_help(command);
	else
		print_overview(stdout);
	return flush_standard_output();
}

int main(int argc, char **argv)
{
	if (argc > 0 && strcmp(base_name(argv[0]), hp2ps_command.name) == 0)
		return run_command(&hp2ps_command, argc, argv);
	if (argc < 2) {
		print_overview(stderr);
		return STATUS_USAGE;
	}
	if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
	    strcmp(argv[1], "help") == 0)
		return give_help(argv[2]);
	if (strcmp(argv[1], "--version") == 0) {
		printf("proftool %s\n", prof_version());
		return flush_standard_output();
	}

	const struct command *command = find_command(argv[1]);

	return command ? run_command(command, argc - 1, argv + 1) : STATUS_USAGE;
}
