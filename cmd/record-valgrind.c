#include "cmd/channels.h"
#include "cmd/messages.h"
#include "cmd/record.h"

#include <stdlib.h>
#include <string.h>

#define OWN_LOG LOG_STEM "%p"
#define SHARED_LOG "valgrind.log"

/* A child starts with its parent's counts, and writes them too unless it comes to exec. */
#define DUMP_BEFORE_CHILDREN                                                                       \
	"--dump-before=fork", "--dump-before=vfork", "--dump-before=posix_spawn*"

/* An empty --fullpath-after keeps whole paths where Valgrind would give base names. */
static const struct tool tools[] = {
	{"massif",
	 "--massif-out-file",
	 "massif.out.%p",
	 OWN_LOG,
	 "graph",
	 {"--tool=massif", "--fullpath-after=", "--detailed-freq=1", "--threshold=0.1",
	  "--depth=60"},
	 .is_steerable = true},
	{"callgrind",
	 "--callgrind-out-file",
	 "callgrind.out.%p",
	 OWN_LOG,
	 "annotate",
	 {"--tool=callgrind", DUMP_BEFORE_CHILDREN, "--dump-instr=yes"},
	 .is_steerable = true},
	{"cachegrind",
	 "--cachegrind-out-file",
	 "cachegrind.out.%p",
	 OWN_LOG,
	 "annotate",
	 {"--tool=cachegrind", "--cache-sim=yes", "--branch-sim=yes"},
	 .is_steerable = false},
	{"dhat",
	 "--dhat-out-file",
	 "dhat.out.%p",
	 OWN_LOG,
	 "tree",
	 {"--tool=dhat", "--fullpath-after=", "--num-callers=60"},
	 .is_steerable = false},
	/* ".ms" in the name asks for whole stacks, where the default is a call graph. */
	{"xtree",
	 "--xtree-memory-file",
	 "xtmemory.ms.%p",
	 OWN_LOG,
	 "tree",
	 {"--tool=memcheck", "--xtree-memory=full", "--leak-check=no", "--undef-value-errors=no",
	  "--fullpath-after=", "--num-callers=60"},
	 .is_steerable = false},
	/* After a fork Valgrind reopens only one file. If that is the log, the XML is mixed. */
	{"leaks",
	 "--xml-file",
	 "memcheck.xml.%p",
	 SHARED_LOG,
	 "tree",
	 {"--tool=memcheck", "--xml=yes", "--leak-check=full", "--show-leak-kinds=all",
	  "--undef-value-errors=no", "--num-callers=60"},
	 .is_steerable = false},
	{"coverage",
	 "--callgrind-out-file",
	 "callgrind.out.%p",
	 OWN_LOG,
	 "coverage --annotate",
	 {"--tool=callgrind", DUMP_BEFORE_CHILDREN, "--dump-instr=yes", "--skip-plt=no"},
	 .is_steerable = true},
	{0},
};

struct valgrind_line {
	const char **words;
	char *output, *log;
	struct run run; /* if the tool is steerable */
};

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

static bool is_given(const struct recording *recording, const char *option)
{
	const char *usual = getenv("VALGRIND_OPTS");

	return has_option(recording, option) || (usual && strstr(usual, option));
}

/* The user's options come last, where they win. Release @line even if this fails. */
static int compose_line(struct valgrind_line *line, const struct recording *recording,
			const char *folder)
{
	const struct tool *tool = recording->tool;
	size_t fixed = 8; /* "valgrind", three for steering, the two files, "--" and the NULL */
	const char **word = calloc(fixed + MOST_TOOL_OPTIONS + recording->collector_option_count +
					   recording->program_count,
				   sizeof *word);

	*line = (struct valgrind_line){.words = word,
				       file_option(tool->output_option, folder, tool->output_name),
				       file_option("--log-file", folder, tool->log_name)};
	if (!word || !line->output || !line->log)
		return fail(STATUS_FAILED, "out of memory");
	*word++ = "valgrind";
	for (size_t i = 0; i < MOST_TOOL_OPTIONS && tool->options[i]; i++)
		*word++ = tool->options[i];
	if (tool->is_steerable) {
		if (invent_run(&line->run, folder))
			return STATUS_FAILED;
		*word++ = line->run.prefix_option;
	}
	/* A fork gets a channel only if children are traced, which need not take in any program. */
	if (tool->is_steerable && !is_given(recording, "--trace-children")) {
		*word++ = "--trace-children=yes";
		*word++ = "--trace-children-skip=*";
	}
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

static void release_line(struct valgrind_line *line)
{
	free(line->words);
	free(line->output);
	free(line->log);
}

static int print_recording(const struct recording *recording, const char *folder)
{
	struct valgrind_line line;
	int status = compose_line(&line, recording, folder);

	if (!status)
		status = print_words(line.words);
	release_line(&line);
	return status;
}

/* If Valgrind refuses an option or the program, it says so itself. */
static int record(const struct recording *recording, const char *folder, int *ending)
{
	struct valgrind_line line;
	int status = compose_line(&line, recording, folder);
	char *const *words = (char *const *)line.words;
	int failure = 0;

	if (!status && !recording->tool->is_steerable)
		failure = run_in_our_place(words, ending);
	else if (!status && !(status = announce_run(&line.run)))
		failure = run_steerable(words, &line.run, recording->interval, ending);
	release_line(&line);
	return failure ? fail_to_start("valgrind", failure, "valgrind") : status;
}

const struct collector valgrind_collector = {"Valgrind", tools, print_recording, record, false};
