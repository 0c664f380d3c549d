/* Cobertura XML. */
#include "formats/coverage/listing.h"
#include "formats/coverage/numbers.h"
#include "formats/coverage/section.h"
#include "formats/format.h"
#include "formats/input/xml.h"
#include "libprof/base/path.h"

struct reader {
	struct prof_section section;
	const char *source; /* the folder that files are relative to, if there is just one */
	size_t source_count;
	struct prof_odd_values odd;
	prof_id class_name;
	PROF_ARRAY(struct prof_section_record) method_lines; /* of the current class */
	struct prof_keys class_lines;                        /* those that it lists itself */
	struct prof_keys places;    /* by file and line, if with branches */
	struct prof_tally branches; /* by place and class, or PROF_NONE for all: found and taken */
	bool in_class, in_method;
	bool has_calls; /* the current method says how often it was called */
	bool is_ours;
};

static bool is(const struct prof_xml_element *element, const char *name)
{
	return strcmp(element->name, name) == 0;
}

static prof_error *require(const struct prof_xml_element *element, const char *name,
			   struct prof_span *value)
{
	const char *text = prof_xml_attribute(element, name);

	*value = prof_span_of(text);
	return text ? NULL
		    : prof_fail(PROF_ERR_SYNTAX, "<%s> has no attribute \"%s\"", element->name,
				name);
}

static prof_error *open_root(struct reader *reader, const struct prof_xml_element *element)
{
	prof_builder *builder = reader->section.builder;
	const char *version = prof_xml_attribute(element, "version");
	const char *estimate = version ? strstr(version, PROF_COBERTURA_ESTIMATE) : NULL;

	if (!is(element, "coverage"))
		return prof_fail(PROF_ERR_SYNTAX, "expected <coverage>, found <%.60s>",
				 element->name);
	reader->is_ours = prof_span_starts(prof_span_of(version), "libprof ");
	if (!estimate)
		return NULL;
	return prof_intern_text(builder, prof_span_of(estimate + strlen(PROF_COBERTURA_ESTIMATE)),
				&builder->profile->estimate);
}

/* A line's branches add up over the classes that share it, though one class may be repeated. */
static prof_error *add_branches(struct reader *reader, struct prof_section_record *record)
{
	const int64_t given[] = {record->branches, record->taken};
	int64_t gain[PROF_COUNT(given)];
	prof_id place, row;

	PROF_TRY(prof_keys_add(&reader->places, prof_pair(reader->section.file, record->line),
			       &place));
	PROF_TRY(prof_tally_row(&reader->branches, prof_pair(place, reader->class_name), &row));
	for (size_t i = 0; i < PROF_COUNT(given); i++) {
		int64_t *own = prof_tally_sums(&reader->branches, row) + i;

		gain[i] = PROF_MAX(given[i] - *own, 0);
		*own += gain[i];
	}
	PROF_TRY(prof_tally_add(&reader->branches, prof_pair(place, PROF_NONE), gain));
	PROF_TRY(prof_tally_row(&reader->branches, prof_pair(place, PROF_NONE), &row));
	/* The builder keeps the greatest, which is the last of these sums. */
	record->branches = prof_tally_sums(&reader->branches, row)[0];
	record->taken = prof_tally_sums(&reader->branches, row)[1];
	return NULL;
}

static prof_error *add_line(struct reader *reader, struct prof_section_record record)
{
	if (record.branches)
		PROF_TRY(add_branches(reader, &record));
	return PROF_APPEND(&reader->section.records, record);
}

/* Most producers repeat a method's lines in its class, but some list them only there. */
static prof_error *end_class(struct reader *reader)
{
	for (size_t i = 0; i < reader->method_lines.count; i++) {
		if (prof_keys_find(&reader->class_lines, reader->method_lines.at[i].line) ==
		    PROF_NONE)
			PROF_TRY(add_line(reader, reader->method_lines.at[i]));
	}
	reader->method_lines.count = 0;
	prof_keys_clear(&reader->class_lines);
	return prof_section_flush(&reader->section);
}

static prof_error *open_class(struct reader *reader, const struct prof_xml_element *element)
{
	struct prof_section *section = &reader->section;
	struct prof_span name;
	char *joined = NULL;

	PROF_TRY(require(element, "filename", &name));
	PROF_TRY(end_class(reader));
	PROF_TRY(prof_intern(section->builder, prof_span_of(prof_xml_attribute(element, "name")),
			     &reader->class_name));
	reader->in_class = true;
	/* A path with a colon starts with a Windows drive, and so is absolute. */
	if (reader->source_count == 1 && *name.at != '/' && !prof_span_find(name, ":"))
		PROF_TRY(prof_path_join(&joined, reader->source, name.at));

	prof_error *err = prof_intern_path(section->builder, joined ? prof_span_of(joined) : name,
					   &section->file);

	free(joined);
	return err;
}

