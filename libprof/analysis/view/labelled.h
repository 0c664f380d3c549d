/* The option "label": a stand-in for a profile, with only the samples that have those labels. */
#ifndef PROF_ANALYSIS_VIEW_LABELLED_H
#define PROF_ANALYSIS_VIEW_LABELLED_H

#include "libprof/model/profile.h"
#include "libprof/options/options.h"

/*
 * The stand-in has its own cells and totals, so its peak is that of those samples. It borrows all
 * else from @profile. *@out must be freed even if this fails.
 */
prof_error *prof_labelled_new(prof_profile **out, const prof_profile *profile,
			      const prof_options *opts);

void prof_labelled_free(prof_profile *labelled);

/* The string @name, which must be the key of some label. */
prof_error *prof_find_label_key(prof_id *key, const prof_profile *profile, struct prof_span name);

#endif
