/* Running another program for its output: with no shell, and with no downloads of debug files. */
#ifndef PROF_BASE_CHILD_H
#define PROF_BASE_CHILD_H

#include "libprof/base/error.h"

#include <sys/types.h>

/* In place of a descriptor: /dev/null. */
#define PROF_NO_DESCRIPTOR (-1)

struct prof_command {
	const char *const *arguments; /* ending in NULL; the first is looked up on the PATH */
	const char *package;          /* what to install if it is not there */
	int input, errors;            /* its standard input and standard error */
};

/* On success, the caller closes *@output, which is the child's standard output, and then waits. */
prof_error *prof_child_start(pid_t *child, int *output, const struct prof_command *command);

/* Its status, as waitpid() gives it. */
int prof_child_wait(pid_t child);

#endif
