#include "libprof/analysis/report/moments.h"

static bool is_essential(const struct prof_timeline *timeline, size_t sample)
{
	const struct prof_sample *peak = &timeline->samples[timeline->peak];
	size_t among_all = prof_timeline_offset(timeline) + sample;

	/* A peak that is not detailed is stood in for by its neighbours. */
	return sample == timeline->detailed_peak || sample == timeline->last ||
	       sample == timeline->before_exit || among_all == peak->before ||
	       among_all == peak->after;
}

/* The middle one, then the middles of the halves, and so on. */
static prof_error *add_by_halving(struct prof_moments *moments, const size_t *samples, size_t count)
{
	size_t step = 1;

	while (step <= count / 2)
		step *= 2;
	for (; step; step /= 2) {
		for (size_t number = step; number <= count; number += 2 * step)
			PROF_TRY(PROF_APPEND(&moments->samples, samples[number - 1]));
	}
	return NULL;
}

prof_error *prof_order_moments(struct prof_moments *moments, const struct prof_timeline *timeline,
			       const bool *eligible)
{
	PROF_ARRAY(size_t) others = {0};
	prof_error *err = NULL;

	for (size_t i = 0; !err && i < timeline->count; i++) {
		if (!prof_sample_is_detailed(&timeline->samples[i]))
			continue;
		if (is_essential(timeline, i))
			err = PROF_APPEND(&moments->samples, i);
		else if (eligible[i])
			err = PROF_APPEND(&others, i);
	}
	moments->essential = moments->samples.count;
	if (!err)
		err = add_by_halving(moments, others.at, others.count);
	free(others.at);
	return err;
}
