#include "libprof/analysis/bands/steps.h"

#include "libprof/analysis/selection/open.h"
#include "libprof/base/suggest.h"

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

/* A row has one value to spare: what is due to OTHER when there is none, which is 0. */
static prof_error *prepare_values(struct prof_bands *bands)
{
	size_t width = bands->list.count + 1;

	for (size_t i = 0; i < PROF_COUNT(bands->anchors); i++)
		PROF_TRY(PROF_NEW(&bands->anchors[i].values, width));
	PROF_TRY(PROF_NEW(&bands->weights, width));
	return PROF_NEW(&bands->values, width);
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
		for (prof_id *id = bands->band_of_key; id < bands->band_of_key + bands->key_count;
		     id++)
			*id = *id == PROF_NONE ? PROF_NONE : sites.list.at[*id].band;
	}
	prof_sites_clear(&sites);
	if (err || (err = prepare_values(bands)) || (err = prof_make_names_distinct(bands)))
		return err;
	return as_hp2ps ? NULL : prof_order_bands(bands, opts);
}

prof_error *prof_bands_open(struct prof_bands *bands, const prof_profile *profile,
			    const prof_options *opts)
{
	const struct prof_view *view = &bands->view;
	const int64_t *at_peak;

	*bands = (struct prof_bands){.anchors = {{.sample = PROF_NONE}, {.sample = PROF_NONE}}};
	PROF_TRY(check_shown_event(profile, opts));
	PROF_TRY(prof_view_open(&bands->view, profile, opts, PROF_VIEW_SERIES));
	bands->event = &profile->events.at[view->event];
	bands->key_count = view->has_stacks ? view->stack_count : profile->frames.count;
	PROF_TRY(prof_find_samples(bands, opts));
	PROF_TRY(find_bands(bands, opts));
	at_peak = prof_bands_at(bands, bands->peak);
	for (size_t i = 0; i < bands->list.count; i++)
		bands->list.at[i].at_peak = at_peak[i];
	return NULL;
}

void prof_bands_close(struct prof_bands *bands)
{
	prof_view_close(&bands->view);
	free(bands->list.at);
	free(bands->all_samples.at);
	free(bands->slice_order);
	free(bands->band_of_key);
	for (size_t i = 0; i < PROF_COUNT(bands->anchors); i++)
		free(bands->anchors[i].values);
	free(bands->values);
	free(bands->weights);
	prof_arena_clear(&bands->arena);
	*bands = (struct prof_bands){0};
}
