/* What each band does over time. */
#include "libprof/analysis/bands/steps.h"

/* Where no sample is detailed, the others must do. */
static bool is_recorded(const struct prof_bands *bands, size_t index)
{
	return !bands->timeline.detailed_count ||
	       prof_sample_is_detailed(&bands->timeline.samples[index]);
}

static void note_sizes(struct prof_bands *bands, const int64_t *values, size_t index)
{
	for (size_t i = 0; i < bands->list.count; i++) {
		struct prof_band *band = &bands->list.at[i];

		if (index == bands->timeline.last)
			band->last = values[i];
		band->most = PROF_MAX(band->most, values[i]);
		if (bands->timeline.is_flow)
			band->sum += values[i];
	}
}

static void follow_bands(struct prof_bands *bands, struct prof_history *histories)
{
	struct prof_periods periods = bands->periods;

	for (size_t index = 0; index < bands->timeline.count; index++) {
		bool is_sample = prof_periods_advance(&periods, index);

		if (!is_recorded(bands, index))
			continue;

		const int64_t *values = prof_bands_at(bands, index);

		note_sizes(bands, values, index);
		for (size_t i = 0; is_sample && i < bands->list.count; i++) {
			if (values[i])
				prof_history_add(&histories[i], &periods, (double)values[i]);
		}
	}
	for (size_t i = 0; i < bands->list.count; i++) {
		prof_id frame = bands->list.at[i].frame;

		bands->list.at[i].verdict = prof_judge(
			&histories[i], &periods,
			frame == PROF_NONE ? PROF_NONE
					   : bands->view.profile->frames.at[frame].function);
	}
}

prof_error *prof_measure_bands(struct prof_bands *bands)
{
	struct prof_history *histories;

	if (bands->measured)
		return NULL;
	PROF_TRY(PROF_NEW(&histories, bands->list.count));
	follow_bands(bands, histories);
	free(histories);
	bands->measured = true;
	return NULL;
}
