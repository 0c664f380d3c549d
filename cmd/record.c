#include "cmd/record.h"

#include "cmd/help.h"
#include "cmd/messages.h"
#include "cmd/settle.h"
#include "cmd/write-all.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_TOOL "massif"
#define SUMMARY_ROWS "5"

/* Whether **@at is @flag. Its value is attached, or is the next argument, or else is "". */
static bool takes_value(char ***at, const char *flag, const char **value)
{
	size_t length = strlen(flag);
	const char *rest = **at + length;

	if (strncmp(**at, flag, length) != 0 || (flag[1] == '-' && *rest && *rest != '='))
		return false;
	if (*rest)
		*value = rest + (*rest == '=');
	else
		*value = (*at)[1] && strcmp((*at)[1], "--") != 0 ? *++*at : "";
	return true;
}

static bool has_separator(char **arguments)
{
	while (*arguments && strcmp(*arguments, "--") != 0)
		arguments++;
	return *arguments != NULL;
}

static int read_interval(struct recording *recording, const char *text)
{
	static const struct {
		const char *name;
		double milliseconds;
	} units[] = {{"ms", 1}, {"s", 1e3}, {"", 1e3}, {"min", 60e3}, {"h", 3600e3}};
	char *unit;
	double number = strtod(text, &unit), milliseconds = 0;

	for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
		if (strcmp(unit, units[i].name) == 0)
			milliseconds = number * units[i].milliseconds;
	}
	if (!(milliseconds >= 100 && milliseconds <= 24 * 3600e3))
		return fail(STATUS_USAGE,
			    "--every: expected a time from 100ms to 24h, such as 10s or 5min, "
			    "found \"%s\"",
			    text);
	if (!recording->tool->is_steerable)
		return fail(STATUS_USAGE, "--every needs --tool massif, callgrind or coverage");
	if (has_option(recording, "--vgdb=no") || has_option(recording, "--vgdb-prefix") ||
	    has_option(recording, "--log-"))
		return fail(STATUS_USAGE,
			    "--every finds the processes by their logs and vgdb prefix, "
			    "so it takes no option that moves or removes those");
	recording->interval = (int)milliseconds;
	return STATUS_OK;
}

/* The collector's options are gathered at the front of the arguments. */
static int parse(struct recording *recording, struct invocation *call)
{
	static char trace_children[] = "--trace-children=yes";
	char **at = call->arguments;
	const char *tool = DEFAULT_TOOL, *interval = NULL;
	char **first_value = NULL; /* of those that stand apart from their options */

	*recording = (struct recording){.collector_options = at};
	for (; *at && **at == '-' && strcmp(*at, "--") != 0; at++) {
		if (takes_value(&at, "--tool", &tool) || takes_value(&at, "--every", &interval) ||
		    takes_value(&at, "-o", &recording->wanted_folder) ||
		    takes_value(&at, "--output", &recording->wanted_folder))
			continue;
		if (strcmp(*at, "--help") == 0 || strcmp(*at, "-h") == 0) {
			recording->wants_help = true;
			return STATUS_OK;
		}
		if (strcmp(*at, "--dry-run") == 0) {
			recording->is_dry_run = true;
			continue;
		}

		char *option = strcmp(*at, "--trace-children") == 0 ? trace_children : *at;

		recording->collector_options[recording->collector_option_count++] = option;
		if (strchr(option, '=') || !at[1] || *at[1] == '-' || !has_separator(at))
			continue;
		if (!first_value)
			first_value =
				recording->collector_options + recording->collector_option_count;
		recording->collector_options[recording->collector_option_count++] = *++at;
	}
	at += *at && strcmp(*at, "--") == 0;
	recording->program = at;
	recording->program_count = call->argument_count - (size_t)(at - call->arguments);

	int status = find_tool(recording, tool);

	if (status)
		return status;
	if (recording->wanted_folder && !*recording->wanted_folder)
		return fail(STATUS_USAGE, "--output needs the name of a directory");
	if (!*at)
		return fail(STATUS_USAGE, "record needs a command: proftool record -- ./program");
	if (first_value && !recording->collector->takes_values_apart)
		return fail(STATUS_USAGE, "%s's options take their values with '=': %s=%s",
			    recording->collector->name, first_value[-1], *first_value);
	return interval ? read_interval(recording, interval) : STATUS_OK;
}

static int write_to_stderr(void *unused, const void *bytes, size_t size)
{
	(void)unused;
	return write_all(STDERR_FILENO, bytes, size);
}

static bool has_costs(const prof_profile *profile)
{
	for (size_t snapshot = 0; snapshot < prof_profile_snapshot_count(profile); snapshot++) {
		for (size_t event = 0; prof_profile_event(profile, event); event++) {
			if (prof_profile_snapshot_total(profile, snapshot, event))
				return true;
		}
	}
	return false;
}

static bool is_for_coverage(const struct tool *tool)
{
	return strcmp(tool->name, "coverage") == 0;
}

