/*
 * How the processes of a recorded run are reached. Valgrind gives each a channel: pipes in the
 * temporary directory, whose names start with a prefix. Each run has its own, which its folder
 * names.
 */
#ifndef PROFTOOL_CHANNELS_H
#define PROFTOOL_CHANNELS_H

#include "cmd/command.h"

#include <limits.h>
#include <sys/types.h>

struct run {
	const char *folder;
	char prefix_option[PATH_MAX]; /* "--vgdb-prefix=..." */
};

struct process {
	pid_t pid, parent; /* 0 for an unknown parent */
	bool is_running, is_massif;
};

/* Choose a new prefix. Nothing on disk changes. */
int invent_run(struct run *run, const char *folder);

/* Name it in the folder; or take the name away again, if Valgrind never started. */
int announce_run(const struct run *run);
void withdraw_run(const struct run *run);

/* The run that @folder names. */
int find_run(struct run *run, const char *folder);

/* Every process that it has had, by pid. Release *@out with free(). */
int list_processes(struct process **out, size_t *count, const struct run *run);

/* Set is_running and is_massif. Another program that has been given the pid is not running. */
void look_at_process(struct process *process, const struct run *run);

bool has_running_process(const struct run *run);
bool has_channel(const struct run *run, pid_t pid);

/* Let vgdb and callgrind_control find @pid under their usual prefix too; or no longer. */
void share_channel(const struct run *run, pid_t pid);
void unshare_channel(pid_t pid);

/* Remove the channels that killed processes have left. */
void remove_channels(const struct run *run);

/* A temporary directory whose name suits a monitor command, which ends at a space. */
const char *plain_temporary_directory(void);

/* "@stem@pid@suffix" in the run's folder. Too long a name becomes "", which opens nothing. */
struct path {
	char text[PATH_MAX];
};

struct path file_of_process(const struct run *run, const char *stem, pid_t pid, const char *suffix);

#define LOG_STEM "valgrind.log."

#endif
