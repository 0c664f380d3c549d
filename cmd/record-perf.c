/*
 * `perf record`. It is first tried on a program that does nothing, so that a refusal can be
 * explained, or another event chosen, before the user's program has run.
 */
#include "cmd/messages.h"
#include "cmd/record.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define OUTPUT_OPTION "--output="
#define OUTPUT_NAME "perf.data"

/* Watching for BPF programs would add a second to each run. */
#define COMMON_WORDS "perf", "record", "--no-bpf-event"

/* An optimised build has no frame pointers, so the top of each stack is copied, to unwind later. */
#define UNWINDING "--call-graph=dwarf,16384"

/* Not a round number, lest the samples keep in step with a timer of the program's. */
#define FREQUENCY "--freq=499"

/* What is given up where the machine or its settings allow no more. Each is NULL, or an option. */
struct concessions {
	const char *event, *chains;
};

struct line {
	const char **words;
	char *output;
};

/* The user's options come last, where they win. Release @line even if this fails. */
static int compose(struct line *line, const struct recording *recording, const char *folder,
		   struct concessions concessions)
{
	static const char *const common[] = {COMMON_WORDS};
	size_t others = 7; /* unwinding, frequency, two concessions, file, "--" and NULL */
	const char **word =
		calloc(sizeof common / sizeof *common + others + recording->collector_option_count +
			       recording->program_count,
		       sizeof *word);

	*line = (struct line){.words = word};
	if (!word || asprintf(&line->output, OUTPUT_OPTION "%s/" OUTPUT_NAME, folder) < 0) {
		line->output = NULL;
		return fail(STATUS_FAILED, "out of memory");
	}
	if (has_option(recording, "--threads"))
		return fail(STATUS_USAGE, "--threads splits perf.data into files that only perf "
					  "can read; leave it out");
	word = mempcpy(word, common, sizeof common);
	if (!has_option(recording, "-g") && !has_option(recording, "--call-graph"))
		*word++ = UNWINDING;
	if (!has_option(recording, "-c") && !has_option(recording, "--count"))
		*word++ = FREQUENCY;
	if (concessions.event && !has_option(recording, "-e") && !has_option(recording, "--event"))
		*word++ = concessions.event;
	if (concessions.chains)
		*word++ = concessions.chains;
	*word++ = line->output;
	for (size_t i = 0; i < recording->collector_option_count; i++) {
		/* perf always follows children. */
		if (strcmp(recording->collector_options[i], "--trace-children=yes") != 0)
			*word++ = recording->collector_options[i];
	}
	*word++ = "--";
	for (size_t i = 0; i < recording->program_count; i++)
		*word++ = recording->program[i];
	return STATUS_OK;
}

static void release(struct line *line)
{
	free(line->words);
	free(line->output);
}

static int print_recording(const struct recording *recording, const char *folder)
{
	struct line line;
	int status = compose(&line, recording, folder, (struct concessions){0});

	if (!status)
		status = print_words(line.words);
	release(&line);
	return status;
}

/* A recording of nothing. */
struct trial {
	bool works;
	char said[2048];
};

static int try_recording(struct trial *trial, struct concessions concessions)
{
	const char *event = concessions.event ? concessions.event : "--event=cycles";
	const char *chains = concessions.chains ? concessions.chains : UNWINDING;
	const char *words[] = {COMMON_WORDS,   UNWINDING, chains, event, "--output=/dev/null",
			       "--no-buildid", "--",      "true", NULL};
	FILE *messages = tmpfile();
	int ending = 0;
	pid_t pid;

	if (!messages)
		return fail(STATUS_FAILED, "cannot make a temporary file: %s", strerror(errno));

	int failure =
		start_aside(&pid, words, (int[]){STDIN_FILENO, fileno(messages), fileno(messages)});

	if (!failure)
		waitpid(pid, &ending, 0);
	rewind(messages);
	trial->said[fread(trial->said, 1, sizeof trial->said - 1, messages)] = '\0';
	trial->works = ending == 0;
	fclose(messages);
	return failure ? fail_to_start("perf", failure, "linux-perf, or linux-tools-generic")
		       : STATUS_OK;
}

static bool is_forbidden(const struct trial *trial)
{
	return strstr(trial->said, "perf_event_paranoid") || strstr(trial->said, "No permission");
}

/*
 * A virtual machine seldom has hardware counters. And where a user may profile only user space,
 * perf leaves out the kernel's samples by itself, but not the kernel's frames.
 */
static int find_concessions(struct concessions *concessions)
{
	struct trial trial = {0};

	for (;;) {
		int status = try_recording(&trial, *concessions);

		if (status || trial.works)
			return status;
		if (is_forbidden(&trial) && !concessions->chains)
			concessions->chains = "--user-callchains";
		else if (!concessions->event)
			concessions->event = "--event=cpu-clock";
		else
			break;
	}
	if (is_forbidden(&trial))
		return fail(
			STATUS_FAILED,
			"the kernel does not let this user run perf. `sudo sysctl "
			"kernel.perf_event_paranoid=2` allows it for one's own programs, and a "
			"container needs CAP_PERFMON too. --tool callgrind needs no permission");
	fputs(trial.said, stderr);
	return fail(STATUS_FAILED, "perf cannot record here; --tool callgrind does not need it");
}

/* If the program cannot be started, perf leaves a file whose header says that it has no data. */
static void remove_if_unfinished(const char *path)
{
	enum { DATA_SIZE_AT = 48 };
	int descriptor = open(path, O_RDONLY | O_CLOEXEC);
	uint64_t data_size = 0;

	if (descriptor < 0)
		return;
	if (pread(descriptor, &data_size, sizeof data_size, DATA_SIZE_AT) >= 0 && !data_size)
		unlink(path);
	close(descriptor);
}

static int record(const struct recording *recording, const char *folder, int *ending)
{
	struct line line = {0};
	struct concessions concessions = {0};
	int failure = 0, status = find_concessions(&concessions);

	if (!status && !(status = compose(&line, recording, folder, concessions)))
		failure = run_beneath((char *const *)line.words, ending);
	if (line.output && WIFEXITED(*ending))
		remove_if_unfinished(line.output + strlen(OUTPUT_OPTION));
	release(&line);
	return failure ? fail_to_start("perf", failure, "linux-perf") : status;
}

static const struct tool tools[] = {{.name = "perf", .next_command = "flame"}, {0}};

const struct collector perf_collector = {"perf", tools, print_recording, record,
					 .takes_values_apart = true};
