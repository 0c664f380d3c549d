/*
 * Counts such as 0.25, which flamegraph.pl allows and the model cannot hold. Each stack's sum is
 * rounded, and a second event has it in millionths, so that weights in seconds keep their shares.
 */
#ifndef PROF_FORMATS_FOLDED_FRACTIONS_H
#define PROF_FORMATS_FOLDED_FRACTIONS_H

#include "libprof/model/builder.h"

/* Of one input. A zeroed one is empty; free(sums.at) releases it. */
struct prof_fractions {
	PROF_ARRAY(double) sums; /* by stack: of the counts that were not written as integers */
	bool has_any;
};

/* Add @value to @stack. *@step is how far its rounded sum moves. */
prof_error *prof_fractions_add(struct prof_fractions *fractions, prof_id stack, double value,
			       int64_t *step);

/* Note that @count samples have just been added to @stack in the open snapshot. */
prof_error *prof_note_samples(prof_builder *builder, prof_id stack, int64_t count);

/* After an input's last sample: note what rounding has left out. */
void prof_note_fractions(prof_builder *builder, const struct prof_fractions *fractions);

/*
 * After the last input, so that their order does not matter: add the second event if any had
 * fractions, and show that first if rounding is far out.
 */
prof_error *prof_add_microsamples(prof_builder *builder);

#endif
