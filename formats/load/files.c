#include "formats/load/files.h"

#include "libprof/base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static prof_error *add_entry(struct prof_files *files, DIR *listing, const char *directory,
			     const char *name)
{
	struct stat status;

	if (name[0] == '.' || fstatat(dirfd(listing), name, &status, 0) != 0 ||
	    !S_ISREG(status.st_mode))
		return NULL;

	const char *slash = prof_span_ends(prof_span_of(directory), "/") ? "" : "/";
	const char *path =
		strcmp(directory, ".") == 0 && strcmp(name, "-") != 0
			? prof_arena_copy(&files->arena, prof_span_of(name))
			: prof_arena_printf(&files->arena, "%s%s%s", directory, slash, name);

	return path ? PROF_APPEND(&files->list, (struct prof_file){path, false}) : prof_no_memory();
}

prof_error *prof_files_add_directory(struct prof_files *files, const char *directory)
{
	DIR *listing = opendir(directory);
	prof_error *err = NULL;

	if (!listing)
		return prof_fail_errno(errno, directory);
	for (const struct dirent *entry; !err && (entry = readdir(listing));)
		err = add_entry(files, listing, directory, entry->d_name);
	closedir(listing);
	return err;
}

static int by_name(const void *a, const void *b, void *unused)
{
	(void)unused;
	return strverscmp(((const struct prof_file *)a)->path, ((const struct prof_file *)b)->path);
}

prof_error *prof_files_add(struct prof_files *files, const char *const *paths, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		struct stat status;

		if (strcmp(paths[i], "-") != 0 && stat(paths[i], &status) == 0 &&
		    S_ISDIR(status.st_mode))
			PROF_TRY(prof_files_add_directory(files, paths[i]));
		else
			PROF_TRY(PROF_APPEND(&files->list, (struct prof_file){paths[i], true}));
	}
	prof_sort(files->list.at, files->list.count, sizeof *files->list.at, by_name, NULL);
	return NULL;
}

void prof_files_clear(struct prof_files *files)
{
	free(files->list.at);
	prof_arena_clear(&files->arena);
	*files = (struct prof_files){0};
}

prof_error *prof_open_file(struct prof_input *in, struct prof_source *source, const char *path,
			   const prof_options *opts)
{
	bool standard = strcmp(path, "-") == 0;
	int descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
	struct prof_stream *stream;
	struct stat status;

	*in = (struct prof_input){0};
	*source = (struct prof_source){.path = standard ? "(stdin)" : path};
	if (descriptor < 0)
		return prof_fail_errno(errno, path);
	if (!standard && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
		source->is_file = true;
		source->modified = status.st_mtime;
	}
	PROF_TRY(prof_stream_from_descriptor(&stream, descriptor, !standard));
	return prof_input_open(in, source->path, stream, opts);
}

static struct prof_span digits_ending(const char *start, const char *end)
{
	const char *first = end;

	while (first > start && prof_is_digit(first[-1]))
		first--;
	return prof_span_between(first, end);
}

struct prof_span prof_dump_number(const char *path)
{
	struct prof_span name = prof_span_of(prof_path_base(path));

	if (prof_span_ends(name, ".bz2"))
		name.size -= strlen(".bz2");
	while (name.size && !prof_is_digit(name.at[name.size - 1]))
		name.size--;
	return digits_ending(name.at, prof_span_end(name));
}

uint32_t prof_pid_in_name(const char *path, bool numbered)
{
	const char *name = prof_path_base(path);
	struct prof_span digits = prof_dump_number(path);
	uint64_t pid;

	if (numbered && digits.at > name)
		digits = digits_ending(name, digits.at - 1);
	if (digits.at == name || digits.at[-1] != (numbered ? '_' : '.') ||
	    (*prof_span_end(digits) != '\0' && *prof_span_end(digits) != '.'))
		return 0;
	return prof_parse_u64(digits, &pid) && pid <= UINT32_MAX ? (uint32_t)pid : 0;
}
