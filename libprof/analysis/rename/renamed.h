/*
 * A stand-in for a profile, with its names and paths rewritten by the option "rename". It borrows
 * all else. Every id means what it did, but the frames of functions that have become one point to
 * the first of those, so two frames may now be equal.
 *
 * Functions become one if their names, files and objects are now equal. So do all that share a new
 * name which was made of different old ones, wherever they are.
 */
#ifndef PROF_ANALYSIS_RENAME_RENAMED_H
#define PROF_ANALYSIS_RENAME_RENAMED_H

#include "libprof/model/profile.h"
#include "libprof/options/options.h"

/* *@out must be released with prof_renamed_free(), before @profile, even if this fails. */
prof_error *prof_renamed_new(prof_profile **out, const prof_profile *profile,
			     const prof_options *opts);

void prof_renamed_free(prof_profile *renamed);

#endif
