#include "cmd/base-name.h"
#include "cmd/messages.h"
#include "cmd/record.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static int cannot_use(const char *name)
{
	say("cannot record into %s: %s", name, strerror(errno));
	return STATUS_FAILED;
}

static bool holds_anything(const char *name)
{
	DIR *listing = opendir(name);
	bool any = false;

	for (const struct dirent *entry; listing && !any && (entry = readdir(listing));)
		any = strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
	if (listing)
		closedir(listing);
	return any;
}

/* Any failure here shows when the folder itself is made. */
static void make_parents(char *name)
{
	for (char *slash = name; (slash = strchr(slash + 1, '/')) && slash[1];) {
		*slash = '\0';
		mkdir(name, 0777);
		*slash = '/';
	}
}

static int take_wanted(struct run_folder *folder, const char *wanted, bool create)
{
	bool is_busy = false;

	/* In the command that we suggest, a leading '-' would make the name a flag. */
	if (asprintf(&folder->name, "%s%s", wanted[0] == '-' ? "./" : "", wanted) < 0) {
		folder->name = NULL;
		return cannot_use(wanted);
	}
	if (create) {
		make_parents(folder->name);
		folder->is_new = mkdir(folder->name, 0777) == 0;
		if (!folder->is_new && errno != EEXIST)
			return cannot_use(wanted);
		folder->lock = open(folder->name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
		if (folder->lock < 0 || access(folder->name, W_OK) != 0)
			return cannot_use(wanted);
		is_busy = flock(folder->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
	}
	if (is_busy || holds_anything(folder->name))
		return fail(STATUS_FAILED,
			    "%s is not empty, and runs are never mixed; name another directory, or "
			    "remove that one",
			    wanted);
	return STATUS_OK;
}

static int take_free(struct run_folder *folder, const char *program, const char *tool, bool create)
{
	const char *base = base_name(program);
	struct stat status;

	base += strspn(base, "-.");
	for (unsigned number = 1;; number++) {
		free(folder->name);
		if (asprintf(&folder->name, "%.100s.%s.%u", *base ? base : "run", tool, number) <
		    0) {
			folder->name = NULL;
			return cannot_use("a new directory");
		}
		folder->is_new = create && mkdir(folder->name, 0777) == 0;
		if (create ? folder->is_new : lstat(folder->name, &status) != 0)
			return STATUS_OK;
		if (create && errno != EEXIST)
			return cannot_use(folder->name);
	}
}

int claim_folder(struct run_folder *folder, const char *wanted, const char *program,
		 const char *tool, bool create)
{
	*folder = (struct run_folder){.lock = -1};

	int status = wanted ? take_wanted(folder, wanted, create)
			    : take_free(folder, program, tool, create);

	if (status)
		return status;

	bool is_relative = folder->name[0] != '/';
	char *here = is_relative ? getcwd(NULL, 0) : NULL;

	if ((is_relative && !here) || asprintf(&folder->absolute, "%s%s%s", here ? here : "",
					       here ? "/" : "", folder->name) < 0) {
		folder->absolute = NULL;
		status = cannot_use(folder->name);
	}
	free(here);
	return status;
}

bool abandon_if_empty(const struct run_folder *folder)
{
	if (holds_anything(folder->name))
		return false;
	if (folder->is_new)
		rmdir(folder->name);
	return true;
}

void release_folder(struct run_folder *folder)
{
	if (folder->lock >= 0)
		close(folder->lock);
	free(folder->name);
	free(folder->absolute);
}

void mark_for_coverage(const struct run_folder *folder)
{
	char *path;

	/* It only adds a hint to a report, so a failure does not matter. */
	if (asprintf(&path, "%s/.for-coverage", folder->name) < 0)
		return;

	int mark = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);

	if (mark >= 0)
		close(mark);
	free(path);
}
