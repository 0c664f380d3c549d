/* Amounts and shares as people read them, in tables, captions, notes and pictures alike. */
#ifndef PROF_BASE_AMOUNTS_H
#define PROF_BASE_AMOUNTS_H

#include "libprof/base/number.h"
#include "libprof/base/value.h"

/*
 * "1,234,567"; for the @unit "bytes", "512 B" or "12.9 MiB"; for "bytes x ms", "1.2 GiB x ms"; for
 * a unit of time, "1.50 s". Zero is "0". @unit may be NULL.
 */
struct prof_digits prof_amount(int64_t value, const char *unit);

/* The same for an integer or a real. */
struct prof_digits prof_amount_of(prof_value value, const char *unit);

/* "12.5%" for 0.125. A little is "<0.1%", and nearly all is "99.9%". */
struct prof_digits prof_percent(double fraction);
struct prof_digits prof_percent_to(double fraction, int decimals);

/* @first and then @second, which is left out if it does not fit. */
struct prof_digits prof_digits_join(const char *first, const char *second);

/* "" for 1, else "s". */
static inline const char *prof_plural(size_t count)
{
	return count == 1 ? "" : "s";
}

#endif
