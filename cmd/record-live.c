/* A run that can be steered: its channels, the dumps of --every, and tidying up after both. */
#include "cmd/messages.h"
#include "cmd/record.h"
#include "cmd/steer.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool is_whole(const char *path)
{
	prof_profile *profile = NULL;
	prof_options *opts;
	prof_error *err = prof_options_new(&opts);

	if (!err && !(err = prof_options_set(opts, "strict", NULL)))
		err = prof_read_paths(&profile, &path, 1, opts);
	prof_error_free(err);
	prof_options_free(opts);

	bool was_read = profile != NULL;

	prof_profile_free(profile);
	return was_read;
}

/* Once every process has ended. */
static void tidy_up(const struct run *run)
{
	struct process *processes;
	size_t count;

	remove_channels(run);
	list_processes(&processes, &count, run);
	for (size_t i = 0; i < count; i++) {
		struct path saved =
			file_of_process(run, MASSIF_STEM, processes[i].pid, SAVED_SUFFIX);

		if (access(saved.text, F_OK) == 0 &&
		    is_whole(file_of_process(run, MASSIF_STEM, processes[i].pid, "").text))
			unlink(saved.text);
	}
	if (!count)
		withdraw_run(run);
	free(processes);
}

/* Exits with status 1 if it is in trouble. The last interval's dump may be under way still. */
static void dump_and_exit(const struct run *run, struct process process, bool has_warned)
{
	struct answer answer = {0};

	steer(&answer, run, process, REQUEST_DUMP, false);
	if (answer.outcome != OUTCOME_FAILED && answer.outcome != OUTCOME_SILENT)
		_exit(STATUS_OK);
	if (!has_warned)
		say("warning: --every: pid %ld: %s", (long)process.pid, trouble_in(&answer));
	_exit(STATUS_FAILED);
}

/* It waits for none of them, so that one which is stuck delays no other. */
static int start_dumps(const struct run *run, bool has_warned)
{
	struct process *processes;
	size_t count;
	int status = list_processes(&processes, &count, run);

	for (size_t i = 0; i < count; i++) {
		if (processes[i].is_running && fork() == 0)
			dump_and_exit(run, processes[i], has_warned);
	}
	free(processes);
	return status;
}

static void discard_stream(int descriptor)
{
	int nothing = open("/dev/null", O_WRONLY);

	dup2(nothing, descriptor);
	close(nothing);
}

/* musl has no closefrom(). */
static void close_all_but_standard_streams(void)
{
	DIR *listing = opendir("/proc/self/fd");

	if (!listing)
		return;
	for (const struct dirent *entry; (entry = readdir(listing));) {
		int descriptor = (int)strtol(entry->d_name, NULL, 10);

		if (descriptor > STDERR_FILENO && descriptor != dirfd(listing))
			close(descriptor);
	}
	closedir(listing);
}

/*
 * The timer is a process, so that it can go on for a server whose first process exits. Its standard
 * input is a pipe, which ends when that one does. It has its own session, out of Ctrl-C's reach.
 */
static void keep_dumping(const struct run *run, int milliseconds, int from_record)
{
	struct pollfd record = {.fd = STDIN_FILENO, .events = POLLIN};
	bool has_warned = false;
	int ending;

	setsid();
	signal(SIGCHLD, SIG_DFL);
	dup2(from_record, STDIN_FILENO);
	discard_stream(STDOUT_FILENO);
	close_all_but_standard_streams();
	while (record.fd >= 0 || has_running_process(run)) {
		if (poll(&record, 1, milliseconds) > 0) {
			record.fd = -1;
			discard_stream(STDERR_FILENO);
			continue;
		}
		while (waitpid(-1, &ending, WNOHANG) > 0)
			has_warned |= ending != 0;
		if (start_dumps(run, has_warned))
			_exit(STATUS_FAILED);
	}
	while (wait(NULL) > 0)
		continue;
	tidy_up(run);
	_exit(STATUS_OK);
}

struct timer {
	pid_t pid; /* 0 if there is none */
	int pipe;
};

static int start_timer(struct timer *timer, const struct run *run, int milliseconds)
{
	int ends[2];

	if (pipe2(ends, O_CLOEXEC) != 0)
		return errno;
	timer->pipe = ends[1];
	timer->pid = fork();
	if (timer->pid == 0) {
		close(ends[1]);
		keep_dumping(run, milliseconds, ends[0]);
	}

	int failure = timer->pid < 0 ? errno : 0;

	close(ends[0]);
	return failure;
}

struct first_process {
	const struct run *run;
	pid_t pid;
};

static void share_first(void *data, pid_t pid)
{
	struct first_process *first = data;

	first->pid = pid;
	share_channel(first->run, pid);
}

int run_steerable(char *const *arguments, const struct run *run, int milliseconds, int *ending)
{
	struct first_process first = {.run = run};
	struct timer timer = {.pipe = -1};
	int failure = milliseconds ? start_timer(&timer, run, milliseconds) : 0;

	if (!failure)
		failure = run_and_tell(arguments, share_first, &first, ending);
	if (first.pid)
		unshare_channel(first.pid);

	/* Look before the timer does: if only that saw a fork, we would wait out its interval. */
	bool goes_on = has_running_process(run);

	if (timer.pipe >= 0)
		close(timer.pipe);
	if (goes_on) {
		say("its forks are still running, and `proftool control` still reaches them");
	} else {
		if (timer.pid > 0)
			waitpid(timer.pid, NULL, 0);
		tidy_up(run);
	}
	return failure;
}
