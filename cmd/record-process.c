#include "cmd/record.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* The signal settings that proftool started with, which the program is to inherit. */
struct inheritance {
	sigset_t blocked;
	struct sigaction on_child;
};

static void restore(const struct inheritance *inherited)
{
	sigaction(SIGCHLD, &inherited->on_child, NULL);
	sigprocmask(SIG_SETMASK, &inherited->blocked, NULL);
}

/* Returns an errno value. A failure to execute comes back through a pipe that success closes. */
static int start(pid_t *child, char *const *arguments, const struct inheritance *inherited)
{
	int ends[2], failure = 0;

	if (pipe2(ends, O_CLOEXEC) != 0)
		return errno;
	*child = fork();
	if (*child == 0) {
		restore(inherited);
		execvp(arguments[0], arguments);
		failure = errno;
		_exit(write(ends[1], &failure, sizeof failure) < 0 ? 126 : 127);
	}
	if (*child < 0)
		failure = errno;
	close(ends[1]);
	if (*child > 0 && read(ends[0], &failure, sizeof failure) > 0)
		waitpid(*child, NULL, 0);
	close(ends[0]);
	return failure;
}

/*
 * Whether a signal has to be passed on. Ctrl-C, and what the program sends to its own process
 * group, reach the program without us.
 */
static bool was_for_us_alone(const siginfo_t *received, pid_t child)
{
	if (received->si_code == SI_USER || received->si_code == SI_QUEUE)
		return received->si_pid != child;
	return received->si_signo != SIGINT && received->si_signo != SIGQUIT;
}

/* The first child of @parent; or @parent itself, while it has none or the kernel does not say. */
static pid_t first_child_of(pid_t parent)
{
	char path[64], number[16] = "";

	snprintf(path, sizeof path, "/proc/%ld/task/%ld/children", (long)parent, (long)parent);

	FILE *list = fopen(path, "re");

	if (!list)
		return parent;

	long child = fgets(number, sizeof number, list) ? strtol(number, NULL, 10) : 0;

	fclose(list);
	return child > 0 ? (pid_t)child : parent;
}

static int await(pid_t child, bool is_beneath, const sigset_t *watched)
{
	siginfo_t received;
	int ending = 0;

	while (waitpid(child, &ending, WNOHANG) == 0) {
		if (sigwaitinfo(watched, &received) <= 0 || received.si_signo == SIGCHLD)
			continue;

		pid_t program = is_beneath ? first_child_of(child) : child;

		if (was_for_us_alone(&received, program))
			kill(program, received.si_signo);
	}
	/* Discard the signals that came as the program ended, so that we end the way it did. */
	while (sigtimedwait(watched, NULL, &(struct timespec){0}) > 0)
		continue;
	return ending;
}

/* What a caller may ask for beyond the program. */
struct manner {
	bool is_beneath;
	void (*started)(void *data, pid_t pid);
	void *data;
};

static int run(char *const *arguments, struct manner manner, int *ending)
{
	static const int signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGUSR1,
				      SIGUSR2, SIGALRM, SIGABRT, SIGCHLD};
	struct inheritance inherited;
	sigset_t watched;
	pid_t child = 0;

	sigemptyset(&watched);
	for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
		sigaddset(&watched, signals[i]);
	sigprocmask(SIG_BLOCK, &watched, &inherited.blocked);
	/* If SIGCHLD were ignored, the program's status would be lost. */
	sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &inherited.on_child);

	int failure = start(&child, arguments, &inherited);

	if (!failure && manner.started)
		manner.started(manner.data, child);
	if (!failure)
		*ending = await(child, manner.is_beneath, &watched);
	restore(&inherited);
	return failure;
}

int run_in_our_place(char *const *arguments, int *ending)
{
	return run(arguments, (struct manner){0}, ending);
}

int run_and_tell(char *const *arguments, void (*started)(void *data, pid_t pid), void *data,
		 int *ending)
{
	return run(arguments, (struct manner){.started = started, .data = data}, ending);
}

int run_beneath(char *const *arguments, int *ending)
{
	return run(arguments, (struct manner){.is_beneath = true}, ending);
}

int start_aside(pid_t *pid, const char *const *arguments, const int streams[3])
{
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	int failure = 0;

	posix_spawn_file_actions_init(&actions);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
	for (int i = 0; i < 3 && !failure; i++)
		failure = posix_spawn_file_actions_adddup2(&actions, streams[i], i);
	if (!failure)
		failure = posix_spawnp(pid, *arguments, &actions, &attributes,
				       (char *const *)arguments, environ);
	posix_spawnattr_destroy(&attributes);
	posix_spawn_file_actions_destroy(&actions);
	return failure;
}

int end_as_child_did(int ending)
{
	if (!WIFSIGNALED(ending))
		return WEXITSTATUS(ending);

	int number = WTERMSIG(ending);
	sigset_t only;

	/* The program has dumped its own core; one of proftool would be of no use. */
	setrlimit(RLIMIT_CORE, &(struct rlimit){0});
	signal(number, SIG_DFL);
	sigemptyset(&only);
	sigaddset(&only, number);
	sigprocmask(SIG_UNBLOCK, &only, NULL);
	raise(number);
	return 128 + number;
}
