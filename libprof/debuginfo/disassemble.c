#include "libprof/debuginfo/disassemble.h"

#include "libprof/base/array.h"
#include "libprof/base/number.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Starting objdump again costs about as much as listing this many bytes that nobody wants. */
#define WIDEST_GAP ((uint64_t)64 << 10)

struct listing {
	const struct prof_extent *extent, *last;
	prof_instruction_fn *visit;
	void *data;
};

/* The environment without DEBUGINFOD_URLS, with which objdump would download debug files. */
static prof_error *offline_environment(char ***out)
{
	size_t count = 0, kept = 0;

	while (environ && environ[count])
		count++;
	if (!(*out = calloc(count + 1, sizeof **out)))
		return prof_no_memory();
	for (size_t i = 0; i < count; i++) {
		if (!prof_span_starts(prof_span_of(environ[i]), "DEBUGINFOD_URLS="))
			(*out)[kept++] = environ[i];
	}
	return NULL;
}

/* Returns an errno value. */
static int spawn(pid_t *child, char *const *arguments, char *const *environment, int output)
{
	posix_spawn_file_actions_t actions;
	int failure = posix_spawn_file_actions_init(&actions);

	if (failure)
		return failure;
	if (!(failure = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO)) &&
	    !(failure = posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null",
							 O_WRONLY, 0)))
		failure = posix_spawnp(child, arguments[0], &actions, NULL, arguments, environment);
	posix_spawn_file_actions_destroy(&actions);
	return failure;
}

static prof_error *start_objdump(pid_t *child, const char *path, struct prof_extent extent,
				 int output)
{
	char start[48], stop[48], *file, **environment;

	snprintf(start, sizeof start, "--start-address=0x%" PRIx64, extent.start);
	snprintf(stop, sizeof stop, "--stop-address=0x%" PRIx64, extent.end);
	/* "--" would not do: even after it, "@name" is a file of more arguments. */
	if (asprintf(&file, "%s%s", *path == '/' ? "" : "./", path) < 0)
		return prof_no_memory();

	char *arguments[] = {"objdump", "-dzC", "--no-show-raw-insn", start, stop, file, NULL};
	prof_error *err = offline_environment(&environment);
	int failure = err ? 0 : spawn(child, arguments, environment, output);

	free(environment);
	free(file);
	if (failure == ENOMEM || failure == EAGAIN || failure == EMFILE || failure == ENFILE)
		return prof_fail_errno(failure, "cannot run objdump");
	if (failure)
		return prof_fail(PROF_ERR_UNSUITABLE, "cannot run objdump (%s); install binutils",
				 strerror(failure));
	return err;
}

/* An instruction's line is "  1139:\tpush   %rbp". */
static prof_error *read_line(struct listing *listing, struct prof_span line)
{
	uint64_t address;

	line = prof_span_field(&line, '\n');
	if (!prof_parse_hex(prof_span_trim(prof_span_field(&line, ':')), &address) || !line.size ||
	    !prof_is_blank(*line.at) || prof_span_find(line, "file format "))
		return NULL;
	while (listing->extent < listing->last && listing->extent->end <= address)
		listing->extent++;
	if (address < listing->extent->start || address >= listing->extent->end)
		return NULL;
	return listing->visit(listing->data, address, prof_span_trim(line));
}

/* Takes over @descriptor. */
static prof_error *read_listing(struct listing *listing, int descriptor)
{
	FILE *stream = fdopen(descriptor, "r");
	prof_error *err = NULL;
	char *line = NULL;
	size_t capacity = 0;

	if (!stream) {
		close(descriptor);
		return prof_no_memory();
	}
	for (ssize_t size; !err && (size = getline(&line, &capacity, stream)) >= 0;)
		err = read_line(listing, (struct prof_span){line, (size_t)size});
	if (!err && !feof(stream))
		err = errno == ENOMEM ? prof_no_memory() : prof_fail_errno(errno, "objdump");
	free(line);
	fclose(stream);
	return err;
}

static bool is_limited(int resource)
{
	struct rlimit limit;

	return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

static int wait_for(pid_t child)
{
	int status = 0; /* stays so if the application ignores SIGCHLD */

	while (waitpid(child, &status, 0) < 0 && errno == EINTR)
		continue;
	return status;
}

/* objdump has one status for a processor that it does not know and for too little memory. */
static prof_error *explain_failure(const char *path, int status)
{
	if (is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA))
		return prof_fail(PROF_ERR_IO,
				 "objdump cannot disassemble %s, and may be out of memory: raise "
				 "the limit that `ulimit` has set",
				 path);
	if (WIFSIGNALED(status))
		return prof_fail(PROF_ERR_IO, "objdump was ended by signal %d while it read %s",
				 WTERMSIG(status), path);
	return prof_fail(PROF_ERR_UNSUITABLE, "objdump cannot disassemble %s", path);
}

static prof_error *list(const char *path, struct listing listing)
{
	/* objdump garbles an instruction that its stop address cuts. */
	const uint64_t longest_instruction = 16;
	struct prof_extent all = {listing.extent->start, listing.last->end + longest_instruction};
	pid_t child = 0;
	int ends[2];

	if (pipe2(ends, O_CLOEXEC) != 0)
		return prof_fail_errno(errno, "objdump");

	prof_error *err = start_objdump(&child, path, all, ends[1]);

	close(ends[1]);
	if (err) {
		close(ends[0]);
		return err;
	}
	err = read_listing(&listing, ends[0]);

	int status = wait_for(child);

	return status && !err ? explain_failure(path, status) : err;
}

prof_error *prof_disassemble(const char *path, const struct prof_extent *extents, size_t count,
			     prof_instruction_fn *visit, void *data)
{
	for (size_t first = 0, next; first < count; first = next) {
		next = first + 1;
		while (next < count && extents[next].start - extents[next - 1].end <= WIDEST_GAP)
			next++;
		PROF_TRY(list(path,
			      (struct listing){extents + first, extents + next - 1, visit, data}));
	}
	return NULL;
}
