/* A subcommand: flags in, library calls, exit status out. */
#ifndef PROFTOOL_COMMAND_H
#define PROFTOOL_COMMAND_H

#include <libprof/libprof.h>

/* Functions in cmd/ return one of these, and have reported any failure themselves. */
enum status { STATUS_OK, STATUS_FAILED, STATUS_USAGE, STATUS_LIMIT_PASSED };

#define MOST_OWN_FLAGS 8

/* One run of a command. */
struct invocation {
	const struct command *command;
	prof_options *opts; /* with "read-for", "format" (or "to"), "color" and "width" settled */
	const char *output; /* of -o, or NULL */
	const char *format; /* from the flag, or the output's name, or the command's default */
	const char *own_values[MOST_OWN_FLAGS]; /* by position in own_flags; NULL if not given */
	char **arguments;                       /* those that are not flags; ends in NULL */
	size_t argument_count;
};

/* What help says of a flag. A key that starts with '-' is shown as it stands. */
struct flag_text {
	const char *key;
	const char *argument; /* "N", or all that it takes, as "a|b|c"; NULL if it takes none */
	const char *help;
};

/* Lists end with NULL, or a zeroed entry. --help, the manual and completions are made from this. */
struct command {
	const char *name;
	const char *summary;     /* a few words, in lower case, for the list of commands */
	const char *usage;       /* what follows the name */
	const char *description; /* paragraphs with a "\n" between, wrapped when shown */
	const struct example {
		const char *command_line, *purpose;
	} * examples;
	const char *const *formats; /* of its output; the first is the default */
	bool writes_any_profile;    /* besides those, each format that the library can write */
	const char *const *options; /* the library's keys that it takes as flags */
	/*
	 * Those of its options that take less here, or need other words. What is NULL stays the
	 * library's. One with an argument of its own is not repeatable.
	 */
	const struct flag_text *reworded;
	const struct flag_text *own_flags; /* that are not the library's */
	bool parses_own_arguments; /* it gets them all untouched, but for a leading --help */
	int (*run)(struct invocation *call);
};

/* Keys that many commands share, for their lists of options. */
#define READING_OPTIONS "from", "strict", "binary", "path-map"
#define PROCESS_OPTIONS "pid", "thread", "part"
#define TIME_OPTIONS "snapshot", "start", "end"
#define STACK_OPTIONS "label", "focus", "hide", "alloc-fn", "no-default-alloc-fns", "rename"
#define METRIC_OPTIONS "show", "sort", "derive", "where"
#define TEXT_OPTIONS "full-names", "width", "color"
#define BY_PLACE "function|file|dir|object|line"
#define TABLE_FORMATS "text", "json", "csv", "markdown"
#define PICTURE_FORMATS "svg", "png", "ps", "eps", "pdf"

extern const struct command annotate_command, browse_command, control_command, convert_command,
	coverage_command, diff_command, flame_command, graph_command, hp2ps_command, info_command,
	record_command, report_command, summary_command, tree_command;

extern const struct command *const commands[];

#endif
