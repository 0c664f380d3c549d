/* The band graph, with its curves and marks. */
#include "render/report/report.h"

#include "libprof/base/units.h"
#include "libprof/table/wording.h"
#include "render/graph/axis.h"
#include "render/graph/fills.h"

#define MOST_SAMPLES 2000
#define REDUCED_COLUMNS 800
#define MOST_MARKS 500

static prof_error *keep_reduced(struct prof_page_timeline *timeline)
{
	size_t *reduced, count;

	PROF_TRY(prof_bands_reduce(&reduced, &count, &timeline->bands, REDUCED_COLUMNS));
	for (size_t i = 0; i < count; i++)
		timeline->kept[reduced[i]] = true;
	free(reduced);
	return NULL;
}

static prof_error *choose_samples(struct prof_page_timeline *timeline)
{
	const struct prof_timeline *all = &timeline->bands.timeline;

	PROF_TRY(PROF_NEW(&timeline->kept, all->count));
	for (size_t i = 0; i < all->count; i++)
		timeline->kept[i] = all->count <= MOST_SAMPLES || i == all->peak ||
				    i == prof_timeline_end(all) || i == all->count - 1;
	return all->count <= MOST_SAMPLES ? NULL : keep_reduced(timeline);
}

prof_error *prof_report_open_timeline(struct prof_report *report)
{
	static const enum prof_key unused[] = {PROF_OPT_SHOW, PROF_OPT_SNAPSHOT, PROF_OPT_BY,
					       PROF_OPT_DEPTH};
	struct prof_page_timeline *timeline = &report->timeline;
	size_t event = prof_report_view(report)->event;

	if (report->profile->snapshots.count < 2)
		return NULL;
	PROF_TRY(prof_options_copy(&timeline->opts, report->opts));
	/* The subject's view has said what there is to say. */
	prof_options_on_message(timeline->opts, NULL, NULL);
	for (size_t i = 0; i < PROF_COUNT(unused); i++)
		prof_option_remove(timeline->opts, unused[i]);
	PROF_TRY(prof_options_set(timeline->opts, "show", report->profile->events.at[event].name));

	prof_error *err = prof_bands_open(&timeline->bands, report->profile, timeline->opts);

	if (!err)
		return timeline->bands.timeline.count > 1 ? choose_samples(timeline) : NULL;
	if (prof_error_kind_of(err) != PROF_ERR_UNSUITABLE)
		return err;
	prof_error_free(err);
	return NULL;
}

void prof_page_timeline_close(struct prof_page_timeline *timeline)
{
	free(timeline->kept);
	prof_bands_close(&timeline->bands);
	prof_options_free(timeline->opts);
}

static void write_sample(struct prof_page_writer *out, struct prof_bands *bands, size_t index)
{
	const struct prof_sample *sample = &bands->timeline.samples[index];
	const int64_t *values = prof_bands_at(bands, index);

	prof_page_open(out, '{');
	prof_page_key(out, "time");
	prof_page_time(out, sample->time);
	prof_page_key(out, "snapshot");
	prof_page_id(out, prof_timeline_offset(&bands->timeline) + index);
	if (bands->view.profile->is_series)
		prof_page_member(out, "input",
				 prof_text(prof_sample_input(&bands->timeline, sample)));
	prof_page_member(out, "total", prof_integer(sample->total));
	prof_page_member(out, "estimated", prof_boolean(!prof_sample_is_detailed(sample)));
	prof_page_key(out, "values");
	prof_page_open(out, '[');
	for (size_t band = 0; band < bands->list.count; band++)
		prof_page_value(out, prof_integer(values[band]));
	prof_page_close(out, ']');
	prof_page_close(out, '}');
}

static prof_error *write_samples(struct prof_report *report)
{
	struct prof_page_timeline *timeline = &report->timeline;
	size_t count = timeline->bands.timeline.count, kept = 0;

	for (size_t i = 0; i < report->selections.count; i++) {
		size_t snapshot = report->selections.at[i].snapshot;
		size_t sample = snapshot - prof_timeline_offset(&timeline->bands.timeline);

		if (snapshot != PROF_NONE && sample < count)
			timeline->kept[sample] = true;
	}
	prof_page_key(&report->out, "samples");
	prof_page_open(&report->out, '[');
	for (size_t i = 0; i < count; i++) {
		if (timeline->kept[i])
			write_sample(&report->out, &timeline->bands, i);
		kept += timeline->kept[i];
	}
	prof_page_close(&report->out, ']');
	if (kept == count)
		return NULL;
	return prof_remark(&report->remarks, PROF_REMARK_OMISSION, "timeline",
			   "The timeline has %s of the %s snapshots, chosen to keep every peak.",
			   prof_amount((int64_t)kept, NULL).text,
			   prof_amount((int64_t)count, NULL).text);
}

static void write_landmarks(struct prof_page_writer *out, const struct prof_timeline *timeline)
{
	const struct {
		const char *key;
		size_t sample;
	} landmarks[] = {{"peak", timeline->peak},
			 {"end", prof_timeline_end(timeline)},
			 {"last", timeline->last},
			 {"beforeExit", timeline->before_exit}};

	for (size_t i = 0; i < PROF_COUNT(landmarks); i++) {
		prof_page_key(out, landmarks[i].key);
		prof_page_id(out, prof_timeline_offset(timeline) + landmarks[i].sample);
	}
}

