/* The report of +RTS -pj: a table of cost centres, and a tree that names them by number. */
#include "formats/ghc/report.h"
#include "formats/input/json.h"

/* The number of a cost centre or node that has none. */
#define NO_ID (-1)

enum part { LABEL, MODULE, SOURCE, PARTS };

struct reader {
	struct ghc_report *report;
	struct prof_json json;
	struct prof_sink arguments, rts_arguments;
	struct prof_sink parts[PARTS]; /* of the cost centre that is being read */
	bool has_tree;

	/* Until the whole file is read, a node's frame is the number of its cost centre here. */
	struct prof_keys ids;
	PROF_ARRAY(prof_id) frames;
};

/* The place of @key among the @count @keys, or @count. */
static size_t find_key(struct prof_span key, const char *const *keys, size_t count)
{
	size_t i = 0;

	while (i < count && !prof_span_is(key, keys[i]))
		i++;
	return i;
}

static prof_error *number_cost_centre(struct reader *reader, int64_t id, prof_id *number)
{
	PROF_TRY(prof_keys_add(&reader->ids, (uint64_t)id, number));
	return PROF_COVER(&reader->frames, *number);
}

static struct prof_span part_of(struct reader *reader, enum part part)
{
	return prof_span_of(prof_sink_text(&reader->parts[part]));
}

static prof_error *read_cost_centre(struct reader *reader)
{
	static const char *const keys[PARTS] = {"label", "module", "src_loc"};
	struct prof_json *json = &reader->json;
	int64_t id = NO_ID;
	prof_id number;

	for (enum part part = 0; part < PARTS; part++)
		reader->parts[part].size = 0;
	prof_json_enter(json, PROF_JSON_OBJECT, "a cost centre");
	while (prof_json_next_member(json)) {
		size_t part = find_key(json->key, keys, PARTS);

		if (prof_span_is(json->key, "id"))
			prof_json_take_count(json, &id);
		else if (part == PARTS)
			prof_json_take(json);
		else if (prof_json_take_as(json, json_type_string, "a string"))
			prof_put_span(&reader->parts[part], json->text);
	}
	if (json->has_stopped)
		return NULL;
	if (id == NO_ID)
		return prof_fail(PROF_ERR_SYNTAX, "a cost centre has no \"id\"");

	struct prof_ghc_place place = {part_of(reader, LABEL), part_of(reader, MODULE),
				       part_of(reader, SOURCE)};

	PROF_TRY(number_cost_centre(reader, id, &number));
	return prof_intern_ghc_place(reader->report->builder, &place, &reader->frames.at[number]);
}

static prof_error *read_cost_centres(struct reader *reader)
{
	prof_json_enter(&reader->json, PROF_JSON_LIST, "a list of cost centres");
	while (prof_json_next_element(&reader->json))
		PROF_TRY(read_cost_centre(reader));
	return NULL;
}

/* Step into a child of *@node, which it then is. */
static prof_error *enter_node(struct reader *reader, prof_id *node)
{
	struct ghc_report *report = reader->report;
	struct ghc_node child = {.parent = *node, .frame = PROF_NONE};

	if (report->nodes.count >= PROF_NONE - 1)
		return prof_too_many_items();
	prof_json_enter(&reader->json, PROF_JSON_OBJECT, "a node of the tree");
	*node = (prof_id)report->nodes.count;
	return PROF_APPEND(&report->nodes, child);
}

static prof_error *read_figure(struct reader *reader, struct ghc_node *node)
{
	static const char *const keys[GHC_FIGURES] = {"ticks", "alloc", "entries"};
	struct prof_json *json = &reader->json;
	size_t figure = find_key(json->key, keys, GHC_FIGURES);
	int64_t id;

	if (figure < GHC_FIGURES)
		prof_json_take_count(json, &node->figures[figure]);
	else if (!prof_span_is(json->key, "id"))
		prof_json_take(json);
	else if (prof_json_take_count(json, &id))
		return number_cost_centre(reader, id, &node->frame);
	return NULL;
}

