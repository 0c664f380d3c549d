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

/*
 * An optimised build has no frame pointers, so the top of each stack is copied, and unwound later.
 * Watching for BPF programs would add a second to each run.
 */
#define COMMON_WORDS "perf", "record", "--call-graph=dwarf,16384", "--no-bpf-event"

/* Not a round number, lest the samples keep in step with a timer of the program's. */
#define FREQUENCY "--freq=499"
#define FALLBACK "--event=cpu-clock"

struct line {
	const char **words;
	char *output;
};

/* The user's options come last, where they win. Release @line even if this fails. */
static int compose(struct line *line, const struct recording *recording, const char *folder,
		   bool falls_back)
{
	static const char *const common[] = {COMMON_WORDS};
	size_t others = 5; /* the frequency, the event, the file, "--" and the NULL */
	const char **word =
		calloc(sizeof common / sizeof *common + others + recording->collector_option_count +
			       recording->program_count,
		       sizeof *word);

	*line = (struct line){.words = word};
	if (!word || asprintf(&line->output, OUTPUT_OPTION "%s/" OUTPUT_NAME, folder) < 0) {
		line->output = NULL;
		return fail(STATUS_FAILED, "out of memory");
	}
	word = mempcpy(word, common, sizeof common);
	if (!has_option(recording, "-c") && !has_option(recording, "--count"))
		*word++ = FREQUENCY;
	if (falls_back && !has_option(recording, "-e") && !has_option(recording, "--event"))
		*word++ = FALLBACK;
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
	int status = compose(&line, recording, folder, false);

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

static int try_event(struct trial *trial, const char *event)
{
	const char *words[] = {
		COMMON_WORDS, "--output=/dev/null", "--no-buildid", event, "--", "true", NULL};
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

static int explain_refusal(const struct trial *trial)
{
	if (strstr(trial->said, "perf_event_paranoid") || strstr(trial->said, "No permission"))
		return fail(
			STATUS_FAILED,
			"the kernel does not let this user run perf. `sudo sysctl "
			"kernel.perf_event_paranoid=2` allows it for one's own programs, and a "
			"container needs CAP_PERFMON too. --tool callgrind needs no permission");
	fputs(trial->said, stderr);
	return fail(STATUS_FAILED, "perf cannot record here; --tool callgrind does not need it");
}

/* A virtual machine seldom has hardware counters. */
static int choose_event(bool *falls_back)
{
	struct trial trial = {0};
	int status = try_event(&trial, "--event=cycles");

	*falls_back = !trial.works;
	if (status || trial.works || (status = try_event(&trial, FALLBACK)))
		return status;
	return trial.works ? STATUS_OK : explain_refusal(&trial);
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
	bool falls_back;
	int failure = 0, status = choose_event(&falls_back);

	if (!status && !(status = compose(&line, recording, folder, falls_back)))
		failure = run_beneath((char *const *)line.words, ending);
	if (line.output && WIFEXITED(*ending))
		remove_if_unfinished(line.output + strlen(OUTPUT_OPTION));
	release(&line);
	return failure ? fail_to_start("perf", failure, "linux-perf") : status;
}

static const struct tool tools[] = {{.name = "perf", .next_command = "flame"}, {0}};

const struct collector perf_collector = {"perf", tools, print_recording, record,
					 .takes_values_apart = true};