static prof_error *summarise(const struct tool *tool, const char *folder, prof_options *opts,
			     bool *is_leak_free)
{
	bool is_coverage = is_for_coverage(tool);
	prof_profile *profile = NULL, *coverage = NULL;
	prof_table *table = NULL;
	prof_error *err;

	if ((err = prof_options_set(opts, "read-for", is_coverage ? "coverage" : "summary")) ||
	    (err = prof_options_set(opts, "format", "text")) ||
	    (err = prof_options_set(opts, "top", SUMMARY_ROWS)) ||
	    (err = prof_read_paths(&profile, &folder, 1, opts)))
		goto done;
	*is_leak_free = strcmp(tool->name, "leaks") == 0 && !has_costs(profile);
	if (*is_leak_free)
		goto done;
	if (is_coverage && ((err = prof_coverage(&coverage, profile, opts)) ||
			    (err = prof_options_set(opts, "by", "file"))))
		goto done;
	if ((err = prof_summarize(&table, coverage ? coverage : profile, opts)))
		goto done;
	end_progress();
	err = prof_table_print(table, opts, write_to_stderr, NULL);
done:
	prof_table_free(table);
	prof_profile_free(coverage);
	prof_profile_free(profile);
	return err;
}

/* Standard output and the exit status are the program's, so nothing here may touch them. */
static void conclude(const struct recording *recording, const char *folder, prof_options *opts)
{
	const struct tool *tool = recording->tool;
	bool is_leak_free = false;

	signal(SIGPIPE, SIG_IGN);
	if (settle_terminal(opts, STDERR_FILENO) ||
	    status_of(summarise(tool, folder, opts, &is_leak_free))) {
		say("%s's logs are in %s", recording->collector->name, folder);
		return;
	}
	if (is_leak_free) {
		/* A warning may be that it could not have seen any. */
		say("%srecorded in %s", has_warned() ? "" : "Memcheck reported no leaks; ", folder);
		return;
	}
	say("recorded in %s; try next:", folder);
	fprintf(stderr, "  proftool %s ", tool->next_command);
	print_for_shell(stderr, folder);
	fputc('\n', stderr);
}

static int collect(const struct recording *recording, const struct run_folder *folder,
		   prof_options *opts, int *ending)
{
	int status = recording->collector->record(recording, folder->absolute, ending);

	if (abandon_if_empty(folder))
		return status;
	if (is_for_coverage(recording->tool))
		mark_for_coverage(folder);
	conclude(recording, folder->name, opts);
	return status;
}

static int run(struct invocation *call)
{
	struct recording recording;
	struct run_folder folder;
	int ending = 0, status = parse(&recording, call);

	if (recording.wants_help)
		print_command_help(call->command);
	if (status || recording.wants_help)
		return status;
	status = claim_folder(&folder, recording.wanted_folder, recording.program[0],
			      recording.tool->name, !recording.is_dry_run);
	if (!status)
		status = recording.is_dry_run
				 ? recording.collector->print(&recording, folder.absolute)
				 : collect(&recording, &folder, call->opts, &ending);
	release_folder(&folder);
	return status ? status : end_as_child_did(ending);
}

const struct command record_command = {
	.name = "record",
	.summary = "run a program under a profiler, and keep its profiles in a directory",
	.usage = "[FLAGS] [COLLECTOR-OPTIONS] -- COMMAND...",
	.description =
		"Start the collector with the options that make for good reports. Other options go "
		"to "
		"it, and win. Each process gets its own dumps and its own log in one "
		"directory, which every command accepts as a profile.\n"
		"The program keeps its standard streams, signals and exit status. When it ends, "
		"even by Ctrl-C, a short summary goes to standard error.",
	.examples =
		(const struct example[]){
			{"proftool record -- ./server --port 8080",
			 "Record the heap over time, in server.massif.1."},
			{"proftool record --tool callgrind -o run --cache-sim=yes -- ./solver",
			 "Count instructions, calls and cache misses."},
			{"proftool record --every 10s -- ./server",
			 "Record the heap, and save it every ten seconds."},
			{"proftool record --tool leaks --trace-children -- ./start.sh",
			 "Find the leaks of a script's programs too."},
			{"proftool record --tool heaptrack -- ./server",
			 "Record every allocation, at a small part of Valgrind's cost."},
			{"proftool record --tool perf -F 99 -- ./server",
			 "Sample the CPU 99 times a second, at full speed."},
			{0},
		},
	.own_flags =
		(const struct flag_text[]){
			{"tool", TOOL_NAMES, "What to record (default: massif)."},
			{"output", "DIR",
			 "The directory, which must be new or empty (default: PROGRAM.TOOL.N)."},
			{"every", "TIME",
			 "Dump each process at this interval, such as 10s, so that the "
			 "directory can be read while they run. For massif, callgrind and "
			 "coverage."},
			{"trace-children", NULL, "Follow the programs that the command executes."},
			{"dry-run", NULL, "Print the collector's command line, and run nothing."},
			{0},
		},
	.parses_own_arguments = true,
	.run = run,
};
