#include "formats/folded/fractions.h"

#include <math.h>

#define MILLION 1e6
#define MOST_MILLIONTHS 0x1p62
#define HARMLESS_ERROR 0.001 /* of the total: tables show shares to 0.1% */

prof_error *prof_fractions_begin(struct prof_fractions *fractions, const prof_builder *builder,
				 prof_id event)
{
	const prof_profile *profile = builder->profile;

	fractions->is_used = true;
	PROF_TRY(PROF_EXTEND(&fractions->sums, profile->stacks.count, 0));
	for (size_t cell = builder->first_cell; cell < profile->cell_keys.count; cell++)
		fractions->sums.at[profile->cell_keys.at[cell]] =
			(double)prof_cell_costs(profile, cell)[event];
	return NULL;
}

prof_error *prof_fractions_add(struct prof_fractions *fractions, prof_id stack, double value,
			       int64_t *step)
{
	PROF_TRY(PROF_EXTEND(&fractions->sums, (size_t)stack + 1, 0));

	double *sum = &fractions->sums.at[stack], before = round(*sum);

	*sum += value;
	if (step)
		*step = llround(round(*sum) - before);
	return NULL;
}

prof_error *prof_fractions_finish(const struct prof_fractions *fractions, prof_builder *builder)
{
	const double *sums = fractions->sums.at;
	double total = 0, error = 0;
	prof_id event = prof_find_event(builder->profile, prof_span_of(PROF_FOLDED_FINE_EVENT));

	for (size_t stack = 0; stack < fractions->sums.count; stack++) {
		total += fabs(sums[stack]);
		error += fabs(sums[stack] - round(sums[stack]));
	}
	if (total * MILLION > MOST_MILLIONTHS)
		return event == PROF_NONE ? NULL : prof_overflow();
	/* The event would lack the counts of the earlier inputs. */
	if (event == PROF_NONE && builder->labels.input)
		return NULL;
	PROF_TRY(prof_builder_event(builder, prof_span_of(PROF_FOLDED_FINE_EVENT), "", PROF_FLOW,
				    &event));
	PROF_TRY(prof_builder_resume(builder));
	for (prof_id stack = 0; stack < fractions->sums.count; stack++) {
		if (sums[stack] != 0)
			PROF_TRY(prof_builder_add_one(builder, stack, event,
						      llround(sums[stack] * MILLION)));
	}
	if (error > total * HARMLESS_ERROR)
		builder->default_event = PROF_FOLDED_FINE_EVENT;
	return NULL;
}
