/*
 * libprof reads, analyses, converts and draws profiles. This header includes all the others.
 *
 * Conventions that hold for every function:
 *
 * Errors     A function that can fail returns NULL on success, or a prof_error, to be released
 *            with prof_error_free(). On failure an `out` parameter is set to NULL.
 * Ownership  What comes back through an `out` parameter belongs to the caller. A `const` result
 *            is borrowed, and lives as long as the object that it came from. Arguments are copied
 *            where they are needed later, except that a table borrows from its profiles.
 * NULL       Every *_free() accepts NULL, and a `const prof_options *` may be NULL for the
 *            defaults. No other pointer may be, unless its comment says so.
 * Threads    There is no global state. Threads may share any object as long as all of them use it
 *            through `const` pointers only. Callbacks run on the thread that made the call.
 *            A call on a large profile may start one more, and joins it before returning.
 * Text       Names and messages are UTF-8; paths of inputs are as the caller or the system gave
 *            them. The library never prints and never exits.
 * Growth     Later releases may add values to any enum, and members to the end of a struct that is
 *            only ever returned by pointer. The other structs keep their size.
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
#include <libprof/view.h>

#endif
