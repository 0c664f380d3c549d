#include "libprof/analysis/timeline/timeline.h"

#include <math.h>
#include <stdio.h>

/* Shares of the run. */
#define LONGEST_TEARDOWN 0.3
#define LONGEST_PAUSE 0.05

/* Shares of the heap. */
#define LEAST_TEARDOWN 0.03
#define TEARDOWN_NOISE 0.002

static int compare_times(const void *left, const void *right, void *view)
{
	prof_id a = *(const prof_id *)left, b = *(const prof_id *)right;
	int order = PROF_ORDER(prof_slice_time(view, a), prof_slice_time(view, b));

	return order ? order : PROF_ORDER(a, b);
}

static prof_error *list_samples(struct prof_timeline *timeline, bool merges)
{
	const struct prof_view *view = timeline->view;
	struct prof_sample *sample = NULL;
	bool has_progress = !timeline->is_flow &&
			    prof_slice_snapshot(view, view->slices.count - 1)->progress > 0;

	PROF_TRY(PROF_NEW(&timeline->slice_order, view->slices.count));
	for (prof_id i = 0; i < view->slices.count; i++)
		timeline->slice_order[i] = i;
	if (merges)
		prof_sort(timeline->slice_order, view->slices.count, sizeof(prof_id), compare_times,
			  view);
	PROF_TRY(PROF_RESERVE(&timeline->all, view->slices.count));
	for (prof_id i = 0; i < view->slices.count; i++) {
		prof_id slice = timeline->slice_order[i];
		double time = prof_slice_time(view, slice);

		if (!sample || !merges || sample->time != time) {
			prof_id self = (prof_id)timeline->all.count++;

			sample = &timeline->all.at[self];
			*sample = (struct prof_sample){
				time,
				has_progress ? prof_slice_snapshot(view, slice)->progress : time,
				.slices.first = i, .before = self, .after = self};
		}
		sample->slices.count++;
		sample->total += prof_slice_totals(view, slice)[timeline->event];
		if (!prof_slice_snapshot(view, slice)->detailed)
			sample->before = sample->after = PROF_NONE;
	}
	return NULL;
}

/* The loader can take most of a short run, so the wait for a first allocation is one usual gap. */
static void shorten_start_up(struct prof_sample *all, size_t count)
{
	if (count < 3 || all[0].total || !all[1].total)
		return;

	double usual_gap = (all[count - 1].progress - all[1].progress) / (double)(count - 2);

	if (usual_gap > 0)
		all[0].progress = fmax(all[0].progress, all[1].progress - usual_gap);
}

static void link_to_detailed(struct prof_sample *all, size_t count)
{
	for (size_t i = 1; i < count; i++) {
		if (all[i].before == PROF_NONE)
			all[i].before = all[i - 1].before;
	}
	for (size_t i = count - 1; i--;) {
		if (all[i].after == PROF_NONE)
			all[i].after = all[i + 1].after;
	}
}

static void apply_window(struct prof_timeline *timeline)
{
	struct prof_sample *first = timeline->all.at, *last = PROF_LAST(&timeline->all);

	while (first < last && !prof_window_holds(timeline->view, first->time))
		first++;
	while (first < last && !prof_window_holds(timeline->view, last->time))
		last--;
	timeline->samples = first;
	timeline->count = (size_t)(last - first) + 1;
	for (; first <= last; first++)
		timeline->detailed_count += prof_sample_is_detailed(first);
}

/* Where no sample is detailed, the others must do. */
static bool is_best_known(const struct prof_timeline *timeline, size_t index)
{
	return !timeline->detailed_count || prof_sample_is_detailed(&timeline->samples[index]);
}

size_t prof_timeline_first(const struct prof_timeline *timeline)
{
	size_t first = 0;

	while (first < timeline->last && !is_best_known(timeline, first))
		first++;
	return first;
}

static size_t find_last(const struct prof_timeline *timeline)
{
	size_t last = timeline->count - 1;

	while (last && (!is_best_known(timeline, last) ||
			prof_sample_snapshot(timeline, &timeline->samples[last])->closes_file))
		last--;
	return last;
}

/*
 * Where the teardown begins: the fall of the total with which the run ends. It may pause, and rise
 * a little, since destructors allocate too. With none, that is @end.
 */
