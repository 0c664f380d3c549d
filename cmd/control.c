#include "cmd/messages.h"
#include "cmd/steer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define REQUEST_NAMES "status|on|off|zero|dump"

/* Each process is asked by a child of ours, so that none holds up another. */
struct inquiry {
	pid_t asker;
	struct answer answer; /* in memory that is shared with it */
};

static int find_request(enum request *request, const char *name)
{
	static const char *const names[] = {"status", "on", "off", "zero", "dump"};

	for (*request = REQUEST_STATUS; *request <= REQUEST_DUMP; ++*request) {
		if (strcmp(names[*request], name) == 0)
			return STATUS_OK;
	}
	return fail(STATUS_USAGE, "unknown request \"%s\"; control takes " REQUEST_NAMES, name);
}

static int choose_processes(struct process *processes, size_t *count, const char *wanted,
			    const struct run *run)
{
	for (size_t i = 0; wanted && i < *count; i++) {
		if (processes[i].pid == strtol(wanted, NULL, 10)) {
			*processes = processes[i];
			*count = 1;
			return STATUS_OK;
		}
	}
	if (wanted)
		return fail(STATUS_USAGE, "%s has no process %s", run->folder, wanted);
	return *count ? STATUS_OK : fail(STATUS_FAILED, "%s has no process yet", run->folder);
}

static int check_request(enum request request, const struct process *processes, size_t count)
{
	for (size_t i = 0; request != REQUEST_STATUS && request != REQUEST_DUMP && i < count; i++) {
		if (processes[i].is_running && processes[i].is_massif)
			return fail(STATUS_USAGE,
				    "Massif always counts, so it takes only status and dump");
	}
	return STATUS_OK;
}

static void start_inquiry(struct inquiry *inquiry, const struct run *run, struct process process,
			  enum request request)
{
	pid_t asker = fork();

	if (asker == 0) {
		steer(&inquiry->answer, run, process, request, true);
		_exit(0);
	}
	inquiry->asker = asker;
}

static void print_answer(struct process process, const struct answer *answer, enum request request)
{
	printf("pid %ld", (long)process.pid);
	if (process.parent)
		printf(", parent %ld", (long)process.parent);
	if (answer->outcome != OUTCOME_DONE)
		printf(": %s", trouble_in(answer));
	else
		printf(": %s%s", answer->is_counting ? "counting" : "not counting",
		       request == REQUEST_ZERO ? "; zeroed" : "");
	if (answer->written_count)
		printf("; wrote %s", answer->text);
	else if (answer->outcome == OUTCOME_DONE && request == REQUEST_DUMP)
		fputs("; dumped, but to no new file here", stdout);
	if (answer->written_count > 1)
		printf(" and %zu more", answer->written_count - 1);
	putchar('\n');
	fflush(stdout);
}

/* Workers come and go, so those that have ended are no failure while any other answers. */
static int ask_all(const struct run *run, const struct process *processes, size_t count,
		   enum request request)
{
	static const struct answer ended = {.outcome = OUTCOME_ENDED};
	size_t running = 0, answered = 0;
	struct inquiry *inquiries = mmap(NULL, count * sizeof *inquiries, PROT_READ | PROT_WRITE,
					 MAP_SHARED | MAP_ANONYMOUS, -1, 0);

	if (inquiries == MAP_FAILED)
		return fail(STATUS_FAILED, "out of memory");
	for (size_t i = 0; i < count; i++) {
		if (processes[i].is_running)
			start_inquiry(&inquiries[i], run, processes[i], request);
	}
	for (size_t i = 0; i < count; i++) {
		const struct answer *answer =
			processes[i].is_running ? &inquiries[i].answer : &ended;

		if (processes[i].is_running && inquiries[i].asker > 0)
			waitpid(inquiries[i].asker, NULL, 0);
		print_answer(processes[i], answer, request);
		running += answer->outcome != OUTCOME_ENDED;
		answered += answer->outcome == OUTCOME_DONE;
	}
	munmap(inquiries, count * sizeof *inquiries);
	if (ferror(stdout))
		return fail(STATUS_FAILED, "cannot write to standard output");
	if (!running)
		return fail(STATUS_FAILED, "%s ended", count > 1 ? "they have all" : "it has");
	if (answered < running)
		return fail(STATUS_FAILED, "%zu of %zu did not do it", running - answered, running);
	return STATUS_OK;
}

static int run_control(struct invocation *call)
{
	struct process *processes = NULL;
	enum request request;
	struct run run;
	size_t count;
	int status;

	if (call->argument_count != 2)
		return fail(STATUS_USAGE,
			    "control takes the directory of a run, and " REQUEST_NAMES);
	if (!(status = find_request(&request, call->arguments[1])) &&
	    !(status = find_run(&run, call->arguments[0])) &&
	    !(status = list_processes(&processes, &count, &run)) &&
	    !(status = choose_processes(processes, &count, prof_options_get(call->opts, "pid"),
					&run)) &&
	    !(status = check_request(request, processes, count)))
		status = ask_all(&run, processes, count, request);
	free(processes);
	return status;
}

const struct command control_command = {
	.name = "control",
	.summary = "steer the processes of a run that is being recorded",
	.usage = "[FLAGS] DIR " REQUEST_NAMES,
	.description =
		"Ask each process that `record` is running under Massif or Callgrind, forks too, "
		"and "
		"print a line for each. dump writes what it has so far into DIR, which every "
		"command "
		"can read meanwhile. Under Callgrind, on and off start and stop counting, and zero "
		"discards what was counted since the last dump.\n"
		"A process that has ended is only named. The status is 1 if none is running, or if "
		"one does not answer.",
	.examples =
		(const struct example[]){
			{"proftool control server.massif.1 dump",
			 "Save each heap's snapshots so far."},
			{"proftool control run on --pid 4242",
			 "Count in one worker of a run that began with --instr-atstart=no."},
			{0},
		},
	.options = (const char *const[]){"pid", NULL},
	.reworded = (const struct flag_text[]){{"pid", NULL, "Steer only this process."}, {0}},
	.run = run_control,
};
