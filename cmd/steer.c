#include "cmd/steer.h"

#include "cmd/base-name.h"
#include "cmd/output.h"
#include "cmd/record.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#define TIME_TO_ANSWER "--cmd-time-out=5"
#define SECONDS_TO_GET_A_TURN 30
#define SECONDS_TO_FINISH 120

#define MOST_WORDS 16
#define CALLGRIND_STEM "callgrind.out."

struct session {
	const struct run *run;
	pid_t pid;
	struct answer *answer;
	char said[4096]; /* by vgdb */
};

static void interrupt(int signal_number)
{
	(void)signal_number;
}

static enum outcome fail_with(const struct session *session, const char *subject, const char *cause)
{
	snprintf(session->answer->text, sizeof session->answer->text, "%.200s: %.*s", subject,
		 (int)strcspn(cause, "\n"), cause);
	return OUTCOME_FAILED;
}

/* Returns whether it ended in time. SIGTERM has it leave the process as it found it. */
static bool await_vgdb(pid_t vgdb, int *ending)
{
	alarm(SECONDS_TO_FINISH);

	bool is_in_time = waitpid(vgdb, ending, 0) == vgdb;

	alarm(0);
	if (!is_in_time)
		kill(vgdb, SIGTERM);
	return is_in_time;
}

/* @monitor are the words of monitor commands, with "-c" between two, and then NULL. */
static enum outcome run_vgdb(struct session *session, const char *const *monitor)
{
	char pid_option[32];
	const char *words[MOST_WORDS] = {"vgdb", session->run->prefix_option, pid_option,
					 TIME_TO_ANSWER, "-c"};
	FILE *said = tmpfile();
	int ending = 0;
	pid_t vgdb;

	if (!said)
		return fail_with(session, "cannot make a temporary file", strerror(errno));
	snprintf(pid_option, sizeof pid_option, "--pid=%ld", (long)session->pid);
	for (size_t i = 5; *monitor; i++)
		words[i] = *monitor++;

	int failure = start_aside(&vgdb, words, (int[]){fileno(said), fileno(said), fileno(said)});
	bool is_in_time = failure || await_vgdb(vgdb, &ending);

	rewind(said);
	session->said[fread(session->said, 1, sizeof session->said - 1, said)] = '\0';
	fclose(said);
	if (failure)
		return fail_with(session, "cannot run vgdb", strerror(failure));
	if (!is_in_time || strstr(session->said, "did not handle a command"))
		return OUTCOME_SILENT;
	return ending ? fail_with(session, "vgdb failed", session->said) : OUTCOME_DONE;
}

/* Callgrind numbers its dumps. Count the files of those after @after, and give the last number. */
static unsigned long find_dumps(const struct session *session, unsigned long after)
{
	struct answer *answer = session->answer;
	struct path stem = file_of_process(session->run, CALLGRIND_STEM, session->pid, ".");
	const char *name = base_name(stem.text);
	DIR *listing = opendir(session->run->folder);
	unsigned long last = 0;

	for (const struct dirent *entry; listing && (entry = readdir(listing));) {
		if (strncmp(entry->d_name, name, strlen(name)) != 0)
			continue;

		const char *rest = entry->d_name + strlen(name);
		unsigned long number = strtoul(rest, NULL, 10);

		last = number > last ? number : last;
		if (number > after && !answer->written_count++)
			stpcpy(answer->text,
			       file_of_process(session->run, CALLGRIND_STEM, session->pid, rest - 1)
				       .text);
	}
	if (listing)
		closedir(listing);
	return last;
}

static enum outcome steer_callgrind(struct session *session, enum request request)
{
	static const char *const monitor[][5] = {
		[REQUEST_STATUS] = {"instrumentation"},
		[REQUEST_ON] = {"instrumentation", "on", "-c", "instrumentation"},
		[REQUEST_OFF] = {"instrumentation", "off", "-c", "instrumentation"},
		[REQUEST_ZERO] = {"zero", "-c", "instrumentation"},
		[REQUEST_DUMP] = {"dump", "-c", "instrumentation"},
	};
	unsigned long last = request == REQUEST_DUMP ? find_dumps(session, ULONG_MAX) : ULONG_MAX;
	enum outcome outcome = run_vgdb(session, monitor[request]);

	if (outcome != OUTCOME_DONE)
		return outcome;
	if (!strstr(session->said, "instrumentation: o"))
		return fail_with(session, "vgdb gave no answer", session->said);
	session->answer->is_counting = strstr(session->said, "instrumentation: on") != NULL;
	find_dumps(session, last);
	return OUTCOME_DONE;
}

/* Append the snapshots of @path, numbering them from *@count; its header too, if they are the
 * first. */
