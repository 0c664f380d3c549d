/* Telling apart the places in a program that has no symbols. */
#ifndef PROF_SYMBOLS_STRIPPED_H
#define PROF_SYMBOLS_STRIPPED_H

#include "libprof/model/builder.h"

/*
 * Where a heap's stacks have "???" at several addresses of the program, rename each to
 * "??? [at 0x1090C4]". It changes stacks in place, as prof_name_inlined_frames() does.
 */
prof_error *prof_name_stripped_frames(prof_builder *builder);

#endif
