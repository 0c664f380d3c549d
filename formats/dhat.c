/* DHAT's JSON: "program points", each a stack with its figures, and then a table of frames. */
#include "formats/format.h"
#include "formats/input/json.h"
#include "formats/raw-stacks.h"
#include "formats/valgrind-frame.h"
#include "libprof/symbols/frame-roles.h"

#include <inttypes.h>
#include <stdio.h>

#define LATEST_VERSION 2

/* "mb" and "mbk" are left out: maxima that were reached at different times do not add up. */
enum figure { TB, TBK, GB, GBK, EB, EBK, RB, WB, TL, FIGURE_COUNT };

enum setting {
	FILE_VERSION,
	LIFETIMES,
	ACCESSES,
	BYTES_UNIT,
	BLOCKS_UNIT,
	TIME_UNIT,
	MODE,
	COMMAND,
	PID,
	END_TIME,
	SETTING_COUNT,
	POINTS = SETTING_COUNT,
	FRAME_TABLE,
	OTHER_SECTION,
	ALWAYS
};

static const char *const section_keys[] = {
	[FILE_VERSION] = "dhatFileVersion",
	[LIFETIMES] = "bklt",
	[ACCESSES] = "bkacc",
	[BYTES_UNIT] = "bsu",
	[BLOCKS_UNIT] = "bksu",
	[TIME_UNIT] = "tu",
	[MODE] = "mode",
	[COMMAND] = "cmd",
	[PID] = "pid",
	[END_TIME] = "te",
	[POINTS] = "pps",
	[FRAME_TABLE] = "ftbl",
};

static const struct {
	const char *key;
	enum setting unit;
	enum setting needs; /* a flag, or ALWAYS */
	prof_rule rule;     /* in a heap */
	const char *description;
} figures[FIGURE_COUNT] = {
	[TB] = {"tb", BYTES_UNIT, ALWAYS, PROF_RUNNING_TOTAL, "in total"},
	[TBK] = {"tbk", BLOCKS_UNIT, ALWAYS, PROF_RUNNING_TOTAL, "in total"},
	[GB] = {"gb", BYTES_UNIT, LIFETIMES, PROF_LEVEL, "live at the peak"},
	[GBK] = {"gbk", BLOCKS_UNIT, LIFETIMES, PROF_LEVEL, "live at the peak"},
	[EB] = {"eb", BYTES_UNIT, LIFETIMES, PROF_LEVEL, "live at exit"},
	[EBK] = {"ebk", BLOCKS_UNIT, LIFETIMES, PROF_LEVEL, "live at exit"},
	[RB] = {"rb", BYTES_UNIT, ACCESSES, PROF_RUNNING_TOTAL, "read"},
	[WB] = {"wb", BYTES_UNIT, ACCESSES, PROF_RUNNING_TOTAL, "written"},
	[TL] = {"tl", TIME_UNIT, LIFETIMES, PROF_RUNNING_TOTAL, "that blocks lived, added up"},
};

/* What a key of a program point may be besides a figure. */
enum { STACK = FIGURE_COUNT, OTHER_MEMBER };

struct dhat {
	prof_builder *builder;
	struct prof_input *in;
	struct prof_json json;
	const char *settings[SETTING_COUNT];
	bool has_points, is_whole;

	struct prof_raw_stacks points;
	PROF_ARRAY(prof_id) frames;

	/* Instructions x blocks can pass 64 bits in a sound profile, which then goes without. */
	int64_t lifetimes;
	bool lifetimes_overflow;
};

static enum prof_bid dhat_bid(struct prof_span head)
{
	return prof_json_head_has(head, "\"dhatFileVersion\"") ? PROF_BID_CERTAIN : PROF_BID_NO;
}

/* A point has a dozen keys, and most differ from most names at once. */
static bool is_key(struct prof_span key, const char *name)
{
	return *key.at == *name && prof_span_is(key, name);
}

/* Version 1, of Valgrind 3.15 and 3.16, has other names for some keys. */
static struct prof_span latest_name(struct prof_span key)
{
	static const struct {
		const char *old, *latest;
	} renamed[] = {{"aps", "pps"}, {"ei", "te"}, {"fb", "eb"}, {"fbk", "ebk"}, {"tli", "tl"}};

	for (size_t i = 0; i < PROF_COUNT(renamed); i++) {
		if (is_key(key, renamed[i].old))
			return prof_span_of(renamed[i].latest);
	}
	return key;
}

static size_t section_of(struct prof_span key)
{
	size_t section = 0;

	while (section < OTHER_SECTION && !prof_span_is(key, section_keys[section]))
		section++;
	return section;
}

static size_t member_of(struct prof_span key)
{
	for (size_t figure = 0; figure < FIGURE_COUNT; figure++) {
		if (is_key(key, figures[figure].key))
			return figure;
	}
	return prof_span_is(key, "fs") ? STACK : OTHER_MEMBER;
}

