#include "formats/export/export.h"

#include "libprof/analysis/metrics/metrics.h"
#include "libprof/analysis/selection/open.h"

#include <math.h>

bool prof_wants_all_snapshots(const prof_options *opts)
{
	return prof_option_is(opts, PROF_OPT_SNAPSHOT, "all");
}

bool prof_wants_one_snapshot(const prof_options *opts)
{
	return prof_option_given(opts, PROF_OPT_SPACETIME) ||
	       (prof_option_given(opts, PROF_OPT_SNAPSHOT) && !prof_wants_all_snapshots(opts));
}

bool prof_export_is_reshaped(const struct prof_export *job)
{
	return prof_option_given(job->opts, PROF_OPT_FOCUS) ||
	       prof_option_given(job->opts, PROF_OPT_HIDE);
}

bool prof_was_read_as(const prof_profile *profile, const char *name)
{
	return profile->inputs.count && strcmp(profile->inputs.at[0].format, name) == 0;
}

bool prof_is_heap_over_time(const prof_profile *profile)
{
	const struct prof_snapshot *snapshots = profile->snapshots.at;
	bool over_time = profile->has_stacks && profile->events.count == 1;

	for (size_t i = 1; i < profile->snapshots.count && !over_time; i++)
		over_time = snapshots[i].series == snapshots[i - 1].series;
	return over_time && prof_is_heap(profile);
}

bool prof_export_has_moment(const struct prof_export *job, size_t slice)
{
	return prof_export_snapshot(job, slice)->detailed ||
	       !prof_option_given(job->opts, PROF_OPT_FOCUS);
}

static prof_error *open_view(struct prof_export *job, bool series)
{
	bool charges = job->loses_callers || prof_option_given(job->opts, PROF_OPT_ALLOC_FN);
	unsigned flags = PROF_VIEW_AS_RECORDED | (charges ? PROF_VIEW_CHARGED : 0) |
			 (series ? PROF_VIEW_SERIES : 0);
	prof_options *opts;

	if (!prof_wants_all_snapshots(job->opts))
		return prof_view_open(&job->view, job->profile, job->opts, flags);
	if (prof_option_given(job->opts, PROF_OPT_SPACETIME))
		return prof_fail(PROF_ERR_USAGE, "give --snapshot all or --spacetime, not both");
	PROF_TRY(prof_options_copy(&opts, job->opts));
	prof_option_remove(opts, PROF_OPT_SNAPSHOT);

	prof_error *err = prof_view_open(&job->view, job->profile, opts, flags);

	prof_options_free(opts);
	return err;
}

static prof_error *add_event(struct prof_export *job, size_t event)
{
	for (size_t i = 0; i < job->events.count; i++) {
		if (job->events.at[i] == event)
			return NULL;
	}
	return PROF_APPEND(&job->events, (prof_id)event);
}

static prof_error *choose_events(struct prof_export *job, const struct prof_metrics *metrics)
{
	if (!prof_option_given(job->opts, PROF_OPT_SHOW)) {
		for (prof_id event = 0; event < job->view.event_count; event++)
			PROF_TRY(PROF_APPEND(&job->events, event));
		return NULL;
	}
	for (size_t i = 0; i < metrics->shown.count; i++) {
		const struct prof_metric *metric = &metrics->all.at[metrics->shown.at[i]];

		if (metric->formula)
			return prof_fail(PROF_ERR_USAGE,
					 "only recorded events can be written, and \"%s\" is "
					 "derived; --derive stores a formula beside them",
					 metric->name);
		PROF_TRY(add_event(job, metrics->shown.at[i]));
	}
	return NULL;
}

static prof_error *add_derived(struct prof_export *job, const char *definition)
{
	struct prof_span rest = prof_span_of(definition);
	struct prof_span name = prof_span_trim(prof_span_field(&rest, '='));
	struct prof_definition added = {prof_arena_copy(&job->arena, name),
					prof_arena_copy(&job->arena, prof_span_trim(rest)), ""};

	if (!added.name || !added.formula)
		return prof_no_memory();
	for (size_t i = 0; i < job->formulas.count; i++) {
		if (strcmp(job->formulas.at[i].name, added.name) == 0) {
			job->formulas.at[i] = added;
			return NULL;
		}
	}
	return PROF_APPEND(&job->formulas, added);
}

