/* Where the source files that a profile names are now: the options src-root and path-map. */
#ifndef PROF_SOURCE_SOURCES_H
#define PROF_SOURCE_SOURCES_H

#include "libprof/base/keys.h"
#include "libprof/model/profile.h"
#include "libprof/options/options.h"

enum prof_source_reach {
	PROF_SOURCES_ANYWHERE, /* under a src-root, or else at the recorded path */
	/* Only what lies under a src-root once links are resolved. With none given, "." is one. */
	PROF_SOURCES_CONFINED
};

struct prof_source_file {
	prof_id file;      /* the string that was recorded */
	const char *found; /* the path of a regular file, or NULL */
	/* If the name is ambiguous: the paths that fit equally well, in the candidates. */
	struct prof_range candidates;
	uint32_t binding; /* the first src-root that is bound to its object, from 1; or 0 */
	bool is_of_system;
	bool is_built_in; /* the name stands for code that has no file, as "php:internal" does */
};

struct prof_sources {
	const prof_profile *profile;
	PROF_ARRAY(struct prof_source_file) files;
	PROF_ARRAY(const char *) candidates;
	time_t recorded; /* when the profile was last written, or 0 */

	/* The rest is its own. */
	struct prof_keys keys;
	uint32_t *binding_of_object; /* by string; NULL unless a src-root names an object */
	struct prof_arena paths;
};

/* Look for every file that @profile names. @sources must be cleared even if this fails. */
prof_error *prof_sources_find(struct prof_sources *sources, const prof_profile *profile,
			      const prof_options *opts, enum prof_source_reach reach);

/* The index in files of the source of @frame, or PROF_NONE if it names none. */
prof_id prof_source_of(const struct prof_sources *sources, prof_id frame);

/* A zeroed one can be cleared. */
void prof_sources_clear(struct prof_sources *sources);

#endif
