/* Telling one build of a binary from another by the size of its code, where no build id can. */
#ifndef PROF_DEBUGINFO_LAYOUT_H
#define PROF_DEBUGINFO_LAYOUT_H

#include "libprof/debuginfo/binary.h"

enum prof_fit {
	PROF_FITS_NOT,    /* it would not be all code */
	PROF_FITS_INSIDE, /* the code has grown, or the process split its mapping */
	PROF_FITS_EXACTLY
};

/* How an executable mapping of @size bytes from @offset in the file compares with its segments. */
enum prof_fit prof_binary_fit(const struct prof_binary *binary, uint64_t offset, uint64_t size);

#endif
