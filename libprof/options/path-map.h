/* The option "path-map", for sources and binaries alike. */
#ifndef PROF_OPTIONS_PATH_MAP_H
#define PROF_OPTIONS_PATH_MAP_H

#include "libprof/options/options.h"

/*
 * Rewrite @path by the longest OLD that is a prefix of whole components. The result is to be
 * released with free(), and is NULL if no mapping applies.
 */
prof_error *prof_map_path(char **out, const char *path, const prof_options *opts);

#endif