static bool copy_snapshots(FILE *out, const char *path, unsigned long *count)
{
	FILE *in = fopen(path, "re");
	unsigned long earlier = *count;
	bool is_copying = !earlier;
	char *line = NULL;
	size_t room = 0;

	while (in && getline(&line, &room, in) > 0) {
		if (strncmp(line, "snapshot=", strlen("snapshot=")) == 0)
			fprintf(out, "snapshot=%lu\n", (*count)++);
		else if (is_copying || (is_copying = strcmp(line, "#-----------\n") == 0))
			fputs(line, out);
	}
	free(line);
	if (in)
		fclose(in);
	return *count > earlier;
}

/* The file appears whole, in place of the last. */
static enum outcome join_snapshots(struct session *session, const char *past, const char *present)
{
	struct path saved = file_of_process(session->run, MASSIF_STEM, session->pid, SAVED_SUFFIX);
	unsigned long count = 0;
	struct output output;
	char *text = NULL;
	size_t size = 0;
	FILE *joined = open_memstream(&text, &size);
	bool is_whole = joined && copy_snapshots(joined, past, &count) &&
			copy_snapshots(joined, present, &count);

	is_whole = joined && fclose(joined) == 0 && is_whole &&
		   output_open(&output, saved.text, NULL, NULL) == STATUS_OK;
	if (is_whole) {
		output_write(&output, text, size);
		is_whole = output_close(&output, NULL) == STATUS_OK;
	}
	free(text);
	if (!is_whole)
		return fail_with(session, "could not save its snapshots", saved.text);
	stpcpy(session->answer->text, saved.text);
	session->answer->written_count = 1;
	return OUTCOME_DONE;
}

/* In a long run Massif's latest snapshot may be hours old, so one of this moment is added. */
static enum outcome save_snapshots(struct session *session)
{
	char folder[256], past[sizeof folder + 8], present[sizeof folder + 8];

	snprintf(folder, sizeof folder, "%s/proftool-XXXXXX", plain_temporary_directory());
	if (!mkdtemp(folder))
		return fail_with(session, "cannot make a temporary directory", strerror(errno));
	snprintf(past, sizeof past, "%s/past", folder);
	snprintf(present, sizeof present, "%s/now", folder);

	enum outcome outcome =
		run_vgdb(session, (const char *[]){"all_snapshots", past, "-c", "detailed_snapshot",
						   present, NULL});

	if (outcome == OUTCOME_DONE)
		outcome = join_snapshots(session, past, present);
	unlink(past);
	unlink(present);
	rmdir(folder);
	return outcome;
}

static enum outcome steer_massif(struct session *session, enum request request)
{
	session->answer->is_counting = true;
	/* Any command will do, to learn whether it answers. */
	return request == REQUEST_DUMP
		       ? save_snapshots(session)
		       : run_vgdb(session, (const char *[]){"v.info", "n_errs_found", NULL});
}

/* A channel takes one vgdb at a time, so whoever uses it locks the process's log. */
static enum outcome steer_in_turn(struct session *session, struct process process,
				  enum request request, bool waits_its_turn)
{
	int log = open(file_of_process(session->run, LOG_STEM, process.pid, "").text,
		       O_RDONLY | O_CLOEXEC);
	enum outcome outcome = OUTCOME_BUSY;

	alarm(SECONDS_TO_GET_A_TURN);

	bool is_busy = flock(log, LOCK_EX | (waits_its_turn ? 0 : LOCK_NB)) != 0 &&
		       (errno == EWOULDBLOCK || errno == EINTR);

	alarm(0);
	look_at_process(&process, session->run);
	if (!process.is_running || !has_channel(session->run, process.pid))
		outcome = OUTCOME_NO_CHANNEL;
	else if (!is_busy)
		outcome = (process.is_massif ? steer_massif : steer_callgrind)(session, request);
	if (log >= 0)
		close(log);
	return outcome;
}

void steer(struct answer *answer, const struct run *run, struct process process,
	   enum request request, bool waits_its_turn)
{
	struct session session = {run, process.pid, .answer = answer};

	sigaction(SIGALRM, &(struct sigaction){.sa_handler = interrupt}, NULL);
	signal(SIGCHLD, SIG_DFL);
	answer->outcome = steer_in_turn(&session, process, request, waits_its_turn);
	look_at_process(&process, run);
	if (answer->outcome != OUTCOME_DONE && !process.is_running)
		answer->outcome = OUTCOME_ENDED;
}

const char *trouble_in(const struct answer *answer)
{
	switch (answer->outcome) {
	case OUTCOME_ENDED:
		return "has ended";
	case OUTCOME_NO_CHANNEL:
		return "has no channel: it is starting or ending, or Valgrind's options leave it "
		       "none";
	case OUTCOME_BUSY:
		return "is busy with another request";
	case OUTCOME_SILENT:
		return "did not answer in time: it is stopped, or it is waiting and ptrace is not "
		       "allowed";
	default:
		return *answer->text ? answer->text : "could not be asked";
	}
}