static prof_error *read_lifetimes(struct dhat *dhat, int64_t *value)
{
	struct prof_json *json = &dhat->json;
	uint64_t wide;

	if (!prof_json_take_text(json))
		return NULL;
	if (!prof_parse_u64(json->text, &wide))
		return prof_bad_count(json->text, "a count");
	if (__builtin_add_overflow(dhat->lifetimes, wide, &dhat->lifetimes))
		dhat->lifetimes_overflow = true;
	*value = dhat->lifetimes_overflow ? 0 : (int64_t)wide;
	return NULL;
}

static prof_error *read_stack(struct dhat *dhat)
{
	struct prof_json *json = &dhat->json;
	uint64_t frame;

	prof_json_enter(json, PROF_JSON_LIST, "a list of frames");
	while (prof_json_next_element(json) && prof_json_take_text(json)) {
		if (!prof_parse_u64(json->text, &frame))
			return prof_fail(PROF_ERR_SYNTAX,
					 "expected the number of a frame, found \"%.*s\"",
					 PROF_QUOTE(json->text));
		PROF_TRY(prof_raw_stacks_push(&dhat->points, frame));
	}
	return NULL;
}

static prof_error *read_point(struct dhat *dhat)
{
	struct prof_json *json = &dhat->json;
	int64_t point[FIGURE_COUNT] = {0};

	prof_json_enter(json, PROF_JSON_OBJECT, "a program point");
	while (prof_json_next_member(json)) {
		size_t member = member_of(latest_name(json->key));

		if (member == STACK)
			PROF_TRY(read_stack(dhat));
		else if (member == TL)
			PROF_TRY(read_lifetimes(dhat, &point[TL]));
		else if (member == OTHER_MEMBER)
			prof_json_skip(json);
		else
			prof_json_take_count(json, &point[member]);
	}
	return json->has_stopped ? NULL : prof_raw_stacks_queue(&dhat->points, point, 0);
}

static prof_error *read_frame(struct dhat *dhat)
{
	prof_id frame = PROF_NONE;

	if (!prof_json_take_as(&dhat->json, json_type_string, "a frame"))
		return NULL;
	if (!prof_span_is(dhat->json.text, "[root]"))
		PROF_TRY(prof_intern_valgrind_frame(dhat->builder, dhat->json.text, &frame));
	return PROF_APPEND(&dhat->frames, frame);
}

static prof_error *read_list(struct dhat *dhat, prof_error *(*read_element)(struct dhat *dhat))
{
	prof_json_enter(&dhat->json, PROF_JSON_LIST, "a list");
	while (prof_json_next_element(&dhat->json))
		PROF_TRY(read_element(dhat));
	return prof_raw_stacks_flush(&dhat->points);
}

static prof_error *take_version(struct dhat *dhat, struct prof_span text)
{
	uint64_t version;

	if (!prof_parse_u64(text, &version) || version < 1 || version > LATEST_VERSION)
		return prof_fail(PROF_ERR_SYNTAX,
				 "this is version %.*s of DHAT's format; 1 to %d are known",
				 PROF_QUOTE(text), LATEST_VERSION);
	/* It had no mode but the heap, and so did not say what it records. */
	if (version == 1) {
		dhat->settings[LIFETIMES] = dhat->settings[ACCESSES] = "true";
		dhat->settings[TIME_UNIT] = "instrs";
	}
	return NULL;
}

static prof_error *read_section(struct dhat *dhat)
{
	struct prof_json *json = &dhat->json;
	size_t section = section_of(latest_name(json->key));

	dhat->has_points |= section == POINTS;
	if (section == POINTS || section == FRAME_TABLE)
		return read_list(dhat, section == POINTS ? read_point : read_frame);
	if (!prof_json_take(json) || section == OTHER_SECTION)
		return NULL;
	if (section == FILE_VERSION)
		return take_version(dhat, json->text);
	return prof_intern_text(dhat->builder, json->text, &dhat->settings[section]);
}

static prof_error *read_sections(struct dhat *dhat)
{
	prof_error *err = NULL;

	prof_json_open(&dhat->json, dhat->in);
	while (!err && prof_json_next_member(&dhat->json))
		err = read_section(dhat);
	dhat->is_whole = !dhat->json.has_stopped;
	return prof_json_close(&dhat->json, err);
}

static bool records(const struct dhat *dhat, enum setting flag)
{
	return flag == ALWAYS || strcmp(dhat->settings[flag], "true") == 0;
}

static prof_error *declare_event(struct dhat *dhat, enum figure figure, prof_id *event)
{
	prof_builder *builder = dhat->builder;
	const char *unit = dhat->settings[figures[figure].unit];
	/* Without lifetimes the figures are copies or a program's own events, and not a heap. */
	prof_rule rule = records(dhat, LIFETIMES) ? figures[figure].rule : PROF_FLOW;
	char description[120];

	PROF_TRY(prof_builder_event(builder, prof_span_of(figures[figure].key), unit, rule, event));
	snprintf(description, sizeof description, "%.40s %s", unit, figures[figure].description);
	return prof_intern_text(builder, prof_span_of(description),
				&builder->profile->events.at[*event].description);
}