static size_t find_teardown(const struct prof_timeline *timeline, size_t end)
{
	const struct prof_sample *samples = timeline->samples;
	double duration = samples[end].progress - samples->progress;
	size_t top = end;

	if (timeline->is_flow || !prof_may_end_in_exit(timeline))
		return end;
	for (size_t i = end; i--;) {
		double rise = (double)samples[i].total - (double)samples[top].total;
		double noise = TEARDOWN_NOISE * (double)samples[top].total;
		bool has_paused = i + 1 < top && samples[top].progress - samples[i + 1].progress >
							 LONGEST_PAUSE * duration;

		if (rise < -noise || has_paused)
			break;
		if (rise > noise)
			top = i;
	}
	bool is_teardown =
		samples[end].progress - samples[top].progress <= LONGEST_TEARDOWN * duration &&
		(double)samples[end].total < (1 - LEAST_TEARDOWN) * (double)samples[top].total;

	return is_teardown ? top : end;
}

size_t prof_timeline_end(const struct prof_timeline *timeline)
{
	size_t end = timeline->count - 1;

	return end - (end && prof_sample_snapshot(timeline, &timeline->samples[end])->closes_file);
}

/* The last detailed sample before the teardown, or one in it that still holds more. */
static size_t find_before_exit(const struct prof_timeline *timeline)
{
	const struct prof_sample *samples = timeline->samples;
	size_t best = timeline->last;

	for (size_t i = best, latest = best; latest > timeline->teardown && i--;) {
		if (!is_best_known(timeline, i))
			continue;
		latest = i;
		best = samples[i].total > samples[best].total ? i : best;
	}
	return best;
}

void prof_timeline_add_up(struct prof_timeline *timeline)
{
	const struct prof_sample *samples = timeline->samples;
	size_t peak = 0, detailed_peak = timeline->last;

	timeline->sum = 0;
	timeline->area = 0;
	for (size_t i = timeline->count; i--;) {
		if (samples[i].total >= samples[peak].total)
			peak = i;
		if (samples[i].total >= samples[detailed_peak].total && is_best_known(timeline, i))
			detailed_peak = i;
	}
	timeline->detailed_peak = detailed_peak;
	timeline->peak = samples[peak].total > samples[detailed_peak].total ? peak : detailed_peak;
	for (size_t i = 0; i < timeline->count; i++) {
		if (timeline->is_flow)
			timeline->area = (double)(timeline->sum += samples[i].total);
		else if (i)
			timeline->area +=
				(samples[i].time - samples[i - 1].time) *
				((double)samples[i].total + (double)samples[i - 1].total) / 2;
	}
}

prof_error *prof_timeline_open(struct prof_timeline *timeline, const struct prof_view *view,
			       size_t event, enum prof_sampling sampling)
{
	*timeline = (struct prof_timeline){
		.view = view,
		.event = event,
		.is_flow = view->profile->events.at[event].rule == PROF_FLOW,
		.time_unit = prof_view_time_unit(view),
		.step = prof_view_time_step(view),
	};
	PROF_TRY(list_samples(timeline, timeline->is_flow && sampling == PROF_BY_TIME));
	shorten_start_up(timeline->all.at, timeline->all.count);
	link_to_detailed(timeline->all.at, timeline->all.count);
	apply_window(timeline);
	timeline->last = find_last(timeline);
	timeline->teardown = find_teardown(timeline, prof_timeline_end(timeline));
	timeline->before_exit = find_before_exit(timeline);
	prof_timeline_add_up(timeline);
	return NULL;
}

struct prof_digits prof_timeline_step_words(const struct prof_timeline *timeline)
{
	static const char *const units[] = {"us", "ms", "s"};
	long long count = llround(timeline->step * 1e6);
	struct prof_digits words;
	size_t unit = 0;

	for (; count >= 1000 && unit + 1 < PROF_COUNT(units); unit++)
		count /= 1000;
	snprintf(words.text, sizeof words.text, "%lld %s", count, units[unit]);
	return words;
}

void prof_timeline_close(struct prof_timeline *timeline)
{
	free(timeline->all.at);
	free(timeline->slice_order);
	*timeline = (struct prof_timeline){0};
}
