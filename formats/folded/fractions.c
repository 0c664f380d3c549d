#include "formats/folded/fractions.h"

#include <math.h>

#define FINE_EVENT "microsamples"
#define MILLION 1000000
#define MOST_MILLIONTHS 0x1p62
#define HARMLESS_ERROR 0.001 /* of the total: tables show shares to 0.1% */

prof_error *prof_fractions_add(struct prof_fractions *fractions, prof_id stack, double value,
			       int64_t *step)
{
	PROF_TRY(PROF_EXTEND(&fractions->sums, (size_t)stack + 1, 0));

	double *sum = &fractions->sums.at[stack], before = round(*sum);

	fractions->has_any |= value != round(value);
	*sum += value;
	*step = llround(round(*sum) - before);
	return NULL;
}

prof_error *prof_note_samples(prof_builder *builder, prof_id stack, int64_t count)
{
	PROF_TRY(PROF_EXTEND(&builder->folded.cells, builder->profile->cell_keys.count, 0));
	builder->folded.cells.at[builder->cell_of_key.at[stack]].whole += count;
	return NULL;
}

void prof_note_fractions(prof_builder *builder, const struct prof_fractions *fractions)
{
	builder->folded.has_fractions |= fractions->has_any;
	for (size_t stack = 0; stack < fractions->sums.count; stack++) {
		double rest = fractions->sums.at[stack] - round(fractions->sums.at[stack]);

		if (rest != 0)
			builder->folded.cells.at[builder->cell_of_key.at[stack]].millionths +=
				llround(rest * MILLION);
	}
}

static prof_error *fill_event(prof_builder *builder, prof_id event)
{
	const struct prof_snapshot *snapshots = builder->profile->snapshots.at;
	size_t snapshot = 0;

	for (prof_id cell = 0; cell < builder->folded.cells.count; cell++) {
		struct prof_fine_count count = builder->folded.cells.at[cell];

		while (cell - snapshots[snapshot].cells.first >= snapshots[snapshot].cells.count)
			snapshot++;
		PROF_TRY(prof_builder_amend(builder, snapshot, cell, event,
					    count.whole * MILLION + count.millionths));
	}
	return NULL;
}

prof_error *prof_add_microsamples(prof_builder *builder)
{
	double total = 0, error = 0;
	prof_id event;

	if (!builder->folded.has_fractions)
		return NULL;
	for (size_t cell = 0; cell < builder->folded.cells.count; cell++) {
		struct prof_fine_count count = builder->folded.cells.at[cell];

		total += fabs((double)count.whole * MILLION + (double)count.millionths);
		error += fabs((double)count.millionths);
	}
	if (total > MOST_MILLIONTHS)
		return NULL;
	PROF_TRY(prof_builder_event(builder, prof_span_of(FINE_EVENT), "", PROF_FLOW, &event));
	PROF_TRY(prof_builder_resume(builder));
	prof_builder_close(builder);
	/* It lacks the samples of inputs in other formats. */
	if (error > total * HARMLESS_ERROR &&
	    builder->folded.input_count == builder->profile->inputs.count)
		builder->default_event = FINE_EVENT;
	return fill_event(builder, event);
}
