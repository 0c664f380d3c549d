/* The default input: the newest profile in a directory that suits the question. */
#include "formats/load/files.h"
#include "formats/load/lookalikes.h"
#include "formats/load/run-folder.h"
#include "libprof/model/detail.h"

#include <libprof/io.h>
#include <sys/stat.h>

struct candidate {
	const char *path;
	struct timespec modified;
	bool is_directory;
};

static int newest_first(const void *left, const void *right, void *unused)
{
	const struct candidate *a = left, *b = right;

	(void)unused;
	if (a->modified.tv_sec != b->modified.tv_sec)
		return PROF_ORDER(b->modified.tv_sec, a->modified.tv_sec);
	if (a->modified.tv_nsec != b->modified.tv_nsec)
		return PROF_ORDER(b->modified.tv_nsec, a->modified.tv_nsec);
	return strverscmp(b->path, a->path);
}

static bool suits(const struct prof_format *format, struct prof_span head, const prof_options *opts)
{
	if (prof_option_given(opts, PROF_OPT_FROM))
		return prof_option_is(opts, PROF_OPT_FROM, format->info.name);

	/* Too many logs and tables pass for a format that has no signature. */
	if (format->bid(head) == PROF_BID_GUESS)
		return false;
	switch (prof_option_choice(opts, PROF_OPT_READ_FOR, PROF_FOR_SUMMARY)) {
	case PROF_FOR_GRAPH:
		return format->has_timeline && !prof_head_has_line(head, "desc: xtree");
	case PROF_FOR_ANNOTATE:
		return !format->names_no_source;
	case PROF_FOR_COVERAGE:
		return format->is_coverage || prof_head_has_line(head, "positions: instr");
	default:
		return true;
	}
}

static prof_error *inspect(const char *path, const prof_options *opts, bool *suitable)
{
	struct prof_source source;
	struct prof_input in;
	prof_error *err = prof_open_file(&in, &source, path, NULL);

	if (!err) {
		const struct prof_format *format = prof_recognise_format(prof_input_head(&in));

		*suitable = format && suits(format, prof_input_head(&in), opts);
	}
	prof_input_close(&in);
	return prof_only_if_out_of_memory(err);
}

/* A folder of `record`'s is known by its collector's logs, and suits if one of its files does. */
static prof_error *inspect_folder(const char *path, const prof_options *opts, bool *suitable)
{
	struct prof_files files = {0};
	prof_error *err = prof_files_add_directory(&files, path);
	bool has_log = prof_is_run_folder(&files);

	for (size_t i = 0; has_log && !err && !*suitable && i < files.list.count; i++)
		err = inspect(files.list.at[i].path, opts, suitable);
	prof_files_clear(&files);
	return prof_only_if_out_of_memory(err);
}

static prof_error *choose(char **out, struct candidate *candidates, const struct prof_files *files,
			  const prof_options *opts)
{
	for (size_t i = 0; i < files->list.count; i++) {
		struct stat status;

		candidates[i].path = files->list.at[i].path;
		if (stat(candidates[i].path, &status) != 0)
			continue;
		candidates[i].modified = status.st_mtim;
		candidates[i].is_directory = S_ISDIR(status.st_mode);
	}
	prof_sort(candidates, files->list.count, sizeof *candidates, newest_first, NULL);
	for (size_t i = 0; i < files->list.count; i++) {
		bool suitable = false;

		PROF_TRY((candidates[i].is_directory ? inspect_folder : inspect)(candidates[i].path,
										 opts, &suitable));
		if (suitable)
			return (*out = strdup(candidates[i].path)) ? NULL : prof_no_memory();
	}
	return NULL;
}

prof_error *prof_find_newest(char **out, const char *directory, const prof_options *opts)
{
	struct prof_files files = {.lists_directories = true};
	struct candidate *candidates = NULL;
	prof_error *err = prof_files_add_directory(&files, directory);

	*out = NULL;
	if (!err)
		err = PROF_NEW(&candidates, files.list.count);
	if (!err)
		err = choose(out, candidates, &files, opts);
	if (!err && !*out)
		err = prof_fail(PROF_ERR_UNSUITABLE, "no suitable profile is in %s; name one",
				strcmp(directory, ".") == 0 ? "the current directory" : directory);
	free(candidates);
	prof_files_clear(&files);
	return err;
}
