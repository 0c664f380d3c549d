/* The curves and marks that belong over the bands. */
#include "libprof/analysis/bands/steps.h"

static bool is_of_shown_run(const struct prof_bands *bands, uint32_t series)
{
	for (size_t i = 0; i < bands->view.slices.count; i++) {
		if (prof_slice_snapshot(&bands->view, i)->series == series)
			return true;
	}
	return false;
}

static prof_error *add_curve(struct prof_bands *bands, const struct prof_curve *recorded)
{
	struct prof_band_curve curve = {.name = recorded->name};

	for (size_t i = 0; i < recorded->points.count; i++) {
		const struct prof_curve_point *point = &recorded->points.at[i];

		if (!prof_window_holds(&bands->view, point->time))
			continue;
		if (!curve.count++)
			curve.points = curve.greatest = point;
		if (point->value > curve.greatest->value)
			curve.greatest = point;
	}
	return curve.count ? PROF_APPEND(&bands->curves, curve) : NULL;
}

prof_error *prof_find_overlays(struct prof_bands *bands)
{
	const prof_profile *profile = bands->view.origin.profile;

	for (size_t i = 0; i < profile->curves.count; i++) {
		const struct prof_curve *curve = &profile->curves.at[i];

		if (bands->event->rule == PROF_LEVEL && strcmp(curve->unit, bands->unit) == 0 &&
		    is_of_shown_run(bands, curve->series))
			PROF_TRY(add_curve(bands, curve));
	}
	for (size_t i = 0; i < profile->marks.count; i++) {
		const struct prof_mark *mark = &profile->marks.at[i];
		struct prof_band_mark shown = {mark->time, prof_string(profile, mark->label)};

		if (!prof_window_holds(&bands->view, mark->time) ||
		    !is_of_shown_run(bands, mark->series))
			continue;
		PROF_TRY(PROF_APPEND(&bands->marks, shown));
		bands->labelled_mark_count += mark->label != PROF_NO_TEXT;
	}
	return NULL;
}

const struct prof_curve_point *prof_curve_at(const struct prof_band_curve *curve, double time)
{
	size_t low = 0, high = curve->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (curve->points[middle].time <= time)
			low = middle + 1;
		else
			high = middle;
	}
	return low ? &curve->points[low - 1] : NULL;
}
