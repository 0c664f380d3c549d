/* Valgrind's tools and heaptrack replace malloc. A heap that they miss looks like a clean one. */
#ifndef PROF_FORMATS_UNSEEN_HEAP_H
#define PROF_FORMATS_UNSEEN_HEAP_H

#include "libprof/model/profile.h"
#include "libprof/options/options.h"

/* Warn of each input whose collector missed the heap. If that is certain, a gate fails. */
prof_error *prof_check_heaps_were_seen(const prof_profile *profile, const prof_options *opts);

#endif
