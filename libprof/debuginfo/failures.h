/*
 * Turning the failures of libdw and libelf into errors.
 *
 * When memory runs out, libdw exits, fails an assertion, overruns a stack that cannot grow, or
 * passes over a section in silence. Its handler for that takes no argument, may not return, and
 * covers only the first. So we make sure of the memory before each call that allocates.
 */
#ifndef PROF_DEBUGINFO_FAILURES_H
#define PROF_DEBUGINFO_FAILURES_H

#include "libprof/base/error.h"

#include <stdbool.h>
#include <stdint.h>

/* Fail unless @size more bytes can be had, and a margin for small allocations. Clears errno. */
prof_error *prof_require_headroom(uint64_t size);

/* For a call that failed to read @part: out of memory if errno says so, or else damage. */
PROF_NEVER_NULL prof_error *prof_unreadable(const char *part);

static inline bool prof_is_damage(const prof_error *err)
{
	return err && prof_error_kind_of(err) == PROF_ERR_SYNTAX;
}

#endif
