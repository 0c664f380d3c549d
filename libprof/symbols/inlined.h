/* Telling apart the inlined functions of one file that have the same bare name. */
#ifndef PROF_SYMBOLS_INLINED_H
#define PROF_SYMBOLS_INLINED_H

#include "libprof/model/builder.h"

/*
 * Rename the user's inlined frames in the stacks of a heap: "operator()" to "f::operator()", and
 * each of two methods called "add" to "add [in f]". It changes stacks in place, so it comes after
 * the last of them is interned. prof_recorded_name() gives the old names.
 */
prof_error *prof_name_inlined_frames(prof_builder *builder);

#endif
