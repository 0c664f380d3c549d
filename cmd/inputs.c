#include "cmd/inputs.h"

#include "cmd/base-name.h"
#include "cmd/messages.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

static int read_paths(prof_profile **out, const char *const *paths, size_t count,
		      const prof_options *opts)
{
	prof_error *err = prof_read_paths(out, paths, count, opts);

	end_progress();
	return status_of(err);
}

int read_input(prof_profile **out, const char *path, const prof_options *opts)
{
	return read_paths(out, &path, 1, opts);
}

/* Scripts and CI runners leave an empty pipe or /dev/null here. A pipe is waited for. */
static bool standard_input_has_data(void)
{
	struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
	struct stat status;
	int waiting = 0;

	if (fstat(STDIN_FILENO, &status) != 0)
		return false;
	if (S_ISREG(status.st_mode))
		return status.st_size > 0;
	if (!S_ISFIFO(status.st_mode) && !S_ISSOCK(status.st_mode))
		return false;
	return poll(&input, 1, -1) > 0 && ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 &&
	       waiting > 0;
}

int find_default_input(char **out, const prof_options *opts)
{
	int status = status_of(prof_find_newest(out, ".", opts));

	if (!status)
		say("reading %s, the newest profile here", *out);
	return status;
}

int read_inputs(prof_profile **out, const struct invocation *call)
{
	char *newest;

	*out = NULL;
	if (call->argument_count)
		return read_paths(out, (const char *const *)call->arguments, call->argument_count,
				  call->opts);
	if (standard_input_has_data())
		return read_input(out, "-", call->opts);

	int status = find_default_input(&newest, call->opts);

	if (status)
		return status;
	status = read_input(out, newest, call->opts);
	free(newest);
	return status;
}

int read_baseline(prof_profile **out, const struct invocation *call, const char *path,
		  const char *question)
{
	prof_options *opts;
	int status = status_of(prof_options_copy(&opts, call->opts));

	if (status)
		return status;
	prof_options_unset(opts, "series");
	if (!(status = status_of(prof_options_set(opts, "read-for", question))))
		status = read_input(out, path, opts);
	prof_options_free(opts);
	return status;
}

static size_t without_suffix(const char *name, size_t length, const char *suffix)
{
	size_t size = strlen(suffix);

	return length > size && memcmp(name + length - size, suffix, size) == 0 ? length - size
										: length;
}

/* The name, and its @length, of the directory that was read for @file; NULL if it has none. */
static const char *directory_name(const struct invocation *call, const char *file, size_t *length)
{
	/* Unless it was named, it is the newest directory here, of which @file is the child. */
	const char *start = call->argument_count ? call->arguments[0] : file;
	const char *end = call->argument_count ? strchr(start, '\0') : base_name(file), *name;
	struct stat status;

	if (call->argument_count && (stat(start, &status) != 0 || !S_ISDIR(status.st_mode)))
		return NULL;
	while (end > start && end[-1] == '/')
		end--;
	for (name = end; name > start && name[-1] != '/';)
		name--;
	*length = (size_t)(end - name);
	return *length && *name != '.' ? name : NULL;
}

int name_after_input(char **out, const struct invocation *call, const prof_profile *profile,
		     const char *suffix)
{
	static const char *const dropped[] = {".gz", ".zst", ".bz2", ".hp"};
	const char *path = prof_profile_input(profile, 0);
	size_t length;
	const char *name = directory_name(call, path, &length);

	if (!name) {
		name = strcmp(path, "(stdin)") == 0 ? "stdin" : base_name(path);
		length = strlen(name);
	}
	for (size_t i = 0; i < sizeof dropped / sizeof *dropped; i++)
		length = without_suffix(name, length, dropped[i]);
	if (asprintf(out, "%.*s.%s", (int)length, name, suffix) >= 0)
		return STATUS_OK;
	*out = NULL;
	return fail(STATUS_FAILED, "out of memory");
}
