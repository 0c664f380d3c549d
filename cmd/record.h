/* The parts of `record`. */
#ifndef PROFTOOL_RECORD_H
#define PROFTOOL_RECORD_H

#include "cmd/command.h"

#include <stdio.h>
#include <sys/types.h>

#define TOOL_NAMES "massif|callgrind|cachegrind|dhat|xtree|leaks|coverage|heaptrack|perf"
#define MOST_TOOL_OPTIONS 8

/* Only Valgrind's have a use for more than the name and the next command. */
struct tool {
	const char *name;
	const char *output_option, *output_name, *log_name;
	const char *next_command;
	const char *options[MOST_TOOL_OPTIONS];
	bool is_steerable; /* by `control` and --every */
};

/* What the user has asked for. */
struct recording {
	const struct collector *collector;
	const struct tool *tool;
	const char *wanted_folder;
	bool is_dry_run, wants_help;
	int interval;             /* of --every, in milliseconds; or 0 */
	char **collector_options; /* the user's */
	size_t collector_option_count;
	char **program;
	size_t program_count;
};

/* A profiler that record can drive. Its functions return a status; @folder is absolute. */
struct collector {
	const char *name;
	const struct tool *tools; /* the last has no name */
	int (*print)(const struct recording *recording, const char *folder);
	/* *@ending is the program's, as waitpid() gives it. A failure leaves @folder empty. */
	int (*record)(const struct recording *recording, const char *folder, int *ending);
	bool takes_values_apart; /* "-F 99", and not only "--freq=99" */
};

/* record-NAME.c */
extern const struct collector heaptrack_collector, perf_collector, valgrind_collector;

/* record-collectors.c: the list of collectors, and what they share. */

/* Set the collector and tool of @recording. */
int find_tool(struct recording *recording, const char *name);

/* Whether one of the user's options for the collector begins with @start. */
bool has_option(const struct recording *recording, const char *start);

/* Say why @program could not be started, by an errno value, or which @package would bring it. */
int fail_to_start(const char *program, int failure, const char *package);

void print_for_shell(FILE *out, const char *word);

/* Print @words, which end in NULL, as a line for a shell. */
int print_words(const char *const *words);

/* record-folder.c: the folder of one run. */

struct run_folder {
	char *name;     /* as the user knows it */
	char *absolute; /* since the program may change its directory */
	int lock;       /* a descriptor, or -1 */
	bool is_new;
};

/*
 * Take @wanted, which must be new or empty; or, if that is NULL, the first free "@program.@tool.N".
 * Unless @create is set, nothing on disk changes. Release @folder even if this fails.
 */
int claim_folder(struct run_folder *folder, const char *wanted, const char *program,
		 const char *tool, bool create);

/* Remove a folder that was made for a run that left nothing. Returns whether it is empty. */
bool abandon_if_empty(const struct run_folder *folder);

/* Callgrind's own files do not tell such a run from one for costs. */
void mark_for_coverage(const struct run_folder *folder);

void release_folder(struct run_folder *folder);

/* record-live.c: a run that can be steered. */

struct run;

/* run_in_our_place() for Valgrind, with a dump at each interval unless @milliseconds is 0. */
int run_steerable(char *const *arguments, const struct run *run, int milliseconds, int *ending);

/* record-process.c: running a program as if it had been started in our place. */

/* Returns an errno value if it could not be started. *@ending is as waitpid() gives it. */
int run_in_our_place(char *const *arguments, int *ending);

/* The same, telling @started the pid. */
int run_and_tell(char *const *arguments, void (*started)(void *data, pid_t pid), void *data,
		 int *ending);

/* The same for a collector that runs the program as its child, which is given the signals. */
int run_beneath(char *const *arguments, int *ending);

/*
 * Start a helper with these standard @streams, in a process group of its own, so that Ctrl-C leaves
 * it to finish. Returns an errno value.
 */
int start_aside(pid_t *pid, const char *const *arguments, const int streams[3]);

/* Die of the signal in @ending, if it has one, or else return its exit status. */
int end_as_child_did(int ending);

#endif
