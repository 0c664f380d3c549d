/* Telling files of one name apart by as few of their folders as it takes. */
#ifndef PROF_BASE_PATH_ENDINGS_H
#define PROF_BASE_PATH_ENDINGS_H

#include "libprof/base/text.h"

/*
 * Cut each of @paths to its base name, and as many folders as tell it from the others. A path may
 * be NULL, may recur, and may end in lines, such as ":12" or ":12,30", which do not count.
 */
prof_error *prof_cut_to_endings(const char **paths, size_t count);

#endif
