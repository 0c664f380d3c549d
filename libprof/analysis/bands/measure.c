/* What each band does over time. */
#include "libprof/analysis/bands/steps.h"

#define LONGEST_EXIT 0.15 /* of the run */

/* What is noted of a band on the way through the samples. */
struct course {
	struct prof_trend_meter meter;
	int64_t recorded;    /* in the latest sample that is no estimate */
	size_t steps, rises; /* from one such sample to the next */
	bool has_halved;     /* since its greatest so far */
};

/* Where no sample is detailed, the others must do. */
static bool is_recorded(const struct prof_bands *bands, size_t index)
{
	return !bands->detailed_count || prof_sample_is_detailed(&bands->samples[index]);
}

/* The last sample before a short, steep fall of the total to the end: the program is tidying up. */
static size_t before_exit(const struct prof_bands *bands)
{
	const struct prof_sample *first = bands->samples, *end = first + bands->sample_count - 1;
	const struct prof_sample *top = end;

	for (const struct prof_sample *at = end; at > first && at[-1].total >= at->total; at--)
		top = at[-1].total > at->total ? at - 1 : top;

	bool is_exit = end->total <= top->total / 4 * 3 &&
		       end->time - top->time <= LONGEST_EXIT * (end->time - first->time);

	return (size_t)((is_exit ? top : end) - first);
}

/* The samples that trends go by, which begin and end with one that is no estimate. */
static struct prof_range telling_samples(const struct prof_bands *bands)
{
	size_t first = 0, last = PROF_MIN(before_exit(bands), bands->last);
	double start = bands->samples->time, end = bands->samples[bands->last].time;

	while (first < bands->last && !is_recorded(bands, first))
		first++;
	while (last > first && !is_recorded(bands, last))
		last--;
	/* Better to go by a sample from the exit than to lose much of the run. */
	if (last <= first || end - bands->samples[last].time > (end - start) / 4)
		last = bands->last;
	return (struct prof_range){(uint32_t)first, (uint32_t)(last - first + 1)};
}

static void note_sizes(struct prof_bands *bands, const int64_t *values, size_t index)
{
	for (size_t i = 0; i < bands->list.count; i++) {
		struct prof_band *band = &bands->list.at[i];

		if (index == bands->last)
			band->last = values[i];
		if (is_recorded(bands, index))
			band->most = PROF_MAX(band->most, values[i]);
		if (prof_bands_are_flows(bands))
			band->sum += values[i];
	}
}

/* Estimates count too: a dip of the total between two detailed samples is no estimate. */
static void follow_bands(struct prof_bands *bands, struct course *courses,
			 struct prof_timeline *timeline)
{
	struct prof_range telling = telling_samples(bands);
	size_t first = telling.first, last = first + telling.count - 1;

	*timeline = (struct prof_timeline){.start = bands->samples[first].time,
					   .end = bands->samples[bands->last].time};
	for (size_t index = 0; index < bands->sample_count; index++) {
		const int64_t *values = prof_bands_at(bands, index);

		note_sizes(bands, values, index);
		if (index < first || index > last)
			continue;
		prof_timeline_advance(timeline, bands->samples[index].time);
		for (size_t i = 0; i < bands->list.count; i++) {
			if (values[i])
				prof_trend_add(&courses[i].meter, timeline, (double)values[i]);
			courses[i].has_halved |= (double)values[i] < courses[i].meter.peak / 2;
			if (!is_recorded(bands, index))
				continue;
			courses[i].steps += index > first;
			courses[i].rises += index > first && values[i] > courses[i].recorded;
			courses[i].recorded = values[i];
		}
	}
}

static int64_t below_threshold(const struct prof_bands *bands, const struct prof_sample *sample)
{
	const struct prof_view *view = &bands->view;
	int64_t sum = 0;

	PROF_EACH_CELL(cell, bands, sample) {
		if (view->profile->frames.at[prof_view_frame(view, cell)].function ==
		    PROF_BELOW_THRESHOLD)
			sum += prof_cell_value(view, cell);
	}
	return sum;
}

static struct prof_verdict judge(const struct course *course, const struct prof_timeline *timeline)
{
	struct prof_verdict verdict = prof_judge(&course->meter, timeline);

	/* Interpolation makes a slope of a single step. */
	if (verdict.trend == PROF_GROWING && course->steps > 2 && course->rises < 2)
		return (struct prof_verdict){PROF_STEADY, 0};
	/* A late rise leaves the last floor far below the greatest size, just as a fall does. */
	if (verdict.trend != PROF_GROWING && !course->has_halved)
		verdict.trend = PROF_STEADY;
	return verdict;
}

static void judge_trends(struct prof_bands *bands, const struct course *courses,
			 const struct prof_timeline *timeline)
{
	struct prof_range telling = telling_samples(bands);
	int64_t unlisted =
		below_threshold(bands, &bands->samples[telling.first + telling.count - 1]);
	bool can_tell = timeline->start < timeline->end && !prof_bands_are_flows(bands) &&
			!prof_bands_detail_ends_early(bands);

	for (size_t i = 0; i < bands->list.count; i++) {
		struct prof_band *band = &bands->list.at[i];
		/* These two only follow the other bands, and the collector's threshold. */
		bool is_echo =
			band->kind == PROF_BAND_HEAP_ADMIN || band->kind == PROF_BAND_UNATTRIBUTED;
		bool may_be_unlisted = band->kind == PROF_BAND_CODE && !courses[i].recorded &&
				       band->most <= unlisted;

		band->verdict = judge(&courses[i], timeline);
		band->has_trend = can_tell && !is_echo &&
				  (!may_be_unlisted || band->verdict.trend == PROF_GROWING);
	}
}

prof_error *prof_measure_bands(struct prof_bands *bands)
{
	struct prof_timeline timeline;
	struct course *courses;

	if (bands->measured)
		return NULL;
	PROF_TRY(PROF_NEW(&courses, bands->list.count));
	follow_bands(bands, courses, &timeline);
	judge_trends(bands, courses, &timeline);
	free(courses);
	bands->measured = true;
	return NULL;
}
