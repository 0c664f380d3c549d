#include "formats/pprof/pprof.h"

#include "formats/pprof/gzip.h"
#include "formats/pprof/places.h"
#include "formats/stack-export.h"

struct writer {
	struct prof_export job; /* its output is the text below */
	uint32_t depth;
	struct prof_gzip gzip;
	struct prof_pprof_places places;
	struct prof_sink message, list, text;
	prof_id encoded_stack;
	struct prof_sink callers; /* the locations of encoded_stack */

	struct prof_keys described;
	struct prof_span facts[PROF_PPROF_FACT_COUNT]; /* the first value of each */
	uint64_t duration;                             /* but durations add up */
};

/* Move the text that has been collected to a string, and put that in a field of @out. */
static prof_error *put_text(struct writer *writer, struct prof_sink *out, unsigned field)
{
	struct prof_span text = prof_span_of(prof_sink_text(&writer->text));

	if (writer->text.failure)
		return prof_no_memory();
	writer->text.size = 0;
	return prof_pprof_put_string(&writer->places, out, field, text);
}

static prof_error *put_comment(struct writer *writer)
{
	return put_text(writer, &writer->gzip.in, PROFILE_COMMENT);
}

static prof_error *put_sample_types(struct writer *writer)
{
	const struct prof_view *view = &writer->job.view;
	const prof_event *events = view->profile->events.at;

	for (size_t i = 0; i < writer->job.events.count; i++) {
		const prof_event *event = &events[writer->job.events.at[i]];

		prof_put(&writer->text, event->name);
		PROF_TRY(put_text(writer, &writer->message, TYPE_NAME));
		prof_put(&writer->text, *event->unit ? event->unit : PROF_PPROF_COUNT);
		prof_put(&writer->text, view->unit_suffix);
		PROF_TRY(put_text(writer, &writer->message, TYPE_UNIT));
		prof_wire_put_message(&writer->gzip.in, PROFILE_SAMPLE_TYPE, &writer->message);
	}
	prof_put(&writer->text, events[view->event].name);
	return put_text(writer, &writer->gzip.in, PROFILE_DEFAULT_TYPE);
}

/* The lines of a function come together, and so the same callers come many times over. */
static prof_error *encode_callers(struct writer *writer, prof_id stack)
{
	struct prof_pprof_step step = {.rest = stack};

	if (stack == writer->encoded_stack)
		return NULL;
	writer->encoded_stack = stack;
	writer->callers.size = 0;
	for (uint32_t depth = 1; step.rest != PROF_NONE && depth < writer->depth; depth++) {
		PROF_TRY(prof_pprof_step(&writer->places, step.rest, &step));
		prof_wire_put_bare(&writer->callers, step.location);
	}
	return writer->callers.failure ? prof_no_memory() : NULL;
}

static prof_error *put_label(struct writer *writer, const struct prof_label *label)
{
	const struct prof_span *strings = writer->job.view.profile->strings.list.at;
	struct prof_span value = strings[label->value];
	struct prof_sink *out = &writer->list;
	int64_t number = 0;

	PROF_TRY(prof_pprof_put_string(&writer->places, out, LABEL_KEY, strings[label->key]));
	if (label->unit == PROF_NONE) {
		PROF_TRY(prof_pprof_put_string(&writer->places, out, LABEL_TEXT, value));
	} else if (prof_parse_i64(prof_span_word(&value), &number)) {
		prof_wire_put_integer(out, LABEL_NUMBER, (uint64_t)number);
		PROF_TRY(prof_pprof_put_string(&writer->places, out, LABEL_UNIT,
					       strings[label->unit]));
	}
	prof_wire_put_message(&writer->message, SAMPLE_LABEL, out);
	return NULL;
}

static prof_error *put_sample(struct writer *writer, size_t cell)
{
	const struct prof_view *view = &writer->job.view;
	const int64_t *costs = prof_view_costs(view, cell);
	struct prof_pprof_step step;

	PROF_TRY(prof_pprof_step(&writer->places, view->keys[cell], &step));
	PROF_TRY(encode_callers(writer, step.rest));
	prof_wire_put_bare(&writer->list, step.location);
	prof_put_span(&writer->list,
		      (struct prof_span){writer->callers.bytes, writer->callers.size});
	prof_wire_put_message(&writer->message, SAMPLE_LOCATION, &writer->list);
	prof_wire_put_picked(&writer->list, costs, writer->job.events.at, writer->job.events.count);
	prof_wire_put_message(&writer->message, SAMPLE_VALUE, &writer->list);
	PROF_EACH_LABEL(label, view->profile, prof_view_labels(view, cell))
		PROF_TRY(put_label(writer, label));
	prof_wire_put_message(&writer->gzip.in, PROFILE_SAMPLE, &writer->message);
	return NULL;
}

/* pprof adds up the samples of a stack that recurs. */
static prof_error *put_samples(struct writer *writer)
{
	const struct prof_view *view = &writer->job.view;

	for (size_t cell = 0; cell < view->cell_count && !writer->gzip.in.failure; cell++) {
		if (!prof_all_zero(prof_view_costs(view, cell), view->event_count))
			PROF_TRY(put_sample(writer, cell));
	}
	return NULL;
}

static bool take_fact(struct writer *writer, struct prof_span description)
{
	for (size_t i = 0; i < PROF_PPROF_FACT_COUNT; i++) {
		uint64_t duration;

		if (!prof_span_skip(&description, prof_pprof_facts[i].label))
			continue;
		if (!writer->facts[i].at)
			writer->facts[i] = description;
		if (prof_pprof_facts[i].field == PROFILE_DURATION &&
		    prof_parse_u64(description, &duration))
			writer->duration += duration;
		return true;
	}
	return false;
}