/* Each turn of the loop starts among the members of @node. */
static prof_error *read_tree(struct reader *reader)
{
	struct prof_json *json = &reader->json;
	prof_id node = PROF_NONE;
	size_t depth = 1;

	reader->has_tree = true;
	PROF_TRY(enter_node(reader, &node));
	while (depth && !json->has_stopped) {
		if (!prof_json_next_member(json)) {
			node = reader->report->nodes.at[node].parent;
			depth--;
		} else if (prof_span_is(json->key, "children")) {
			prof_json_enter(json, PROF_JSON_LIST, "a list of children");
		} else {
			PROF_TRY(read_figure(reader, &reader->report->nodes.at[node]));
			continue;
		}
		if (depth && prof_json_next_element(json))
			PROF_TRY(++depth > PROF_MOST_FRAMES ? prof_stack_too_deep()
							    : enter_node(reader, &node));
	}
	return NULL;
}

static prof_error *read_words(struct prof_json *json, struct prof_sink *words)
{
	prof_json_enter(json, PROF_JSON_LIST, "a list of arguments");
	while (prof_json_next_element(json) &&
	       prof_json_take_as(json, json_type_string, "an argument")) {
		prof_put(words, words->size ? " " : "");
		prof_put_span(words, json->text);
	}
	if (!json->error || prof_error_kind_of(json->error) != PROF_ERR_SYNTAX)
		return NULL;
	return prof_fail(PROF_ERR_SYNTAX,
			 "%s. GHC 9.0 does not escape the quotes in a program's arguments: take "
			 "them out of this line",
			 prof_error_message(json->error));
}

static prof_error *read_section(struct reader *reader)
{
	struct ghc_report *report = reader->report;
	struct prof_json *json = &reader->json;

	if (prof_span_is(json->key, "cost_centres"))
		return read_cost_centres(reader);
	if (prof_span_is(json->key, "profile"))
		return read_tree(reader);
	if (prof_span_is(json->key, "arguments"))
		return read_words(json, &reader->arguments);
	if (prof_span_is(json->key, "rts_arguments"))
		return read_words(json, &reader->rts_arguments);
	if (prof_span_is(json->key, "total_ticks"))
		prof_json_take_count(json, &report->totals[GHC_TICKS]);
	else if (prof_span_is(json->key, "total_alloc"))
		prof_json_take_count(json, &report->totals[GHC_ALLOC]);
	else if (prof_span_is(json->key, "tick_interval"))
		prof_json_take_count(json, &report->tick_microseconds);
	else if (!prof_span_is(json->key, "end_time"))
		prof_json_take(json);
	else if (prof_json_take(json))
		return prof_intern_text(report->builder, json->text,
					&report->builder->profile->date);
	return NULL;
}

static prof_error *name_nodes(struct reader *reader)
{
	struct ghc_report *report = reader->report;

	for (size_t i = 0; i < report->nodes.count; i++) {
		prof_id *frame = &report->nodes.at[i].frame;

		if (*frame != PROF_NONE && reader->frames.at[*frame] != PROF_NONE) {
			*frame = reader->frames.at[*frame];
			continue;
		}
		if (!report->in->said_cut)
			PROF_TRY(prof_input_flaw(report->in,
						 "node %zu of the tree names no known cost centre",
						 i + 1));
		PROF_TRY(prof_intern_location(report->builder, &(prof_location){0}, frame));
	}
	return NULL;
}

static prof_error *finish(struct reader *reader)
{
	prof_builder *builder = reader->report->builder;

	reader->report->in->line = 0;
	if (!reader->has_tree)
		return prof_fail(PROF_ERR_SYNTAX, "there is no tree of cost centres (\"profile\")");
	if (reader->rts_arguments.size)
		prof_printf(&reader->arguments, " +RTS %s", prof_sink_text(&reader->rts_arguments));
	PROF_TRY(prof_intern(builder, prof_span_of(prof_sink_text(&reader->arguments)),
			     &builder->labels.command));
	return name_nodes(reader);
}

prof_error *prof_ghc_read_json(struct ghc_report *report)
{
	struct reader reader = {.report = report};
	prof_error *err = NULL;

	prof_json_open(&reader.json, report->in);
	while (!err && prof_json_next_member(&reader.json))
		err = read_section(&reader);
	if (!(err = prof_json_close(&reader.json, err)))
		err = finish(&reader);
	for (enum part part = 0; part < PARTS; part++)
		err = prof_sink_close(&reader.parts[part], err);
	prof_keys_clear(&reader.ids);
	free(reader.frames.at);
	return prof_sink_close(&reader.arguments, prof_sink_close(&reader.rts_arguments, err));
}
