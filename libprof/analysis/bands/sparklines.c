#include "libprof/analysis/bands/sparklines.h"

static size_t span_of(const struct prof_timeline *timeline, size_t index)
{
	double duration = timeline->samples[timeline->last].time - timeline->samples->time;
	double elapsed = timeline->samples[index].time - timeline->samples->time;

	if (!(elapsed > 0 && duration > 0))
		return 0;
	return (size_t)(PROF_MIN(elapsed / duration, 1) * (PROF_SPARKLINE_POINTS - 1));
}

prof_error *prof_find_sparklines(struct prof_sparklines *lines, struct prof_bands *bands)
{
	const struct prof_timeline *timeline = &bands->timeline;
	size_t latest = 0;

	lines->count = 0;
	PROF_TRY(PROF_NEW(&lines->values, bands->list.count));
	for (size_t index = 0; index <= timeline->last; index++) {
		if (prof_is_estimated_at(timeline, index))
			continue;
		if (!lines->count || span_of(timeline, index) > latest) {
			latest = span_of(timeline, index);
			lines->times[lines->count++] = timeline->samples[index].time;
		}

		const int64_t *values = prof_bands_at(bands, index);

		for (size_t i = 0; i < bands->present_count; i++) {
			prof_id band = bands->present[i];
			int64_t *point = &lines->values[band][lines->count - 1];

			*point = PROF_MAX(*point, values[band]);
		}
	}
	return NULL;
}
