#include "libprof/source/sources.h"

#include "libprof/base/path.h"
#include "libprof/options/path-map.h"
#include "libprof/source/match.h"

/* Whether @name is the path of @object, or its base name with or without ".so.1" and the like. */
static bool names_object(struct prof_span name, const char *object)
{
	const char *base = prof_path_base(object);

	return prof_span_is(name, object) || (strncmp(base, name.at, name.size) == 0 &&
					      (!base[name.size] || base[name.size] == '.'));
}

/* Bind @root to the objects that it names, joining any earlier root that is bound to them. */
static void bind_root(struct prof_sources *sources, struct prof_root *root, uint32_t number)
{
	const prof_profile *profile = sources->profile;

	for (size_t i = 0; i < profile->functions.count; i++) {
		prof_id object = profile->functions.at[i].object;

		if (!names_object(root->object, prof_recorded_path(profile, object)))
			continue;
		if (!root->binding)
			root->binding = sources->binding_of_object[object]
						? sources->binding_of_object[object]
						: number;
		sources->binding_of_object[object] = root->binding;
	}
}

static prof_error *bind_roots(struct prof_sources *sources, struct prof_roots *roots)
{
	for (uint32_t i = 0; i < roots->list.count; i++) {
		struct prof_root *root = &roots->list.at[i];

		if (!root->object.size)
			continue;
		if (!sources->binding_of_object)
			PROF_TRY(PROF_NEW(&sources->binding_of_object,
					  sources->profile->strings.list.count));
		bind_root(sources, root, i + 1);
		if (!root->binding)
			prof_warn(
				roots->opts,
				"--src-root: the profile has no object \"%.*s\", so %s is searched "
				"for every file",
				PROF_QUOTE(root->object), root->given);
	}
	return NULL;
}

static prof_id object_of(const prof_profile *profile, prof_id frame)
{
	return profile->functions.at[profile->frames.at[frame].function].object;
}

static uint64_t key_of(const struct prof_sources *sources, prof_id frame)
{
	const uint32_t *bindings = sources->binding_of_object;

	return prof_pair(bindings ? bindings[object_of(sources->profile, frame)] : 0,
			 sources->profile->frames.at[frame].file);
}

prof_id prof_source_of(const struct prof_sources *sources, prof_id frame)
{
	return prof_keys_find(&sources->keys, key_of(sources, frame));
}

static bool is_of_system(const char *file, const char *object)
{
	static const char *const libraries[] = {"libc", "libm", "libpthread", "libstdc++"};

	for (size_t i = 0; i < PROF_COUNT(libraries); i++) {
		if (names_object(prof_span_of(libraries[i]), object))
			return true;
	}
	return prof_span_starts(prof_span_of(prof_path_base(object)), "ld-linux") ||
	       prof_span_starts(prof_span_of(file), "/usr/include/") ||
	       prof_span_starts(prof_span_of(file), "/rustc/");
}

static prof_error *list_files(struct prof_sources *sources)
{
	const prof_profile *profile = sources->profile;
	uint64_t previous = 0;
	prof_id id;

	for (prof_id frame = 0; frame < profile->frames.count; frame++) {
		prof_id file = profile->frames.at[frame].file;
		uint64_t key = key_of(sources, frame);

		if (key == previous || file == PROF_NO_TEXT)
			continue;
		previous = key;
		PROF_TRY(prof_keys_add(&sources->keys, key, &id));
		if (id < sources->files.count)
			continue;

		const char *object = prof_recorded_path(profile, object_of(profile, frame));

		PROF_TRY(PROF_APPEND(&sources->files,
				     (struct prof_source_file){
					     .file = file,
					     .binding = (uint32_t)(key >> 32),
					     .is_of_system = is_of_system(
						     prof_recorded_path(profile, file), object)}));
	}
	return NULL;
}

static prof_error *try_path(struct prof_source_file *file, const char *path,
			    const struct prof_roots *roots)
{
	bool allowed;

	PROF_TRY(prof_roots_allow(roots, path, &allowed));
	if (allowed)
		file->found = path;
	return NULL;
}

/* A mapping says exactly where a file is, so one that is right needs no search. */
static prof_error *map_path(struct prof_sources *sources, struct prof_source_file *file,
			    const struct prof_roots *roots, const char **path)
{
	char *mapped;

	*path = prof_recorded_path(sources->profile, file->file);
	PROF_TRY(prof_map_path(&mapped, *path, roots->opts));
	if (!mapped)
		return NULL;
	*path = prof_arena_copy(
		&sources->paths,
		(struct prof_span){mapped, prof_path_normalise(mapped, strlen(mapped))});
	free(mapped);
	return *path ? try_path(file, *path, roots) : prof_no_memory();
}

static prof_error *locate(struct prof_sources *sources, const struct prof_roots *roots,
			  const char **paths)
{
	struct prof_source_file *files = sources->files.at;

	for (size_t i = 0; i < sources->files.count; i++)
		PROF_TRY(map_path(sources, &files[i], roots, &paths[i]));
	for (uint32_t i = 0; i < roots->list.count; i++) {
		if (roots->list.at[i].binding == i + 1)
			PROF_TRY(prof_match_sources(sources, paths, roots, i + 1));
	}
	if (roots->list.count)
		PROF_TRY(prof_match_sources(sources, paths, roots, 0));
	for (size_t i = 0; i < sources->files.count; i++) {
		if (!prof_source_is_matched(&files[i]))
			PROF_TRY(try_path(&files[i], paths[i], roots));
	}
	return NULL;
}

prof_error *prof_sources_find(struct prof_sources *sources, const prof_profile *profile,
			      const prof_options *opts, enum prof_source_reach reach)
{
	struct prof_roots roots;
	const char **paths = NULL;
	prof_error *err;

	*sources = (struct prof_sources){.profile = profile};
	for (size_t i = 0; i < profile->inputs.count; i++)
		sources->recorded = PROF_MAX(sources->recorded, profile->inputs.at[i].modified);
	if (!(err = prof_roots_load(&roots, opts, reach == PROF_SOURCES_CONFINED)) &&
	    !(err = bind_roots(sources, &roots)) && !(err = list_files(sources)) &&
	    !(err = PROF_NEW(&paths, sources->files.count)))
		err = locate(sources, &roots, paths);
	free(paths);
	prof_roots_clear(&roots);
	return err;
}

void prof_sources_clear(struct prof_sources *sources)
{
	free(sources->files.at);
	free(sources->candidates.at);
	free(sources->binding_of_object);
	prof_keys_clear(&sources->keys);
	prof_arena_clear(&sources->paths);
	*sources = (struct prof_sources){0};
}
