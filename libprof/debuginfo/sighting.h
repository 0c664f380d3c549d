/* Finding again in a binary the code that a profiler has named. */
#ifndef PROF_DEBUGINFO_SIGHTING_H
#define PROF_DEBUGINFO_SIGHTING_H

#include "libprof/debuginfo/binary.h"

/* "1339 main+0xe9" */
struct prof_sighting {
	/* In the file, or as linked, or as loaded: the three agree only within a page. */
	uint64_t address;
	const char *function; /* perhaps without its scope, parameters or clone's suffix */
	uint64_t offset;
	bool has_offset;
};

/* Whether @binary has debug information at all. */
bool prof_binary_has_lines(const struct prof_binary *binary);

/*
 * Set *@linked to the link-time address of @sighting, or to 0. Unless it @may_search all symbols,
 * which takes long, an address as loaded is not found.
 */
prof_error *prof_binary_find_sighting(struct prof_binary *binary, struct prof_sighting sighting,
				      bool may_search, uint64_t *linked);

/* The symbol at an address that was found, demangled, with no parameters or return type. */
prof_error *prof_binary_brief_name(struct prof_binary *binary, uint64_t linked,
				   struct prof_span *name);

/* Whether a symbol is called @function. If its sighting was not found, this is another build. */
prof_error *prof_binary_has_function(struct prof_binary *binary, const char *function, bool *has);

#endif
