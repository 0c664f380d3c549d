#include "cmd/record.h"

#include "cmd/messages.h"
#include "cmd/settle.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MOST_TOOL_OPTIONS 8
#define SUMMARY_ROWS "5"

/* An empty --fullpath-after keeps whole paths where Valgrind would give base names. */
static const struct tool {
	const char *name;
	const char *output_option, *output_name;
	const char *next_command;
	const char *options[MOST_TOOL_OPTIONS];
} tools[] = {
	{"massif",
	 "--massif-out-file",
	 "massif.out.%p",
	 "graph",
	 {"--tool=massif", "--fullpath-after=", "--detailed-freq=1", "--threshold=0.1",
	  "--depth=60"}},
	{"callgrind",
	 "--callgrind-out-file",
	 "callgrind.out.%p",
	 "annotate",
	 {"--tool=callgrind", "--dump-before=fork", "--dump-instr=yes"}},
	{"cachegrind",
	 "--cachegrind-out-file",
	 "cachegrind.out.%p",
	 "annotate",
	 {"--tool=cachegrind", "--cache-sim=yes", "--branch-sim=yes"}},
	{"dhat",
	 "--dhat-out-file",
	 "dhat.out.%p",
	 "tree",
	 {"--tool=dhat", "--fullpath-after=", "--num-callers=60"}},
	/* ".ms" in the name asks for whole stacks, where the default is a call graph. */
	{"xtree",
	 "--xtree-memory-file",
	 "xtmemory.ms.%p",
	 "tree",
	 {"--tool=memcheck", "--xtree-memory=full", "--leak-check=no", "--undef-value-errors=no",
	  "--fullpath-after=", "--num-callers=60"}},
	{"leaks",
	 "--xml-file",
	 "memcheck.xml.%p",
	 "tree",
	 {"--tool=memcheck", "--xml=yes", "--leak-check=full", "--show-leak-kinds=all",
	  "--undef-value-errors=no", "--num-callers=60"}},
	{"coverage",
	 "--callgrind-out-file",
	 "callgrind.out.%p",
	 "coverage --annotate",
	 {"--tool=callgrind", "--dump-before=fork", "--dump-instr=yes", "--skip-plt=no"}},
};

#define TOOL_NAMES "massif|callgrind|cachegrind|dhat|xtree|leaks|coverage"
#define TOOL_COUNT (sizeof tools / sizeof *tools)

struct recording {
	const struct tool *tool;
	const char *wanted_folder;
	bool is_dry_run;
	char **collector_options; /* the user's */
	size_t collector_option_count;
	char **program;
	size_t program_count;
};

static int choose_tool(struct recording *recording, const char *name)
{
	const char *names[TOOL_COUNT];

	for (size_t i = 0; i < TOOL_COUNT; i++) {
		recording->tool = &tools[i];
		if (strcmp(tools[i].name, name) == 0)
			return STATUS_OK;
		names[i] = tools[i].name;
	}

	const char *nearest = strcmp(name, "memcheck") == 0
				      ? "leaks"
				      : prof_nearest_name(name, names, TOOL_COUNT);

	if (nearest)
		return fail(STATUS_USAGE, "unknown tool \"%s\"; did you mean \"%s\"?", name,
			    nearest);
	return fail(STATUS_USAGE, "unknown tool \"%s\"; known: " TOOL_NAMES, name);
}

/* Whether **@at is @flag. Its value follows an '=', or is the next argument, or else is "". */
static bool takes_value(char ***at, const char *flag, const char **value)
{
	size_t length = strlen(flag);
	const char *rest = **at + length;

	if (strncmp(**at, flag, length) != 0 || (*rest && *rest != '='))
		return false;
	*value = *rest ? rest + 1 : (*at)[1] && strcmp((*at)[1], "--") != 0 ? *++*at : "";
	return true;
}

static bool has_separator(char **arguments)
{
	while (*arguments && strcmp(*arguments, "--") != 0)
		arguments++;
	return *arguments != NULL;
}

