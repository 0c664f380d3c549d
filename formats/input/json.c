#include "formats/input/json.h"

#include "libprof/base/array.h"

#include <setjmp.h>
#include <yajl/yajl_parse.h>

/* A parser holds seven blocks at most, and a message makes one more. */
#define MOST_BLOCKS 16

struct json {
	struct prof_input *in;
	prof_json_fn *take;
	void *data;
	prof_error *error; /* what stopped the parser */
	size_t depth;
	size_t since_token; /* about how many bytes were parsed after the latest token */

	/* yajl does not check its allocations, so a failed one must never return to it. */
	jmp_buf out_of_memory;
	void *blocks[MOST_BLOCKS];
};

static void **slot_of(struct json *json, const void *block)
{
	for (size_t i = 0; i < MOST_BLOCKS; i++) {
		if (json->blocks[i] == block)
			return &json->blocks[i];
	}
	longjmp(json->out_of_memory, 1);
}

static void *resize_block(void *data, void *block, size_t size)
{
	struct json *json = data;
	void **slot = slot_of(json, block);

	block = realloc(block, size);
	if (!block)
		longjmp(json->out_of_memory, 1);
	return *slot = block;
}

static void *new_block(void *data, size_t size)
{
	return resize_block(data, NULL, size);
}

static void free_block(void *data, void *block)
{
	*slot_of(data, block) = NULL;
	free(block);
}

static int emit(struct json *json, enum prof_json_kind kind, struct prof_span text)
{
	struct prof_json_token token = {kind, json->depth, text};

	json->since_token = 0;
	json->error = json->take(json->data, &token);
	return !json->error;
}

static int enter(struct json *json, enum prof_json_kind kind, const char *bracket)
{
	if (json->depth == PROF_DEEPEST_NESTING) {
		json->error = prof_fail(PROF_ERR_LIMIT, "JSON is nested past the limit of %d",
					PROF_DEEPEST_NESTING);
		return false;
	}
	if (!emit(json, kind, prof_span_of(bracket)))
		return false;
	json->depth++;
	return true;
}

static int on_object(void *data)
{
	return enter(data, PROF_JSON_OBJECT, "{");
}

static int on_array(void *data)
{
	return enter(data, PROF_JSON_ARRAY, "[");
}

static int on_end(void *data)
{
	struct json *json = data;

	json->depth--;
	return emit(json, PROF_JSON_END, prof_span_of(""));
}

static int on_key(void *data, const unsigned char *text, size_t size)
{
	return emit(data, PROF_JSON_KEY, (struct prof_span){(const char *)text, size});
}

static int on_string(void *data, const unsigned char *text, size_t size)
{
	return emit(data, PROF_JSON_STRING, (struct prof_span){(const char *)text, size});
}

static int on_number(void *data, const char *text, size_t size)
{
	return emit(data, PROF_JSON_NUMBER, (struct prof_span){text, size});
}

static int on_boolean(void *data, int value)
{
	return emit(data, PROF_JSON_WORD, prof_span_of(value ? "true" : "false"));
}

static int on_null(void *data)
{
	return emit(data, PROF_JSON_WORD, prof_span_of("null"));
}

static const yajl_callbacks callbacks = {
	.yajl_null = on_null,
	.yajl_boolean = on_boolean,
	.yajl_number = on_number,
	.yajl_string = on_string,
	.yajl_start_map = on_object,
	.yajl_map_key = on_key,
	.yajl_end_map = on_end,
	.yajl_start_array = on_array,
	.yajl_end_array = on_end,
};

static void count_lines(struct prof_input *in, const char *bytes, size_t size)
{
	for (size_t i = 0; i < size; i++)
		in->line += bytes[i] == '\n';
}

static prof_error *explain_failure(struct json *json, yajl_handle parser)
{
	if (json->error)
		return json->error;

	const char *why = (const char *)yajl_get_error(parser, false, NULL, 0);

	return prof_fail(PROF_ERR_SYNTAX, "damaged JSON: %.*s", (int)strcspn(why, "\n"), why);
}

static prof_error *parse(struct json *json)
{
	yajl_alloc_funcs allocator = {new_block, resize_block, free_block, json};
	yajl_handle parser = yajl_alloc(&callbacks, &allocator, json);
	struct prof_span bytes;

	/* Names that are not UTF-8 are read as Latin-1 later. */
	yajl_config(parser, yajl_dont_validate_strings, 1);
	json->in->line = 1;
	while (prof_input_bytes(json->in, &bytes)) {
		json->since_token += bytes.size;
		if (yajl_parse(parser, (const unsigned char *)bytes.at, bytes.size)) {
			count_lines(json->in, bytes.at,
				    PROF_MIN(yajl_get_bytes_consumed(parser), bytes.size));
			return explain_failure(json, parser);
		}
		if (json->since_token > PROF_LONGEST_LINE)
			return prof_fail(PROF_ERR_LIMIT, "a JSON value passes the limit of %zu MiB",
					 PROF_LONGEST_LINE >> 20);
		count_lines(json->in, bytes.at, bytes.size);
	}
	if (json->depth)
		return prof_input_cut(json->in, "the file ends before its closing brace");
	return yajl_complete_parse(parser) ? explain_failure(json, parser) : NULL;
}

static prof_error *parse_guarded(struct json *json)
{
	if (setjmp(json->out_of_memory))
		return prof_no_memory();
	return parse(json);
}

prof_error *prof_json_read(struct prof_input *in, prof_json_fn *take, void *data)
{
	struct json json = {.in = in, .take = take, .data = data};
	prof_error *err = parse_guarded(&json);

	for (size_t i = 0; i < MOST_BLOCKS; i++)
		free(json.blocks[i]);
	return err;
}
