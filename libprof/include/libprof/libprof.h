/*
 * libprof reads, analyses, converts and draws profiles. This header includes all the others.
 *
 * Conventions that hold for every function:
 *
 * Errors     A function that can fail returns NULL on success, or a prof_error that the caller
 *            owns. On failure an `out` parameter is set to NULL.
 * Ownership  What comes back through an `out` parameter belongs to the caller. A `const` result
 *            is borrowed, and lives as long as the object that it came from. Arguments are copied
 *            where they are needed later. Every *_free() accepts NULL.
 * Options    Wherever a prof_options is taken, NULL stands for the defaults.
 * Threads    There is no global state. Threads may share any object as long as all of them use it
 *            through `const` pointers only.
 * Text       Strings that the library returns are UTF-8. It never prints and never exits.
 */
#ifndef LIBPROF_LIBPROF_H
#define LIBPROF_LIBPROF_H

#include <libprof/analysis.h>
#include <libprof/builder.h>
#include <libprof/common.h>
#include <libprof/draw.h>
#include <libprof/io.h>
#include <libprof/options.h>
#include <libprof/profile.h>
#include <libprof/table.h>

#endif