static prof_error *open_method(struct reader *reader, const struct prof_xml_element *element)
{
	const char *signature = prof_xml_attribute(element, "signature");
	const char *hits = prof_xml_attribute(element, "hits");
	struct prof_section_function function = {0};
	struct prof_sink symbol = {0};
	struct prof_span name;

	PROF_TRY(require(element, "name", &name));
	if (hits)
		PROF_TRY(prof_parse_hit_count(&reader->odd, prof_span_of(hits), &function.calls));
	reader->in_method = true;
	reader->has_calls = hits;
	prof_put_span(&symbol, name);
	/* Parameters tell overloads apart. Several producers put "()" where they know none. */
	if (signature && signature[0] == '(' && signature[1] != ')')
		prof_put(&symbol, signature);
	return prof_sink_close(&symbol, prof_section_add_function(
						&reader->section,
						prof_span_of(prof_sink_text(&symbol)), function));
}

/* "50% (1/2)" */
static prof_error *read_conditions(struct reader *reader, struct prof_section_record *record,
				   const char *text)
{
	struct prof_span rest = prof_span_of(text);

	prof_span_field(&rest, '(');
	if (!rest.size)
		return NULL;
	PROF_TRY(prof_parse_hit_count(&reader->odd, prof_span_field(&rest, '/'), &record->taken));
	PROF_TRY(
		prof_parse_hit_count(&reader->odd, prof_span_field(&rest, ')'), &record->branches));
	if (record->taken > record->branches)
		return prof_fail(PROF_ERR_SYNTAX,
				 "\"%.60s\" has more branches taken than there are", text);
	return NULL;
}

static void extend_method(struct reader *reader, const struct prof_section_record *record)
{
	struct prof_section_function *method = PROF_LAST(&reader->section.functions);

	if (!method->first_line || record->line < method->first_line) {
		method->first_line = record->line;
		if (!reader->has_calls)
			method->calls = record->count;
	}
	/* Istanbul, which counts calls, lists no line but the first, and so gives no end. */
	if (!reader->has_calls || reader->is_ours)
		method->last_line = PROF_MAX(method->last_line, record->line);
}

static prof_error *open_line(struct reader *reader, const struct prof_xml_element *element)
{
	struct prof_section_record record = {0};
	struct prof_span number, hits;
	bool is_known;
	prof_id id;

	PROF_TRY(require(element, "number", &number));
	PROF_TRY(require(element, "hits", &hits));
	PROF_TRY(prof_parse_needed_line(&reader->odd, number, &record.line, &is_known));
	PROF_TRY(prof_parse_hit_count(&reader->odd, hits, &record.count));
	PROF_TRY(read_conditions(reader, &record,
				 prof_xml_attribute(element, "condition-coverage")));
	if (!is_known)
		return NULL;
	if (reader->in_method) {
		extend_method(reader, &record);
		return PROF_APPEND(&reader->method_lines, record);
	}
	PROF_TRY(prof_keys_add(&reader->class_lines, record.line, &id));
	return add_line(reader, record);
}

static prof_error *open_element(void *data, const struct prof_xml_element *element)
{
	struct reader *reader = data;

	if (element->depth == 1)
		return open_root(reader, element);
	/* These two have a root of the same name. */
	if (element->depth == 2 && (is(element, "project") || is(element, "file")))
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "this is %s XML; export Cobertura or lcov instead",
				 is(element, "file") ? "SonarQube's" : "Clover's");
	if (is(element, "class") && !reader->in_method)
		return open_class(reader, element);
	if (is(element, "method") && reader->in_class)
		return open_method(reader, element);
	if (is(element, "line"))
		return reader->in_class
			       ? open_line(reader, element)
			       : prof_fail(PROF_ERR_SYNTAX, "<line> is outside any <class>");
	return NULL;
}

static prof_error *close_element(void *data, const struct prof_xml_element *element)
{
	struct reader *reader = data;

	reader->in_method &= !is(element, "method");
	reader->in_class &= !is(element, "class");
	if (!is(element, "source") || !element->text.size)
		return NULL;
	reader->source_count++;
	return prof_intern_text(reader->section.builder, element->text, &reader->source);
}

static prof_error *read_cobertura(prof_builder *builder, struct prof_input *in)
{
	static const struct prof_xml_handlers handlers = {open_element, close_element};
	struct reader reader = {.odd.in = in, .branches.width = 2};
	prof_error *err;

	if (!(err = prof_section_open(&reader.section, builder)) &&
	    !(err = prof_xml_read(in, &handlers, &reader)))
		err = end_class(&reader);
	prof_section_close(&reader.section);
	free(reader.method_lines.at);
	prof_keys_clear(&reader.class_lines);
	prof_keys_clear(&reader.places);
	prof_tally_clear(&reader.branches);
	return prof_report_odd_values(&reader.odd, err);
}

static enum prof_bid bid_cobertura(struct prof_span head)
{
	return prof_xml_has_root(head, "coverage") ? PROF_BID_CERTAIN : PROF_BID_NO;
}

const struct prof_format prof_format_cobertura = {
	.info = {.name = "cobertura", .suffixes = PROF_SUFFIXES(".xml"), .is_writable = true},
	.bid = bid_cobertura,
	.read = read_cobertura,
	.write = prof_write_cobertura,
	.unwritten_detail = PROF_KEEP_INSTRUCTIONS,
	.is_coverage = true,
};
