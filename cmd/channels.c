#include "cmd/channels.h"

#include "cmd/messages.h"

#include <dirent.h>
#include <errno.h>
#include <glob.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#define PREFIX_FILE ".vgdb-prefix"
#define PREFIX_OPTION "--vgdb-prefix="

/* What follows the prefix in the names of a channel, before the pid. */
static const char *const channel_parts[] = {"-from-vgdb-to-", "-to-vgdb-from-",
					    "-shared-mem-vgdb-"};

__attribute__((format(printf, 1, 2))) static struct path path_of(const char *format, ...)
{
	struct path path;
	va_list args;

	va_start(args, format);
	if (vsnprintf(path.text, sizeof path.text, format, args) >= (int)sizeof path.text)
		*path.text = '\0';
	va_end(args);
	return path;
}

struct path file_of_process(const struct run *run, const char *stem, pid_t pid, const char *suffix)
{
	bool has_slash = *run->folder && strchr(run->folder, '\0')[-1] == '/';

	return path_of("%s%s%s%ld%s", run->folder, has_slash ? "" : "/", stem, (long)pid, suffix);
}

static const char *prefix_of(const struct run *run)
{
	return run->prefix_option + strlen(PREFIX_OPTION);
}

static const char *variable(const char *name, const char *fallback)
{
	const char *value = getenv(name);

	return value ? value : fallback;
}

const char *plain_temporary_directory(void)
{
	const char *directory = variable("TMPDIR", "");

	return *directory == '/' && strlen(directory) < 200 && !strpbrk(directory, " \t\n%*?[\\")
		       ? directory
		       : "/tmp";
}

int invent_run(struct run *run, const char *folder)
{
	uint64_t token;

	if (getrandom(&token, sizeof token, 0) != sizeof token)
		return fail(STATUS_FAILED, "cannot get a random number: %s", strerror(errno));
	run->folder = folder;
	snprintf(run->prefix_option, sizeof run->prefix_option,
		 PREFIX_OPTION "%s/proftool-%016" PRIx64, plain_temporary_directory(), token);
	return STATUS_OK;
}

int announce_run(const struct run *run)
{
	FILE *file = fopen(path_of("%s/" PREFIX_FILE, run->folder).text, "we");

	if (file)
		fprintf(file, "%s\n", prefix_of(run));
	if (!file || fclose(file) != 0)
		return fail(STATUS_FAILED, "cannot record into %s: %s", run->folder,
			    strerror(errno));
	return STATUS_OK;
}

void withdraw_run(const struct run *run)
{
	unlink(path_of("%s/" PREFIX_FILE, run->folder).text);
}

int find_run(struct run *run, const char *folder)
{
	FILE *file = fopen(path_of("%s/" PREFIX_FILE, folder).text, "re");
	char *prefix = stpcpy(run->prefix_option, PREFIX_OPTION);

	run->folder = folder;
	if (!file && (errno != ENOENT || access(folder, F_OK) != 0))
		return fail(STATUS_FAILED, "%s: %s", folder, strerror(errno));
	if (file) {
		if (!fgets(prefix, (int)(sizeof run->prefix_option - strlen(PREFIX_OPTION)), file))
			*prefix = '\0';
		prefix[strcspn(prefix, "\n")] = '\0';
		fclose(file);
	}
	if (*prefix != '/')
		return fail(
			STATUS_FAILED,
			"%s is not a run that can be steered: that takes `proftool record` with "
			"--tool massif, callgrind or coverage",
			folder);
	return STATUS_OK;
}

/* The number after @key, in one of the first lines of @path; or 0. */
static pid_t pid_after(const char *key, const char *path)
{
	enum { MOST_LINES = 20 };
	FILE *file = fopen(path, "re");
	char *line = NULL;
	size_t room = 0;
	long pid = 0;

	for (int i = 0; file && !pid && i < MOST_LINES && getline(&line, &room, file) > 0; i++) {
		const char *found = strstr(line, key);

		pid = found ? strtol(found + strlen(key), NULL, 10) : 0;
	}
	free(line);
	if (file)
		fclose(file);
	return (pid_t)pid;
}