void prof_report_band(struct prof_report *report, const struct prof_bands *bands, size_t index)
{
	const struct prof_band *band = &bands->list.at[index];
	const prof_profile *profile = bands->view.profile;
	struct prof_page_writer *out = &report->out;
	struct prof_group named = {.function = band->label, .file = "", .object = ""};
	prof_id function = PROF_NONE;

	if (band->frame != PROF_NONE) {
		prof_id own = profile->frames.at[band->frame].function;

		function = prof_page_function(out, profile, own);
		named.file = prof_string(profile, profile->functions.at[own].file);
		named.object = prof_string(profile, profile->functions.at[own].object);
	}
	prof_page_key(out, "function");
	prof_page_id(out, function);
	prof_page_key(out, "place");
	prof_page_id(out, function == PROF_NONE || strstr(band->label, PROF_CALLED_FROM)
				  ? prof_page_place(out, PROF_BY_FUNCTION, named)
				  : function);
	prof_page_key(out, "spot");
	prof_page_spot(out, profile, band->frame);
}

static void write_bands(struct prof_report *report, const struct prof_bands *bands)
{
	prof_page_key(&report->out, "bands");
	prof_page_open(&report->out, '[');
	for (size_t i = 0; i < bands->list.count; i++) {
		prof_page_open(&report->out, '{');
		prof_report_band(report, bands, i);
		prof_page_close(&report->out, '}');
	}
	prof_page_close(&report->out, ']');
}

/* Those that `graph` gives the bands. */
static prof_error *write_colours(struct prof_report *report, const char *theme)
{
	struct prof_page_timeline *timeline = &report->timeline;
	struct prof_page_writer *out = &report->out;
	struct prof_fill *fills;

	PROF_TRY(prof_options_set(timeline->opts, "theme", theme));
	PROF_TRY(prof_band_fills(&fills, &timeline->bands, prof_theme_of(timeline->opts)));
	prof_page_key(out, theme);
	prof_page_open(out, '[');
	for (size_t i = 0; i < timeline->bands.list.count; i++)
		prof_page_value(out, prof_integer(fills[i].hatch ? prof_hatch_color(fills[i])
								 : fills[i].color));
	prof_page_close(out, ']');
	free(fills);
	return NULL;
}

static void write_point(struct prof_page_writer *out, double time, prof_value value)
{
	prof_page_open(out, '[');
	prof_page_time(out, time);
	prof_page_value(out, value);
	prof_page_close(out, ']');
}

static void write_curves(struct prof_page_writer *out, const struct prof_bands *bands)
{
	prof_page_key(out, "curves");
	prof_page_open(out, '[');
	for (size_t i = 0; i < bands->curves.count; i++) {
		const struct prof_band_curve *curve = &bands->curves.at[i];

		prof_page_open(out, '{');
		prof_page_member(out, "name", prof_text(curve->name));
		prof_page_member(out, "isInScale",
				 prof_boolean(prof_curve_is_in_scale(bands, curve)));
		prof_page_key(out, "points");
		prof_page_open(out, '[');
		for (size_t at = 0; at < curve->count; at++)
			write_point(out, curve->points[at].time,
				    prof_integer(curve->points[at].value));
		prof_page_close(out, ']');
		prof_page_close(out, '}');
	}
	prof_page_close(out, ']');
}

static prof_error *write_marks(struct prof_report *report, const struct prof_bands *bands)
{
	size_t count = bands->marks.count;

	prof_page_key(&report->out, "marks");
	prof_page_open(&report->out, '[');
	for (size_t i = 0; count <= MOST_MARKS && i < count; i++)
		write_point(&report->out, bands->marks.at[i].time,
			    prof_text(bands->marks.at[i].label));
	prof_page_close(&report->out, ']');
	if (count <= MOST_MARKS)
		return NULL;
	return prof_remark(&report->remarks, PROF_REMARK_OMISSION, "timeline",
			   "The %s marks are too many to draw.",
			   prof_amount((int64_t)count, NULL).text);
}

prof_error *prof_report_timeline(struct prof_report *report)
{
	struct prof_page_writer *out = &report->out;
	const struct prof_bands *bands = &report->timeline.bands;

	if (!report->timeline.kept)
		return NULL;
	if (bands->view.origin.one_of_many && bands->timeline.step > 0)
		PROF_TRY(prof_remark(
			&report->remarks, PROF_REMARK_NOTE, "timeline",
			"Each run has its own clock, so the timeline is of the costliest."));
	else if (bands->view.origin.one_of_many && !prof_is_heap(bands->view.profile))
		PROF_TRY(prof_remark(&report->remarks, PROF_REMARK_NOTE, "timeline",
				     "Each process has its own clock, so the timeline is of the "
				     "costliest, pid %u.",
				     prof_slice_snapshot(&bands->view, 0)->pid));
	prof_page_key(out, "timeline");
	prof_page_open(out, '{');
	prof_page_member(out, "event", prof_text(bands->event->name));
	prof_page_member(out, "unit", prof_text(bands->unit));
	prof_page_scale(out, "scale", bands->unit);
	prof_page_scale(out, "timeScale", bands->timeline.time_unit);
	prof_page_member(out, "timeUnit",
			 prof_text(prof_time_unit_words(bands->timeline.time_unit)));
	prof_page_member(out, "isFlow", prof_boolean(bands->timeline.is_flow));
	prof_page_member(out, "step", prof_real(bands->timeline.step));
	write_landmarks(out, &bands->timeline);
	write_bands(report, bands);
	PROF_TRY(write_colours(report, "light"));
	PROF_TRY(write_colours(report, "dark"));
	write_curves(out, bands);
	PROF_TRY(write_marks(report, bands));
	PROF_TRY(write_samples(report));
	prof_page_close(out, '}');
	return NULL;
}