/* The collector's options are gathered at the front of the arguments. */
static int parse(struct recording *recording, struct invocation *call)
{
	static char trace_children[] = "--trace-children=yes";
	char **at = call->arguments;
	const char *tool = tools[0].name, *bare_option = NULL;

	*recording = (struct recording){.tool = tools, .collector_options = at};
	for (; *at && **at == '-' && strcmp(*at, "--") != 0; at++) {
		bare_option = NULL;
		if (takes_value(&at, "--tool", &tool) ||
		    takes_value(&at, "-o", &recording->wanted_folder) ||
		    takes_value(&at, "--output", &recording->wanted_folder))
			continue;
		if (strcmp(*at, "--dry-run") == 0) {
			recording->is_dry_run = true;
			continue;
		}

		char *option = strcmp(*at, "--trace-children") == 0 ? trace_children : *at;

		bare_option = strchr(option, '=') ? NULL : option;
		recording->collector_options[recording->collector_option_count++] = option;
	}
	if (*at && strcmp(*at, "--") == 0) {
		bare_option = NULL;
		at++;
	}
	recording->program = at;
	recording->program_count = call->argument_count - (size_t)(at - call->arguments);
	if (bare_option && has_separator(at))
		return fail(STATUS_USAGE, "Valgrind's options take their values with '=': %s=%s",
			    bare_option, *at);
	if (recording->wanted_folder && !*recording->wanted_folder)
		return fail(STATUS_USAGE, "--output needs the name of a folder");
	if (!*at)
		return fail(STATUS_USAGE, "record needs a command: proftool record -- ./program");
	return choose_tool(recording, tool);
}

/* "@option=@folder/@name". Valgrind would expand a '%' in the folder's name. */
static char *file_option(const char *option, const char *folder, const char *name)
{
	char *text = malloc(strlen(option) + 2 * strlen(folder) + strlen(name) + sizeof "=/");

	if (!text)
		return NULL;

	char *end = text + sprintf(text, "%s=", option);

	for (; *folder; folder++) {
		if (*folder == '%')
			*end++ = '%';
		*end++ = *folder;
	}
	sprintf(end, "%s%s", end[-1] == '/' ? "" : "/", name);
	return text;
}

struct valgrind_line {
	const char **words;
	char *output, *log;
};

/* The user's options come last, where they win. */
static int compose(struct valgrind_line *line, const struct recording *recording,
		   const char *folder)
{
	const struct tool *tool = recording->tool;
	size_t fixed = 5; /* "valgrind", the two files, "--" and the NULL */
	const char **word = calloc(fixed + MOST_TOOL_OPTIONS + recording->collector_option_count +
					   recording->program_count,
				   sizeof *word);

	*line = (struct valgrind_line){word,
				       file_option(tool->output_option, folder, tool->output_name),
				       file_option("--log-file", folder, "valgrind.log.%p")};
	if (!word || !line->output || !line->log)
		return fail(STATUS_FAILED, "out of memory");
	*word++ = "valgrind";
	for (size_t i = 0; i < MOST_TOOL_OPTIONS && tool->options[i]; i++)
		*word++ = tool->options[i];
	*word++ = line->output;
	*word++ = line->log;
	for (size_t i = 0; i < recording->collector_option_count; i++)
		*word++ = recording->collector_options[i];
	if (recording->program[0][0] == '-')
		*word++ = "--";
	for (size_t i = 0; i < recording->program_count; i++)
		*word++ = recording->program[i];
	return STATUS_OK;
}

static void print_for_shell(FILE *out, const char *word)
{
	static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
				    "0123456789%+,-./:=@_";

	if (*word && !word[strspn(word, plain)]) {
		fputs(word, out);
		return;
	}
	fputc('\'', out);
	for (; *word; word++) {
		if (*word == '\'')
			fputs("'\\'", out);
		fputc(*word, out);
	}
	fputc('\'', out);
}

static int print_line(const char *const *words)
{
	for (; *words; words++) {
		print_for_shell(stdout, *words);
		putchar(words[1] ? ' ' : '\n');
	}
	return fflush(stdout) == 0 ? STATUS_OK
				   : fail(STATUS_FAILED, "cannot write to standard output");
}

