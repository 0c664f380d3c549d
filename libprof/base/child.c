#include "libprof/base/child.h"

#include "libprof/base/array.h"
#include "libprof/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

/* With DEBUGINFOD_URLS, objdump and perf would download debug files. NULL on failure. */
static char **offline_environment(void)
{
	static char no_servers[] = "DEBUGINFOD_URLS=";
	size_t count = 0, kept = 0;

	while (environ && environ[count])
		count++;

	char **environment = calloc(count + 2, sizeof *environment);

	if (!environment)
		return NULL;
	for (size_t i = 0; i < count; i++) {
		if (!prof_span_starts(prof_span_of(environ[i]), no_servers))
			environment[kept++] = environ[i];
	}
	environment[kept] = no_servers;
	return environment;
}

/* These two return an errno value. */
static int redirect(posix_spawn_file_actions_t *actions, int standard, int descriptor)
{
	return descriptor == PROF_NO_DESCRIPTOR
		       ? posix_spawn_file_actions_addopen(actions, standard, "/dev/null", O_RDWR, 0)
		       : posix_spawn_file_actions_adddup2(actions, descriptor, standard);
}

static int spawn(pid_t *child, const struct prof_command *command, int output)
{
	posix_spawn_file_actions_t actions;
	int failure = posix_spawn_file_actions_init(&actions);

	if (failure)
		return failure;

	char **environment = offline_environment();

	if (!(failure = environment ? 0 : ENOMEM) &&
	    !(failure = redirect(&actions, STDOUT_FILENO, output)) &&
	    !(failure = redirect(&actions, STDIN_FILENO, command->input)) &&
	    !(failure = redirect(&actions, STDERR_FILENO, command->errors)))
		failure = posix_spawnp(child, command->arguments[0], &actions, NULL,
				       (char *const *)command->arguments, environment);
	posix_spawn_file_actions_destroy(&actions);
	free(environment);
	return failure;
}

static prof_error *cannot_run(const struct prof_command *command, int failure)
{
	char subject[64];

	snprintf(subject, sizeof subject, "cannot run %s", command->arguments[0]);
	if (failure == ENOMEM || failure == EAGAIN || failure == EMFILE || failure == ENFILE)
		return prof_fail_errno(failure, subject);
	return prof_fail(PROF_ERR_UNSUITABLE, "%s (%s); install %s", subject, strerror(failure),
			 command->package);
}

prof_error *prof_child_start(pid_t *child, int *output, const struct prof_command *command)
{
	int ends[2];

	if (pipe2(ends, O_CLOEXEC) != 0)
		return cannot_run(command, errno);

	int failure = spawn(child, command, ends[1]);

	close(ends[1]);
	if (failure) {
		close(ends[0]);
		return cannot_run(command, failure);
	}
	*output = ends[0];
	return NULL;
}

int prof_child_wait(pid_t child)
{
	int status = 0; /* stays so if the application ignores SIGCHLD */

	while (waitpid(child, &status, 0) < 0 && errno == EINTR)
		continue;
	return status;
}
