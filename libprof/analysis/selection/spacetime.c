/*
 * The area under each stack's costs, by the trapezoid rule.
 *
 * That rule gives each snapshot a weight: half the time between its neighbours. A snapshot without
 * detail lends its weight to the detailed ones on either side, in proportion to their nearness.
 * So shares are interpolated, and the areas add up to the area under the totals.
 */
#include "libprof/analysis/selection/steps.h"

#include "libprof/base/keys.h"
#include "libprof/base/number.h"

#include <math.h>
#include <stdio.h>

#define GREATEST_AREA 4e18L /* fits in 63 bits with room to round */
#define LEAST_AREA 1e4L     /* below this, rounding would show in a share */
#define FINEST_EXPONENT (-9)

/* One slice, for one event. */
struct sample {
	long double time, weight;
	long double placed;   /* the cost of its sites, which leaves out heap-admin and stack(s) */
	long double unplaced; /* the cost that it has no cells for */
	long double borrowed; /* the area that other snapshots have lent to its sites */
};

struct integral {
	const struct prof_view *view;
	struct sample *samples;
	struct prof_keys keys; /* a row each, and the last row is for what has no site */
	prof_id *row_of_cell;
	size_t row_count;
	long double *areas;
};

static bool is_site(const struct prof_view *view, size_t cell)
{
	prof_id frame = prof_view_frame(view, cell);

	return frame != PROF_HEAP_ADMIN && frame != PROF_STACK_MEMORY;
}

static void take_sample(const struct prof_view *view, size_t slice, size_t event,
			struct sample *sample)
{
	struct prof_range cells = view->slices.at[slice].cells;
	int64_t placed = 0, all = 0;

	for (size_t cell = cells.first; cell < cells.first + cells.count; cell++) {
		all += prof_view_costs(view, cell)[event];
		placed += is_site(view, cell) ? prof_view_costs(view, cell)[event] : 0;
	}

	long double before = prof_slice_snapshot(view, slice ? slice - 1 : 0)->time;
	long double after =
		prof_slice_snapshot(view, PROF_MIN(slice + 1, view->slices.count - 1))->time;
	int64_t total = prof_snapshot_totals(view->profile, view->slices.at[slice].snapshot)[event];

	*sample = (struct sample){.time = prof_slice_snapshot(view, slice)->time,
				  .weight = (after - before) / 2,
				  .placed = (long double)placed,
				  .unplaced = (long double)(total - all)};
}

/* Lend each sample's unplaced area to its neighbours. Returns what found none. */
static long double lend(struct sample *samples, size_t count)
{
	struct sample *end = samples + count, *before = NULL, *after = samples;
	long double homeless = 0;

	for (struct sample *sample = samples; sample < end; sample++) {
		long double area = sample->weight * sample->unplaced;

		if (sample->placed != 0)
			before = sample;
		while (after < end && (after < sample || after->placed == 0))
			after++;
		if (before && after < end && after->time > before->time) {
			long double lateness =
				(sample->time - before->time) / (after->time - before->time);

			before->borrowed += area * (1 - lateness);
			after->borrowed += area * lateness;
		} else if (before || after < end) {
			(before ? before : after)->borrowed += area;
		} else {
			homeless += area;
		}
	}
	return homeless;
}

static long double *area_at(const struct integral *integral, size_t row, size_t event)
{
	return &integral->areas[row * integral->view->event_count + event];
}

/* Returns the sum of the areas' sizes. */
static long double integrate_event(struct integral *integral, size_t event)
{
	const struct prof_view *view = integral->view;
	long double size = 0;

	for (size_t i = 0; i < view->slices.count; i++)
		take_sample(view, i, event, &integral->samples[i]);
	*area_at(integral, integral->row_count - 1, event) =
		lend(integral->samples, view->slices.count);
	for (size_t i = 0; i < view->slices.count; i++) {
		const struct sample *sample = &integral->samples[i];
		long double extra = sample->placed != 0 ? sample->borrowed / sample->placed : 0;
		struct prof_range cells = view->slices.at[i].cells;

		for (size_t cell = cells.first; cell < cells.first + cells.count; cell++)
			*area_at(integral, integral->row_of_cell[cell], event) +=
				(long double)prof_view_costs(view, cell)[event] *
				(sample->weight + (is_site(view, cell) ? extra : 0));
	}
	for (size_t row = 0; row < integral->row_count; row++)
		size += fabsl(*area_at(integral, row, event));
	return size;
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
	const char *unit = prof_view_time_unit(view);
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

static prof_error *replace_cells(struct prof_view *view, const struct integral *integral)
{
	size_t count = integral->row_count;
	int64_t *costs = NULL;
	prof_id *keys = NULL;
	prof_error *err;

	if ((err = PROF_NEW(&keys, count)) || (err = PROF_NEW(&costs, count * view->event_count)))
		goto failed;
	for (size_t row = 0; row < count - 1; row++)
		keys[row] = (prof_id)integral->keys.list.at[row];
	for (size_t event = 0; event < view->event_count; event++)
		round_areas(integral, event, view->origin.time_exponent, costs);
	if (prof_all_zero(costs + (count - 1) * view->event_count, view->event_count))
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

static prof_error *integrate(struct prof_view *view, struct integral *integral)
{
	long double greatest = 0;

	PROF_TRY(PROF_NEW(&integral->samples, view->slices.count));
	PROF_TRY(PROF_NEW(&integral->row_of_cell, view->cell_count));
	for (size_t cell = 0; cell < view->cell_count; cell++)
		PROF_TRY(prof_keys_add(&integral->keys, view->keys[cell],
				       &integral->row_of_cell[cell]));
	integral->row_count = integral->keys.list.count + 1;
	PROF_TRY(PROF_NEW(&integral->areas, integral->row_count * view->event_count));
	for (size_t event = 0; event < view->event_count; event++)
		greatest = fmaxl(greatest, integrate_event(integral, event));
	if (!isfinite(greatest))
		return prof_overflow();
	view->origin.time_exponent = choose_exponent(view, greatest);
	PROF_TRY(name_unit(view));
	return replace_cells(view, integral);
}

prof_error *prof_integrate_over_time(struct prof_view *view)
{
	struct integral integral = {.view = view};

	if (!prof_is_heap(view->profile) || view->call_count)
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "--spacetime needs a heap's snapshots over time, such as a Massif "
				 "or .hp file");
	if (prof_slice_snapshot(view, 0)->time >=
	    prof_slice_snapshot(view, view->slices.count - 1)->time)
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "--spacetime needs snapshots from more than one moment");
	if (view->origin.detailed_count < view->origin.snapshot_count &&
	    view->origin.detailed_count && !view->estimate)
		view->estimate = "shares are interpolated between the detailed snapshots";

	prof_error *err = integrate(view, &integral);

	free(integral.samples);
	free(integral.row_of_cell);
	free(integral.areas);
	prof_keys_clear(&integral.keys);
	return err;
}
