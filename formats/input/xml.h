/* XML as a stream of elements, through expat. Nothing that a document refers to is ever fetched. */
#ifndef PROF_FORMATS_XML_H
#define PROF_FORMATS_XML_H

#include "formats/input/input.h"

/* Valid during a handler's call. */
struct prof_xml_element {
	const char *name;
	const char *parent;      /* its name; "" for the root */
	size_t depth;            /* 1 for the root */
	const char **attributes; /* when it opens: names and values in turn, then NULL */
	struct prof_span text;   /* when it closes: what follows the last tag in it, trimmed */
};

/* While a handler runs, the input's line is the element's. Either may be NULL. */
struct prof_xml_handlers {
	prof_error *(*open)(void *data, const struct prof_xml_element *element);
	prof_error *(*close)(void *data, const struct prof_xml_element *element);
};

/* Read all of @in. If it is cut short, that is reported, and the open elements never close. */
prof_error *prof_xml_read(struct prof_input *in, const struct prof_xml_handlers *handlers,
			  void *data);

/* The value of an opening element's attribute, or NULL. */
const char *prof_xml_attribute(const struct prof_xml_element *element, const char *name);

/* For bids: whether @head starts a document whose root is called @name. */
bool prof_xml_has_root(struct prof_span head, const char *name);

/* prof_xml_read() in steps, for a reader that has to mend the text on its way. */
struct prof_xml;

prof_error *prof_xml_new(struct prof_xml **out, struct prof_input *in,
			 const struct prof_xml_handlers *handlers, void *data);
prof_error *prof_xml_feed(struct prof_xml *xml, struct prof_span text);
prof_error *prof_xml_finish(struct prof_xml *xml);
void prof_xml_free(struct prof_xml *xml);

#endif
