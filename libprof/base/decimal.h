/* Printing the reals that profiles are full of, ratios and times, ten times as fast as printf(). */
#ifndef PROF_BASE_DECIMAL_H
#define PROF_BASE_DECIMAL_H

#include "libprof/base/number.h"

/*
 * What "%.15g", "%.16g" or "%.17g" gives, whichever is the first to read back as @value. False for
 * a value that is outside 1e-15 to 1e14 in size, or whose rounding is a close call.
 */
bool prof_print_common_real(double value, struct prof_digits *out);

#endif
