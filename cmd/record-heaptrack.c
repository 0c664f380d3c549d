/*
 * heaptrack's own script writes to the program's standard output, passes on no signals, and opens
 * heaptrack_gui if that is installed. So this does what the script does: it preloads the library,
 * and sends the library's output through the interpreter and a compressor.
 */
#include "cmd/messages.h"
#include "cmd/record.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define OUTPUT_NAME "heaptrack.zst"
#define LOG_NAME "heaptrack.log"
#define COMPRESSOR "zstd"
#define OUTPUT_VARIABLE "DUMP_HEAPTRACK_OUTPUT"

/* Before 2.76, GLib shares slabs among its callers, so that one's leak shows as another's. */
#define NO_SLICES "always-malloc"

/* Absolute paths. */
struct parts {
	char library[PATH_MAX], interpreter[PATH_MAX];
	char output[PATH_MAX], log[PATH_MAX];
};

static bool join(char path[PATH_MAX], const char *folder, size_t length, const char *name)
{
	return snprintf(path, PATH_MAX, "%.*s/%s", (int)length, folder, name) < PATH_MAX;
}

static bool find_program(char found[PATH_MAX], const char *name)
{
	char path[PATH_MAX];

	if (strchr(name, '/'))
		return realpath(name, found);
	for (const char *at = getenv("PATH"); at && *at; at += *at == ':') {
		size_t length = strcspn(at, ":");

		if (length && join(path, at, length, name) && access(path, X_OK) == 0)
			return realpath(path, found);
		at += length;
	}
	return false;
}

/* If @line sets @variable to a folder, relative to @base, find @name there. */
static void find_part(char path[PATH_MAX], const char *line, const char *variable, const char *base,
		      const char *name)
{
	char folder[PATH_MAX], file[PATH_MAX];

	if (strncmp(line, variable, strlen(variable)) != 0 ||
	    !join(folder, base, strlen(base), line + strlen(variable)) ||
	    !join(file, folder, strrchr(folder, '"') ? (size_t)(strrchr(folder, '"') - folder) : 0,
		  name))
		return;
	if (!realpath(file, path))
		*path = '\0';
}

/* Distributions put the parts in different folders, which they write into the script. */
static int find_parts(struct parts *parts, const char *folder)
{
	char script[PATH_MAX], line[PATH_MAX];
	FILE *file = find_program(script, "heaptrack") ? fopen(script, "re") : NULL;

	if (!file)
		return fail_to_start("heaptrack", ENOENT, "heaptrack");

	const char *base = dirname(script);

	*parts->library = *parts->interpreter = '\0';
	while (fgets(line, sizeof line, file)) {
		find_part(parts->library, line, "LIB_REL_PATH=\"", base, "libheaptrack_preload.so");
		find_part(parts->interpreter, line, "LIBEXEC_REL_PATH=\"", base,
			  "heaptrack_interpret");
	}
	fclose(file);
	if (!*parts->library || !*parts->interpreter)
		return fail(
			STATUS_FAILED,
			"cannot find the library and interpreter of %s/heaptrack; run heaptrack "
			"itself, and pass the file that it writes",
			base);
	if (!join(parts->output, folder, strlen(folder), OUTPUT_NAME) ||
	    !join(parts->log, folder, strlen(folder), LOG_NAME))
		return fail(STATUS_FAILED, "cannot record into %s: %s", folder,
			    strerror(ENAMETOOLONG));
	return STATUS_OK;
}

static int prepare(struct parts *parts, const struct recording *recording, const char *folder)
{
	if (!recording->collector_option_count)
		return find_parts(parts, folder);
	if (strcmp(recording->collector_options[0], "--trace-children=yes") == 0)
		return fail(STATUS_USAGE, "heaptrack does not follow a program's children; record "
					  "the child itself, or use --tool massif");
	return fail(STATUS_USAGE, "--tool heaptrack takes no options for the collector: %s",
		    recording->collector_options[0]);
}

static int print_recording(const struct recording *recording, const char *folder)
{
	struct parts parts;
	int status = prepare(&parts, recording, folder);

	if (status)
		return status;
	fputs(getenv("G_SLICE") ? "env " : "env G_SLICE=" NO_SLICES " ", stdout);
	fputs("LD_PRELOAD=", stdout);
	print_for_shell(stdout, parts.library);
	fputs(" " OUTPUT_VARIABLE "=>(", stdout);
	print_for_shell(stdout, parts.interpreter);
	fputs(" 2>", stdout);
	print_for_shell(stdout, parts.log);
	fputs(" | " COMPRESSOR " >", stdout);
	print_for_shell(stdout, parts.output);
	fputs(") ", stdout);
	return print_words((const char *const *)recording->program);
}

