/*
 * prof_bands(): one column a band for CSV, and for a series in Markdown; else a digest for people,
 * and one row a band for programs.
 */
#include "libprof/analysis/bands/aux-file.h"
#include "libprof/analysis/bands/bands.h"
#include "libprof/model/detail.h"
#include "libprof/questions/ask.h"
#include "libprof/questions/overlays.h"
#include "libprof/questions/trends.h"
#include "libprof/questions/unnamed.h"
#include "libprof/table/wording.h"

#include <libprof/analysis.h>

/* The table outlives the bands. */
static prof_value copy_of(prof_table *table, const char *text)
{
	return prof_text(prof_table_printf(table, "%s", text));
}

static prof_value place_of(prof_table *table, const struct prof_band *band)
{
	return *band->place ? copy_of(table, band->place) : prof_null();
}

static void add_property(prof_table *table, const char *key, prof_value value)
{
	prof_table_add_property(table, (struct prof_column){.key = key, .audience = PROF_PROGRAMS},
				value);
}

static size_t add_column(prof_table *table, const char *key)
{
	return prof_table_add_column(table, (struct prof_column){.key = key});
}

/* A JSON array of bare values. */
static prof_table *new_list(prof_table *table)
{
	prof_table *list = prof_table_new_inner(table);

	add_column(list, "");
	return list;
}

static void append(prof_table *list, prof_value value)
{
	prof_table_add_row(list, (struct prof_row_style){0});
	prof_table_set(list, 0, value);
}

static void add_samples(prof_table *table, const struct prof_bands *bands)
{
	prof_table *times = new_list(table), *totals = new_list(table), *detailed = new_list(table);

	for (size_t i = 0; i < bands->timeline.count; i++) {
		append(times, prof_real(bands->timeline.samples[i].time));
		append(totals, prof_integer(bands->timeline.samples[i].total));
		append(detailed,
		       prof_boolean(prof_sample_is_detailed(&bands->timeline.samples[i])));
	}
	if (!bands->timeline.is_flow)
		add_property(table, "first_snapshot",
			     prof_integer((int64_t)prof_timeline_offset(&bands->timeline)));
	add_property(table, "times", prof_inner(times));
	add_property(table, "totals", prof_inner(totals));
	add_property(table, "detailed", prof_inner(detailed));
}

/* Its name, file and object, from @column on. */
static void set_function(prof_table *table, size_t column, const prof_profile *profile,
			 prof_id frame)
{
	const struct prof_function *function =
		&profile->functions.at[prof_outermost_of_frame(profile, frame)];
	const prof_id strings[] = {function->name, function->file, function->object};

	for (size_t i = 0; i < PROF_COUNT(strings); i++)
		prof_table_set(table, column + i,
			       prof_known_text(prof_string(profile, strings[i])));
}

static void add_inputs(prof_table *table, const struct prof_timeline *timeline)
{
	prof_table *inputs = new_list(table);

	for (size_t i = 0; i < timeline->count; i++)
		append(inputs, copy_of(table, prof_sample_input(timeline, &timeline->samples[i])));
	add_property(table, "inputs", prof_inner(inputs));
}

