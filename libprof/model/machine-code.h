/* Whether advice on compilers, binaries and Valgrind's flags can apply to a profile. */
#ifndef PROF_MODEL_MACHINE_CODE_H
#define PROF_MODEL_MACHINE_CODE_H

#include "libprof/model/profile.h"

/*
 * Whether the collector saw binaries or instructions, and so took its files and lines from debug
 * information. The format does not tell: PHP and Python write Callgrind's, and anything is folded.
 */
bool prof_is_of_machine_code(const prof_profile *profile);

#endif
