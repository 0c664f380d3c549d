/* Where a program's heap comes from, as far as its ELF file tells. */
#ifndef PROF_DEBUGINFO_ALLOCATOR_H
#define PROF_DEBUGINFO_ALLOCATOR_H

#include "libprof/model/profile.h"
#include "libprof/options/options.h"

enum prof_allocator {
	PROF_ALLOCATOR_UNKNOWN,
	PROF_ALLOCATOR_DYNAMIC, /* a malloc that a preloaded library can replace */
	PROF_ALLOCATOR_STATIC,
	PROF_ALLOCATOR_GO,
	PROF_ALLOCATOR_GO_AND_C /* Go's, and a dynamic malloc for C code of its own */
};

/* Of the program that @input ran as @name. It is unknown if that is gone, or has been rebuilt. */
prof_error *prof_find_allocator(enum prof_allocator *allocator, const char *name,
				const struct prof_source *input, const prof_options *opts);

#endif