static prof_error *add_values(prof_table *table, struct prof_bands *bands)
{
	enum { NAME, PLACE, AT_PEAK, LAST, TREND, VALUES, UNSURE, FUNCTION };
	prof_table **values;

	PROF_TRY(PROF_NEW(&values, bands->list.count));
	add_column(table, "name");
	add_column(table, "place");
	add_column(table, "at_peak");
	add_column(table, "last");
	add_column(table, "trend");
	prof_table_add_column(table,
			      (struct prof_column){.key = "values", .audience = PROF_PROGRAMS});
	for (const char *const *key =
		     (const char *const[]){"unsure", "function", "file", "object", NULL};
	     *key; key++)
		prof_table_add_column(table, (struct prof_column){.key = *key,
								  .audience = PROF_PROGRAMS,
								  .omitted_if_null = true});
	for (size_t i = 0; i < bands->list.count; i++) {
		const struct prof_band *band = &bands->list.at[i];

		values[i] = new_list(table);
		prof_table_add_row(table, (struct prof_row_style){0});
		prof_table_set(table, NAME, copy_of(table, band->name));
		prof_table_set(table, PLACE, place_of(table, band));
		prof_table_set(table, AT_PEAK, prof_integer(band->at_peak));
		prof_table_set(table, LAST, prof_integer(band->last));
		prof_table_set(table, TREND, prof_text(prof_band_trend(band)));
		prof_table_set(table, VALUES, prof_inner(values[i]));
		if (band->verdict.is_in_doubt)
			prof_table_set(table, UNSURE, prof_boolean(true));
		if (band->kind == PROF_BAND_CODE && band->frame != PROF_NONE)
			set_function(table, FUNCTION, bands->view.profile, band->frame);
	}
	for (size_t sample = 0; sample < bands->timeline.count; sample++) {
		const int64_t *row = prof_bands_at(bands, sample);

		for (size_t i = 0; i < bands->list.count; i++)
			append(values[i], prof_integer(row[i]));
	}
	free(values);
	add_samples(table, bands);
	if (bands->view.profile->is_series)
		add_inputs(table, &bands->timeline);
	return NULL;
}

static prof_error *add_wide_rows(prof_table *table, struct prof_bands *bands)
{
	bool is_series = bands->view.profile->is_series;
	struct prof_column amount = {.key = "total", .unit = bands->unit, .look = PROF_LOOK_AMOUNT};
	size_t input = is_series ? add_column(table, "input") : 0;
	size_t time = add_column(table, "time"), total = prof_table_add_column(table, amount);
	size_t detailed = prof_table_add_column(
		table, (struct prof_column){.key = "detailed",
					    .audience = bands->timeline.detailed_count <
									bands->timeline.count
								? PROF_EVERYONE
								: PROF_PROGRAMS});

	for (size_t i = 0; i < bands->list.count; i++) {
		amount.key = bands->list.at[i].name;
		prof_table_add_column(table, amount);
	}

	struct prof_overlay_columns overlays = prof_add_overlay_columns(table, bands);

	for (size_t index = 0; index < bands->timeline.count; index++) {
		const struct prof_sample *sample = &bands->timeline.samples[index];
		const int64_t *values = prof_bands_at(bands, index);

		prof_table_add_row(table, (struct prof_row_style){0});
		if (is_series)
			prof_table_set(table, input,
				       copy_of(table, prof_sample_input(&bands->timeline, sample)));
		prof_table_set(table, time, prof_real(sample->time));
		prof_table_set(table, total, prof_integer(sample->total));
		prof_table_set(table, detailed, prof_boolean(prof_sample_is_detailed(sample)));
		for (size_t i = 0; i < bands->list.count; i++)
			prof_table_set(table, detailed + 1 + i, prof_integer(values[i]));
		PROF_TRY(prof_set_overlay_cells(table, bands, &overlays, index));
	}
	return NULL;
}

static bool is_mostly_unattributed(const struct prof_bands *bands)
{
	const prof_profile *profile = bands->view.profile;

	for (size_t i = 0; i < bands->list.count; i++) {
		const struct prof_band *band = &bands->list.at[i];

		if (band->kind == PROF_BAND_UNATTRIBUTED &&
		    profile->frames.at[band->frame].function == PROF_BELOW_THRESHOLD)
			return band->at_peak > prof_bands_peak(bands) / 2;
	}
	return false;
}

static void explain_unnamed(prof_table *table, const struct prof_bands *bands)
{
	const prof_profile *profile = bands->view.profile;
	struct prof_unnamed unnamed = {.profile = profile};
	int64_t whole = bands->timeline.is_flow ? bands->timeline.sum : prof_bands_peak(bands);

	for (size_t i = 0; i < bands->list.count && whole; i++) {
		const struct prof_band *band = &bands->list.at[i];

		if (band->kind == PROF_BAND_CODE)
			prof_unnamed_add(&unnamed, profile->frames.at[band->frame].function,
					 band->size / (double)whole);
	}
	prof_explain_unnamed(table, &unnamed);
}

