/* Paths as text. Nothing here asks the file system. */
#ifndef PROF_BASE_PATH_H
#define PROF_BASE_PATH_H

#include "libprof/base/text.h"

/* Remove "./", "a/../" and doubled slashes in place, and return the new size. Adds no NUL. */
size_t prof_path_normalise(char *path, size_t size);

/* What follows the last slash. */
const char *prof_path_base(const char *path);

/* Whether @path is named as shared libraries are. */
bool prof_is_library_name(const char *path);

/* "libz.so" for "libz.so.1.2.13", and all of any other @name. */
struct prof_span prof_path_unversioned(const char *name);

/* What comes before the last slash: "/" for a file in the root, "." if there is no slash. */
struct prof_span prof_path_directory(const char *path);

/* "@directory/@name", to be released with free(). */
prof_error *prof_path_join(char **out, const char *directory, const char *name);

#endif