static prof_error *begin_snapshot(struct dhat *dhat)
{
	prof_builder *builder = dhat->builder;
	uint64_t pid;

	if (prof_parse_u64(prof_span_of(dhat->settings[PID]), &pid) && pid <= UINT32_MAX)
		builder->labels.pid = (uint32_t)pid;
	if (records(dhat, LIFETIMES) &&
	    prof_parse_real(prof_span_of(dhat->settings[END_TIME]), &builder->labels.time))
		PROF_TRY(prof_builder_set_time_unit(builder,
						    prof_span_of(dhat->settings[TIME_UNIT])));
	builder->default_event = figures[records(dhat, LIFETIMES) ? GB : TB].key;
	PROF_TRY(prof_intern(builder, prof_span_of(dhat->settings[COMMAND]),
			     &builder->labels.command));
	return prof_builder_begin(builder);
}

static prof_error *name_frame(void *data, uint64_t number, struct prof_frame_list *frames)
{
	struct dhat *dhat = data;

	if (number < dhat->frames.count) {
		prof_id frame = dhat->frames.at[number];

		return frame == PROF_NONE ? NULL : PROF_APPEND(&frames->ids, frame);
	}
	if (dhat->is_whole)
		PROF_TRY(prof_input_flaw(dhat->in, "frame %" PRIu64 " is not in \"ftbl\"", number));
	return prof_frame_list_add(frames, dhat->builder, &(prof_location){0});
}

/* The first of the raw @node and its callers that is not Rust's own code, or else @node. */
static prof_id past_rust_allocator(const struct dhat *dhat, const struct prof_roles *roles,
				   prof_id node)
{
	const struct prof_raw_stacks *points = &dhat->points;

	for (prof_id at = node; at != PROF_NONE; at = points->nodes.at[at].caller) {
		uint64_t number = prof_raw_number(points, at);

		if (number >= dhat->frames.count || dhat->frames.at[number] == PROF_NONE)
			break;

		enum prof_role role = prof_frame_role(roles, dhat->frames.at[number]);

		if (role != PROF_ROLE_ALLOCATOR && role != PROF_ROLE_STANDARD_LIBRARY)
			return at;
	}
	return node;
}

/*
 * The dhat crate takes its backtraces from within its allocator. It trims those frames where it
 * recognises them, so which are left depends on the build, and says nothing of the program.
 */
static prof_error *trim_rust_allocators(struct dhat *dhat)
{
	struct prof_tally recorded = dhat->points.costs;
	struct prof_roles roles;
	prof_error *err = NULL;

	PROF_TRY(prof_roles_open(&roles, dhat->builder->profile));
	dhat->points.costs = (struct prof_tally){.width = recorded.width};
	for (size_t row = 0; !err && row < recorded.keys.list.count; row++)
		err = prof_tally_add(
			&dhat->points.costs,
			past_rust_allocator(dhat, &roles, (prof_id)recorded.keys.list.at[row]),
			prof_tally_sums(&recorded, row));
	prof_tally_clear(&recorded);
	prof_roles_close(&roles);
	return err;
}

static prof_error *add_points(struct dhat *dhat)
{
	prof_id events[FIGURE_COUNT];

	dhat->in->line = 0;
	if (!dhat->has_points)
		return prof_fail(PROF_ERR_SYNTAX, "there is no list of program points (\"pps\")");
	if (dhat->lifetimes_overflow)
		prof_note(dhat->in->opts, "%s: tl is left out, since its sum passes 64 bits",
			  dhat->in->name);
	for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
		events[figure] = PROF_NONE;
		if (records(dhat, figures[figure].needs) &&
		    !(figure == TL && dhat->lifetimes_overflow))
			PROF_TRY(declare_event(dhat, figure, &events[figure]));
	}
	if (strcmp(dhat->settings[MODE], "rust-heap") == 0)
		PROF_TRY(trim_rust_allocators(dhat));
	PROF_TRY(begin_snapshot(dhat));
	return prof_raw_stacks_resolve(&dhat->points, dhat->builder, events, name_frame, dhat);
}

static prof_error *dhat_read(prof_builder *builder, struct prof_input *in)
{
	struct dhat dhat = {
		.builder = builder,
		.in = in,
		.settings = {[LIFETIMES] = "false",
			     [ACCESSES] = "false",
			     [BYTES_UNIT] = "bytes",
			     [BLOCKS_UNIT] = "blocks",
			     [TIME_UNIT] = "",
			     [MODE] = ""},
		.points = {.line = &in->line, .costs.width = FIGURE_COUNT},
	};
	prof_error *err = prof_builder_set_shape(builder, true);

	if (!err)
		err = read_sections(&dhat);
	if (!err)
		err = add_points(&dhat);
	prof_raw_stacks_clear(&dhat.points);
	free(dhat.frames.at);
	return err;
}

const struct prof_format prof_format_dhat = {
	.info = {.name = "dhat"},
	.bid = dhat_bid,
	.read = dhat_read,
};
