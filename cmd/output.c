#include "cmd/output.h"

#include "cmd/base-name.h"
#include "cmd/gates.h"
#include "cmd/inputs.h"
#include "cmd/messages.h"
#include "cmd/write-all.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_LINKS 40

static const char *volatile unfinished_file;

static void abandon(int signal_number)
{
	if (unfinished_file)
		unlink(unfinished_file);
	raise(signal_number);
}

static bool is_fatal_by_default(int signal_number)
{
	static const int harmless[] = {SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN,
				       SIGTTOU, SIGURG,  SIGWINCH};

	for (size_t i = 0; i < sizeof harmless / sizeof *harmless; i++) {
		if (harmless[i] == signal_number)
			return false;
	}
	return true;
}

/* A signal that is ignored, or has a handler such as a profiler's, is left as it is. */
static void guard_against_signals(void)
{
	struct sigaction action = {.sa_handler = abandon, .sa_flags = (int)SA_RESETHAND}, earlier;

	for (int number = 1; number < NSIG; number++) {
		if (is_fatal_by_default(number) && sigaction(number, NULL, &earlier) == 0 &&
		    earlier.sa_handler == SIG_DFL)
			sigaction(number, &action, NULL);
	}
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool was_read(const struct stat *file, const prof_profile *profile)
{
	const char *path;
	struct stat input;

	for (size_t i = 0; profile && (path = prof_profile_input(profile, i)); i++) {
		int failure = strcmp(path, "(stdin)") == 0 ? fstat(STDIN_FILENO, &input)
							   : stat(path, &input);

		if (!failure && is_same_file(file, &input))
			return true;
	}
	return false;
}

/* "@name" in the directory of @path. */
static char *beside(const char *path, const char *name)
{
	int directory = name[0] == '/' ? 0 : (int)(base_name(path) - path);
	char *joined;

	return asprintf(&joined, "%.*s%s", directory, path, name) < 0 ? NULL : joined;
}

/* realpath() would not do: the file that a link names need not exist yet. */
static char *follow_links(const char *start)
{
	char *path = strdup(start), link[PATH_MAX];

	for (int followed = 0; path && followed < MOST_LINKS; followed++) {
		ssize_t size = readlink(path, link, sizeof link - 1);

		if (size < 0)
			return path;
		link[size] = '\0';

		char *next = beside(path, link);

		free(path);
		path = next;
	}
	errno = path ? ELOOP : ENOMEM;
	free(path);
	return NULL;
}

static mode_t usual_permissions(void)
{
	mode_t mask = umask(0);

	umask(mask);
	return 0666 & ~mask;
}

/* Returns an errno value. */
static int open_beside(struct output *output, mode_t permissions)
{
	if (!(output->target = follow_links(output->name)) ||
	    !(output->temporary = beside(output->target, ".proftool-XXXXXX")))
		return errno;
	guard_against_signals();
	unfinished_file = output->temporary;
	output->descriptor = mkostemp(output->temporary, O_CLOEXEC);
	if (output->descriptor < 0)
		return errno;
	/* Some file systems have no permissions, which is no reason to fail. */
	(void)fchmod(output->descriptor, permissions);
	return 0;
}

static void release(struct output *output)
{
	unfinished_file = NULL;
	free(output->target);
	free(output->temporary);
	output->target = output->temporary = NULL;
}

int output_open(struct output *output, const char *path, const prof_profile *input,
		const prof_profile *other_input)
{
	struct stat existing;
	int failure;

	/*
	 * Passing the file size limit then fails the write, as a full disk does, instead of killing
	 * us.
	 */
	signal(SIGXFSZ, SIG_IGN);
	*output = (struct output){.name = "standard output", .descriptor = STDOUT_FILENO};
	if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
		return STATUS_OK;
	output->name = path;
	if (stat(path, &existing) != 0) {
		failure = open_beside(output, usual_permissions());
	} else if (!S_ISREG(existing.st_mode)) {
		output->descriptor = open(path, O_WRONLY | O_CLOEXEC);
		failure = output->descriptor < 0 ? errno : 0;
	} else if (was_read(&existing, input) || was_read(&existing, other_input)) {
		return fail(STATUS_FAILED, "%s: is an input, and will not be overwritten", path);
	} else {
		failure = access(path, W_OK) != 0 ? errno
						  : open_beside(output, existing.st_mode & 0777);
	}
	if (!failure)
		return STATUS_OK;
	release(output);
	return fail(STATUS_FAILED, "%s: cannot write: %s", path, strerror(failure));
}

int output_write(void *data, const void *bytes, size_t size)
{
	struct output *output = data;

	if (!output->failure)
		output->failure = write_all(output->descriptor, bytes, size);
	return output->failure;
}

int output_close(struct output *output, prof_error *err)
{
	int failure = output->failure;

	if (output->descriptor != STDOUT_FILENO && close(output->descriptor) != 0 && !failure)
		failure = errno;
	if (output->temporary && !err && !failure && rename(output->temporary, output->target) != 0)
		failure = errno;
	if (output->temporary && (err || failure))
		unlink(output->temporary);
	release(output);
	if (!failure)
		return status_of(err);
	prof_error_free(err);
	return fail(STATUS_FAILED, "%s: cannot write: %s", output->name, strerror(failure));
}

int print_table(const struct invocation *call, const prof_table *table, const prof_profile *input,
		const prof_profile *other_input)
{
	struct output output;
	int status = output_open(&output, call->output, input, other_input);

	if (!status)
		status = output_close(&output,
				      prof_table_print(table, call->opts, output_write, &output));
	return status ? status : status_of_failure(failure_in(table));
}

int ask_and_print(const struct invocation *call, const prof_profile *profile, ask_fn *ask)
{
	prof_table *table = NULL;
	int status = status_of(ask(&table, profile, call->opts));

	if (!status)
		status = print_table(call, table, profile, NULL);
	prof_table_free(table);
	return status;
}

int run_question(const struct invocation *call, ask_fn *ask)
{
	prof_profile *profile;
	int status = read_inputs(&profile, call);

	if (!status)
		status = ask_and_print(call, profile, ask);
	prof_profile_free(profile);
	return status;
}
