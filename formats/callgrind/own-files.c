/*
 * Code is inlined from libraries into their users, and from headers into source files. So a
 * function belongs to the most specific of its files. Templates and generics are the exception:
 * std::sort may have the user's comparison inlined, and its name shows whose it is.
 */
#include "formats/callgrind/own-files.h"

#include "libprof/base/path.h"
#include "libprof/symbols/name.h"
#include "libprof/symbols/system-paths.h"
#include "libprof/symbols/words.h"

/* From the least specific. */
enum file_kind { UNSEEN, STANDARD_LIBRARY, OTHER_LIBRARY, PROJECT_FILE, PROJECT_UNIT };

struct mover {
	const prof_profile *profile;
	unsigned char *kinds; /* by string */
	struct choice {
		prof_id file;   /* PROF_NO_TEXT to stay */
		prof_id latest; /* the last that was considered */
		unsigned score;
	} * choices; /* by outermost function */
};

/* A file that is compiled by itself, and so is inlined nowhere. Rust has none. */
static bool is_unit(const char *path)
{
	const char *dot = strrchr(prof_path_base(path), '.');

	return dot && prof_is_listed(prof_span_of(dot + 1), "c cc cpp cxx c++ C m mm s S ");
}

static enum file_kind kind_of(struct mover *mover, prof_id file)
{
	const char *path = prof_string(mover->profile, file);

	if (mover->kinds[file] != UNSEEN)
		return mover->kinds[file];
	if (prof_is_standard_source(path))
		mover->kinds[file] = STANDARD_LIBRARY;
	else if (prof_is_system_source(path) || prof_is_package_path(path))
		mover->kinds[file] = OTHER_LIBRARY;
	else
		mover->kinds[file] = is_unit(path) ? PROJECT_UNIT : PROJECT_FILE;
	return mover->kinds[file];
}

/* The namespace or crate: "std" of "std::vector<int>::", "hot" of "<hot::Row as core::Debug>::". */
static struct prof_span outermost_scope(struct prof_span scope)
{
	prof_span_skip(&scope, "<");
	scope.size = PROF_MIN(scope.size, strcspn(scope.at, ":<( "));
	return scope;
}

/* Whether a folder of @path is named after @scope: "boost", or "rayon-core-1.12" for rayon_core. */
static bool has_folder_of(const char *path, struct prof_span scope)
{
	for (const char *at = path; scope.size && at; at = strchr(at, '/')) {
		size_t size = 0;

		at += *at == '/';
		while (size < scope.size &&
		       (at[size] == scope.at[size] || (at[size] == '-' && scope.at[size] == '_')))
			size++;
		if (size == scope.size && (at[size] == '/' || at[size] == '-'))
			return true;
	}
	return false;
}

static bool is_standard_name(struct prof_name name)
{
	struct prof_span scope = outermost_scope(name.scope);

	/* Rust's "<&T as Trait>::" and "<usize>::" name no crate. */
	if (prof_span_starts(name.scope, "<") && (*prof_span_end(scope) != ':' || *scope.at == '&'))
		return true;
	return prof_span_starts(scope, "__") || prof_is_listed(scope, "std core alloc hashbrown ");
}

/* Whether a function may be its recorded file's, though it has lines in a more specific one. */
static bool stays(struct prof_name name, const char *path, enum file_kind kind)
{
	if (is_unit(path) || is_standard_name(name))
		return true;
	if (kind == OTHER_LIBRARY && has_folder_of(path, outermost_scope(name.scope)))
		return true;
	return kind != STANDARD_LIBRARY && !prof_span_ends(prof_span_of(path), ".rs") &&
	       memchr(name.scope.at, '<', name.scope.size + name.own.size);
}

/* Above all a library of the function's namespace; among equals, a file named after its scope. */
static unsigned score_of(struct prof_name name, const char *path, enum file_kind kind)
{
	struct prof_span base = prof_span_of(prof_path_base(path));
	struct prof_span stem = prof_span_field(&base, '.');

	if (kind == OTHER_LIBRARY && has_folder_of(path, outermost_scope(name.scope)))
		return UINT32_MAX;
	return 2 * kind + (memmem(name.scope.at, name.scope.size, stem.at, stem.size) != NULL);
}

/* Returns whether the function of @frame is now to move. */
static bool consider(struct mover *mover, struct prof_frame frame)
{
	const prof_profile *profile = mover->profile;
	const struct prof_function *function = &profile->functions.at[frame.function];
	struct choice *choice = &mover->choices[function->outermost];

	if (frame.file == function->file || frame.file == choice->latest ||
	    frame.file == PROF_NO_TEXT || function->file == PROF_NO_TEXT)
		return false;
	choice->latest = frame.file;

	enum file_kind recorded = kind_of(mover, function->file), kind = kind_of(mover, frame.file);

	if (kind <= recorded)
		return false;

	struct prof_name name = prof_name_parse(prof_string(profile, function->name));
	unsigned score = score_of(name, prof_string(profile, frame.file), kind);

	/* A C name does not tell a library's headers from the project's. */
	if (!name.scope.size && !name.arguments.size && !is_unit(prof_string(profile, frame.file)))
		return false;
	if (score <= choice->score || stays(name, prof_string(profile, function->file), recorded))
		return false;
	choice->file = frame.file;
	choice->score = score;
	return true;
}

/* The function may be there already, from a profile that we converted, so it is interned anew. */
static prof_error *move_functions(prof_builder *builder, const struct choice *choices)
{
	prof_profile *profile = builder->profile;
	prof_id count = (prof_id)profile->functions.count, *moved;
	prof_error *err = PROF_NEW(&moved, count);

	for (prof_id id = 0; !err && id < count; id++) {
		struct prof_function old = profile->functions.at[id];

		moved[id] = id;
		if (choices[old.outermost].file != PROF_NO_TEXT)
			err = prof_intern_function(builder, old.name, choices[old.outermost].file,
						   old.object, &moved[id]);
	}
	for (prof_id id = 0; !err && id < count; id++) {
		struct prof_function *old = &profile->functions.at[id];

		profile->functions.at[moved[id]].outermost = moved[old->outermost];
		/* No frame is left in the old function, so no pattern may find its file. */
		old->file = profile->functions.at[moved[id]].file;
	}
	for (size_t i = 0; !err && i < profile->frames.count; i++)
		profile->frames.at[i].function = moved[profile->frames.at[i].function];
	free(moved);
	return err;
}

prof_error *prof_move_to_own_files(prof_builder *builder)
{
	const prof_profile *profile = builder->profile;
	struct mover mover = {.profile = profile};
	bool any = false;
	prof_error *err;

	if (profile->has_stacks || builder->merges_by_union)
		return NULL;
	if (!(err = PROF_NEW(&mover.kinds, profile->strings.list.count)))
		err = PROF_NEW(&mover.choices, profile->functions.count);
	for (size_t cell = 0; !err && cell < profile->cell_keys.count; cell++)
		any |= consider(&mover, profile->frames.at[profile->cell_keys.at[cell]]);
	if (any)
		err = move_functions(builder, mover.choices);
	free(mover.kinds);
	free(mover.choices);
	return err;
}