static prof_error *put_description(struct writer *writer, prof_id string)
{
	const char *description = prof_string(writer->job.view.profile, string);
	size_t known = writer->described.list.count;
	bool taken;
	prof_id id;

	if (take_fact(writer, prof_span_of(description)))
		return NULL;
	PROF_TRY(prof_pprof_restore_mapping(&writer->places, description, &taken));
	PROF_TRY(prof_keys_add(&writer->described, string, &id));
	if (taken || id < known || !prof_is_plain_description(description))
		return NULL;
	prof_put(&writer->text, description);
	return put_comment(writer);
}

static prof_error *put_fact(struct writer *writer, const struct prof_pprof_fact *fact,
			    struct prof_span value)
{
	struct prof_sink *out = &writer->gzip.in;
	int64_t integer;

	if (fact->kind == PROF_FACT_STRING)
		return prof_pprof_put_string(&writer->places, out, fact->field, value);
	if (fact->kind == PROF_FACT_TYPE) {
		PROF_TRY(prof_pprof_put_string(&writer->places, &writer->message, TYPE_NAME,
					       prof_span_field(&value, '/')));
		PROF_TRY(
			prof_pprof_put_string(&writer->places, &writer->message, TYPE_UNIT, value));
		prof_wire_put_message(out, fact->field, &writer->message);
	} else if (fact->field == PROFILE_DURATION) {
		prof_wire_put_integer(out, fact->field, writer->duration);
	} else if (prof_parse_i64(value, &integer)) {
		prof_wire_put_integer(out, fact->field, (uint64_t)integer);
	}
	return NULL;
}

static prof_error *put_descriptions(struct writer *writer)
{
	const struct prof_view *view = &writer->job.view;
	const prof_profile *profile = view->profile;

	for (size_t slice = 0; slice < view->slices.count; slice++) {
		prof_id snapshot = view->slices.at[slice].snapshot;
		struct prof_range range = snapshot < profile->snapshots.count
						  ? profile->snapshots.at[snapshot].descriptions
						  : (struct prof_range){0};

		for (size_t i = 0; i < range.count; i++)
			PROF_TRY(
				put_description(writer, profile->descriptions.at[range.first + i]));
	}
	for (size_t i = 0; i < PROF_PPROF_FACT_COUNT; i++) {
		if (writer->facts[i].at)
			PROF_TRY(put_fact(writer, &prof_pprof_facts[i], writer->facts[i]));
	}
	return NULL;
}

static bool names_tell_rules(const struct prof_export *job)
{
	for (size_t i = 0; i < job->events.count; i++) {
		const prof_event *event = &job->profile->events.at[job->events.at[i]];

		if (event->rule != prof_pprof_rule(event->name))
			return false;
	}
	return !job->view.unit_suffix;
}

/* Without a remark, the command is taken to be the program's mapping. */
static bool needs_command(const struct writer *writer)
{
	const prof_profile *profile = writer->job.profile;
	prof_id command = prof_strings_find(&profile->strings, prof_span_of(profile->command));

	return *profile->command && prof_keys_find(&writer->places.objects, command) == PROF_NONE;
}

/* pprof prints every comment, so there are no more than the reader needs. */
static prof_error *put_remarks(struct writer *writer)
{
	static const struct prof_remark_style bare = {.before = "", .after = ""};
	const struct prof_export *job = &writer->job;

	for (size_t i = 0, count = names_tell_rules(job) ? 0 : job->events.count; i < count; i++) {
		prof_put_rule_remark(job, &bare, job->events.at[i]);
		PROF_TRY(put_comment(writer));
	}
	for (size_t i = 0; i < job->formulas.count; i++) {
		prof_put_formula_remark(job, &bare, &job->formulas.at[i]);
		PROF_TRY(put_comment(writer));
	}
	if (needs_command(writer)) {
		prof_put_remark(job, &bare, PROF_PPROF_COMMAND, job->profile->command);
		PROF_TRY(put_comment(writer));
	}
	if (!job->view.estimate)
		return NULL;
	prof_put_remark(job, &bare, "estimate", job->view.estimate);
	return put_comment(writer);
}

static prof_error *write_profile(struct writer *writer, struct prof_sink *out)
{
	PROF_TRY(prof_open_stack_export(&writer->job, PROF_LOSES_LONG_NAMES | PROF_KEEPS_LABELS,
					&writer->depth));
	PROF_TRY(prof_gzip_open(&writer->gzip, out));
	PROF_TRY(put_sample_types(writer));
	PROF_TRY(put_samples(writer));
	PROF_TRY(put_descriptions(writer));
	PROF_TRY(put_remarks(writer));
	return prof_pprof_put_places(&writer->places, &writer->gzip.in);
}

prof_error *prof_write_pprof(const prof_profile *profile, const prof_options *opts,
			     struct prof_sink *out)
{
	struct writer writer = {.job = prof_export_to(&writer.text, profile, opts),
				.places.view = &writer.job.view,
				.encoded_stack = PROF_NONE};
	prof_error *err = prof_gzip_close(&writer.gzip, write_profile(&writer, out));

	prof_keys_clear(&writer.described);
	free(writer.message.bytes);
	free(writer.list.bytes);
	free(writer.callers.bytes);
	free(writer.text.bytes);
	prof_pprof_places_clear(&writer.places);
	prof_export_close(&writer.job);
	return err;
}
