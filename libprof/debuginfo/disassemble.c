#include "libprof/debuginfo/disassemble.h"

#include "libprof/base/array.h"
#include "libprof/base/child.h"
#include "libprof/base/number.h"

#include <errno.h>
#include <inttypes.h>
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

static prof_error *start_objdump(pid_t *child, const char *path, struct prof_extent extent,
				 int *output)
{
	char start[48], stop[48], *file;

	snprintf(start, sizeof start, "--start-address=0x%" PRIx64, extent.start);
	snprintf(stop, sizeof stop, "--stop-address=0x%" PRIx64, extent.end);
	/* "--" would not do: even after it, "@name" is a file of more arguments. */
	if (asprintf(&file, "%s%s", *path == '/' ? "" : "./", path) < 0)
		return prof_no_memory();

	const char *arguments[] = {"objdump", "-dzC", "--no-show-raw-insn", start, stop,
				   file,      NULL};
	struct prof_command command = {arguments, "binutils", PROF_NO_DESCRIPTOR,
				       PROF_NO_DESCRIPTOR};
	prof_error *err = prof_child_start(child, output, &command);

	free(file);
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

static bool memory_is_limited(void)
{
	struct rlimit limit;

	return (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) ||
	       (getrlimit(RLIMIT_DATA, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY);
}

/* objdump has one status for a processor that it does not know and for too little memory. */
static prof_error *explain_failure(const char *path, int status)
{
	if (memory_is_limited())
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
	int output = -1;

	PROF_TRY(start_objdump(&child, path, all, &output));

	prof_error *err = read_listing(&listing, output);
	int status = prof_child_wait(child);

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
