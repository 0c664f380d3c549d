/* What each band does over time. */
#include "libprof/analysis/bands/steps.h"

/* Where no sample is detailed, the others must do. */
static bool is_recorded(const struct prof_bands *bands, size_t index)
{
	return !bands->timeline.detailed_count ||
	       prof_sample_is_detailed(&bands->timeline.samples[index]);
}

static void note_size(struct prof_band *band, const struct prof_timeline *timeline, size_t index,
		      int64_t value)
{
	if (index == timeline->last)
		band->last = value;
	band->most = PROF_MAX(band->most, value);
	if (timeline->is_flow)
		band->sum += value;
}

static void follow_bands(struct prof_bands *bands, struct prof_history *histories)
{
	struct prof_periods periods = bands->periods;

	for (size_t index = 0; index < bands->timeline.count; index++) {
		bool is_sample = prof_periods_advance(&periods, index);

		if (!is_recorded(bands, index))
			continue;

		const int64_t *values = prof_bands_at(bands, index);

		for (size_t i = 0; i < bands->present_count; i++) {
			prof_id band = bands->present[i];

			note_size(&bands->list.at[band], &bands->timeline, index, values[band]);
			if (is_sample && values[band])
				prof_history_add(&histories[band], &periods, (double)values[band]);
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
