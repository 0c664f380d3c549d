/* JSON as a stream of tokens, through yajl. */
#ifndef PROF_FORMATS_JSON_H
#define PROF_FORMATS_JSON_H

#include "formats/input/input.h"

enum prof_json_kind {
	PROF_JSON_OBJECT,
	PROF_JSON_ARRAY,
	PROF_JSON_END, /* of either */
	PROF_JSON_KEY,
	PROF_JSON_STRING,
	PROF_JSON_NUMBER,
	PROF_JSON_WORD /* true, false or null */
};

struct prof_json_token {
	enum prof_json_kind kind;
	size_t depth;          /* the number of objects and arrays around it */
	struct prof_span text; /* a number is as it was written, so no digit is lost */
};

typedef prof_error *prof_json_fn(void *data, const struct prof_json_token *token);

/* Read all of @in. If it is cut short, that is reported, and what is open never ends. */
prof_error *prof_json_read(struct prof_input *in, prof_json_fn *take, void *data);

#endif
