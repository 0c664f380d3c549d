#include "formats/input/xml.h"

#include "libprof/base/array.h"
#include "libprof/base/sink.h"

#include <expat.h>

#define BATCH_SIZE ((size_t)64 << 10)
#define LONGEST_CHARACTER 4

struct prof_xml {
	struct prof_input *in;
	const struct prof_xml_handlers *handlers;
	void *data;
	XML_Parser parser;
	prof_error *error; /* what stopped the parser */

	struct prof_sink waiting; /* fed, but not yet parsed */
	size_t since_tag;         /* about how many bytes were parsed after the latest tag */
	uint64_t lines_skipped;
	bool started;

	struct prof_sink text;
	struct prof_sink names; /* of the open elements, each ending in a NUL */
	size_t name_at[PROF_DEEPEST_NESTING];
	size_t depth;
};

static void note_line(struct prof_xml *xml)
{
	xml->in->line = xml->lines_skipped + XML_GetCurrentLineNumber(xml->parser);
}

static void stop_on(struct prof_xml *xml, prof_error *err)
{
	if (!err)
		return;
	xml->error = err;
	XML_StopParser(xml->parser, XML_FALSE);
}

static struct prof_xml_element innermost(const struct prof_xml *xml)
{
	const char *names = xml->names.bytes;

	return (struct prof_xml_element){
		.name = names + xml->name_at[xml->depth - 1],
		.parent = xml->depth > 1 ? names + xml->name_at[xml->depth - 2] : "",
		.depth = xml->depth,
	};
}

static prof_error *open_element(struct prof_xml *xml, const char *name, const char **attributes)
{
	if (xml->depth == PROF_DEEPEST_NESTING)
		return prof_fail(PROF_ERR_LIMIT, "elements are nested past the limit of %d",
				 PROF_DEEPEST_NESTING);
	xml->name_at[xml->depth++] = xml->names.size;
	prof_put_span(&xml->names, (struct prof_span){name, strlen(name) + 1});
	if (xml->names.failure)
		return prof_no_memory();

	struct prof_xml_element element = innermost(xml);

	element.attributes = attributes;
	return xml->handlers->open ? xml->handlers->open(xml->data, &element) : NULL;
}

static bool is_space(char c)
{
	return prof_is_blank(c) || c == '\n';
}

static struct prof_span skip_spaces(struct prof_span text)
{
	while (text.size && is_space(*text.at))
		text = prof_span_between(text.at + 1, prof_span_end(text));
	return text;
}

static prof_error *close_element(struct prof_xml *xml)
{
	struct prof_xml_element element = innermost(xml);

	element.text = skip_spaces(prof_span_of(prof_sink_text(&xml->text)));
	if (xml->text.failure)
		return prof_no_memory();
	while (element.text.size && is_space(element.text.at[element.text.size - 1]))
		element.text.size--;
	xml->names.size = xml->name_at[--xml->depth];
	return xml->handlers->close ? xml->handlers->close(xml->data, &element) : NULL;
}

/* @name is NULL for an end tag. Expat may report a few more tags after it is told to stop. */
static void on_tag(void *data, const char *name, const char **attributes)
{
	struct prof_xml *xml = data;

	if (xml->error)
		return;
	note_line(xml);
	stop_on(xml, name ? open_element(xml, name, attributes) : close_element(xml));
	xml->text.size = 0;
	xml->since_tag = 0;
}

static void on_end_tag(void *data, const char *name)
{
	(void)name;
	on_tag(data, NULL, NULL);
}

static void on_text(void *data, const char *text, int size)
{
	struct prof_xml *xml = data;

	prof_put_span(&xml->text, (struct prof_span){text, (size_t)size});
}

/* With no entities there is nothing to expand without bound, and nothing to fetch. */
static void on_entity(void *data, const char *name, int is_parameter, const char *value, int size,
		      const char *base, const char *system, const char *public,
		      const char *notation)
{
	struct prof_xml *xml = data;

	(void)is_parameter, (void)value, (void)size, (void)base, (void)system, (void)public;
	(void)notation;
	if (xml->error)
		return;
	note_line(xml);
	stop_on(xml, prof_fail(PROF_ERR_LIMIT,
			       "XML entity declarations are refused, and this declares \"%.60s\"",
			       name));
}

prof_error *prof_xml_new(struct prof_xml **out, struct prof_input *in,
			 const struct prof_xml_handlers *handlers, void *data)
{
	struct prof_xml *xml;

	*out = NULL;
	PROF_TRY(PROF_NEW(&xml, 1));
	*xml = (struct prof_xml){.in = in, .handlers = handlers, .data = data};
	/*
	 * Naming the encoding overrides the XML declaration, which may still say UTF-16 although
	 * the input has been decoded.
	 */
	xml->parser = XML_ParserCreate("UTF-8");
	if (!xml->parser) {
		free(xml);
		return prof_no_memory();
	}
	XML_SetUserData(xml->parser, xml);
	XML_SetElementHandler(xml->parser, on_tag, on_end_tag);
	XML_SetCharacterDataHandler(xml->parser, on_text);
	XML_SetEntityDeclHandler(xml->parser, on_entity);
	*out = xml;
	return NULL;
}

void prof_xml_free(struct prof_xml *xml)
{
	if (!xml)
		return;
	XML_ParserFree(xml->parser);
	free(xml->waiting.bytes);
	free(xml->text.bytes);
	free(xml->names.bytes);
	free(xml);
}

