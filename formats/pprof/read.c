/* From a parsed pprof file to the model. */
#include "formats/pprof/parse.h"

#include "formats/address-space.h"
#include "formats/remarks.h"
#include "libprof/model/detail.h"
#include "libprof/symbols/demangle.h"

#include <inttypes.h>

#define NANOSECONDS_PER_SECOND 1000000000

struct reader {
	prof_builder *builder;
	struct prof_input *in;
	struct prof_pprof_file file;
	struct prof_address_space space; /* its mappings are in the order of the file's */
	prof_id events[PROF_MOST_EVENTS];
	bool has_columns, has_start_lines, has_symbols; /* which the model has no place for */
};

/* Report a reference to nothing, unless the file is already known to be cut short. */
static prof_error *undefined(struct reader *reader, const char *what, uint64_t id)
{
	if (reader->file.is_cut)
		return NULL;
	return prof_input_flaw(reader->in, "%s %" PRIu64 " is never defined", what, id);
}

static prof_error *get_string(struct reader *reader, uint64_t index, const char **text)
{
	bool is_defined = index < reader->file.strings.count;

	*text = is_defined ? reader->file.strings.at[index].at : "";
	return is_defined || !index ? NULL : undefined(reader, "string", index);
}

/* Whether a column before @column has @event. */
static bool is_taken(const struct reader *reader, size_t column, prof_id event)
{
	while (column--) {
		if (reader->events[column] == event)
			return true;
	}
	return false;
}

/* An event's name is one word, and no other event's. */
static prof_error *name_event(struct reader *reader, size_t column, const char *type, char **name)
{
	const prof_profile *profile = reader->builder->profile;
	char *word = prof_arena_copy(&reader->file.arena, prof_span_of(*type ? type : "value"));

	if (!(*name = word))
		return prof_no_memory();
	for (; *word; word++) {
		if ((unsigned char)*word <= ' ')
			*word = '_';
	}
	if (is_taken(reader, column, prof_find_event(profile, prof_span_of(*name))))
		*name = prof_arena_printf(&reader->file.arena, "%s_%zu", *name, column + 1);
	return *name ? NULL : prof_no_memory();
}

static prof_error *declare_event(struct reader *reader, size_t column)
{
	const struct prof_pprof_file *file = &reader->file;
	const uint64_t *fields = file->types.at[column].fields;
	prof_builder *builder = reader->builder;
	const char *type, *unit;
	char *name;

	if (fields[TYPE_NAME] >= file->strings.count || fields[TYPE_UNIT] >= file->strings.count)
		return prof_fail(PROF_ERR_SYNTAX,
				 "the names of its events are missing: it is cut short or damaged");
	PROF_TRY(get_string(reader, fields[TYPE_NAME], &type));
	PROF_TRY(get_string(reader, fields[TYPE_UNIT], &unit));
	PROF_TRY(name_event(reader, column, type, &name));
	PROF_TRY(prof_builder_event(builder, prof_span_of(name),
				    strcmp(unit, PROF_PPROF_COUNT) == 0 ? "" : unit,
				    prof_pprof_rule(name), &reader->events[column]));
	if (is_taken(reader, column, reader->events[column]))
		return prof_fail(PROF_ERR_SYNTAX, "two sample types are called \"%.60s\"", type);
	return NULL;
}

/* As in pprof: the first type of the name that the file gives, or else the last type. */
static prof_error *choose_default(struct reader *reader)
{
	const struct prof_pprof_file *file = &reader->file;
	prof_builder *builder = reader->builder;
	const char *chosen, *type;
	size_t column = 0;

	PROF_TRY(get_string(reader, file->integers[PROFILE_DEFAULT_TYPE], &chosen));
	for (; column < file->types.count - 1; column++) {
		PROF_TRY(get_string(reader, file->types.at[column].fields[TYPE_NAME], &type));
		if (*chosen && strcmp(chosen, type) == 0)
			break;
	}
	builder->default_event = builder->profile->events.at[reader->events[column]].name;
	return NULL;
}

static prof_error *declare_events(struct reader *reader)
{
	size_t count = reader->file.types.count, width = reader->file.samples.costs.width;

	if (!count)
		return prof_fail(PROF_ERR_SYNTAX,
				 "it has no sample types: it is cut short or damaged");
	if (count > PROF_MOST_EVENTS)
		return prof_fail(PROF_ERR_LIMIT, "more than the limit of 1,024 sample types");
	if (width && width != count)
		return prof_fail(PROF_ERR_SYNTAX,
				 "its samples have %zu values for %zu sample types", width, count);
	for (size_t column = 0; column < count; column++)
		PROF_TRY(declare_event(reader, column));
	return choose_default(reader);
}

