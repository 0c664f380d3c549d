#include "formats/input/json.h"

#include "libprof/base/number.h"

#include <errno.h>
#include <json_tokener.h>

static bool is_white(char c)
{
	return prof_is_blank(c) || c == '\n';
}

bool prof_json_head_has(struct prof_span head, const char *quoted)
{
	size_t start = 0;

	while (start < head.size && is_white(head.at[start]))
		start++;
	return prof_span_find(head, quoted) && head.at[start] == PROF_JSON_OBJECT;
}

/* With no @err, the file is cut short. */
static bool stop(struct prof_json *json, prof_error *err)
{
	json->has_stopped = true;
	json->error = err;
	return false;
}

static bool refuse(struct prof_json *json, const char *what, struct prof_span found)
{
	return stop(json, prof_fail(PROF_ERR_SYNTAX, "expected %s, found \"%.*s\"", what,
				    PROF_QUOTE(found)));
}

static bool damaged(struct prof_json *json, const char *cause)
{
	json->in->line = json->line;
	return stop(json, prof_fail(PROF_ERR_SYNTAX, "damaged JSON: %s", cause));
}

static bool has_bytes(struct prof_json *json)
{
	return json->at_hand.size || prof_input_bytes(json->in, &json->at_hand) || stop(json, NULL);
}

/* Bytes that hold no newline. */
static void step_over(struct prof_json *json, size_t size)
{
	json->at_hand = (struct prof_span){json->at_hand.at + size, json->at_hand.size - size};
}

static void advance(struct prof_json *json, size_t size)
{
	for (size_t i = 0; i < size; i++)
		json->line += json->at_hand.at[i] == '\n';
	step_over(json, size);
}

/* Move to the next byte that means something. */
PROF_INLINE bool find_token(struct prof_json *json)
{
	while (!json->has_stopped && has_bytes(json) && is_white(*json->at_hand.at))
		advance(json, 1);
	if (!json->has_stopped)
		json->in->line = json->line;
	return !json->has_stopped;
}

PROF_INLINE bool skip(struct prof_json *json, char punctuation)
{
	if (!find_token(json) || *json->at_hand.at != punctuation)
		return false;
	step_over(json, 1);
	return true;
}

static bool expect(struct prof_json *json, char punctuation, const char *complaint)
{
	return skip(json, punctuation) || (!json->has_stopped && damaged(json, complaint));
}

void prof_json_open(struct prof_json *json, struct prof_input *in)
{
	/* Whatever json-c is given lies within the outermost object. */
	*json = (struct prof_json){
		.in = in, .line = 1, .tokener = json_tokener_new_ex(PROF_DEEPEST_NESTING - 1)};
	if (json->tokener)
		json_tokener_set_flags(json->tokener,
				       JSON_TOKENER_STRICT | JSON_TOKENER_ALLOW_TRAILING_CHARS);
	else
		stop(json, prof_no_memory());
	prof_json_enter(json, PROF_JSON_OBJECT, "an object");
}

prof_error *prof_json_close(struct prof_json *json, prof_error *err)
{
	if (!err && json->has_stopped && !json->error)
		err = prof_input_cut(json->in, "the file ends before its closing brace");
	if (!err && find_token(json))
		damaged(json, "text follows the closing brace");
	if (json->tokener)
		json_tokener_free(json->tokener);
	json_object_put(json->key_string);
	json_object_put(json->value);
	free(json->written.bytes);
	if (!err)
		return json->error;
	prof_error_free(json->error);
	return err;
}

/* Give json-c the bytes at hand, and keep those that it uses. */
static bool feed(struct prof_json *json, json_object **value)
{
	/* Before version 0.17, this is all that tells of a string that it had no memory for. */
	errno = 0;
	*value = json_tokener_parse_ex(json->tokener, json->at_hand.at, (int)json->at_hand.size);
	if (errno == ENOMEM)
		return stop(json, prof_no_memory());

	size_t used = json_tokener_get_parse_end(json->tokener);

	prof_put_span(&json->written, (struct prof_span){json->at_hand.at, used});
	advance(json, used);
	if (json->written.failure)
		return stop(json, prof_no_memory());
	return json->written.size <= PROF_LONGEST_LINE ||
	       stop(json, prof_fail(PROF_ERR_LIMIT, "a JSON value passes the limit of %zu MiB",
				    PROF_LONGEST_LINE >> 20));
}

