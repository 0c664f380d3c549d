#include "formats/pprof/pprof.h"

#include "formats/pprof/gzip.h"
#include "formats/pprof/places.h"
#include "formats/remarks.h"
#include "formats/stack-export.h"

struct writer {
	struct prof_view view;
	uint32_t depth;
	const prof_options *opts;
	struct prof_gzip gzip;
	struct prof_pprof_places places;
	struct prof_sink message, list, text;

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
	const struct prof_view *view = &writer->view;
	const prof_event *events = view->profile->events.at;

	for (size_t i = 0; i < view->event_count; i++) {
		prof_put(&writer->text, events[i].name);
		PROF_TRY(put_text(writer, &writer->message, TYPE_NAME));
		prof_put(&writer->text, *events[i].unit ? events[i].unit : PROF_PPROF_COUNT);
		prof_put(&writer->text, view->unit_suffix);
		PROF_TRY(put_text(writer, &writer->message, TYPE_UNIT));
		prof_wire_put_message(&writer->gzip.in, PROFILE_SAMPLE_TYPE, &writer->message);
	}
	prof_put(&writer->text, events[view->event].name);
	return put_text(writer, &writer->gzip.in, PROFILE_DEFAULT_TYPE);
}

static prof_error *put_sample(struct writer *writer, prof_id stack, const int64_t *costs)
{
	struct prof_pprof_step step = {.rest = stack};

	for (uint32_t depth = 0; step.rest != PROF_NONE && depth < writer->depth; depth++) {
		PROF_TRY(prof_pprof_step(&writer->places, step.rest, &step));
		prof_wire_put_bare(&writer->list, step.location);
	}
	prof_wire_put_message(&writer->message, SAMPLE_LOCATION, &writer->list);
	for (size_t event = 0; event < writer->view.event_count; event++)
		prof_wire_put_bare(&writer->list, (uint64_t)costs[event]);
	prof_wire_put_message(&writer->message, SAMPLE_VALUE, &writer->list);
	prof_wire_put_message(&writer->gzip.in, PROFILE_SAMPLE, &writer->message);
	return NULL;
}

/* pprof adds up the samples of a stack that recurs. */
static prof_error *put_samples(struct writer *writer)
{
	const struct prof_view *view = &writer->view;

	for (size_t cell = 0; cell < view->cell_count && !writer->gzip.in.failure; cell++) {
		if (!prof_all_zero(prof_view_costs(view, cell), view->event_count))
			PROF_TRY(put_sample(writer, view->keys[cell], prof_view_costs(view, cell)));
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
	const char *description = prof_string(writer->view.profile, string);
	size_t known = writer->described.list.count;
	bool taken;
	prof_id id;

	if (take_fact(writer, prof_span_of(description)))
		return NULL;
	PROF_TRY(prof_pprof_restore_mapping(&writer->places, description, &taken));
	PROF_TRY(prof_keys_add(&writer->described, string, &id));
	if (taken || id < known)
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
	const struct prof_view *view = &writer->view;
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

static bool names_tell_rules(const prof_profile *profile)
{
	for (size_t i = 0; i < profile->events.count; i++) {
		if (profile->events.at[i].rule != prof_pprof_rule(profile->events.at[i].name))
			return false;
	}
	return true;
}

static prof_error *put_remark(struct writer *writer, const char *kind, const char *text)
{
	if (!text || !*text)
		return NULL;
	prof_printf(&writer->text, PROF_REMARK "%s%s", kind, text);
	return put_comment(writer);
}

/* Of two definitions of a name the first holds, so those of "derive" lead. */
static prof_error *put_formulas(struct writer *writer)
{
	const prof_profile *profile = writer->view.profile;
	const char *derived;

	for (size_t i = 0; (derived = prof_option_item(writer->opts, PROF_OPT_DERIVE, i)); i++)
		PROF_TRY(put_remark(writer, "formula ", derived));
	for (size_t i = 0; i < profile->definitions.count; i++) {
		const struct prof_definition *definition = &profile->definitions.at[i];

		prof_printf(&writer->text, PROF_REMARK "formula %s = %s%s%s", definition->name,
			    definition->formula, *definition->description ? " : " : "",
			    definition->description);
		PROF_TRY(put_comment(writer));
	}
	return NULL;
}

/* pprof prints every comment, so there are no more than the reader needs. */
static prof_error *put_remarks(struct writer *writer)
{
	const struct prof_view *view = &writer->view;
	const prof_profile *profile = view->profile;
	prof_id program = prof_strings_find(&profile->strings, prof_span_of(profile->command));

	if (!names_tell_rules(profile)) {
		for (size_t event = 0; event < view->event_count; event++) {
			prof_put_event_remark(&writer->text, view, event);
			PROF_TRY(put_comment(writer));
		}
	}
	if (prof_keys_find(&writer->places.objects, program) == PROF_NONE)
		PROF_TRY(put_remark(writer, PROF_PPROF_COMMAND, profile->command));
	PROF_TRY(put_remark(writer, "estimate ", view->estimate));
	return put_formulas(writer);
}

static prof_error *write_profile(struct writer *writer, const prof_profile *profile,
				 struct prof_sink *out)
{
	PROF_TRY(prof_open_stack_export(&writer->view, &writer->depth, profile, writer->opts, 0));
	PROF_TRY(prof_gzip_open(&writer->gzip, out));
	writer->places.view = &writer->view;
	PROF_TRY(put_sample_types(writer));
	PROF_TRY(put_samples(writer));
	PROF_TRY(put_descriptions(writer));
	PROF_TRY(put_remarks(writer));
	return prof_pprof_put_places(&writer->places, &writer->gzip.in);
}

prof_error *prof_write_pprof(const prof_profile *profile, const prof_options *opts,
			     struct prof_sink *out)
{
	struct writer writer = {.opts = opts};
	prof_error *err = prof_gzip_close(&writer.gzip, write_profile(&writer, profile, out));

	prof_keys_clear(&writer.described);
	free(writer.message.bytes);
	free(writer.list.bytes);
	free(writer.text.bytes);
	prof_pprof_places_clear(&writer.places);
	prof_view_close(&writer.view);
	return err;
}