static prof_error *read_mappings(struct reader *reader)
{
	for (size_t i = 0; i < reader->file.mappings.messages.count; i++) {
		uint64_t fields[MAPPING_FIELDS];
		const char *path, *build_id;
		prof_id string;

		if (!prof_wire_integers(reader->file.mappings.messages.at[i], fields,
					MAPPING_FIELDS))
			return prof_pprof_damaged("a mapping");
		PROF_TRY(get_string(reader, fields[MAPPING_FILE], &path));
		PROF_TRY(get_string(reader, fields[MAPPING_BUILD_ID], &build_id));
		PROF_TRY(prof_intern_path(reader->builder, prof_span_of(path), &string));

		struct prof_mapping mapping = {
			.start = fields[MAPPING_START],
			.end = fields[MAPPING_END],
			.offset = fields[MAPPING_OFFSET],
			.path = prof_string(reader->builder->profile, string),
			.build_id = build_id};

		PROF_TRY(prof_add_mapping(&reader->space, mapping));
	}
	return prof_intern(reader->builder, prof_span_of(reader->space.program.path),
			   &reader->builder->labels.command);
}

static prof_error *read_remarks(struct reader *reader)
{
	for (size_t i = 0; i < reader->file.comments.count; i++) {
		const char *comment;

		PROF_TRY(get_string(reader, reader->file.comments.at[i], &comment));

		struct prof_span text = prof_span_of(comment);

		if (prof_span_skip(&text, PROF_REMARK PROF_PPROF_COMMAND " "))
			PROF_TRY(prof_intern(reader->builder, text,
					     &reader->builder->labels.command));
		else
			PROF_TRY(prof_read_remark(reader->builder, text));
	}
	return NULL;
}

static prof_error *describe_fact(struct reader *reader, const struct prof_pprof_fact *fact)
{
	const uint64_t *type = reader->file.period_type.fields;
	uint64_t value =
		fact->kind == PROF_FACT_TYPE ? type[TYPE_NAME] : reader->file.integers[fact->field];
	const char *text, *unit;

	if (!value)
		return NULL;
	if (fact->kind == PROF_FACT_INTEGER)
		return prof_describef(reader->builder, "%s%" PRId64, fact->label, (int64_t)value);
	PROF_TRY(get_string(reader, value, &text));
	if (fact->kind == PROF_FACT_STRING)
		return prof_describef(reader->builder, "%s%s", fact->label, text);
	PROF_TRY(get_string(reader, type[TYPE_UNIT], &unit));
	return prof_describef(reader->builder, "%s%s/%s", fact->label, text, unit);
}

static prof_error *set_date(struct reader *reader)
{
	int64_t seconds = (int64_t)reader->file.integers[PROFILE_TIME] / NANOSECONDS_PER_SECOND;
	time_t moment = (time_t)seconds; /* which may have 32 bits */
	prof_profile *profile = reader->builder->profile;
	struct tm parts;
	char date[64];

	/* The number in the name of such a file is the time, if it is anything. */
	if (seconds > 0) {
		PROF_LAST(&profile->inputs)->taken_at =
			(int64_t)reader->file.integers[PROFILE_TIME];
		reader->builder->labels.pid = 0;
	}
	if (!seconds || moment != seconds || *profile->date || !gmtime_r(&moment, &parts) ||
	    !strftime(date, sizeof date, "%Y-%m-%d %H:%M:%S UTC", &parts))
		return NULL;
	return prof_intern_text(reader->builder, prof_span_of(date), &profile->date);
}

static bool has_label(const prof_profile *profile, prof_id labels, const char *key)
{
	PROF_EACH_LABEL(label, profile, labels) {
		if (strcmp(prof_string(profile, label->key), key) == 0)
			return true;
	}
	return false;
}

/* `pprof -diff_base` negates the samples of the base, and labels them. */
static prof_error *describe_difference(struct reader *reader)
{
	const prof_profile *profile = reader->builder->profile;

	for (size_t i = 0; i < reader->file.samples.labels.count; i++) {
		if (!has_label(profile, reader->file.samples.labels.at[i], "pprof::base"))
			continue;
		prof_warn(reader->in->opts,
			  "%s: it is the difference of two profiles, made by pprof's -diff_base: "
			  "each cost is a change, and percentages are of the net change, not of "
			  "the base. `proftool diff` compares the two themselves",
			  reader->in->name);
		return prof_describef(reader->builder, "A difference: one profile less its base");
	}
	return NULL;
}

