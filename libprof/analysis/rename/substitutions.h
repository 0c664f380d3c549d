/* The sed expressions of the option "rename". */
#ifndef PROF_ANALYSIS_RENAME_SUBSTITUTIONS_H
#define PROF_ANALYSIS_RENAME_SUBSTITUTIONS_H

#include "libprof/base/sink.h"
#include "libprof/options/patterns.h"

struct prof_substitution {
	struct prof_regex pattern;
	struct prof_span replacement; /* borrowed from the options */
	bool is_global;
};

/* A zeroed one changes nothing. */
struct prof_substitutions {
	PROF_ARRAY(struct prof_substitution) list;
	struct prof_sink drafts[2];
};

/* @substitutions must be closed even if this fails. */
prof_error *prof_substitutions_load(struct prof_substitutions *substitutions,
				    const prof_options *opts);

/* Returns @err if that is set, or else any failure of prof_substitute(). */
prof_error *prof_substitutions_close(struct prof_substitutions *substitutions, prof_error *err);

/* @text after each substitution in turn. The result lasts until the next call. */
const char *prof_substitute(struct prof_substitutions *substitutions, const char *text);

#endif
