/* Telling by its path what came with the system, a compiler or a package manager. */
#ifndef PROF_SYMBOLS_SYSTEM_PATHS_H
#define PROF_SYMBOLS_SYSTEM_PATHS_H

#include <stdbool.h>

/* A library or program of the system or of a compiler. */
bool prof_is_system_binary(const char *path);

bool prof_is_system_source(const char *path);

/* The C library, or the standard library of C++ or Rust. The base name is enough. */
bool prof_is_standard_binary(const char *path);

bool prof_is_standard_source(const char *path);

/* A source or binary of a third party: in a package manager's folders, or of a well-known name. */
bool prof_is_package_path(const char *path);

#endif