/*
 * Producers copy names and arguments byte for byte, so XML's rules on characters are often broken.
 * A NUL is in no name, and is left for expat to refuse.
 */
static uint32_t legal_character(uint32_t character)
{
	bool is_control = character && character < 0x20 && !is_space((char)character);

	return is_control || character == 0xfffe || character == 0xffff ? '?' : character;
}

/* Move what waits to @out, but for @spare bytes, which may be half a character. */
static size_t take_waiting(struct prof_sink *waiting, char *out, size_t spare)
{
	struct prof_span rest = {waiting->bytes, waiting->size};
	size_t size = 0;

	if (!rest.at)
		return 0;
	while (rest.size > spare) {
		if ((unsigned char)(*rest.at - ' ') < 0x60) {
			out[size++] = *rest.at++;
			rest.size--;
		} else {
			size += prof_utf8_put(out + size, legal_character(prof_utf8_next(&rest)));
		}
	}
	memmove(waiting->bytes, rest.at, rest.size);
	waiting->size = rest.size;
	return size;
}

static prof_error *explain_failure(struct prof_xml *xml)
{
	enum XML_Error code = XML_GetErrorCode(xml->parser);
	const char *inside = xml->depth ? innermost(xml).name : NULL;

	if (xml->error)
		return xml->error;
	if (code == XML_ERROR_NO_MEMORY)
		return prof_no_memory();
	note_line(xml);
	if (!inside)
		return prof_fail(PROF_ERR_SYNTAX, "damaged XML: %s", XML_ErrorString(code));
	if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
	    code == XML_ERROR_PARTIAL_CHAR || code == XML_ERROR_UNCLOSED_CDATA_SECTION)
		return prof_input_cut(xml->in, "the file ends inside <%.60s>", inside);
	return prof_fail(PROF_ERR_SYNTAX, "damaged XML inside <%.60s>: %s", inside,
			 XML_ErrorString(code));
}

static prof_error *parse_waiting(struct prof_xml *xml, bool is_last)
{
	uint64_t line = xml->in->line;
	char *room = XML_GetBuffer(xml->parser, (int)PROF_PRINTABLE_SIZE(xml->waiting.size));

	if (!room || xml->waiting.failure)
		return prof_no_memory();
	xml->since_tag += xml->waiting.size;

	size_t size = take_waiting(&xml->waiting, room, is_last ? 0 : LONGEST_CHARACTER - 1);

	if (XML_ParseBuffer(xml->parser, (int)size, is_last) != XML_STATUS_OK)
		return explain_failure(xml);
	if (xml->since_tag > PROF_LONGEST_LINE) {
		note_line(xml);
		return prof_fail(PROF_ERR_LIMIT, "a tag or its text passes the limit of %zu MiB",
				 PROF_LONGEST_LINE >> 20);
	}
	xml->in->line = line;
	return NULL;
}

prof_error *prof_xml_feed(struct prof_xml *xml, struct prof_span text)
{
	/* Expat would refuse blank lines before the declaration. */
	for (; !xml->started && text.size && is_space(*text.at); text.at++, text.size--)
		xml->lines_skipped += *text.at == '\n';
	xml->started |= text.size > 0;

	while (text.size) {
		struct prof_span piece = {text.at, PROF_MIN(text.size, BATCH_SIZE)};

		prof_put_span(&xml->waiting, piece);
		/* Expat rescans an unfinished tag on each call, so batches grow with the tag. */
		if (xml->waiting.size >= PROF_MAX(BATCH_SIZE, xml->since_tag / 4))
			PROF_TRY(parse_waiting(xml, false));
		text = prof_span_between(prof_span_end(piece), prof_span_end(text));
	}
	return xml->waiting.failure ? prof_no_memory() : NULL;
}

prof_error *prof_xml_finish(struct prof_xml *xml)
{
	return parse_waiting(xml, true);
}

prof_error *prof_xml_read(struct prof_input *in, const struct prof_xml_handlers *handlers,
			  void *data)
{
	struct prof_xml *xml;
	struct prof_span bytes;
	prof_error *err = prof_xml_new(&xml, in, handlers, data);

	if (!xml)
		return err;
	while (!err && prof_input_bytes(in, &bytes))
		err = prof_xml_feed(xml, bytes);
	if (!err)
		err = prof_xml_finish(xml);
	prof_xml_free(xml);
	return err;
}

const char *prof_xml_attribute(const struct prof_xml_element *element, const char *name)
{
	for (const char **pair = element->attributes; pair && *pair; pair += 2) {
		if (strcmp(pair[0], name) == 0)
			return pair[1];
	}
	return NULL;
}

bool prof_xml_has_root(struct prof_span head, const char *name)
{
	head = skip_spaces(head);
	while (prof_span_starts(head, "<?") || prof_span_starts(head, "<!--")) {
		const char *ending = head.at[1] == '?' ? "?>" : "-->";
		const char *end = prof_span_find(head, ending);

		if (!end)
			return false;
		head = skip_spaces(prof_span_between(end + strlen(ending), prof_span_end(head)));
	}
	if (!prof_span_skip(&head, "<!DOCTYPE ") && !prof_span_skip(&head, "<"))
		return false;
	return prof_span_skip(&head, name) && head.size &&
	       (is_space(*head.at) || strchr(">/[", *head.at));
}