/* The descriptors of the way from the program to the file, and the processes along it. */
struct pipeline {
	int raw[2], interpreted[2], output, log;
	pid_t interpreter, compressor;
};

static void close_descriptor(int *descriptor)
{
	if (*descriptor >= 0)
		close(*descriptor);
	*descriptor = -1;
}

static int open_pipeline(struct pipeline *line, const struct parts *parts)
{
	const int flags = O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC;
	int failure;

	if (pipe2(line->raw, O_CLOEXEC) != 0 || pipe2(line->interpreted, O_CLOEXEC) != 0 ||
	    (line->output = open(parts->output, flags, 0666)) < 0 ||
	    (line->log = open(parts->log, flags, 0666)) < 0)
		return fail(STATUS_FAILED, "cannot record into %s: %s", parts->output,
			    strerror(errno));
	if ((failure = start_aside(&line->compressor, (const char *[]){COMPRESSOR, NULL},
				   (int[]){line->interpreted[0], line->output, line->log})))
		return fail_to_start(COMPRESSOR, failure, COMPRESSOR);
	if ((failure = start_aside(&line->interpreter, (const char *[]){parts->interpreter, NULL},
				   (int[]){line->raw[0], line->interpreted[1], line->log})))
		return fail_to_start(parts->interpreter, failure, "heaptrack");
	/* While these are open here, a filter that fails would leave the one before it waiting. */
	close_descriptor(&line->raw[0]);
	close_descriptor(&line->interpreted[0]);
	return STATUS_OK;
}

static void close_pipeline(struct pipeline *line)
{
	for (int i = 0; i < 2; i++) {
		close_descriptor(&line->raw[i]);
		close_descriptor(&line->interpreted[i]);
	}
	close_descriptor(&line->output);
	close_descriptor(&line->log);
	if (line->interpreter)
		waitpid(line->interpreter, NULL, 0);
	if (line->compressor)
		waitpid(line->compressor, NULL, 0);
}

/* The library takes a path. This one spares the program an inherited descriptor. */
static int run_preloaded(char *const *program, const char *library, int descriptor, int *ending)
{
	const char *earlier = getenv("LD_PRELOAD");
	char path[64], *libraries;
	int failure = ENOMEM;

	snprintf(path, sizeof path, "/proc/%ld/fd/%d", (long)getpid(), descriptor);
	if (asprintf(&libraries, "%s%s%s", library, earlier ? ":" : "", earlier ? earlier : "") < 0)
		return fail(STATUS_FAILED, "out of memory");
	if (setenv("LD_PRELOAD", libraries, true) == 0 &&
	    setenv(OUTPUT_VARIABLE, path, true) == 0 && setenv("G_SLICE", NO_SLICES, false) == 0)
		failure = run_in_our_place(program, ending);
	free(libraries);
	return failure ? fail(STATUS_FAILED, "cannot run %s: %s", *program, strerror(failure))
		       : STATUS_OK;
}

/* With no input, the interpreter writes only its closing comments, which take less than this. */
static bool has_records(const char *output)
{
	enum { LEAST_SIZE = 64 };
	struct stat status;

	return stat(output, &status) == 0 && status.st_size >= LEAST_SIZE;
}

/* A wrapper, or "#!/usr/bin/env", ends the recording just as the real program begins. */
static void warn_of_script(const char *program)
{
	char path[PATH_MAX], start[3];
	FILE *file = find_program(path, program) ? fopen(path, "re") : NULL;

	if (!file)
		return;
	if (fgets(start, sizeof start, file) && strcmp(start, "#!") == 0)
		say("warning: %s is a script, and heaptrack records only the program on its first "
		    "line, up to any exec; name the real program or interpreter instead",
		    program);
	fclose(file);
}

static int record(const struct recording *recording, const char *folder, int *ending)
{
	struct pipeline line = {{-1, -1}, {-1, -1}, .output = -1, .log = -1};
	struct parts parts;
	int status = prepare(&parts, recording, folder);

	if (status)
		return status;
	warn_of_script(*recording->program);
	if (!(status = open_pipeline(&line, &parts)))
		status = run_preloaded(recording->program, parts.library, line.raw[1], ending);
	close_pipeline(&line);
	if (has_records(parts.output))
		return status;
	if (!status)
		say("heaptrack recorded nothing: the program may be linked statically, be written "
		    "in Go, be setuid, "
		    "or "
		    "have ended by exec or a signal before anything was written");
	unlink(parts.output);
	unlink(parts.log);
	return status;
}

static const struct tool tools[] = {{.name = "heaptrack", .next_command = "graph"}, {0}};

const struct collector heaptrack_collector = {"heaptrack", tools, print_recording, record, false};