/* The kernel keeps Valgrind's own arguments, whatever the program does with its copy of them. */
void look_at_process(struct process *process, const struct run *run)
{
	FILE *arguments = fopen(path_of("/proc/%ld/cmdline", (long)process->pid).text, "re");
	char *word = NULL;
	size_t room = 0;

	process->is_running = process->is_massif = false;
	if (!arguments)
		return;
	while (!process->is_running && getdelim(&word, &room, '\0', arguments) > 0) {
		process->is_massif |= strcmp(word, "--tool=massif") == 0;
		process->is_running = strcmp(word, run->prefix_option) == 0;
	}
	free(word);
	fclose(arguments);
}

static int is_log(const struct dirent *entry)
{
	const char *pid = entry->d_name + strlen(LOG_STEM);

	return strncmp(entry->d_name, LOG_STEM, strlen(LOG_STEM)) == 0 && *pid &&
	       !pid[strspn(pid, "0123456789")];
}

/* With -q the log is empty, and then only a running process has a known parent. */
static struct process process_of_log(const struct run *run, const char *log)
{
	struct process process = {.pid = (pid_t)strtol(log + strlen(LOG_STEM), NULL, 10)};

	look_at_process(&process, run);
	process.parent = pid_after("== Parent PID:", path_of("%s/%s", run->folder, log).text);
	if (!process.parent && process.is_running)
		process.parent =
			pid_after("PPid:", path_of("/proc/%ld/status", (long)process.pid).text);
	return process;
}

int list_processes(struct process **out, size_t *count, const struct run *run)
{
	struct dirent **logs;
	int found = scandir(run->folder, &logs, is_log, versionsort);

	*out = NULL;
	*count = 0;
	if (found < 0)
		return fail(STATUS_FAILED, "%s: %s", run->folder, strerror(errno));
	*out = calloc((size_t)found + 1, sizeof **out);
	for (int i = 0; i < found; i++) {
		if (*out)
			(*out)[(*count)++] = process_of_log(run, logs[i]->d_name);
		free(logs[i]);
	}
	free(logs);
	return *out ? STATUS_OK : fail(STATUS_FAILED, "out of memory");
}

bool has_running_process(const struct run *run)
{
	struct process *processes;
	bool any = false;
	size_t count;

	list_processes(&processes, &count, run);
	for (size_t i = 0; i < count; i++)
		any |= processes[i].is_running;
	free(processes);
	return any;
}

bool has_channel(const struct run *run, pid_t pid)
{
	glob_t found = {0};
	bool any = glob(path_of("%s%s%ld-*", prefix_of(run), *channel_parts, (long)pid).text, 0,
			NULL, &found) == 0;

	globfree(&found);
	return any;
}

/* Valgrind's own rule, since the links are made before it has started. */
static struct path channel_file(const char *prefix, size_t part, pid_t pid)
{
	const char *user = variable("LOGNAME", variable("USER", "???"));
	const char *host = variable("HOST", variable("HOSTNAME", "???"));

	return path_of("%s%s%ld-by-%s-on-%s", prefix, channel_parts[part], (long)pid,
		       strchr(user, '/') ? "???" : user, strchr(host, '/') ? "???" : host);
}

static struct path usual_channel_file(size_t part, pid_t pid)
{
	const char *directory = variable("TMPDIR", "");

	return channel_file(path_of("%s/vgdb-pipe", *directory ? directory : "/tmp").text, part,
			    pid);
}

void share_channel(const struct run *run, pid_t pid)
{
	unshare_channel(pid);
	for (size_t i = 0; i < sizeof channel_parts / sizeof *channel_parts; i++) {
		/* Only the other tools miss a link that cannot be made. */
		if (symlink(channel_file(prefix_of(run), i, pid).text,
			    usual_channel_file(i, pid).text))
			return;
	}
}

void unshare_channel(pid_t pid)
{
	for (size_t i = 0; i < sizeof channel_parts / sizeof *channel_parts; i++) {
		struct path link = usual_channel_file(i, pid);
		char first;

		if (readlink(link.text, &first, 1) > 0)
			unlink(link.text);
	}
}

void remove_channels(const struct run *run)
{
	glob_t found = {0};

	if (glob(path_of("%s-*", prefix_of(run)).text, 0, NULL, &found) == 0) {
		for (size_t i = 0; i < found.gl_pathc; i++)
			unlink(found.gl_pathv[i]);
	}
	globfree(&found);
}
