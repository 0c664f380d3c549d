#include "formats/load/run-folder.h"

#include "libprof/base/path.h"
#include "libprof/symbols/words.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

/* docs/record.md promises these names. */
#define PREFIX_FILE ".vgdb-prefix"
#define COVERAGE_FILE ".for-coverage"
#define SAVED ".saved"

bool prof_is_run_folder(const struct prof_files *files)
{
	for (size_t i = 0; i < files->list.count; i++) {
		if (prof_starts_with_listed(prof_span_of(prof_path_base(files->list.at[i].path)),
					    "valgrind.log heaptrack.log perf.data "))
			return true;
	}
	return false;
}

static bool holds(struct prof_span folder, const char *name)
{
	char path[PATH_MAX];

	return snprintf(path, sizeof path, "%.*s/%s", (int)folder.size, folder.at, name) <
		       (int)sizeof path &&
	       access(path, F_OK) == 0;
}

bool prof_is_steered_run(struct prof_span folder)
{
	return holds(folder, PREFIX_FILE);
}

void prof_suggest_coverage(const prof_profile *profile, const prof_options *opts)
{
	const struct prof_source *input = profile->inputs.at;

	if (prof_option_is(opts, PROF_OPT_READ_FOR, "report") && profile->inputs.count &&
	    input->is_file && !profile->is_series && !prof_is_coverage(profile) &&
	    holds(prof_path_directory(input->path), COVERAGE_FILE))
		prof_note(opts,
			  "these are shares of the instructions that ran, and not coverage; for "
			  "that, use `proftool coverage -o coverage.html` on the same run");
}

bool prof_is_saved_while_running(const char *path)
{
	return prof_span_ends(prof_span_of(path), SAVED);
}

/* Whether any of @files is called @path, then @separator, then anything. */
static bool has_sibling(const struct prof_files *files, const char *path, char separator)
{
	for (size_t i = 0; i < files->list.count; i++) {
		struct prof_span rest = prof_span_of(files->list.at[i].path);

		if (prof_span_skip(&rest, path) && *rest.at == separator)
			return true;
	}
	return false;
}

enum dump_state { DUMP_EMPTY, DUMP_CUT, DUMP_WHOLE };

/* Callgrind ends each dump with its totals. Whoever reads the file reports any failure. */
static enum dump_state state_of_dump(const char *path)
{
	int descriptor = open(path, O_RDONLY | O_CLOEXEC);
	char tail[2048];

	if (descriptor < 0)
		return DUMP_WHOLE;

	off_t start = lseek(descriptor, 0, SEEK_END) - (off_t)sizeof tail;
	ssize_t size = pread(descriptor, tail, sizeof tail, PROF_MAX(start, 0));

	close(descriptor);
	if (size <= 0)
		return size ? DUMP_WHOLE : DUMP_EMPTY;

	const char *totals = prof_span_find((struct prof_span){tail, (size_t)size}, "\ntotals:");

	return totals && tail[size - 1] == '\n' ? DUMP_WHOLE : DUMP_CUT;
}

/* Nothing ends a Massif file, so it has to be read. */
static prof_error *check_massif_file(const char *path, bool *is_whole)
{
	prof_builder *builder = NULL;
	struct prof_source source;
	struct prof_input in;
	prof_error *err;

	if (!(err = prof_open_file(&in, &source, path, NULL)) &&
	    !(err = prof_builder_create(&builder, 0)))
		err = prof_input_outcome(&in, prof_format_massif.read(builder, &in));
	*is_whole = !err && !in.said_cut;
	prof_builder_free(builder);
	prof_input_close(&in);
	return prof_only_if_out_of_memory(err);
}

struct sifting {
	struct prof_files *files;
	bool *is_dropped;  /* by file */
	size_t unfinished; /* processes */
};

/* @numbers is "PID[.PART][-THREAD]". The file of the last dump is there from the start, empty. */
static void sift_callgrind(struct sifting *sifting, size_t index, const char *numbers)
{
	const char *path = sifting->files->list.at[index].path;
	enum dump_state state = state_of_dump(path);
	bool is_last = !strchr(numbers, '.');

	if (state == DUMP_WHOLE)
		return;
	/* The loader knows what to say of a process that has only threads' files, or none. */
	if (state == DUMP_EMPTY && is_last &&
	    (has_sibling(sifting->files, path, '-') || !has_sibling(sifting->files, path, '.')))
		return;
	sifting->is_dropped[index] = true;
	sifting->unfinished += is_last;
}

static prof_error *sift_saved(struct sifting *sifting, size_t saved)
{
	const struct prof_files *files = sifting->files;
	bool has_ended = false;

	for (size_t final = 0; final < files->list.count; final++) {
		struct prof_span rest = prof_span_of(files->list.at[saved].path);

		if (!prof_span_skip(&rest, files->list.at[final].path) ||
		    !prof_span_is(rest, SAVED))
			continue;
		PROF_TRY(check_massif_file(files->list.at[final].path, &has_ended));
		sifting->is_dropped[has_ended ? saved : final] = true;
	}
	sifting->unfinished += !has_ended;
	return NULL;
}

static prof_error *sift(struct sifting *sifting)
{
	for (size_t i = 0; i < sifting->files->list.count; i++) {
		const struct prof_file *file = &sifting->files->list.at[i];
		struct prof_span name = prof_span_of(prof_path_base(file->path));

		/* The name is enough, as a glob or a copy may leave the prefix behind. */
		if (prof_span_starts(name, "massif.out.") &&
		    prof_is_saved_while_running(file->path))
			PROF_TRY(sift_saved(sifting, i));
		else if (!file->named && prof_span_skip(&name, "callgrind.out.") &&
			 strspn(name.at, "0123456789.-") == name.size &&
			 prof_is_steered_run(prof_path_directory(file->path)))
			sift_callgrind(sifting, i, name.at);
	}
	return NULL;
}

static prof_error *tell_of_unfinished(size_t count, const prof_options *opts)
{
	const char *processes = count == 1 ? "process is still running, or was"
					   : "processes are still running, or were";
	/* A limit on growth so far is the only one that part of a run can meet. */
	bool needs_whole_run = prof_is_gate(opts) && !prof_option_given(opts, PROF_OPT_FAIL_LEAK);

	if (count && needs_whole_run)
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "%zu %s killed, and part of a run cannot pass a limit", count,
				 processes);
	if (count)
		prof_note(opts, "%zu %s killed; this is what was dumped so far", count, processes);
	return NULL;
}

prof_error *prof_keep_whole_dumps(struct prof_files *files, const prof_options *opts)
{
	struct sifting sifting = {.files = files};
	size_t kept = 0;

	PROF_TRY(PROF_NEW(&sifting.is_dropped, files->list.count));

	prof_error *err = sift(&sifting);

	for (size_t i = 0; i < files->list.count; i++) {
		if (!sifting.is_dropped[i])
			files->list.at[kept++] = files->list.at[i];
	}
	files->list.count = kept;
	free(sifting.is_dropped);
	return err ? err : tell_of_unfinished(sifting.unfinished, opts);
}
