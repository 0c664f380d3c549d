/* One pass over the cells, for all that choosing bands needs to know of each site. */
#include "libprof/analysis/bands/steps.h"

/* Set in a path's group, to tell a synthetic frame from the group of that number. */
#define SYNTHETIC 0x80000000U

static enum prof_band_kind kind_of(prof_id frame)
{
	if (frame == PROF_HEAP_ADMIN)
		return PROF_BAND_HEAP_ADMIN;
	return frame == PROF_STACK_MEMORY ? PROF_BAND_STACKS : PROF_BAND_UNATTRIBUTED;
}

static prof_error *intern_site(struct prof_sites *sites, enum prof_band_kind kind, prof_id group,
			       prof_id callee, prof_id *site)
{
	prof_id tagged = kind == PROF_BAND_CODE ? group : group | SYNTHETIC;

	PROF_TRY(prof_keys_add(&sites->paths, prof_pair(callee, tagged), site));
	if (*site < sites->list.count)
		return NULL;
	return PROF_APPEND(&sites->list,
			   (struct prof_site){kind, group, callee, PROF_NONE, .frame = PROF_NONE});
}

static prof_id function_of(const struct prof_view *view, prof_id frame)
{
	return view->profile->frames.at[frame].function;
}

/* A run of frames in one group, such as a recursion, counts as one level. */
PROF_OUT_OF_LINE prof_error *site_of_key(struct prof_sites *sites, const struct prof_view *view,
					 prof_id key, prof_id *site)
{
	size_t levels = 0;

	if (!prof_is_by_place(sites->grouping.by))
		return intern_site(sites, PROF_BAND_CODE, key, PROF_NONE, site);
	*site = PROF_NONE;
	for (size_t step = 0; key != PROF_NONE && levels < sites->depth && step < PROF_MOST_LEVELS;
	     step++) {
		prof_id frame = view->has_stacks ? view->stacks[key].frame : key;
		prof_id function = function_of(view, frame), group;

		if (function < PROF_SYNTHETIC_COUNT)
			return levels ? NULL
				      : intern_site(sites, kind_of(function), function, PROF_NONE,
						    site);
		PROF_TRY(prof_group_of(&sites->grouping, frame, 0, &group));
		if (!levels || group != sites->list.at[*site].group) {
			PROF_TRY(intern_site(sites, PROF_BAND_CODE, group, *site, site));
			levels++;
		}
		key = view->has_stacks ? view->stacks[key].caller : PROF_NONE;
	}
	return NULL;
}

static prof_error *negative_cost(void)
{
	return prof_fail(PROF_ERR_UNSUITABLE, "negative costs cannot be stacked as bands");
}

PROF_INLINE prof_error *site_of_cell(struct prof_sites *sites, const struct prof_view *view,
				     prof_id key, int64_t value, struct prof_site **site)
{
	prof_id *known = &sites->site_of_key[key];

	if (*known == PROF_NONE)
		PROF_TRY(site_of_key(sites, view, key, known));
	*site = &sites->list.at[*known];
	(*site)->has_cost |= value != 0;
	return value < 0 ? negative_cost() : NULL;
}

/* Give each site of @sample its open_value. */
static prof_error *open_sites(struct prof_sites *sites, const struct prof_bands *bands,
			      const struct prof_sample *sample)
{
	const struct prof_view *view = &bands->view;
	const struct prof_cell_column cells = prof_cell_column_of(bands);
	int64_t found = 0;

	sites->open.count = 0;
	PROF_EACH_CELL(cell, &bands->timeline, sample) {
		int64_t value = prof_column_value(cells, cell);
		struct prof_site *site;

		PROF_TRY(site_of_cell(sites, view, cells.keys[cell], value, &site));
		if (value > site->costliest_cell || site->frame == PROF_NONE) {
			site->costliest_cell = value;
			site->frame = prof_view_frame(view, cell);
		}
		if (!site->is_open)
			PROF_TRY(PROF_APPEND(&sites->open, (prof_id)(site - sites->list.at)));
		site->open_value = value + (site->is_open ? site->open_value : 0);
		site->is_open = true;
		found += value;
	}
	sites->has_leftover |= prof_sample_is_detailed(sample) && found != sample->total;
	return PROF_EXTEND(&sites->histories, sites->list.count, 0);
}

/* Count the sample @index, which stands for @weight of the time. @periods is at it, or NULL. */
static prof_error *survey_sample(struct prof_sites *sites, const struct prof_bands *bands,
				 prof_id index, double weight, const struct prof_periods *periods)
{
	const struct prof_sample *sample = &bands->timeline.all.at[index];
	bool is_peak = sample == &bands->timeline.samples[bands->timeline.peak];

	PROF_TRY(open_sites(sites, bands, sample));
	for (size_t i = 0; i < sites->open.count; i++) {
		struct prof_site *site = &sites->list.at[sites->open.at[i]];
		int64_t value = site->open_value;

		site->is_open = false;
		if (value > site->greatest) {
			site->greatest = value;
			site->greatest_sample = index;
		}
		if (is_peak)
			site->at_peak = value;
		site->sum += (double)value;
		site->area += (double)value * weight;
		if (periods)
			prof_history_add(&sites->histories.at[sites->open.at[i]], periods,
					 (double)value);
	}
	sites->duration += weight;
	return NULL;
}

