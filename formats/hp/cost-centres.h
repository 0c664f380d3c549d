/* GHC's names for the bands of a census by cost centre, such as "(326)parse/loop/serve/main". */
#ifndef PROF_FORMATS_HP_COST_CENTRES_H
#define PROF_FORMATS_HP_COST_CENTRES_H

#include "libprof/base/text.h"

/* What GHC ends a name with when it is longer than +RTS -L allows. */
#define PROF_GHC_CUT "..."

/* The root of a stack that GHC has cut short. */
#define PROF_GHC_UNKNOWN_CALLERS "(unknown callers)"

#define PROF_GHC_SAMPLING_ADVICE "run for longer, or with +RTS -i0.01"

/*
 * The cost centres in the name of @band, innermost first; or nothing, if it is a band of another
 * kind of census. @job is the file's JOB line.
 */
struct prof_span prof_cost_centres_in(const char *band, const char *job);

/* Take the first cost centre, and the slash after it, off @list. */
struct prof_span prof_take_cost_centre(struct prof_span *list);

#endif
