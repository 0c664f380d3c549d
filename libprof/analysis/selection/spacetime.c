/* The area under each stack's costs, by the trapezoid rule: that of its band in a graph. */
#include "libprof/analysis/selection/steps.h"

#include "libprof/analysis/timeline/estimate.h"
#include "libprof/base/number.h"
#include "libprof/base/units.h"

#include <math.h>
#include <stdio.h>

#define GREATEST_AREA 4e18L /* fits in 63 bits with room to round */
#define LEAST_AREA 1e4L     /* below this, rounding would show in a share */
#define FINEST_EXPONENT (-9)

struct integral {
	const struct prof_view *view;
	PROF_ARRAY(prof_id) keys; /* a row each, and the last row is for what has no cell */
	prof_id *row_of_key;
	size_t row_count;
	long double *areas;
};

static long double *area_at(const struct integral *integral, size_t row, size_t event)
{
	return &integral->areas[row * integral->view->event_count + event];
}

static void add_sample(struct integral *integral, struct prof_estimator *estimator, size_t index)
{
	const struct prof_timeline *timeline = estimator->timeline;
	const struct prof_sample *sample = &timeline->samples[index];
	const prof_id *rows = integral->row_of_key;
	long double before = sample[index ? -1 : 0].time;
	long double weight = (sample[index + 1 < timeline->count].time - before) / 2;
	int64_t unplaced = sample->total;

	if (prof_sample_is_detailed(sample)) {
		PROF_EACH_CELL(cell, timeline, sample) {
			*area_at(integral, rows[integral->view->keys[cell]], timeline->event) +=
				weight * (long double)prof_cell_value(timeline, cell);
			unplaced -= prof_cell_value(timeline, cell);
		}
	} else {
		prof_estimate(estimator, sample);
		for (size_t i = 0; i < estimator->count; i++)
			*area_at(integral, rows[estimator->costs[i].key], timeline->event) +=
				weight * (long double)estimator->costs[i].cost;
		unplaced = estimator->unplaced;
	}
	*area_at(integral, integral->row_count - 1, timeline->event) +=
		weight * (long double)unplaced;
}

/* *@size becomes at least the sum of the areas' sizes. */
static prof_error *integrate_event(struct prof_view *view, struct integral *integral, size_t event,
				   long double *size)
{
	struct prof_estimator estimator = {0};
	struct prof_timeline timeline;
	long double sum = 0;
	prof_error *err;

	if ((err = prof_timeline_open(&timeline, view, event, PROF_BY_SNAPSHOT)) ||
	    (err = prof_estimator_open(&estimator, &timeline)))
		goto done;
	for (size_t i = 0; i < timeline.count; i++)
		add_sample(integral, &estimator, i);
	for (size_t row = 0; row < integral->row_count; row++)
		sum += fabsl(*area_at(integral, row, event));
	*size = fmaxl(*size, sum);
	if (event == view->event)
		view->origin.peak =
			prof_sample_slice(&timeline, &timeline.samples[timeline.peak], 0)->snapshot;
	if (prof_timeline_has_estimates(&timeline) && !view->estimate)
		view->estimate = "shares are interpolated between the detailed snapshots";
done:
	prof_estimator_close(&estimator);
	prof_timeline_close(&timeline);
	return err;
}

static bool has_fractional_times(const struct prof_view *view)
{
	for (size_t i = 0; i < view->slices.count; i++) {
		if (floor(prof_slice_snapshot(view, i)->time) != prof_slice_snapshot(view, i)->time)
			return true;
	}
	return false;
}

/* The recorded unit of time is kept unless @area would overflow in it, or be lost in rounding. */
static int choose_exponent(const struct prof_view *view, long double area)
{
	int exponent = 0;

	while (area / powl(10, exponent) > GREATEST_AREA)
		exponent += 3;
	if (area > 0 && has_fractional_times(view)) {
		while (area / powl(10, exponent) < LEAST_AREA && exponent > FINEST_EXPONENT)
			exponent -= 3;
	}
	return exponent;
}

