#include "libprof/analysis/bands/steps.h"

#include "libprof/analysis/selection/open.h"
#include "libprof/base/suggest.h"
#include "libprof/base/units.h"

/* The view falls back on the default event, which here would draw the wrong one in silence. */
static prof_error *check_shown_event(const prof_profile *profile, const prof_options *opts)
{
	const char *shown = prof_option_item(opts, PROF_OPT_SHOW, 0);
	const char *known[PROF_MOST_EVENTS];

	if (!shown)
		return NULL;
	if (prof_option_item(opts, PROF_OPT_SHOW, 1) || strchr(shown, ','))
		return prof_fail(PROF_ERR_USAGE, "--show: bands can show only one event");
	if (prof_find_event(profile, prof_span_of(shown)) != PROF_NONE)
		return NULL;
	for (size_t i = 0; i < profile->events.count; i++)
		known[i] = profile->events.at[i].name;
	return prof_unknown_name("event", shown, known, profile->events.count);
}

static prof_error *make_room_for_values(struct prof_bands *bands)
{
	PROF_TRY(PROF_NEW(&bands->values, bands->list.count));
	PROF_TRY(PROF_NEW(&bands->is_present, bands->list.count));
	return PROF_NEW(&bands->present, bands->list.count);
}

static prof_error *find_bands(struct prof_bands *bands, const prof_options *opts)
{
	bool as_hp2ps = prof_option_given(opts, PROF_OPT_HP2PS);
	struct prof_sites sites = {0};
	prof_error *err = prof_find_sites(&sites, bands, opts);

	if (!err)
		err = (as_hp2ps ? prof_choose_as_hp2ps : prof_choose_bands)(bands, &sites, opts);
	if (!err) {
		bands->band_of_key = sites.site_of_key;
		sites.site_of_key = NULL;
		for (size_t key = 0; key < bands->key_count; key++) {
			if (bands->band_of_key[key] != PROF_NONE)
				bands->band_of_key[key] =
					sites.list.at[bands->band_of_key[key]].band;
		}
	}
	prof_sites_clear(&sites);
	if (err || (err = make_room_for_values(bands)) || (err = prof_make_names_distinct(bands)))
		return err;
	return as_hp2ps ? NULL : prof_order_bands(bands, opts);
}

PROF_INLINE void add_to_band(struct prof_bands *bands, prof_id band, int64_t value)
{
	if (band == bands->list.count) /* nothing is due to OTHER when there is none */
		return;
	if (!bands->is_present[band]) {
		bands->is_present[band] = true;
		bands->present[bands->present_count++] = band;
	}
	bands->values[band] += value;
}

/* These two return what is left for OTHER. */
static int64_t add_estimates(struct prof_bands *bands, const struct prof_sample *sample)
{
	const struct prof_estimator *estimate = &bands->estimator;

	prof_estimate(&bands->estimator, sample);
	for (size_t i = 0; i < estimate->count; i++)
		add_to_band(bands, bands->band_of_key[estimate->costs[i].key],
			    estimate->costs[i].cost);
	return estimate->unplaced;
}

static int64_t add_cells(struct prof_bands *bands, const struct prof_sample *sample)
{
	const struct prof_cell_column cells = prof_cell_column_of(bands);
	int64_t rest = sample->total;

	PROF_EACH_CELL(cell, &bands->timeline, sample) {
		prof_id band = bands->band_of_key[cells.keys[cell]];
		int64_t value = prof_column_value(cells, cell);

		if (band != PROF_NONE) {
			add_to_band(bands, band, value);
			rest -= value;
		}
	}
	return rest;
}

const int64_t *prof_bands_at(struct prof_bands *bands, size_t index)
{
	const struct prof_sample *sample = &bands->timeline.samples[index];

	while (bands->present_count) {
		prof_id band = bands->present[--bands->present_count];

		bands->values[band] = 0;
		bands->is_present[band] = false;
	}

	int64_t rest = prof_sample_is_detailed(sample) ? add_cells(bands, sample)
						       : add_estimates(bands, sample);

	add_to_band(bands, (prof_id)bands->other, rest);
	return bands->values;
}

static prof_error *require_timeline(const struct prof_timeline *timeline)
{
	const prof_profile *profile = timeline->view->profile;

	if (timeline->all.count > 1 || prof_has_clock(profile))
		return NULL;

	prof_error *err = prof_fail(
		PROF_ERR_UNSUITABLE,
		"this profile has no timeline: `graph` needs " PROF_TIMELINE_INPUTS ". %s",
		profile->inputs.count > 1 && !profile->is_series
			? "--series makes one of these inputs"
			: "`proftool flame` can draw this one");

	return profile->inputs.count ? prof_error_locate(err, profile->inputs.at[0].path, 0) : err;
}

prof_error *prof_bands_open(struct prof_bands *bands, const prof_profile *profile,
			    const prof_options *opts)
{
	struct prof_view *view = &bands->view;
	const int64_t *at_peak;

	*bands = (struct prof_bands){0};
	PROF_TRY(check_shown_event(profile, opts));
	PROF_TRY(prof_view_open(view, profile, opts, PROF_VIEW_SERIES | PROF_VIEW_ONE_PROCESS));
	bands->event = &profile->events.at[view->event];
	bands->unit = prof_event_unit(bands->event);
	PROF_TRY(prof_timeline_open(&bands->timeline, view, view->event, PROF_BY_TIME));
	PROF_TRY(require_timeline(&bands->timeline));
	PROF_TRY(prof_estimator_open(&bands->estimator, &bands->timeline));
	prof_periods_open(&bands->periods, &bands->timeline, NULL);
	PROF_TRY(find_bands(bands, opts));
	PROF_TRY(prof_find_overlays(bands));
	at_peak = prof_bands_at(bands, bands->timeline.peak);
	for (size_t i = 0; i < bands->list.count; i++)
		bands->list.at[i].at_peak = at_peak[i];
	return NULL;
}

void prof_bands_close(struct prof_bands *bands)
{
	prof_estimator_close(&bands->estimator);
	prof_timeline_close(&bands->timeline);
	prof_view_close(&bands->view);
	free(bands->list.at);
	free(bands->curves.at);
	free(bands->marks.at);
	free(bands->cell_groups);
	free(bands->band_of_key);
	free(bands->values);
	free(bands->is_present);
	free(bands->present);
	prof_arena_clear(&bands->arena);
	*bands = (struct prof_bands){0};
}