/* What the trapezoid rule gives a sample: half the time to each detailed neighbour. */
static double weight_of(const struct prof_bands *bands, prof_id index, prof_id first, prof_id last)
{
	const struct prof_sample *all = bands->timeline.all.at;

	if (!prof_sample_is_detailed(&all[index]))
		return 0;
	if (bands->timeline.is_flow || all[first].time == all[last].time)
		return 1;

	prof_id before = index > first ? all[index - 1].before : PROF_NONE;
	prof_id after = index < last ? all[index + 1].after : PROF_NONE;
	double from = before != PROF_NONE && before >= first
			      ? (all[before].time + all[index].time) / 2
			      : all[first].time;
	double to = after <= last ? (all[index].time + all[after].time) / 2 : all[last].time;

	return to - from;
}

/* A detailed sample outside the window has a say only if there is none inside. */
static prof_error *survey_neighbour(struct prof_sites *sites, const struct prof_bands *bands,
				    prof_id index)
{
	struct prof_site *site;

	if (index == PROF_NONE)
		return NULL;
	if (!bands->timeline.detailed_count)
		return survey_sample(sites, bands, index, 1, NULL);

	int64_t rest = bands->timeline.all.at[index].total;

	PROF_EACH_CELL(cell, &bands->timeline, &bands->timeline.all.at[index]) {
		int64_t value = prof_cell_value(&bands->timeline, cell);

		PROF_TRY(site_of_cell(sites, &bands->view, prof_cell_column_of(bands).keys[cell],
				      value, &site));
		rest -= value;
	}
	sites->has_leftover |= rest != 0;
	return NULL;
}

static prof_error *read_options(struct prof_sites *sites, const struct prof_view *view,
				const prof_options *opts)
{
	enum prof_by by = prof_by_of(opts);

	sites->grouping = prof_grouping_by(view->profile, by);
	sites->depth = prof_option_count(
		opts, PROF_OPT_DEPTH,
		by == PROF_BY_FUNCTION ? PROF_MAX(view->profile->site_depth, 1) : 1);
	if (by == PROF_BY_PART)
		return prof_fail(PROF_ERR_USAGE,
				 "bands cannot be by part: the parts are their times");
	if (!sites->depth)
		sites->depth = PROF_MOST_LEVELS;
	if (sites->depth > 1 && !view->has_stacks)
		prof_warn(opts, "--depth has no effect: this profile records no stacks");
	else if (sites->depth > 1 && !prof_is_by_place(by))
		prof_warn(opts, "--depth has no effect with --by %s",
			  prof_option_text(opts, PROF_OPT_BY, ""));
	return NULL;
}

/* One stack may be in several threads, or have several labels, so its key does not tell. */
static prof_error *group_cells(struct prof_sites *sites, struct prof_bands *bands,
			       const prof_options *opts)
{
	const struct prof_view *view = &bands->view;

	PROF_TRY(PROF_NEW(&bands->cell_groups, view->cell_count));
	for (size_t i = 0; i < view->slices.count; i++) {
		struct prof_slice slice = view->slices.at[i];

		if (!prof_slice_snapshot(view, i)->detailed)
			return prof_fail(PROF_ERR_UNSUITABLE,
					 "bands cannot be by %s: some snapshots have only a total",
					 prof_option_text(opts, PROF_OPT_BY, ""));
		for (size_t k = 0, cell = slice.cells.first; k < slice.cells.count; k++, cell++)
			PROF_TRY(prof_group_of_cell(&sites->grouping, view, cell, slice.snapshot,
						    &bands->cell_groups[cell]));
	}
	bands->key_count = sites->grouping.count;
	return NULL;
}

prof_error *prof_find_sites(struct prof_sites *sites, struct prof_bands *bands,
			    const prof_options *opts)
{
	const struct prof_sample *all = bands->timeline.all.at;
	prof_id first = (prof_id)(bands->timeline.samples - all);
	prof_id last = first + (prof_id)bands->timeline.count - 1;
	struct prof_periods periods = bands->periods;

	PROF_TRY(read_options(sites, &bands->view, opts));
	bands->key_count = prof_view_key_count(&bands->view);
	if (!prof_is_by_place(sites->grouping.by))
		PROF_TRY(group_cells(sites, bands, opts));
	PROF_TRY(prof_new_ids(&sites->site_of_key, bands->key_count));
	for (prof_id i = first; i <= last; i++) {
		bool is_sample = prof_periods_advance(&periods, i - first);

		PROF_TRY(survey_sample(sites, bands, i, weight_of(bands, i, first, last),
				       is_sample ? &periods : NULL));
	}
	for (size_t i = 0; i < sites->histories.count; i++) {
		if (sites->list.at[i].kind == PROF_BAND_CODE)
			sites->list.at[i].verdict =
				prof_judge(&sites->histories.at[i], &periods, PROF_NONE);
	}
	if (all[first].before != first)
		PROF_TRY(survey_neighbour(sites, bands, all[first].before));
	if (all[last].after != last)
		PROF_TRY(survey_neighbour(sites, bands, all[last].after));
	return NULL;
}

void prof_sites_clear(struct prof_sites *sites)
{
	prof_grouping_clear(&sites->grouping);
	prof_keys_clear(&sites->paths);
	free(sites->list.at);
	free(sites->histories.at);
	free(sites->open.at);
	free(sites->site_of_key);
}