static prof_error *name_unit(struct prof_view *view)
{
	static const char *const fractions[] = {"ms", "us", "ns"};
	const char *unit = prof_time_unit_words(view->profile->time_unit);
	int exponent = view->origin.time_exponent;
	char *suffix;

	if (exponent < 0 && strcmp(unit, "s") == 0) {
		unit = fractions[-exponent / 3 - 1];
		exponent = 0;
	}
	if ((exponent ? asprintf(&suffix, " x 10^%d %s", exponent, unit)
		      : asprintf(&suffix, " x %s", unit)) < 0)
		return prof_no_memory();
	view->unit_suffix = view->own.unit_suffix = suffix;
	return NULL;
}

/* Rounding the running sum keeps each cost within 1 of its area, and the total right. */
static void round_areas(const struct integral *integral, size_t event, int exponent, int64_t *costs)
{
	long double step = powl(10, exponent), sum = 0;
	int64_t given = 0;

	for (size_t row = 0; row < integral->row_count; row++) {
		sum += *area_at(integral, row, event);

		int64_t rounded = llroundl(sum / step);

		costs[row * integral->view->event_count + event] = rounded - given;
		given = rounded;
	}
}

/* Under "focus", what has no cell is the rest of the heap. */
static prof_error *replace_cells(struct prof_view *view, const struct integral *integral,
				 bool is_focused)
{
	size_t count = integral->row_count, width = view->event_count;
	int64_t *costs = NULL;
	prof_id *keys = NULL;
	prof_error *err;

	if ((err = PROF_NEW(&keys, count)) || (err = PROF_NEW(&costs, count * width)) ||
	    (is_focused && (err = PROF_NEW(&view->origin.whole, width))))
		goto failed;
	for (size_t row = 0; row < count - 1; row++)
		keys[row] = integral->keys.at[row];
	for (size_t event = 0; event < width; event++)
		round_areas(integral, event, view->origin.time_exponent, costs);
	for (size_t row = 0; row < count && is_focused; row++)
		prof_add_costs(view->origin.whole, costs + row * width, width);
	if (is_focused || prof_all_zero(costs + (count - 1) * width, width))
		count--;
	else if ((err = prof_view_unplaced_key(view, &keys[count - 1])))
		goto failed;
	prof_view_adopt_cells(view, keys, costs, count);
	view->slices.at[0] =
		(struct prof_slice){.snapshot = view->origin.peak, .cells.count = (uint32_t)count};
	view->slices.count = 1;
	prof_view_sum_totals(view);
	return NULL;
failed:
	free(keys);
	free(costs);
	return err;
}

static prof_error *integrate(struct prof_view *view, struct integral *integral, bool is_focused)
{
	long double greatest = 0;

	PROF_TRY(prof_new_ids(&integral->row_of_key, prof_view_key_count(view)));
	for (size_t cell = 0; cell < view->cell_count; cell++) {
		if (integral->row_of_key[view->keys[cell]] != PROF_NONE)
			continue;
		integral->row_of_key[view->keys[cell]] = (prof_id)integral->keys.count;
		PROF_TRY(PROF_APPEND(&integral->keys, view->keys[cell]));
	}
	integral->row_count = integral->keys.count + 1;
	PROF_TRY(PROF_NEW(&integral->areas, integral->row_count * view->event_count));
	for (size_t event = 0; event < view->event_count; event++)
		PROF_TRY(integrate_event(view, integral, event, &greatest));
	if (!isfinite(greatest))
		return prof_overflow();
	view->origin.time_exponent = choose_exponent(view, greatest);
	PROF_TRY(name_unit(view));
	return replace_cells(view, integral, is_focused);
}

prof_error *prof_integrate_over_time(struct prof_view *view, bool is_focused)
{
	struct integral integral = {.view = view};

	if (view->origin.first_time >= view->origin.last_time)
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "--spacetime needs snapshots from more than one moment");

	prof_error *err = integrate(view, &integral, is_focused);

	free(integral.areas);
	free(integral.keys.at);
	free(integral.row_of_key);
	return err;
}
