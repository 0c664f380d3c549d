/* Answering a mistyped name with the right one. */
#ifndef PROF_BASE_SUGGEST_H
#define PROF_BASE_SUGGEST_H

#include "libprof/base/error.h"

/* A usage error: unknown @what "@name"; did you mean "x"? Known: x, y, z */
PROF_NEVER_NULL prof_error *prof_unknown_name(const char *what, const char *name,
					      const char *const *known, size_t count);

#endif
