/* A profile's timeline, and the window on it. */
#include "libprof/analysis/bands/steps.h"

#include "libprof/base/number.h"

#include <math.h>

static bool read_quantity(struct prof_span text, bool of_bytes, double *value)
{
	static const char prefixes[] = "KMGT";
	bool binary = prof_span_ends(text, "iB");
	const char *prefix = NULL;

	text.size -= binary ? 2 : of_bytes && prof_span_ends(text, "B");
	if (text.size) {
		char last = text.at[text.size - 1];

		prefix = strchr(prefixes, last == 'k' ? 'K' : last);
	}
	text.size -= prefix != NULL;
	if (!prof_parse_real(prof_span_trim(text), value))
		return false;
	if (prefix)
		*value *= pow(binary || of_bytes ? 1024 : 1000, (double)(prefix - prefixes) + 1);
	return *value >= 0 && isfinite(*value);
}

prof_error *prof_option_quantity(double *value, const prof_options *opts, enum prof_key key,
				 bool of_bytes)
{
	const char *text = prof_option_text(opts, key, NULL);

	if (!text || read_quantity(prof_span_of(text), of_bytes, value))
		return NULL;
	return prof_fail(PROF_ERR_USAGE,
			 "--%s: expected a number such as 0.5 or 200M, found \"%s\"",
			 prof_option_at(key)->key, text);
}

static const struct prof_snapshot *snapshot_of(const struct prof_bands *bands, prof_id slice)
{
	return &bands->view.profile->snapshots.at[bands->view.slices.at[slice].snapshot];
}

/* Callgrind's dumps go by number, on which the threads of a run agree. */
static double time_of(const struct prof_bands *bands, prof_id slice)
{
	const struct prof_snapshot *snapshot = snapshot_of(bands, slice);

	return prof_bands_are_flows(bands) && snapshot->part ? snapshot->part : snapshot->time;
}

static int compare_times(const void *left, const void *right, void *bands)
{
	prof_id a = *(const prof_id *)left, b = *(const prof_id *)right;
	int order = PROF_ORDER(time_of(bands, a), time_of(bands, b));

	return order ? order : PROF_ORDER(a, b);
}

static prof_error *order_slices(struct prof_bands *bands)
{
	size_t count = bands->view.slices.count;

	PROF_TRY(PROF_NEW(&bands->slice_order, count));
	for (prof_id i = 0; i < count; i++)
		bands->slice_order[i] = i;
	if (prof_bands_are_flows(bands))
		prof_sort(bands->slice_order, count, sizeof(prof_id), compare_times, bands);
	return NULL;
}

static prof_error *list_samples(struct prof_bands *bands)
{
	const struct prof_view *view = &bands->view;
	struct prof_sample *sample = NULL;

	PROF_TRY(PROF_RESERVE(&bands->all_samples, view->slices.count));
	for (prof_id i = 0; i < view->slices.count; i++) {
		prof_id slice = bands->slice_order[i], snapshot = view->slices.at[slice].snapshot;
		int64_t total = prof_snapshot_totals(view->profile, snapshot)[view->event];
		double time = time_of(bands, slice);

		if (!sample || !prof_bands_are_flows(bands) || sample->time != time) {
			prof_id self = (prof_id)bands->all_samples.count++;

			sample = &bands->all_samples.at[self];
			*sample = (struct prof_sample){time, .slices.first = i, .before = self,
						       .after = self};
		}
		sample->slices.count++;
		PROF_TRY(prof_add_costs_checked(&sample->total, &total, 1));
		if (!snapshot_of(bands, slice)->detailed)
			sample->before = sample->after = PROF_NONE;
	}
	return NULL;
}

static void find_traced(const struct prof_bands *bands, struct prof_sample *sample)
{
	sample->traced = sample->total;
	PROF_EACH_CELL(cell, bands, sample) {
		if (prof_is_always_known(&bands->view, cell))
			sample->traced -= prof_cell_value(&bands->view, cell);
	}
}

/* Only a series that needs interpolating is gone through for this. */
static void link_to_detailed(struct prof_bands *bands)
{
	struct prof_sample *all = bands->all_samples.at;
	prof_id count = (prof_id)bands->all_samples.count, latest = PROF_NONE;
	bool all_detailed = true;

	for (prof_id i = 0; i < count; i++) {
		latest = all[i].after == i ? i : latest;
		all[i].before = latest;
		all_detailed &= latest == i;
	}
	latest = PROF_NONE;
	for (prof_id i = count; !all_detailed && i--;) {
		latest = all[i].before == i ? i : latest;
		all[i].after = latest;
		find_traced(bands, &all[i]);
	}
}