static prof_error *choose_formulas(struct prof_export *job)
{
	const char *definition;

	for (size_t i = 0; i < job->profile->definitions.count; i++)
		PROF_TRY(PROF_APPEND(&job->formulas, job->profile->definitions.at[i]));
	for (size_t i = 0; (definition = prof_option_item(job->opts, PROF_OPT_DERIVE, i)); i++)
		PROF_TRY(add_derived(job, definition));
	if (job->formulas.count && job->events.count < job->view.event_count) {
		prof_note(job->opts, "formulas are dropped, as --show leaves events out");
		job->formulas.count = 0;
	}
	return NULL;
}

/* Events are written as words, and two that come out alike would be read back as one. */
static prof_error *check_event_names(const struct prof_export *job)
{
	struct prof_strings words = {0};
	struct prof_sink word = {0};
	prof_error *err = NULL;

	for (size_t i = 0; i < job->events.count && !err; i++) {
		prof_id id;

		word.size = 0;
		prof_put_word(&word, job->profile->events.at[job->events.at[i]].name);
		err = prof_strings_add(&words, prof_span_of(prof_sink_text(&word)), &id);
		if (!err && id < i && !word.failure)
			err = prof_fail(
				PROF_ERR_UNSUITABLE,
				"two events would both be written as \"%.60s\"; --show picks one",
				word.bytes);
	}
	prof_strings_clear(&words);
	return prof_sink_close(&word, err);
}

prof_error *prof_export_open(struct prof_export *job, bool series)
{
	struct prof_metrics metrics = {0};
	prof_error *err = NULL;

	PROF_TRY(open_view(job, series));
	job->profile = job->view.profile;
	if (prof_option_given(job->opts, PROF_OPT_SHOW) ||
	    prof_option_given(job->opts, PROF_OPT_DERIVE))
		err = prof_metrics_open(&metrics, &job->view, job->opts);
	if (!err)
		err = choose_events(job, &metrics);
	prof_metrics_close(&metrics);
	if (!err)
		err = check_event_names(job);
	return err ? err : choose_formulas(job);
}

void prof_export_close(struct prof_export *job)
{
	prof_view_close(&job->view);
	free(job->events.at);
	free(job->formulas.at);
	prof_arena_clear(&job->arena);
}

prof_error *prof_refuse_negative(const struct prof_export *job, prof_id event, const char *format)
{
	for (size_t cell = 0; cell < job->view.cell_count; cell++) {
		if (prof_view_costs(&job->view, cell)[event] < 0)
			return prof_fail(PROF_ERR_UNSUITABLE,
					 "%s has negative costs, which %s cannot hold; "
					 "callgrind, cachegrind and pprof can",
					 job->profile->events.at[event].name, format);
	}
	return NULL;
}

prof_error *prof_check_series(const struct prof_export *job, const char *format)
{
	size_t moments = 0;

	for (size_t i = 0; i < job->view.slices.count; i++) {
		if (prof_export_snapshot(job, i)->time < 0)
			return prof_fail(PROF_ERR_UNSUITABLE, "%s cannot hold a negative time",
					 format);
		moments += prof_export_has_moment(job, i);
	}
	if (!moments)
		return prof_fail(PROF_ERR_UNSUITABLE, "no snapshot has details for --focus");
	if (moments < job->view.slices.count)
		prof_note(job->opts,
			  "--focus drops the snapshots that have no details (%zu of %zu)",
			  job->view.slices.count - moments, job->view.slices.count);
	return prof_refuse_negative(job, (prof_id)job->view.event, format);
}

/* Consumers written in Python split words at Unicode's blanks too. */
static bool is_any_blank(uint32_t character)
{
	return character == ' ' || character == 0xa0 || character == 0x1680 ||
	       (character >= 0x2000 && character <= 0x200a) || character == 0x2028 ||
	       character == 0x2029 || character == 0x202f || character == 0x205f ||
	       character == 0x3000;
}

void prof_put_word(struct prof_sink *out, const char *name)
{
	char bytes[4];

	for (struct prof_span rest = prof_span_of(name); rest.size;) {
		uint32_t character = prof_utf8_next(&rest);

		if (prof_is_control(character) || is_any_blank(character))
			character = '_';
		prof_put_span(out, (struct prof_span){bytes, prof_utf8_put(bytes, character)});
	}
}

void prof_put_time(struct prof_sink *out, double time, int decimals)
{
	struct prof_digits digits = prof_shortest(time);

	/* No consumer reads an exponent. */
	if (strchr(digits.text, 'e'))
		digits = prof_fixed(fmin(time, 1e23), time < 1 ? 17 : 0);

	const char *point = strchr(digits.text, '.');
	int missing = decimals - (point ? (int)strlen(point + 1) : 0);

	prof_put(out, digits.text);
	if (missing > 0) {
		prof_put(out, point ? "" : ".");
		prof_put_repeated(out, '0', (size_t)missing);
	}
}