static bool parse(struct prof_json *json, json_object **value)
{
	enum json_tokener_error outcome;

	json_object_put(*value);
	*value = NULL;
	json->written.size = 0;
	do {
		if (!has_bytes(json) || !feed(json, value))
			return false;
	} while ((outcome = json_tokener_get_error(json->tokener)) == json_tokener_continue);

	if (outcome == json_tokener_error_depth)
		return stop(json, prof_fail(PROF_ERR_LIMIT, "JSON is nested past the limit of %d",
					    PROF_DEEPEST_NESTING));
	return outcome == json_tokener_success || damaged(json, json_tokener_error_desc(outcome));
}

static struct prof_span characters_of(json_object *string)
{
	return (struct prof_span){json_object_get_string(string),
				  (size_t)json_object_get_string_len(string)};
}

bool prof_json_take(struct prof_json *json)
{
	if (!find_token(json) || !parse(json, &json->value))
		return false;
	while (json->written.size && is_white(json->written.bytes[json->written.size - 1]))
		json->written.size--;
	json->text = json_object_is_type(json->value, json_type_string)
			     ? characters_of(json->value)
			     : (struct prof_span){json->written.bytes, json->written.size};
	return true;
}

bool prof_json_take_as(struct prof_json *json, json_type type, const char *what)
{
	return prof_json_take(json) &&
	       (json_object_is_type(json->value, type) || refuse(json, what, json->text));
}

/*
 * Each call of json-c's makes a locale and an object, which is most of the time that a file takes.
 * So a key of plain letters, a count, or a list of integers that is all at hand is taken as it
 * stands. A NUL follows the bytes at hand.
 */
static bool take_plain_key(struct prof_json *json)
{
	const char *start = json->at_hand.at + 1, *end = start;

	while (*end >= 'a' && *end <= 'z')
		end++;
	if (end[0] != '"' || end[1] != ':')
		return false;
	json->key = prof_span_between(start, end);
	step_over(json, json->key.size + strlen("\"\":"));
	return true;
}

static const char *past_digits(const char *at)
{
	while (prof_is_digit(*at))
		at++;
	return at;
}

static bool take_plain_count(struct prof_json *json)
{
	const char *start = json->at_hand.at, *end = past_digits(start);

	if (end == start || (*end != ',' && *end != '\n' && *end != ']'))
		return false;
	json->text = prof_span_between(start, end);
	step_over(json, json->text.size);
	return true;
}

/* Such as DHAT's "[-8,43,0]". */
static bool skip_plain_list(struct prof_json *json)
{
	const char *at = json->at_hand.at;

	if (*at != '[')
		return false;
	do {
		const char *digits = at + 1 + (at[1] == '-');

		at = past_digits(digits);
		if (at == digits)
			return false;
	} while (*at == ',');
	if (*at != ']')
		return false;
	step_over(json, (size_t)(at + 1 - json->at_hand.at));
	return true;
}

bool prof_json_take_text(struct prof_json *json)
{
	return find_token(json) && (take_plain_count(json) || prof_json_take(json));
}

void prof_json_skip(struct prof_json *json)
{
	if (find_token(json) && !skip_plain_list(json))
		prof_json_take_text(json);
}

bool prof_json_take_count(struct prof_json *json, int64_t *count)
{
	int64_t found;

	if (!prof_json_take_text(json))
		return false;
	if (!prof_parse_i64(json->text, &found) || found < 0)
		return stop(json, prof_bad_count(json->text, "a count"));
	*count = found;
	return true;
}

void prof_json_enter(struct prof_json *json, enum prof_json_container kind, const char *what)
{
	json->has_just_entered = skip(json, (char)kind);
	if (!json->has_just_entered && prof_json_take(json))
		refuse(json, what, json->text);
}

static bool has_next(struct prof_json *json, char closer, const char *complaint)
{
	bool is_first = json->has_just_entered;

	json->has_just_entered = false;
	return !skip(json, closer) && (is_first || expect(json, ',', complaint)) &&
	       find_token(json);
}

bool prof_json_next_element(struct prof_json *json)
{
	return has_next(json, ']', "expected a comma or a closing bracket");
}

bool prof_json_next_member(struct prof_json *json)
{
	if (!has_next(json, '}', "expected a comma or a closing brace"))
		return false;
	if (*json->at_hand.at != '"')
		return damaged(json, "expected a key in quotes");
	if (take_plain_key(json))
		return true;
	if (!parse(json, &json->key_string))
		return false;
	json->key = characters_of(json->key_string);
	return expect(json, ':', "expected a colon after a key");
}