static void add_advice(prof_table *table, const struct prof_bands *bands)
{
	struct prof_verdicts verdicts = {0};

	for (size_t i = 0; i < bands->list.count; i++)
		prof_verdicts_add(&verdicts, bands->list.at[i].verdict);
	prof_explain_verdicts(table, verdicts, &bands->periods);
	explain_unnamed(table, bands);
	if (is_mostly_unattributed(bands))
		prof_table_footnote(table, "Most of the peak is below the collector's threshold: "
					   "lower that to see who allocates.");
	if (bands->growing_in_other)
		prof_table_footnote(
			table, "%zu more growing site%s in OTHER: see `summary --growth`.",
			bands->growing_in_other, bands->growing_in_other == 1 ? " is" : "s are");
	if (!prof_timeline_has_detail(&bands->timeline))
		prof_table_footnote(table,
				    "Run Massif with --detailed-freq=1 to see who allocates.");
}

static void add_captions(prof_table *table, const struct prof_bands *bands)
{
	const char *unit = bands->unit, *plural = prof_plural(bands->timeline.count);
	struct prof_digits peak = prof_amount(prof_bands_peak(bands), unit);
	struct prof_digits count = prof_amount((int64_t)bands->timeline.count, NULL);

	if (bands->timeline.step > 0)
		prof_table_caption(table, "%s %s, in steps of %s; peak %s",
				   prof_amount(bands->timeline.sum, unit).text, bands->event->name,
				   prof_timeline_step_words(&bands->timeline).text, peak.text);
	else if (bands->timeline.is_flow)
		prof_table_caption(table, "%s %s in %s dump%s; peak %s",
				   prof_amount(bands->timeline.sum, unit).text, bands->event->name,
				   count.text, plural, peak.text);
	else if (bands->view.profile->is_series)
		prof_table_caption(table, "%s in %s input%s; peak %s", bands->event->name,
				   count.text, plural, peak.text);
	else if (bands->timeline.detailed_count == bands->timeline.count)
		prof_table_caption(table, "peak %s; %s snapshot%s", peak.text, count.text, plural);
	else
		prof_table_caption(table, "peak %s; %s of %s snapshot%s detailed", peak.text,
				   prof_amount((int64_t)bands->timeline.detailed_count, NULL).text,
				   count.text, plural);
	if (prof_is_estimated_at(&bands->timeline, bands->timeline.peak))
		prof_table_footnote(table, "The peak snapshot is not detailed, so the sizes there "
					   "are estimates.");
	add_advice(table, bands);
	if (bands->view.estimate)
		prof_table_footnote(table, "Estimated: %s.", bands->view.estimate);
}

/* The program's own bands come first. */
static int compare_for_digest(const void *left, const void *right, void *context)
{
	const struct prof_band *a = left, *b = right;

	(void)context;
	if (a->kind != b->kind)
		return PROF_ORDER(b->kind, a->kind);
	if (a->sum != b->sum)
		return PROF_ORDER(b->sum, a->sum);
	if (a->at_peak != b->at_peak)
		return PROF_ORDER(b->at_peak, a->at_peak);
	return a->size != b->size ? PROF_ORDER(b->size, a->size) : strcmp(a->name, b->name);
}

static void add_digest_columns(prof_table *table, const struct prof_bands *bands)
{
	bool flows = bands->timeline.is_flow, paths = false;
	const char *unit = bands->unit;

	for (size_t i = 0; i < bands->list.count; i++)
		paths |= bands->list.at[i].is_path;

	const struct prof_column columns[] = {
		{.key = "sum",
		 .heading = "in all",
		 unit,
		 PROF_LOOK_AMOUNT,
		 flows ? PROF_PEOPLE : PROF_PROGRAMS},
		{.key = "at_peak", .heading = "at peak", unit, .look = PROF_LOOK_AMOUNT},
		{.key = "last", .unit = unit, .look = PROF_LOOK_AMOUNT},
		{.key = "trend", .omitted_if_null = true},
		{.key = "name",
		 .heading = "band",
		 .look = paths ? PROF_LOOK_PATH : PROF_LOOK_FUNCTION},
		{.key = "place",
		 .heading = "",
		 .look = paths ? PROF_LOOK_FUNCTION : PROF_LOOK_PATH,
		 .omitted_if_null = true},
		{.key = "most", .heading = "", .omitted_if_null = true},
	};

	for (size_t i = 0; i < PROF_COUNT(columns); i++)
		prof_table_add_column(table, columns[i]);
}

