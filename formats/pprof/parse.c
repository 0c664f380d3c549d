#include "formats/pprof/parse.h"

struct parser {
	struct prof_pprof_file *file;
	struct prof_sink buffer;
	struct prof_sink labels;    /* of the current sample */
	PROF_ARRAY(int64_t) values; /* of the current sample */
};

typedef prof_error *take_fn(struct parser *parser, uint64_t integer);

prof_error *prof_pprof_damaged(const char *what)
{
	return prof_fail(PROF_ERR_SYNTAX, "damaged pprof data in %s", what);
}

prof_error *prof_pprof_joined(void)
{
	return prof_fail(PROF_ERR_SYNTAX, "it holds several profiles, one after another, which "
					  "pprof's format cannot keep apart; pass them as separate "
					  "files");
}

/* Repeated integers come singly or packed, and one file may mix the two. */
PROF_INLINE prof_error *take_each(struct parser *parser, const struct prof_field *field,
				  take_fn *take)
{
	struct prof_span rest = field->bytes;
	enum prof_wire_status status = PROF_WIRE_DAMAGED;
	uint64_t integer;

	if (field->type == PROF_WIRE_INTEGER)
		return take(parser, field->value);
	while (field->type == PROF_WIRE_BYTES &&
	       (status = prof_wire_integer(&rest, &integer)) == PROF_WIRE_OK)
		PROF_TRY(take(parser, integer));
	return status == PROF_WIRE_END ? NULL : prof_pprof_damaged("a list of numbers");
}

static prof_error *take_location(struct parser *parser, uint64_t id)
{
	return prof_raw_stacks_push(&parser->file->samples, id);
}

static prof_error *take_value(struct parser *parser, uint64_t value)
{
	if (parser->values.count == PROF_MOST_EVENTS)
		return prof_fail(PROF_ERR_LIMIT,
				 "a sample has more than the limit of 1,024 values");
	return PROF_APPEND(&parser->values, (int64_t)value);
}

static prof_error *take_comment(struct parser *parser, uint64_t string)
{
	return PROF_APPEND(&parser->file->comments, string);
}

static prof_error *take_label(struct parser *parser, struct prof_span message)
{
	uint64_t label[LABEL_FIELDS];

	if (!prof_wire_integers(message, label, LABEL_FIELDS))
		return prof_pprof_damaged("a label");
	prof_wire_put_bytes(&parser->labels, SAMPLE_LABEL, message);
	return parser->labels.failure ? prof_no_memory() : NULL;
}

static prof_error *add_sample(struct parser *parser)
{
	struct prof_span labels = {parser->labels.bytes, parser->labels.size};
	prof_id list;

	if (!labels.size)
		return prof_raw_stacks_queue(&parser->file->samples, parser->values.at, 0);
	PROF_TRY(prof_strings_add(&parser->file->label_lists, labels, &list));
	return prof_raw_stacks_queue(&parser->file->samples, parser->values.at, list + 1);
}

static prof_error *take_sample(struct parser *parser, struct prof_span message)
{
	struct prof_raw_stacks *samples = &parser->file->samples;
	enum prof_wire_status status;
	struct prof_field field;

	parser->values.count = parser->labels.size = 0;
	while ((status = prof_wire_field(&message, &field)) == PROF_WIRE_OK) {
		if (field.number == SAMPLE_LOCATION)
			PROF_TRY(take_each(parser, &field, take_location));
		else if (field.number == SAMPLE_VALUE)
			PROF_TRY(take_each(parser, &field, take_value));
		else if (field.number == SAMPLE_LABEL)
			PROF_TRY(take_label(parser, field.bytes));
	}
	if (status != PROF_WIRE_END || !parser->values.count)
		return prof_pprof_damaged("a sample");
	if (!samples->costs.width)
		samples->costs.width = parser->values.count;
	if (parser->values.count != samples->costs.width)
		return prof_fail(PROF_ERR_SYNTAX, "one sample has %zu values, and another has %zu",
				 samples->costs.width, parser->values.count);
	return add_sample(parser);
}

static prof_error *keep(struct prof_pprof_file *file, struct prof_span *bytes)
{
	bytes->at = prof_arena_copy(&file->arena, *bytes);
	return bytes->at ? NULL : prof_no_memory();
}

static prof_error *take_entry(struct prof_pprof_file *file, struct prof_pprof_table *table,
			      struct prof_span message, const char *what)
{
	uint64_t fields[2];
	prof_id entry;

	if (!prof_wire_integers(message, fields, PROF_COUNT(fields)))
		return prof_pprof_damaged(what);
	PROF_TRY(prof_keys_add(&table->ids, fields[1], &entry));
	if (entry < table->messages.count)
		return prof_fail(PROF_ERR_SYNTAX, "%s has the id of another", what);
	PROF_TRY(keep(file, &message));
	return PROF_APPEND(&table->messages, message);
}

