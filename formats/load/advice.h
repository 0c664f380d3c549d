/* Warnings about a set of inputs, each of which is sound by itself. */
#ifndef PROF_FORMATS_ADVICE_H
#define PROF_FORMATS_ADVICE_H

#include "formats/load/files.h"

/* Warn if Callgrind wrote other dumps or threads of the run in @path, which @files lack. */
prof_error *prof_advise_on_siblings(const char *path, const struct prof_snapshot *labels,
				    const struct prof_files *files, const prof_options *opts);

/* Warn if a forked child repeats what its parent did before the fork. */
prof_error *prof_advise_on_forks(const prof_profile *profile, const prof_options *opts);

#endif
