/* Pairing recorded paths with the files under some roots, by their longest common suffix. */
#ifndef PROF_SOURCE_MATCH_H
#define PROF_SOURCE_MATCH_H

#include "libprof/source/roots.h"
#include "libprof/source/sources.h"

/*
 * Search the roots with @binding for the files that have it too, or, if it is 0, for all that are
 * not yet found or ambiguous. @paths has each file's path, after "path-map".
 */
prof_error *prof_match_sources(struct prof_sources *sources, const char *const *paths,
			       const struct prof_roots *roots, uint32_t binding);

static inline bool prof_source_is_matched(const struct prof_source_file *file)
{
	return file->found || file->candidates.count;
}

#endif