static prof_error *describe(struct reader *reader)
{
	PROF_TRY(describe_difference(reader));
	for (size_t i = 0; i < reader->file.comments.count; i++) {
		const char *comment;

		PROF_TRY(get_string(reader, reader->file.comments.at[i], &comment));
		if (*comment && !prof_span_starts(prof_span_of(comment), PROF_REMARK))
			PROF_TRY(prof_describef(reader->builder, "%s", comment));
	}
	for (size_t i = 0; i < PROF_PPROF_FACT_COUNT; i++)
		PROF_TRY(describe_fact(reader, &prof_pprof_facts[i]));
	return set_date(reader);
}

/* Fill in the function, file and line of @place from a Line. */
static prof_error *read_line(struct reader *reader, struct prof_span message, prof_location *place)
{
	const struct prof_pprof_table *functions = &reader->file.functions;
	uint64_t line[LINE_FIELDS], fields[FUNCTION_FIELDS];

	if (!prof_wire_integers(message, line, LINE_FIELDS))
		return prof_pprof_damaged("a line");
	place->line = line[LINE_NUMBER] <= UINT32_MAX ? (uint32_t)line[LINE_NUMBER] : 0;
	place->function = place->file = "";

	prof_id entry = prof_keys_find(&functions->ids, line[LINE_FUNCTION]);

	if (entry == PROF_NONE)
		return undefined(reader, "function", line[LINE_FUNCTION]);
	if (!prof_wire_integers(functions->messages.at[entry], fields, FUNCTION_FIELDS))
		return prof_pprof_damaged("a function");
	PROF_TRY(get_string(reader, fields[FUNCTION_FILE], &place->file));
	PROF_TRY(get_string(reader, fields[FUNCTION_NAME], &place->function));
	if (!*place->function)
		PROF_TRY(get_string(reader, fields[FUNCTION_SYMBOL], &place->function));
	reader->has_columns |= line[LINE_COLUMN] != 0;
	reader->has_start_lines |= fields[FUNCTION_START] != 0;
	reader->has_symbols |= fields[FUNCTION_NAME] && fields[FUNCTION_SYMBOL] &&
			       fields[FUNCTION_SYMBOL] != fields[FUNCTION_NAME];
	if (prof_is_mangled(prof_span_of(place->function))) {
		reader->has_symbols = true;
		place->function = prof_demangle(&reader->file.arena, prof_span_of(place->function));
	}
	return place->function ? NULL : prof_no_memory();
}

/*
 * A function here has one file. For a line in another, the writer puts the function twice: with
 * that file and line, and then with its own file and no line. This makes one frame of them again.
 */
static prof_error *rejoin(prof_builder *builder, struct prof_frame_list *frames)
{
	const prof_profile *profile = builder->profile;
	prof_id *pair = PROF_LAST(&frames->ids) - 1;
	struct prof_frame inner = profile->frames.at[pair[0]], outer = profile->frames.at[pair[1]];

	if (outer.line || outer.file == inner.file ||
	    profile->functions.at[inner.function].name !=
		    profile->functions.at[outer.function].name)
		return NULL;
	frames->ids.count--;
	inner.function = outer.function;
	return prof_intern_frame(builder, inner, pair);
}

static prof_error *find_mapping(struct reader *reader, uint64_t id, struct prof_mapping **mapping)
{
	prof_id entry = prof_keys_find(&reader->file.mappings.ids, id);

	*mapping = entry == PROF_NONE ? NULL : &reader->space.mappings.at[entry];
	if (id && !*mapping)
		return undefined(reader, "mapping", id);
	return prof_describe_mapping(&reader->space, *mapping);
}

static prof_error *name_location(void *data, uint64_t id, struct prof_frame_list *frames)
{
	struct reader *reader = data;
	prof_id entry = prof_keys_find(&reader->file.locations.ids, id);
	size_t first = frames->ids.count;
	uint64_t fields[LOCATION_LINE];
	struct prof_mapping *mapping;
	prof_location place = {0};

	if (entry == PROF_NONE) {
		PROF_TRY(undefined(reader, "location", id));
		return prof_frame_list_add(frames, reader->builder, &place);
	}

	struct prof_span message = reader->file.locations.messages.at[entry];

	if (!prof_wire_integers(message, fields, LOCATION_LINE))
		return prof_pprof_damaged("a location");
	PROF_TRY(find_mapping(reader, fields[LOCATION_MAPPING], &mapping));
	place.object = mapping ? mapping->path : NULL;
	place.address = fields[LOCATION_ADDRESS];
	for (struct prof_field field; prof_wire_field(&message, &field) == PROF_WIRE_OK;) {
		if (field.number != LOCATION_LINE)
			continue;
		PROF_TRY(read_line(reader, field.bytes, &place));
		PROF_TRY(prof_frame_list_add(frames, reader->builder, &place));
		if (frames->ids.count > first + 1)
			PROF_TRY(rejoin(reader->builder, frames));
	}
	if (frames->ids.count > first)
		return NULL;
	return place.address ? prof_name_address(&reader->space, mapping, place.address, frames)
			     : prof_frame_list_add(frames, reader->builder, &place);
}

