#include "formats/load/files.h"

#include "formats/format.h"
#include "libprof/base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define LEAST_LIKELY_PID 100
#define GREATEST_PID (1 << 22) /* on Linux */

static prof_error *add_entry(struct prof_files *files, DIR *listing, const char *directory,
			     const char *name)
{
	struct stat status;

	if (name[0] == '.' || fstatat(dirfd(listing), name, &status, 0) != 0 ||
	    !(S_ISREG(status.st_mode) || (files->lists_directories && S_ISDIR(status.st_mode))))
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

prof_error *prof_open_stream(struct prof_input *in, const char *name, struct prof_stream *stream,
			     const prof_options *opts)
{
	PROF_TRY(prof_input_open(in, name, stream, opts));
	while (prof_input_head_can_grow(in) && prof_head_is_too_short(prof_input_head(in)))
		PROF_TRY(prof_input_grow_head(in));
	return NULL;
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
	return prof_open_stream(in, source->path, stream, opts);
}

prof_error *prof_only_if_out_of_memory(prof_error *err)
{
	if (err == prof_no_memory())
		return err;
	prof_error_free(err);
	return NULL;
}

/* Take the digits that end @text off it. */
static struct prof_span take_last_digits(struct prof_span *text)
{
	const char *end = prof_span_end(*text);

	while (text->size && prof_is_digit(text->at[text->size - 1]))
		text->size--;
	return prof_span_between(prof_span_end(*text), end);
}

/* jemalloc's "PREFIX.PID.NUMBER.REASON.heap" up to the end of NUMBER. Empty for any other name. */
static struct prof_span through_jemalloc_number(const char *path)
{
	const char *base = prof_path_base(path), *suffix = NULL;

	for (const char *at = base; (at = strstr(at, ".heap")); at++)
		suffix = at;

	struct prof_span name = prof_span_between(base, suffix ? suffix : base);
	const char *reasons = take_last_digits(&name).size ? "imu" : "f";

	if (name.size < 3 || !strchr(reasons, name.at[name.size - 1]) ||
	    name.at[name.size - 2] != '.' || !prof_is_digit(name.at[name.size - 3]))
		return (struct prof_span){base, 0};
	return (struct prof_span){base, name.size - 2};
}

/* The file's name up to the end of its last number. */
static struct prof_span through_last_number(const char *path)
{
	struct prof_span name = through_jemalloc_number(path);

	if (name.size)
		return name;
	name = prof_span_of(prof_path_base(path));
	if (prof_span_ends(name, ".bz2"))
		name.size -= strlen(".bz2");
	while (name.size && !prof_is_digit(name.at[name.size - 1]))
		name.size--;
	return name;
}

struct prof_span prof_dump_number(const char *path)
{
	struct prof_span name = through_last_number(path);

	return take_last_digits(&name);
}

bool prof_are_one_series(const char *a, const char *b)
{
	struct prof_span in_a = prof_dump_number(a), in_b = prof_dump_number(b);

	return in_a.size && in_b.size && in_a.at - a == in_b.at - b &&
	       memcmp(a, b, (size_t)(in_a.at - a)) == 0 &&
	       (strcmp(prof_span_end(in_a), prof_span_end(in_b)) == 0 ||
		(through_jemalloc_number(a).size && through_jemalloc_number(b).size));
}

/* A small number counts files, unless it is a collector's. Only counts and dates are padded. */
static bool could_be_pid(struct prof_span stem, struct prof_span digits, uint64_t number,
			 bool is_dump)
{
	static const char *const collectors_stems[] = {".out.", ".ms.", ".kcg.", "hp."};
	bool is_collectors = is_dump;

	for (size_t i = 0; i < PROF_COUNT(collectors_stems); i++)
		is_collectors |= prof_span_ends(stem, collectors_stems[i]);
	return *digits.at != '0' && number <= GREATEST_PID &&
	       (number >= LEAST_LIKELY_PID || is_collectors);
}

uint32_t prof_pid_in_name(const char *path, bool numbered)
{
	struct prof_span name = through_last_number(path), digits = take_last_digits(&name);
	const char *separator = numbered && !through_jemalloc_number(path).size ? "_" : ".";
	uint64_t pid;

	if (numbered) {
		if (!prof_span_ends(name, "."))
			return 0;
		name.size--;
		digits = take_last_digits(&name);
	}
	if (!prof_span_ends(name, separator) || !prof_parse_u64(digits, &pid) ||
	    !could_be_pid(name, digits, pid, numbered))
		return 0;
	return *prof_span_end(digits) == '\0' || *prof_span_end(digits) == '.' ? (uint32_t)pid : 0;
}
