#include "cmd/watch.h"

#include "cmd/inputs.h"
#include "cmd/messages.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* What we write ourselves must not set off another round. */
struct own_files {
	struct stat list[3];
};

static bool is_own(const struct own_files *own, const struct stat *file)
{
	for (size_t i = 0; i < sizeof own->list / sizeof *own->list; i++) {
		if (own->list[i].st_dev == file->st_dev && own->list[i].st_ino == file->st_ino)
			return true;
	}
	return false;
}

/* A hash. Those of several files are added, since a directory lists them in any order. */
static uint64_t state_of_file(const struct stat *file)
{
	const uint64_t facts[] = {file->st_ino, (uint64_t)file->st_size,
				  (uint64_t)file->st_ctim.tv_sec, (uint64_t)file->st_ctim.tv_nsec};
	uint64_t state = 0;

	for (size_t i = 0; i < sizeof facts / sizeof *facts; i++) {
		state = (state ^ facts[i]) * 0x9e3779b97f4a7c15;
		state ^= state >> 32;
	}
	return state;
}

typedef uint64_t state_fn(int parent, const char *name, const struct own_files *own);

static uint64_t state_of_entry(int parent, const char *name, const struct own_files *own)
{
	struct stat file;

	return fstatat(parent, name, &file, 0) == 0 && S_ISREG(file.st_mode) && !is_own(own, &file)
		       ? state_of_file(&file)
		       : 0;
}

/* Hidden files are never read. */
static uint64_t add_states(int parent, const char *name, const struct own_files *own,
			   state_fn *state_of)
{
	int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	DIR *listing = descriptor < 0 ? NULL : fdopendir(descriptor);
	uint64_t state = 0;

	if (!listing) {
		if (descriptor >= 0)
			close(descriptor);
		return state_of_entry(parent, name, own);
	}
	for (const struct dirent *entry; (entry = readdir(listing));) {
		if (entry->d_name[0] != '.')
			state += state_of(descriptor, entry->d_name, own);
	}
	closedir(listing);
	return state;
}

static uint64_t state_of_input(int parent, const char *name, const struct own_files *own)
{
	return add_states(parent, name, own, state_of_entry);
}

bool watch_has_changed(struct watch *watch)
{
	const struct invocation *call = watch->call;
	bool holds_inputs = call->argument_count == 1 && prof_options_get(call->opts, "series");
	uint64_t earlier = watch->state;
	struct own_files own = {0};

	fstat(STDOUT_FILENO, &own.list[0]);
	fstat(STDERR_FILENO, &own.list[1]);
	if (watch->output)
		stat(watch->output, &own.list[2]);
	watch->state = 0;
	for (size_t i = 0; i < call->argument_count; i++)
		watch->state += add_states(AT_FDCWD, call->arguments[i], &own,
					   holds_inputs ? state_of_input : state_of_entry);
	return watch->state != earlier;
}

static bool can_be_read_again(const char *path)
{
	struct stat file;

	return strcmp(path, "-") != 0 &&
	       (stat(path, &file) != 0 || S_ISREG(file.st_mode) || S_ISDIR(file.st_mode));
}

int watch_open(struct watch *watch, struct invocation *call)
{
	*watch = (struct watch){.call = call, .output = call->output};
	if (!call->argument_count) {
		int status = find_default_input(watch->newest, call->opts);

		if (status)
			return status;
		call->arguments = watch->newest;
		call->argument_count = 1;
	}
	for (size_t i = 0; i < call->argument_count; i++) {
		if (!can_be_read_again(call->arguments[i]))
			return fail(
				STATUS_USAGE,
				"--watch needs files or directories; a pipe can be read only once");
	}
	watch_has_changed(watch);
	return STATUS_OK;
}

void watch_close(struct watch *watch)
{
	free(watch->newest[0]);
}
