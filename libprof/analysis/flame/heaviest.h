/* Choosing what is worth its room. */
#ifndef PROF_FLAME_HEAVIEST_H
#define PROF_FLAME_HEAVIEST_H

#include "libprof/base/array.h"

/*
 * Leave the @limit greatest of @count @weights, the earlier of equal ones, and set the others to 0.
 * No weight is negative. *@dropped is how many this changed.
 */
prof_error *prof_keep_heaviest(double *weights, size_t count, size_t limit, size_t *dropped);

#endif