/* As in pprof, a label with neither text, number nor unit is none. */
static prof_error *read_label(struct reader *reader, struct prof_span message, prof_id *labels)
{
	uint64_t fields[LABEL_FIELDS];
	const char *key, *text;

	if (!prof_wire_integers(message, fields, LABEL_FIELDS))
		return prof_pprof_damaged("a label");
	PROF_TRY(get_string(reader, fields[LABEL_KEY], &key));
	PROF_TRY(get_string(reader, fields[fields[LABEL_TEXT] ? LABEL_TEXT : LABEL_UNIT], &text));
	if (fields[LABEL_TEXT])
		return prof_add_label(reader->builder, prof_span_of(key), prof_span_of(text),
				      labels);
	if (!fields[LABEL_NUMBER] && !fields[LABEL_UNIT])
		return NULL;
	return prof_add_numeric_label(reader->builder, prof_span_of(key),
				      (int64_t)fields[LABEL_NUMBER], text, labels);
}

/* From the last to the first, since each goes to the front of its list. */
static prof_error *read_label_list(struct reader *reader, struct prof_span list, prof_id *labels)
{
	PROF_ARRAY(struct prof_span) messages = {0};
	prof_error *err = NULL;

	for (struct prof_field field; !err && prof_wire_field(&list, &field) == PROF_WIRE_OK;)
		err = PROF_APPEND(&messages, field.bytes);
	while (!err && messages.count)
		err = read_label(reader, messages.at[--messages.count], labels);
	free(messages.at);
	return err;
}

static prof_error *read_labels(struct reader *reader)
{
	struct prof_pprof_file *file = &reader->file;

	PROF_TRY(PROF_EXTEND(&file->samples.labels, file->label_lists.list.count, 0));
	for (size_t i = 0; i < file->label_lists.list.count; i++)
		PROF_TRY(read_label_list(reader, file->label_lists.list.at[i],
					 &file->samples.labels.at[i]));
	return NULL;
}

/* Only a conversion promises to keep what the input has. */
static prof_error *note_losses(struct reader *reader)
{
	const struct prof_input *in = reader->in;

	if (prof_option_choice(in->opts, PROF_OPT_READ_FOR, PROF_FOR_CONVERT) != PROF_FOR_CONVERT)
		return NULL;
	if (reader->has_columns)
		prof_note(in->opts, "%s: column numbers are dropped", in->name);
	if (reader->has_start_lines)
		prof_note(in->opts, "%s: the start lines of functions are dropped", in->name);
	if (reader->has_symbols)
		prof_note(in->opts, "%s: mangled names are dropped, and readable ones kept",
			  in->name);
	return NULL;
}

/* Go has scaled a heap's figures up already, by a period in bytes. */
static prof_error *note_sampling(struct reader *reader)
{
	prof_profile *profile = reader->builder->profile;
	const char *unit;

	PROF_TRY(get_string(reader, reader->file.period_type.fields[TYPE_UNIT], &unit));
	if (strcmp(unit, "bytes") == 0 && (int64_t)reader->file.integers[PROFILE_PERIOD] > 1 &&
	    !*profile->estimate)
		profile->estimate = PROF_SAMPLED_HEAP;
	return NULL;
}

static prof_error *read_profile(struct reader *reader)
{
	prof_builder *builder = reader->builder;

	PROF_TRY(prof_builder_set_shape(builder, true));
	PROF_TRY(prof_pprof_parse(&reader->file, reader->in));
	PROF_TRY(read_mappings(reader));
	PROF_TRY(read_remarks(reader));
	PROF_TRY(declare_events(reader));
	PROF_TRY(note_sampling(reader));
	PROF_TRY(prof_begin_dump(builder));
	PROF_TRY(read_labels(reader));
	PROF_TRY(describe(reader));
	PROF_TRY(prof_raw_stacks_resolve(&reader->file.samples, builder, reader->events,
					 name_location, reader));
	return note_losses(reader);
}

prof_error *prof_read_pprof(prof_builder *builder, struct prof_input *in)
{
	struct reader reader = {
		.builder = builder, .in = in, .space = {.builder = builder, .opts = in->opts}};
	prof_error *err = read_profile(&reader);

	if (err && prof_error_kind_of(err) == PROF_ERR_SYNTAX && reader.file.empty_strings > 1) {
		prof_error_free(err);
		err = prof_pprof_joined();
	}
	prof_pprof_clear(&reader.file);
	free(reader.space.mappings.at);
	return err;
}
