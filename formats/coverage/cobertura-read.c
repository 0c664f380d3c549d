/* Cobertura XML. */
#include "formats/coverage/listing.h"
#include "formats/coverage/section.h"
#include "formats/format.h"
#include "formats/input/xml.h"
#include "libprof/base/path.h"

struct reader {
	struct prof_section section;
	const char *source; /* the folder that files are relative to, if there is just one */
	size_t source_count;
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

static prof_error *open_class(struct reader *reader, const struct prof_xml_element *element)
{
	struct prof_section *section = &reader->section;
	struct prof_span name;
	char *joined = NULL;

	PROF_TRY(require(element, "filename", &name));
	PROF_TRY(prof_section_flush(section));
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
		PROF_TRY(prof_parse_hit_count(prof_span_of(hits), &function.calls));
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
static prof_error *read_conditions(struct prof_section_record *record, const char *text)
{
	struct prof_span rest = prof_span_of(text);

	prof_span_field(&rest, '(');
	if (!rest.size)
		return NULL;
	PROF_TRY(prof_parse_hit_count(prof_span_field(&rest, '/'), &record->taken));
	PROF_TRY(prof_parse_hit_count(prof_span_field(&rest, ')'), &record->branches));
	if (record->taken > record->branches)
		return prof_fail(PROF_ERR_SYNTAX,
				 "\"%.60s\" has more branches taken than there are", text);
	return NULL;
}

/* A method's lines are repeated by its class, so they only say where the method is. */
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

	PROF_TRY(require(element, "number", &number));
	PROF_TRY(require(element, "hits", &hits));
	PROF_TRY(prof_parse_line_number(number, &record.line));
	PROF_TRY(prof_parse_hit_count(hits, &record.count));
	if (reader->in_method) {
		extend_method(reader, &record);
		return NULL;
	}
	PROF_TRY(read_conditions(&record, prof_xml_attribute(element, "condition-coverage")));
	return PROF_APPEND(&reader->section.records, record);
}

static prof_error *open_element(void *data, const struct prof_xml_element *element)
{
	struct reader *reader = data;

	if (element->depth == 1)
		return open_root(reader, element);
	if (element->depth == 2 && is(element, "project"))
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "this is Clover's XML; export Cobertura or lcov instead");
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
	struct reader reader = {0};
	prof_error *err;

	if (!(err = prof_section_open(&reader.section, builder)) &&
	    !(err = prof_xml_read(in, &handlers, &reader)))
		err = prof_section_flush(&reader.section);
	prof_section_close(&reader.section);
	return err;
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
