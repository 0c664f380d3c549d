/*
 * Counts such as 0.25, which flamegraph.pl allows and the model cannot hold. Each stack's sum is
 * rounded, and a second event has it in millionths, so that weights in seconds keep their shares.
 */
#ifndef PROF_FORMATS_FOLDED_FRACTIONS_H
#define PROF_FORMATS_FOLDED_FRACTIONS_H

#include "libprof/model/builder.h"

#define PROF_FOLDED_FINE_EVENT "microsamples"

/* Of one input. A zeroed one is unused; free(sums.at) releases it. */
struct prof_fractions {
	bool is_used;
	PROF_ARRAY(double) sums; /* by stack */
};

/* Begin, from the whole counts that the open snapshot has of @event. */
prof_error *prof_fractions_begin(struct prof_fractions *fractions, const prof_builder *builder,
				 prof_id event);

/* Add @value to @stack. *@step, unless that is NULL, is how far its rounded sum moves. */
prof_error *prof_fractions_add(struct prof_fractions *fractions, prof_id stack, double value,
			       int64_t *step);

/* Give the open snapshot the second event, and show that first if rounding is far out. */
prof_error *prof_fractions_finish(const struct prof_fractions *fractions, prof_builder *builder);

#endif
