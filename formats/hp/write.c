/* .hp files, for hp2ps and eventlog2html: a sample for each snapshot, and a band for each name. */
#include "formats/export/export.h"
#include "formats/export/losses.h"
#include "formats/writers.h"
#include "libprof/analysis/timeline/estimate.h"
#include "libprof/base/path.h"

#include <math.h>

struct share {
	prof_id band;
	int64_t amount;
};

struct writer {
	struct prof_export job;
	struct prof_strings bands; /* their names, as written */
	prof_id *band_of_function;
	struct prof_sink name;

	PROF_ARRAY(struct share) shares;   /* of one sample */
	PROF_ARRAY(prof_id) share_of_band; /* stale unless that share points back */
	size_t next_mark;
	struct prof_timeline timeline;
	struct prof_estimator estimator;
};

static bool is_keyword(const char *name)
{
	static const char *const keywords[] = {"JOB",  "DATE",         "SAMPLE_UNIT", "VALUE_UNIT",
					       "MARK", "BEGIN_SAMPLE", "END_SAMPLE"};

	for (size_t i = 0; i < PROF_COUNT(keywords); i++) {
		if (strcmp(name, keywords[i]) == 0)
			return true;
	}
	return false;
}

static prof_error *name_band(struct writer *w, prof_id function, prof_id *band)
{
	const prof_profile *profile = w->job.profile;
	const struct prof_function *about = &profile->functions.at[function];
	const char *name = prof_function_name(profile, about->outermost);

	w->name.size = 0;
	/* hp2ps would take these for a string, a keyword or a number, but .hp keeps its own. */
	if (*name == '"' ||
	    ((is_keyword(name) || prof_is_digit(*name)) && !prof_was_read_as(profile, "hp")))
		prof_put_char(&w->name, '_');
	prof_put_word(&w->name, name);
	if (about->object != PROF_NO_TEXT && strcmp(name, PROF_UNKNOWN_NAME) == 0) {
		prof_put_char(&w->name, '@');
		prof_put_word(&w->name, prof_path_base(prof_string(profile, about->object)));
	}
	if (w->name.failure)
		return prof_no_memory();
	PROF_TRY(prof_strings_add(&w->bands, prof_span_of(prof_sink_text(&w->name)), band));
	return PROF_EXTEND(&w->share_of_band, w->bands.list.count, 0xff);
}

static prof_error *add_share(struct writer *w, prof_id function, int64_t amount)
{
	prof_id *band = &w->band_of_function[function];

	if (*band == PROF_NONE)
		PROF_TRY(name_band(w, function, band));

	prof_id *share = &w->share_of_band.at[*band];

	if (*share < w->shares.count && w->shares.at[*share].band == *band) {
		w->shares.at[*share].amount += amount;
		return NULL;
	}
	*share = (prof_id)w->shares.count;
	return PROF_APPEND(&w->shares, (struct share){*band, amount});
}

static prof_error *add_cost(struct writer *w, prof_id key, int64_t amount)
{
	return add_share(w, w->job.profile->frames.at[prof_key_frame(&w->job.view, key)].function,
			 amount);
}

static prof_error *gather_estimates(struct writer *w, const struct prof_sample *sample)
{
	struct prof_estimator *estimator = &w->estimator;

	prof_estimate(estimator, sample);
	for (size_t i = 0; i < estimator->count; i++)
		PROF_TRY(add_cost(w, estimator->costs[i].key, estimator->costs[i].cost));
	return estimator->unplaced ? add_share(w, PROF_BELOW_THRESHOLD, estimator->unplaced) : NULL;
}

static prof_error *gather_sample(struct writer *w, const struct prof_sample *sample)
{
	const struct prof_timeline *timeline = &w->timeline;
	bool is_last = sample == PROF_LAST(&timeline->all);

	w->shares.count = 0;
	if (!prof_sample_is_detailed(sample))
		PROF_TRY(gather_estimates(w, sample));
	else
		PROF_EACH_CELL(cell, timeline, sample)
			PROF_TRY(add_cost(w, w->job.view.keys[cell],
					  prof_cell_value(timeline, cell)));
	/* A heap that truly ends empty must not look like the sample that closes GHC's files. */
	if (is_last && !w->shares.count && w->bands.list.count &&
	    !prof_sample_snapshot(timeline, sample)->closes_file)
		return PROF_APPEND(&w->shares, (struct share){0, 0});
	return NULL;
}

/* The point is required, and GHC gives its seconds six places. */
static void put_timed(const struct writer *w, const char *keyword, double time)
{
	struct prof_sink *out = w->job.out;

	prof_put(out, keyword);
	prof_put_char(out, ' ');
	prof_put_time(out, time, strcmp(w->job.profile->time_unit, "seconds") == 0 ? 6 : 1);
	prof_put_char(out, '\n');
}

