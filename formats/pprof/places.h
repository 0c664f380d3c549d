/* The tables that a pprof file's samples refer to, filled as they are needed. Ids count from 1. */
#ifndef PROF_FORMATS_PPROF_PLACES_H
#define PROF_FORMATS_PPROF_PLACES_H

#include "formats/address-space.h"
#include "formats/pprof/pprof.h"
#include "libprof/analysis/view/view.h"

/* The innermost frames of a stack that share one address: a function and those inlined into it. */
struct prof_pprof_step {
	prof_id location; /* its id */
	prof_id rest;     /* the stack that calls it */
};

/* Frames at one address: one, and those that were inlined into it. */
struct prof_pprof_run {
	prof_id inner; /* a run, or PROF_NONE */
	prof_id frame;
	prof_id location; /* its id, or 0 */
};

/* An object's mapping: the one that was read, if that holds all of its addresses. */
struct prof_pprof_mapping {
	struct prof_mapping recorded;
	struct prof_span build_id;
	uint64_t lowest, highest;
	bool is_used, has_nameless;
};

/* Zero it and set the view. */
struct prof_pprof_places {
	const struct prof_view *view;
	struct prof_strings strings;

	/* The rest is its own. */
	PROF_ARRAY(struct prof_pprof_step) steps; /* by stack */
	PROF_ARRAY(struct prof_pprof_run) runs;
	PROF_ARRAY(prof_id) run_of_frame; /* where it stands alone, as nearly all do */
	struct prof_keys longer_keys;     /* by the run inside, and a frame */
	PROF_ARRAY(prof_id) longer_runs;
	PROF_ARRAY(prof_id) run_of_location;
	struct prof_keys functions; /* pairs of a name and a file */
	struct prof_keys objects;
	PROF_ARRAY(struct prof_pprof_mapping) mappings; /* by object */
	struct prof_sink message, line;
};

prof_error *prof_pprof_step(struct prof_pprof_places *places, prof_id stack,
			    struct prof_pprof_step *step);

/* Offer a description of the profile's, which is *@taken if it stands for a mapping. */
prof_error *prof_pprof_restore_mapping(struct prof_pprof_places *places, const char *description,
				       bool *taken);

/* Add @text to the strings, and put its index in a field of @out. */
prof_error *prof_pprof_put_string(struct prof_pprof_places *places, struct prof_sink *out,
				  unsigned field, struct prof_span text);

/* Write the mappings, locations, functions and strings. */
prof_error *prof_pprof_put_places(struct prof_pprof_places *places, struct prof_sink *out);

void prof_pprof_places_clear(struct prof_pprof_places *places);

#endif