/* A lone snapshot is a timeline only where more were meant to follow: in Massif and .hp files. */
static prof_error *require_timeline(const struct prof_bands *bands)
{
	const prof_profile *profile = bands->view.profile;
	bool has_clock = !prof_bands_are_flows(bands) && profile->events.count == 1 &&
			 strcmp(bands->time_unit, "dumps") != 0;

	if (bands->all_samples.count >= (has_clock ? 1U : 2U))
		return NULL;

	prof_error *err =
		prof_fail(PROF_ERR_UNSUITABLE,
			  "this profile has no timeline: `graph` needs a Massif or .hp "
			  "file, or a series of dumps. `proftool flame` can draw this one");

	return profile->inputs.count ? prof_error_locate(err, profile->inputs.at[0].path, 0) : err;
}

static prof_error *choose_window(struct prof_bands *bands, const prof_options *opts)
{
	struct prof_sample *all = bands->all_samples.at;
	size_t first = 0, past = bands->all_samples.count;
	bool in_bytes = strcmp(bands->time_unit, "B") == 0;
	double start = -INFINITY, end = INFINITY;

	PROF_TRY(prof_option_quantity(&start, opts, PROF_OPT_START, in_bytes));
	PROF_TRY(prof_option_quantity(&end, opts, PROF_OPT_END, in_bytes));
	while (first < past && all[first].time < start)
		first++;
	while (first < past && all[past - 1].time > end)
		past--;
	if (first == past)
		return prof_fail(PROF_ERR_USAGE,
				 "no snapshot lies between --start and --end: times run from %s to "
				 "%s (%s)",
				 prof_shortest(all[0].time).text,
				 prof_shortest(PROF_LAST(&bands->all_samples)->time).text,
				 bands->time_unit);
	bands->samples = all + first;
	bands->sample_count = past - first;
	for (size_t i = first; i < past; i++)
		bands->detailed_count += prof_sample_is_detailed(&all[i]);
	return NULL;
}

static size_t last_telling(const struct prof_bands *bands)
{
	size_t last = bands->sample_count - 1;
	const struct prof_sample *final = &bands->samples[last];
	const prof_profile *profile = bands->view.profile;
	uint32_t input = snapshot_of(bands, bands->slice_order[final->slices.first])->input;

	/* GHC writes an empty sample when it exits, whatever is still alive. */
	if (last && !final->total && final == PROF_LAST(&bands->all_samples) &&
	    input < profile->inputs.count && strcmp(profile->inputs.at[input].format, "hp") == 0)
		last--;
	while (bands->detailed_count && last && !prof_sample_is_detailed(&bands->samples[last]))
		last--;
	return last;
}

prof_error *prof_find_samples(struct prof_bands *bands, const prof_options *opts)
{
	const char *unit = bands->view.profile->time_unit;
	bool by_number = prof_bands_are_flows(bands) && bands->view.slices.count &&
			 snapshot_of(bands, 0)->part;

	bands->time_unit = *unit && !by_number ? unit : "dumps";
	PROF_TRY(order_slices(bands));
	PROF_TRY(list_samples(bands));
	PROF_TRY(require_timeline(bands));
	link_to_detailed(bands);
	PROF_TRY(choose_window(bands, opts));
	prof_add_up_samples(bands);
	bands->last = last_telling(bands);
	for (size_t i = 0; i < bands->sample_count && prof_bands_are_flows(bands); i++)
		PROF_TRY(prof_add_costs_checked(&bands->sum, &bands->samples[i].total, 1));
	return NULL;
}

void prof_add_up_samples(struct prof_bands *bands)
{
	const struct prof_sample *samples = bands->samples;

	bands->peak = 0;
	bands->area = 0;
	for (size_t i = 0; i < bands->sample_count; i++) {
		const struct prof_sample *peak = &samples[bands->peak];

		if (samples[i].total > peak->total ||
		    (samples[i].total == peak->total && !prof_sample_is_detailed(peak) &&
		     prof_sample_is_detailed(&samples[i])))
			bands->peak = i;
		if (prof_bands_are_flows(bands))
			bands->area += (double)samples[i].total;
		else if (i)
			bands->area += (samples[i].time - samples[i - 1].time) *
				       ((double)samples[i].total + (double)samples[i - 1].total) /
				       2;
	}
}