static prof_error *take_type(struct prof_span message, struct prof_pprof_type *type)
{
	return prof_wire_integers(message, type->fields, TYPE_FIELDS)
		       ? NULL
		       : prof_pprof_damaged("a sample type");
}

static prof_error *take_field(struct parser *parser, struct prof_field field)
{
	struct prof_pprof_file *file = parser->file;
	bool has_bytes = field.number <= PROFILE_STRING || field.number == PROFILE_PERIOD_TYPE;

	if (field.number >= PROFILE_FIELDS)
		return NULL;
	if (field.number == PROFILE_COMMENT)
		return take_each(parser, &field, take_comment);
	if (field.type != (has_bytes ? PROF_WIRE_BYTES : PROF_WIRE_INTEGER))
		return prof_pprof_damaged("the type of a field");
	switch (field.number) {
	case PROFILE_SAMPLE_TYPE:
		PROF_TRY(PROF_EXTEND(&file->types, file->types.count + 1, 0));
		return take_type(field.bytes, PROF_LAST(&file->types));
	case PROFILE_PERIOD_TYPE:
		return take_type(field.bytes, &file->period_type);
	case PROFILE_SAMPLE:
		return take_sample(parser, field.bytes);
	case PROFILE_MAPPING:
		return take_entry(file, &file->mappings, field.bytes, "a mapping");
	case PROFILE_LOCATION:
		return take_entry(file, &file->locations, field.bytes, "a location");
	case PROFILE_FUNCTION:
		return take_entry(file, &file->functions, field.bytes, "a function");
	case PROFILE_STRING:
		PROF_TRY(keep(file, &field.bytes));
		return PROF_APPEND(&file->strings, field.bytes);
	default:
		/* Protocol buffers may be joined, but then their ids would clash. */
		if (field.number == PROFILE_TIME && file->integers[PROFILE_TIME])
			return prof_pprof_joined();
		file->integers[field.number] = field.value;
		return NULL;
	}
}

static prof_error *read_field(struct parser *parser, struct prof_input *in,
			      struct prof_field *field, enum prof_wire_status *status)
{
	PROF_TRY(prof_wire_read(in, &parser->buffer, field, status));
	parser->file->empty_strings += *status == PROF_WIRE_OK && field->number == PROFILE_STRING &&
				       field->type == PROF_WIRE_BYTES && !field->bytes.size;
	return NULL;
}

/* The ids of joined profiles clash long before the second table of strings shows why. */
static void seek_second_profile(struct parser *parser, struct prof_input *in)
{
	enum prof_wire_status status = PROF_WIRE_OK;
	struct prof_field field;
	prof_error *err = NULL;

	while (!err && status == PROF_WIRE_OK && parser->file->empty_strings < 2)
		err = read_field(parser, in, &field, &status);
	prof_error_free(err);
}

static prof_error *take_fields(struct parser *parser, struct prof_input *in)
{
	enum prof_wire_status status;
	struct prof_field field;

	for (;;) {
		PROF_TRY(read_field(parser, in, &field, &status));
		if (status != PROF_WIRE_OK)
			break;
		PROF_TRY(take_field(parser, field));
	}
	PROF_TRY(prof_raw_stacks_flush(&parser->file->samples));
	if (status == PROF_WIRE_DAMAGED)
		return prof_pprof_damaged("the start of a field");
	parser->file->is_cut = status == PROF_WIRE_CUT;
	return parser->file->is_cut ? prof_input_cut(in, "a record runs past the end of the file")
				    : NULL;
}

prof_error *prof_pprof_parse(struct prof_pprof_file *file, struct prof_input *in)
{
	struct parser parser = {.file = file};
	prof_error *err = take_fields(&parser, in);

	if (err && prof_error_kind_of(err) == PROF_ERR_SYNTAX)
		seek_second_profile(&parser, in);
	free(parser.buffer.bytes);
	free(parser.labels.bytes);
	free(parser.values.at);
	return err;
}

static void clear_table(struct prof_pprof_table *table)
{
	prof_keys_clear(&table->ids);
	free(table->messages.at);
}

void prof_pprof_clear(struct prof_pprof_file *file)
{
	free(file->types.at);
	prof_raw_stacks_clear(&file->samples);
	prof_strings_clear(&file->label_lists);
	clear_table(&file->mappings);
	clear_table(&file->locations);
	clear_table(&file->functions);
	free(file->strings.at);
	free(file->comments.at);
	prof_arena_clear(&file->arena);
}