static int write_to_stderr(void *unused, const void *bytes, size_t size)
{
	(void)unused;
	return fwrite(bytes, 1, size, stderr) == size ? 0 : EIO;
}

static prof_error *summarise(const struct tool *tool, const char *folder, prof_options *opts)
{
	bool is_coverage = strcmp(tool->name, "coverage") == 0;
	prof_profile *profile = NULL, *coverage = NULL;
	prof_table *table = NULL;
	prof_error *err;

	if ((err = prof_options_set(opts, "read-for", is_coverage ? "coverage" : "summary")) ||
	    (err = prof_options_set(opts, "format", "text")) ||
	    (err = prof_options_set(opts, "top", SUMMARY_ROWS)) ||
	    (err = prof_read_paths(&profile, &folder, 1, opts)))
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
static void conclude(const struct tool *tool, const char *folder, prof_options *opts)
{
	signal(SIGPIPE, SIG_IGN);
	if (settle_terminal(opts, STDERR_FILENO) || status_of(summarise(tool, folder, opts))) {
		say("Valgrind's logs are in %s", folder);
		return;
	}
	say("recorded in %s; try next:", folder);
	fprintf(stderr, "  proftool %s ", tool->next_command);
	print_for_shell(stderr, folder);
	fputc('\n', stderr);
}

static int collect(const struct recording *recording, const struct valgrind_line *line,
		   const struct run_folder *folder, prof_options *opts, int *ending)
{
	int failure = run_in_our_place((char *const *)line->words, ending);

	/* If it is empty, Valgrind has refused an option or the program, and has said so. */
	if (!abandon_if_empty(folder))
		conclude(recording->tool, folder->name, opts);
	if (failure == ENOENT)
		return fail(STATUS_FAILED, "valgrind is not installed, or is not on the PATH; on "
					   "Debian and Ubuntu: apt install valgrind");
	return failure ? fail(STATUS_FAILED, "cannot run valgrind: %s", strerror(failure))
		       : STATUS_OK;
}

static int run(struct invocation *call)
{
	struct recording recording;
	struct valgrind_line line = {0};
	struct run_folder folder;
	int ending = 0, status = parse(&recording, call);

	if (status)
		return status;
	status = claim_folder(&folder, recording.wanted_folder, recording.program[0],
			      recording.tool->name, !recording.is_dry_run);
	if (!status)
		status = compose(&line, &recording, folder.absolute);
	if (!status)
		status = recording.is_dry_run
				 ? print_line(line.words)
				 : collect(&recording, &line, &folder, call->opts, &ending);
	free(line.words);
	free(line.output);
	free(line.log);
	release_folder(&folder);
	return status ? status : end_likewise(ending);
}

const struct command record_command = {
	.name = "record",
	.summary = "run a program under Valgrind, and keep its profiles in a folder",
	.usage = "[FLAGS] [VALGRIND-OPTIONS] -- COMMAND...",
	.description =
		"Starts Valgrind with the options that make for good reports. Other options go to "
		"Valgrind, and win. Each process gets its own dumps and its own log in one folder, "
		"which every command accepts as a profile.\n"
		"The program keeps its standard streams, signals and exit status. When it ends, "
		"even by Ctrl-C, a short summary goes to standard error.",
	.examples =
		(const struct example[]){
			{"proftool record -- ./server --port 8080",
			 "Record the heap over time, in server.massif.1."},
			{"proftool record --tool callgrind -o run --cache-sim=yes -- ./solver",
			 "Count instructions, calls and cache misses."},
			{"proftool record --tool leaks --trace-children -- ./start.sh",
			 "Find the leaks of a script's programs too."},
			{0},
		},
	.own_flags =
		(const prof_option_info[]){
			{"tool", TOOL_NAMES, "What to record (default: massif)."},
			{"output", "DIR",
			 "The folder, which must be new or empty (default: PROGRAM.TOOL.N)."},
			{"trace-children", NULL, "Follow the programs that the command executes."},
			{"dry-run", NULL, "Print Valgrind's command line, and run nothing."},
			{0},
		},
	.parses_own_arguments = true,
	.run = run,
};
