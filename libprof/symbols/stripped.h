/* Telling apart the places in a program that has no symbols. */
#ifndef PROF_SYMBOLS_STRIPPED_H
#define PROF_SYMBOLS_STRIPPED_H

#include "libprof/model/builder.h"

/*
 * Where a heap's stacks have "???" at several addresses of the program, rename each to
 * "??? [at 0x1090C4]". It changes stacks in place, as prof_name_inlined_frames() does.
 */
prof_error *prof_name_stripped_frames(prof_builder *builder);

/* Whether those addresses differ between two heaps, as in two builds or under ASLR. */
prof_error *prof_stripped_code_has_moved(bool *has_moved, const prof_profile *old,
					 const prof_profile *new);

/* What to tell the user then. */
#define PROF_STRIPPED_CODE_MOVED                                                                   \
	"the code without symbols is not at the same addresses in all inputs, so its sites are "   \
	"one "                                                                                     \
	"\"???\", whose sum can hide a leak"

#endif