static void put_marks_until(struct writer *w, double time)
{
	const prof_profile *profile = w->job.profile;

	while (w->next_mark < profile->marks.count && profile->marks.at[w->next_mark].time <= time)
		put_timed(w, "MARK", profile->marks.at[w->next_mark++].time);
}

static void put_sample(struct writer *w, double time)
{
	struct prof_sink *out = w->job.out;

	put_marks_until(w, time);
	put_timed(w, "BEGIN_SAMPLE", time);
	for (size_t i = 0; i < w->shares.count; i++) {
		prof_put_span(out, w->bands.list.at[w->shares.at[i].band]);
		prof_put_char(out, '\t');
		prof_put_integer(out, w->shares.at[i].amount);
		prof_put_char(out, '\n');
	}
	put_timed(w, "END_SAMPLE", time);
}

static void put_header_line(struct writer *w, const char *keyword, const char *text,
			    const char *suffix)
{
	struct prof_sink *out = w->job.out;

	w->name.size = 0;
	prof_put_name(&w->name, text);
	prof_printf(out, "%s \"", keyword);
	for (size_t i = 0; i < w->name.size; i++)
		prof_put_repeated(out, w->name.bytes[i], w->name.bytes[i] == '"' ? 2 : 1);
	prof_printf(out, "%s\"\n", suffix);
}

static prof_error *put_header(struct writer *w)
{
	const struct prof_export *job = &w->job;
	const prof_profile *profile = job->profile;
	const prof_event *event = &profile->events.at[job->view.event];
	size_t guessed = 0;

	for (size_t i = 0; i < job->view.slices.count; i++)
		guessed +=
			prof_export_has_moment(job, i) && !prof_export_snapshot(job, i)->detailed;
	if (guessed)
		prof_note(job->opts,
			  "%zu of %zu snapshots have no tree: their totals are exact, and their "
			  "bands are estimates from the nearest trees",
			  guessed, job->view.slices.count);

	/* The format has no comments, and the title is what people see. */
	put_header_line(w, "JOB", prof_string(profile, prof_export_snapshot(job, 0)->command),
			guessed || job->view.estimate ? " (bands estimated)" : "");
	put_header_line(w, "DATE", profile->date, "");
	put_header_line(w, "SAMPLE_UNIT", profile->time_unit, "");
	put_header_line(w, "VALUE_UNIT", *event->unit ? event->unit : event->name, "");
	return w->name.failure ? prof_no_memory() : NULL;
}

static prof_error *check_suitable(const prof_profile *profile, const prof_options *opts)
{
	if (!prof_is_heap_over_time(profile))
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "hp holds a heap over time, and this profile %s; %s work",
				 prof_is_heap(profile) ? "has a single moment" : "is not of a heap",
				 prof_is_coverage(profile)
					 ? "lcov, cobertura, callgrind and cachegrind"
					 : "callgrind, cachegrind, massif, pprof and folded");
	if (prof_wants_one_snapshot(opts))
		return prof_fail(
			PROF_ERR_USAGE,
			"hp holds the whole run, so it takes no --snapshot or --spacetime");
	return NULL;
}

static prof_error *write_file(struct writer *w)
{
	struct prof_export *job = &w->job;

	PROF_TRY(check_suitable(job->profile, job->opts));
	job->loses_callers = true;
	PROF_TRY(prof_export_open(job, true));
	PROF_TRY(prof_check_series(job, "hp"));
	PROF_TRY(prof_new_ids(&w->band_of_function, job->profile->functions.count));
	prof_note_losses(&job->view, job->opts,
			 (job->profile->cost_centres.count ? 0 : PROF_LOSES_CALLERS) |
				 PROF_LOSES_ADDRESSES | PROF_LOSES_OBJECTS | PROF_LOSES_FILES |
				 PROF_LOSES_LINES | PROF_LOSES_FORMULAS | PROF_LOSES_EVENTS);
	PROF_TRY(put_header(w));
	PROF_TRY(prof_timeline_open(&w->timeline, &job->view, job->view.event, PROF_BY_SNAPSHOT));
	PROF_TRY(prof_estimator_open(&w->estimator, &w->timeline));
	for (size_t i = 0; i < job->view.slices.count; i++) {
		if (!prof_export_has_moment(job, i))
			continue;
		PROF_TRY(gather_sample(w, &w->timeline.samples[i]));
		put_sample(w, prof_export_snapshot(job, i)->time);
	}
	put_marks_until(w, INFINITY);
	return NULL;
}

prof_error *prof_write_hp(const prof_profile *profile, const prof_options *opts,
			  struct prof_sink *out)
{
	struct writer w = {.job = prof_export_to(out, profile, opts)};
	prof_error *err = write_file(&w);

	prof_estimator_close(&w.estimator);
	prof_timeline_close(&w.timeline);
	prof_export_close(&w.job);
	prof_strings_clear(&w.bands);
	free(w.band_of_function);
	free(w.name.bytes);
	free(w.shares.at);
	free(w.share_of_band.at);
	return err;
}