/* For a band that is far greater at some other time than at the two that the digest shows. */
static prof_value note_on_most(prof_table *table, const struct prof_bands *bands,
			       const struct prof_band *band)
{
	if (bands->timeline.is_flow || band->most / 2 <= PROF_MAX(band->at_peak, band->last))
		return prof_null();
	return prof_text(
		prof_table_printf(table, "up to %s", prof_amount(band->most, bands->unit).text));
}

/* This sorts the bands, so that their values can no longer be asked for. */
static void add_digest(prof_table *table, struct prof_bands *bands)
{
	enum { SUM, AT_PEAK, LAST, TREND, NAME, PLACE, MOST };

	add_digest_columns(table, bands);
	prof_sort(bands->list.at, bands->list.count, sizeof *bands->list.at, compare_for_digest,
		  NULL);
	for (size_t i = 0; i < bands->list.count; i++) {
		const struct prof_band *band = &bands->list.at[i];
		struct prof_row_style row = {.emphasis = band->kind != PROF_BAND_CODE
								 ? PROF_ROW_FAINT
							 : prof_band_grows(band) ? PROF_ROW_HOT
										 : PROF_ROW_NORMAL};

		if (band->kind == PROF_BAND_OTHER && !band->at_peak && !band->last && !band->sum &&
		    i)
			continue;
		prof_table_add_row(table, row);
		prof_table_set(table, SUM, prof_integer(band->sum));
		prof_table_set(table, AT_PEAK, prof_integer(band->at_peak));
		prof_table_set(table, LAST, prof_integer(band->last));
		prof_table_set(table, TREND, prof_text(prof_verdict_words(band->verdict)));
		prof_table_set(table, NAME, copy_of(table, band->label));
		prof_table_set(table, PLACE, place_of(table, band));
		prof_table_set(table, MOST, note_on_most(table, bands, band));
	}
}

static prof_error *add_aux(prof_table *table, const struct prof_bands *bands)
{
	struct prof_sink text = {0};

	prof_put_aux(&text, bands);
	add_property(table, "aux", copy_of(table, prof_sink_text(&text)));
	return prof_sink_close(&text, NULL);
}

static prof_error *fill_table(prof_table *table, struct prof_bands *bands, const prof_options *opts)
{
	add_property(table, "event", prof_text(bands->event->name));
	add_property(table, "unit", prof_text(bands->event->unit));
	add_property(table, "time_unit", prof_text(bands->timeline.time_unit));
	if (bands->timeline.step > 0)
		add_property(table, "time_step", prof_real(bands->timeline.step));
	add_property(table, "peak", prof_integer(prof_bands_peak(bands)));
	add_property(table, "area", prof_real(bands->timeline.area));
	if (prof_timeline_has_estimates(&bands->timeline) || bands->view.estimate)
		add_property(table, "estimated", prof_boolean(true));
	if (prof_option_given(opts, PROF_OPT_HP2PS))
		PROF_TRY(add_aux(table, bands));
	PROF_TRY(prof_measure_bands(bands));
	add_captions(table, bands);
	if (prof_option_is(opts, PROF_OPT_FORMAT, "csv") ||
	    (prof_option_is(opts, PROF_OPT_FORMAT, "markdown") && bands->view.profile->is_series))
		return add_wide_rows(table, bands);
	prof_add_overlays(table, bands);
	if (!prof_for_people(opts))
		return add_values(table, bands);
	add_digest(table, bands);
	return NULL;
}

prof_error *prof_bands(prof_table **out, const prof_profile *profile, const prof_options *opts)
{
	struct prof_bands bands = {0};
	prof_table *table = NULL;
	prof_error *err;

	*out = NULL;
	PROF_TRY(prof_require_detail(profile, PROF_FOR_GRAPH, opts));
	PROF_TRY(prof_table_new(&table, "bands"));
	if (!(err = prof_bands_open(&bands, profile, opts)))
		err = fill_table(table, &bands, opts);
	err = prof_keep_new_names(out, opts, prof_table_finish(out, table, err));
	prof_bands_close(&bands);
	return err;
}
