/*
 * JSON, through json-c. That makes a tree of whatever it is given, at a kilobyte an object and with
 * no line numbers. So a reader steps into the objects and lists that may be large, and json-c
 * parses one key or value of them at a time:
 *
 *	prof_json_enter(json, PROF_JSON_OBJECT, "a point");
 *	while (prof_json_next_member(json))
 *		prof_json_take(json);
 *
 * The first failure sticks, as does the end of a cut file: from then on every call is false.
 */
#ifndef PROF_FORMATS_JSON_H
#define PROF_FORMATS_JSON_H

#include "formats/input/input.h"
#include "libprof/base/sink.h"

#include <json_object.h>

enum prof_json_container { PROF_JSON_OBJECT = '{', PROF_JSON_LIST = '[' };

struct prof_json {
	struct prof_input *in; /* its line is where the latest key or value began */
	struct prof_span key;  /* of the latest member, until the next call */
	json_object *value;    /* the latest that was taken; NULL for null */
	struct prof_span text; /* its characters if it is a string, or else how it was written */
	bool has_stopped;
	prof_error *error; /* why; NULL at a cut */

	/* The rest is the parser's own. */
	struct json_tokener *tokener;
	json_object *key_string;
	struct prof_span at_hand;
	struct prof_sink written;
	uint64_t line;
	bool has_just_entered;
};

/* For bids: whether @head is of an object, and has the key @quoted. */
bool prof_json_head_has(struct prof_span head, const char *quoted);

/* Step into the object that the file is. */
void prof_json_open(struct prof_json *json, struct prof_input *in);

/* Release @json. Returns @err, or else any failure. A cut, or text left over, is reported here. */
prof_error *prof_json_close(struct prof_json *json, prof_error *err);

/* Step into the next value, which must be such a container. Messages call it @what. */
void prof_json_enter(struct prof_json *json, enum prof_json_container kind, const char *what);

/* Move to the next value, which must then be entered or taken. False after stepping out. */
bool prof_json_next_member(struct prof_json *json);
bool prof_json_next_element(struct prof_json *json);

/* Parse the next value whole. */
bool prof_json_take(struct prof_json *json);

/* The same for one that must be of @type, which messages call @what. */
bool prof_json_take_as(struct prof_json *json, json_type type, const char *what);

/* The same for one of which only the text is wanted, or nothing. */
bool prof_json_take_text(struct prof_json *json);
void prof_json_skip(struct prof_json *json);

/* The same for one that must be a count. json-c would clamp one that does not fit. */
bool prof_json_take_count(struct prof_json *json, int64_t *count);

#endif
