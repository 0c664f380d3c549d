/*
 * Every suffix of every recorded path is numbered: "util.c", "net/util.c" and so on. A file on disk
 * matches the longest of those that it ends in, and no shorter one, so that net/util.c cannot also
 * stand in for a missing db/util.c. A recorded path goes by its longest suffix that has a match.
 * It is ambiguous if that suffix has two files, or if another recorded path goes by it too.
 *
 * A relative path, such as Massif's bare "util.c", may be any file that ends in it, even one that
 * matches a longer suffix. So its matches are kept apart.
 */
#include "libprof/source/match.h"

#include "libprof/base/sink.h"

#include <limits.h>

#define MOST_COMPONENTS 32

/* What ends in one suffix: files on disk, and recorded paths that are longer than it. */
struct matches {
	uint32_t file_count, path_count;
	prof_id latest_file, latest_path;
	struct prof_range candidates;
};

struct suffix {
	bool is_relative_path;
	struct matches as_end, as_relative_path;
};

struct disk_file {
	const char *path;
	prof_id earlier; /* the previous match of the same suffix */
};

struct matcher {
	struct prof_sources *sources;
	const char *const *paths;
	const struct prof_roots *roots;
	uint32_t binding;
	struct prof_strings names, identities;
	PROF_ARRAY(struct suffix) suffixes; /* beside the names */
	PROF_ARRAY(struct disk_file) disk_files;
	struct prof_keys seen; /* pairs of a suffix and an identity */
	struct prof_sink path;
};

struct suffix_list {
	struct prof_span at[MOST_COMPONENTS]; /* the shortest first */
	size_t count;
};

static void list_suffixes(struct suffix_list *list, const char *path)
{
	const char *end = path + strlen(path), *start = end;

	for (list->count = 0; start > path && list->count < MOST_COMPONENTS; start--) {
		if (start[-1] == '/')
			list->at[list->count++] = prof_span_between(start, end);
	}
	if (list->count < MOST_COMPONENTS && *path != '/')
		list->at[list->count++] = prof_span_between(path, end);
}

/* The suffixes of a recorded file, if it is sought. Returns how many of the shortest to ignore. */
static size_t list_sought(const struct matcher *matcher, size_t index, struct suffix_list *list)
{
	const struct prof_source_file *file = &matcher->sources->files.at[index];
	const char *path = matcher->paths[index];

	list->count = 0;
	if (prof_source_is_matched(file) ||
	    (matcher->binding && file->binding != matcher->binding) || strlen(path) >= PATH_MAX)
		return 0;
	while (strncmp(path, "../", 3) == 0)
		path += 3;
	list_suffixes(list, path);
	/* The C library's malloc/malloc.c is not the program's own malloc.c. */
	return file->is_of_system && !matcher->binding && list->count > 1;
}

static prof_error *number_suffixes(struct matcher *matcher)
{
	struct suffix_list list;
	prof_id id;

	for (size_t file = 0; file < matcher->sources->files.count; file++) {
		for (size_t i = list_sought(matcher, file, &list); i < list.count; i++) {
			PROF_TRY(prof_strings_add(&matcher->names, list.at[i], &id));
			PROF_TRY(PROF_EXTEND(&matcher->suffixes, (size_t)id + 1, 0));
			matcher->suffixes.at[id].is_relative_path |=
				i == list.count - 1 && matcher->paths[file][0] != '/';
		}
	}
	return NULL;
}

static prof_error *add_match(struct matcher *matcher, prof_id id, bool as_end, const char *path)
{
	struct suffix *suffix = &matcher->suffixes.at[id];
	struct matches *matches = as_end ? &suffix->as_end : &suffix->as_relative_path;
	size_t known = matcher->seen.list.count;
	prof_id identity, pair;
	bool allowed;

	PROF_TRY(prof_roots_allow(matcher->roots, path, &allowed));
	if (!allowed)
		return NULL;
	PROF_TRY(prof_identify_file(&matcher->identities, path, &identity));
	PROF_TRY(prof_keys_add(&matcher->seen, prof_pair(2 * id + as_end, identity), &pair));
	if (pair < known)
		return NULL;
	PROF_TRY(PROF_APPEND(&matcher->disk_files, (struct disk_file){path, matches->latest_file}));
	matches->latest_file = (prof_id)matcher->disk_files.count - 1;
	matches->file_count++;
	return NULL;
}

