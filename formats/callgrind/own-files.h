/*
 * Callgrind gives a function the file of its first instruction, which in optimised code is often
 * inlined from a header. Such a function belongs to the file that its own lines are in.
 */
#ifndef PROF_FORMATS_CALLGRIND_OWN_FILES_H
#define PROF_FORMATS_CALLGRIND_OWN_FILES_H

#include "libprof/model/builder.h"

/* This comes after the last input, since each of them knows a function by its recorded file. */
prof_error *prof_move_to_own_files(prof_builder *builder);

#endif
