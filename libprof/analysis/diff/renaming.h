/* The names by which two profiles are compared. */
#ifndef PROF_ANALYSIS_RENAMING_H
#define PROF_ANALYSIS_RENAMING_H

#include "libprof/base/sink.h"
#include "libprof/options/patterns.h"

struct prof_substitution {
	regex_t pattern;
	struct prof_span replacement; /* borrowed from the options */
	bool is_global;
};

/* A zeroed one changes nothing. */
struct prof_renaming {
	PROF_ARRAY(struct prof_substitution) substitutions;
	struct prof_sink drafts[2], plain;
};

/* Read the option "rename". @renaming must be closed even if this fails. */
prof_error *prof_renaming_load(struct prof_renaming *renaming, const prof_options *opts);

/* Returns @err if that is set, or else any failure of the two functions below. */
prof_error *prof_renaming_close(struct prof_renaming *renaming, prof_error *err);

/* The results of both last until the next call. */
const char *prof_renamed(struct prof_renaming *renaming, const char *text);

/* Also without what differs from build to build: Rust's hashes, and suffixes such as ".isra.0". */
const char *prof_renamed_function(struct prof_renaming *renaming, const char *name);

#endif