/* The path as the user would write it. */
static const char *path_as_given(struct prof_arena *arena, const struct prof_root *root,
				 const char *folder, const char *name)
{
	if (strcmp(root->given, ".") == 0)
		return prof_arena_printf(arena, "%s%s", folder, name);
	return prof_arena_printf(arena, "%s%s%s%s", root->given,
				 prof_span_ends(prof_span_of(root->given), "/") ? "" : "/", folder,
				 name);
}

static prof_error *visit(void *data, const struct prof_root *root, const char *folder,
			 const char *name)
{
	struct matcher *matcher = data;
	struct suffix_list list;
	const char *path = NULL;

	matcher->path.size = 0;
	prof_printf(&matcher->path, "%s/%s%s", root->real, folder, name);
	list_suffixes(&list, prof_sink_text(&matcher->path));
	for (size_t i = list.count; i--;) {
		prof_id id = prof_strings_find(&matcher->names, list.at[i]);

		if (id == PROF_NONE)
			continue;
		if (!path) {
			if (!(path = path_as_given(&matcher->sources->paths, root, folder, name)))
				return prof_no_memory();
			PROF_TRY(add_match(matcher, id, true, path));
		}
		if (matcher->suffixes.at[id].is_relative_path)
			PROF_TRY(add_match(matcher, id, false, path));
	}
	return NULL;
}

/* The matches of the longest suffix of the recorded @file that has any, or NULL. */
static struct matches *best_matches(const struct matcher *matcher, size_t file, bool *is_whole_path)
{
	struct suffix_list list;
	size_t weak = list_sought(matcher, file, &list);

	for (size_t i = list.count; i-- > weak;) {
		struct suffix *suffix =
			&matcher->suffixes.at[prof_strings_find(&matcher->names, list.at[i])];

		*is_whole_path = i == list.count - 1;

		struct matches *matches = *is_whole_path && matcher->paths[file][0] != '/'
						  ? &suffix->as_relative_path
						  : &suffix->as_end;

		if (matches->file_count)
			return matches;
	}
	return NULL;
}

static int by_text(const void *a, const void *b, void *unused)
{
	(void)unused;
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static prof_error *list_candidates(const struct matcher *matcher, struct matches *matches)
{
	struct prof_sources *sources = matcher->sources;
	size_t first = sources->candidates.count;
	prof_id id = matches->latest_file;

	for (size_t i = 0; i < matches->file_count; i++, id = matcher->disk_files.at[id].earlier)
		PROF_TRY(PROF_APPEND(&sources->candidates, matcher->disk_files.at[id].path));
	prof_sort(sources->candidates.at + first, matches->file_count, sizeof(const char *),
		  by_text, NULL);
	matches->candidates = (struct prof_range){(uint32_t)first, matches->file_count};
	return NULL;
}

static prof_error *resolve(const struct matcher *matcher)
{
	struct prof_sources *sources = matcher->sources;
	struct matches *matches;
	bool is_whole_path;

	for (size_t i = 0; i < sources->files.count; i++) {
		prof_id name = sources->files.at[i].file;

		if ((matches = best_matches(matcher, i, &is_whole_path)) && !is_whole_path &&
		    matches->latest_path != name) {
			matches->path_count++;
			matches->latest_path = name;
		}
	}
	for (size_t i = 0; i < sources->files.count; i++) {
		if (!(matches = best_matches(matcher, i, &is_whole_path)))
			continue;
		if (matches->file_count == 1 && (is_whole_path || matches->path_count == 1)) {
			sources->files.at[i].found =
				matcher->disk_files.at[matches->latest_file].path;
			continue;
		}
		if (!matches->candidates.count)
			PROF_TRY(list_candidates(matcher, matches));
		sources->files.at[i].candidates = matches->candidates;
	}
	return NULL;
}

prof_error *prof_match_sources(struct prof_sources *sources, const char *const *paths,
			       const struct prof_roots *roots, uint32_t binding)
{
	struct matcher matcher = {
		.sources = sources, .paths = paths, .roots = roots, .binding = binding};
	prof_error *err = number_suffixes(&matcher);

	if (!err && matcher.suffixes.count)
		err = prof_roots_walk(roots, binding, visit, &matcher);
	if (!err && matcher.disk_files.count)
		err = resolve(&matcher);
	prof_strings_clear(&matcher.names);
	prof_strings_clear(&matcher.identities);
	prof_keys_clear(&matcher.seen);
	free(matcher.suffixes.at);
	free(matcher.disk_files.at);
	return prof_sink_close(&matcher.path, err);
}
