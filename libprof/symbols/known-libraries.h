/*
 * Knowing a library without a path. Unless it is given --fullpath-after, Valgrind describes code
 * that has debug information by a name and the base name of a file, and leaves out the object.
 */
#ifndef PROF_SYMBOLS_KNOWN_LIBRARIES_H
#define PROF_SYMBOLS_KNOWN_LIBRARIES_H

#include "libprof/symbols/name.h"
#include "libprof/symbols/roles.h"

/* By the namespace, class or crate of a symbol. PROF_ROLE_USER if it is not known. */
enum prof_role prof_role_by_scope(const struct prof_name *name, const char *file);

/* By the base name of @file, and the customs of its library. PROF_ROLE_USER if it is not known. */
enum prof_role prof_role_by_base_name(const struct prof_name *name, const char *file);

/* "malloc" for "__GI___libc_malloc", "malloc@@GLIBC_2.2.5" and "malloc.part.0". */
struct prof_span prof_c_name(const struct prof_name *name);

/* Whether @name is as debug information has it for inlined code: "push<u8>", "operator()". */
bool prof_name_is_bare(const struct prof_name *name);

#endif
