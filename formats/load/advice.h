/* Warnings about a set of inputs, each of which is sound by itself. */
#ifndef PROF_FORMATS_ADVICE_H
#define PROF_FORMATS_ADVICE_H

#include "formats/load/files.h"

/* What is known of the files beside those that were named. A zeroed one is empty. */
struct prof_siblings {
	struct prof_keys advised_pids;
	const char *directory;      /* the latest */
	struct prof_files unlisted; /* its files that are not being read */
};

/* Warn, once a run, if Callgrind wrote other dumps or threads beside @path, which @files lack. */
prof_error *prof_advise_on_siblings(struct prof_siblings *siblings, const char *path,
				    const struct prof_snapshot *labels,
				    const struct prof_files *files, const prof_options *opts);

void prof_siblings_clear(struct prof_siblings *siblings);

/* Warn if a forked child repeats what its parent did before the fork. */
prof_error *prof_advise_on_forks(const prof_profile *profile, const prof_options *opts);

/* Warn if two inputs seem to be one recording, such as a profile and its conversion. */
prof_error *prof_advise_on_copies(const prof_profile *profile, const prof_options *opts);

#endif
