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

/* A flow has no trends. */
static void follow_bands(struct prof_bands *bands, struct prof_trend_meter *meters)
{
	bool is_heap = !bands->timeline.is_flow;
	struct prof_periods timeline;

	if (is_heap)
		prof_periods_open(&timeline, &bands->timeline, NULL);
	for (size_t index = 0; index < bands->timeline.count; index++) {
		bool tells = is_heap && prof_periods_advance(&timeline, index);

		if (!is_recorded(bands, index))
			continue;

		const int64_t *values = prof_bands_at(bands, index);

		note_sizes(bands, values, index);
		for (size_t i = 0; tells && i < bands->list.count; i++) {
			if (values[i])
				prof_trend_add(&meters[i], &timeline, (double)values[i]);
		}
	}
	for (size_t i = 0; is_heap && i < bands->list.count; i++) {
		prof_id frame = bands->list.at[i].frame;

		bands->list.at[i].verdict = prof_judge(
			&meters[i], &timeline,
			frame == PROF_NONE ? PROF_NONE
					   : bands->view.profile->frames.at[frame].function);
	}
}

prof_error *prof_measure_bands(struct prof_bands *bands)
{
	struct prof_trend_meter *meters;

	if (bands->measured)
		return NULL;
	PROF_TRY(PROF_NEW(&meters, bands->list.count));
	follow_bands(bands, meters);
	free(meters);
	bands->measured = true;
	return NULL;
}
