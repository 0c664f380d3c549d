/* What perf's text lacks and the profiled binaries have: source lines, and a few symbols. */
#ifndef PROF_FORMATS_PERF_BINARIES_H
#define PROF_FORMATS_PERF_BINARIES_H

#include "formats/address-space.h"
#include "libprof/debuginfo/sighting.h"

struct prof_perf_object {
	const char *build_id;       /* or NULL */
	struct prof_binary *binary; /* NULL if there is none to use */
	bool is_seen, is_opened;
};

struct prof_perf_binaries {
	bool gives_lines; /* the question needs them */

	/* The rest is its own. */
	prof_options *quiet_opts;
	struct prof_address_space space;
	struct prof_numbering paths;
	PROF_ARRAY(struct prof_perf_object) objects; /* by the number of their paths */
	struct prof_keys searched;   /* pairs of a function and where in a page it starts */
	struct prof_keys functions;  /* pairs of a name and an object */
	PROF_ARRAY(uint64_t) starts; /* by those searched: as linked, or 0 */
};

/* Code at one address. Strings are the profile's, and PROF_NO_TEXT where unknown. */
struct prof_perf_place {
	prof_id name, object, function_file, file;
	uint32_t line;
	uint64_t address;
};

/* How a sample came to a place. */
enum prof_perf_role {
	PROF_PERF_RUNNING,
	PROF_PERF_INTERRUPTED, /* by the kernel, whose frames follow */
	PROF_PERF_CALLING,
	PROF_PERF_ROLES
};

/* @binaries must be cleared even if this fails. */
prof_error *prof_perf_binaries_open(struct prof_perf_binaries *binaries, prof_builder *builder,
				    const prof_options *opts);

/* Say that the profile has frames in the object @path. */
prof_error *prof_perf_see_object(struct prof_perf_binaries *binaries, prof_id path);

/* Have a binary of any other build refused for @path. */
prof_error *prof_perf_expect_build(struct prof_perf_binaries *binaries, struct prof_span path,
				   struct prof_span build_id);

/*
 * Complete @place, as far as the binaries can. Its address becomes the link-time one. If it has no
 * object, its name is DWARF's bare one, and gives way to the symbol.
 */
prof_error *prof_perf_look_up(struct prof_perf_binaries *binaries, struct prof_sighting sighting,
			      enum prof_perf_role role, struct prof_perf_place *place);

void prof_perf_binaries_clear(struct prof_perf_binaries *binaries);

#endif
