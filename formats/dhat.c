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
	size_t section, member; /* what the latest keys were, at the top and in a point */
	const char *settings[SETTING_COUNT];
	bool has_points, is_whole;

	int64_t point[FIGURE_COUNT];
	struct prof_raw_stacks points;
	PROF_ARRAY(prof_id) frames;

	/* Instructions x blocks can pass 64 bits in a sound profile, which then goes without. */
	int64_t lifetimes;
	bool lifetimes_overflow;
};

static enum prof_bid dhat_bid(struct prof_span head)
{
	const char *key = prof_span_find(head, "\"dhatFileVersion\"");
	size_t blanks = 0;

	while (key && (prof_is_blank(head.at[blanks]) || head.at[blanks] == '\n'))
		blanks++;
	return key && head.at[blanks] == '{' ? PROF_BID_CERTAIN : PROF_BID_NO;
}

/* Version 1, of Valgrind 3.15 and 3.16, has other names for some keys. */
static struct prof_span latest_name(struct prof_span key)
{
	static const struct {
		const char *old, *latest;
	} renamed[] = {{"aps", "pps"}, {"ei", "te"}, {"fb", "eb"}, {"fbk", "ebk"}, {"tli", "tl"}};

	for (size_t i = 0; i < PROF_COUNT(renamed); i++) {
		if (prof_span_is(key, renamed[i].old))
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
		if (prof_span_is(key, figures[figure].key))
			return figure;
	}
	return prof_span_is(key, "fs") ? STACK : OTHER_MEMBER;
}

static prof_error *unexpected(const struct prof_json_token *token, const char *wanted)
{
	return prof_fail(PROF_ERR_SYNTAX, "expected %s, found \"%.*s\"", wanted,
			 PROF_QUOTE(token->text));
}

static prof_error *take_figure(struct dhat *dhat, struct prof_span text)
{
	int64_t *value = &dhat->point[dhat->member];
	bool fits = prof_parse_i64(text, value) && *value >= 0;
	uint64_t wide;

	if (dhat->member != TL || (!fits && !prof_parse_u64(text, &wide)))
		return fits ? NULL : prof_bad_count(text, "a count");
	if (!fits || __builtin_add_overflow(dhat->lifetimes, *value, &dhat->lifetimes))
		dhat->lifetimes_overflow = true;
	if (dhat->lifetimes_overflow)
		*value = 0;
	return NULL;
}

static prof_error *take_point_token(struct dhat *dhat, const struct prof_json_token *token)
{
	uint64_t frame;

	if (token->depth == 2) {
		if (token->kind == PROF_JSON_END)
			return prof_raw_stacks_add(&dhat->points, dhat->point);
		memset(dhat->point, 0, sizeof dhat->point);
		return token->kind == PROF_JSON_OBJECT ? NULL
						       : unexpected(token, "a program point");
	}
	if (token->depth == 3 && token->kind == PROF_JSON_KEY) {
		dhat->member = member_of(latest_name(token->text));
		return NULL;
	}
	if (dhat->member == OTHER_MEMBER || token->kind == PROF_JSON_END)
		return NULL;
	if (dhat->member != STACK)
		return take_figure(dhat, token->text);
	if (token->depth == 3)
		return token->kind == PROF_JSON_ARRAY ? NULL
						      : unexpected(token, "a list of frames");
	if (!prof_parse_u64(token->text, &frame))
		return unexpected(token, "the number of a frame");
	return prof_raw_stacks_push(&dhat->points, frame);
}

static prof_error *take_frame(struct dhat *dhat, const struct prof_json_token *token)
{
	prof_id frame = PROF_NONE;

	if (token->kind != PROF_JSON_STRING)
		return unexpected(token, "a frame");
	if (!prof_span_is(token->text, "[root]"))
		PROF_TRY(prof_intern_valgrind_frame(dhat->builder, token->text, &frame));
	return PROF_APPEND(&dhat->frames, frame);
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

static prof_error *take_section(struct dhat *dhat, const struct prof_json_token *token)
{
	if (dhat->section == OTHER_SECTION || token->kind == PROF_JSON_END)
		return NULL;
	dhat->has_points |= dhat->section == POINTS;
	if (dhat->section >= SETTING_COUNT)
		return token->kind == PROF_JSON_ARRAY ? NULL : unexpected(token, "a list");
	if (dhat->section == FILE_VERSION)
		return take_version(dhat, token->text);
	return prof_intern_text(dhat->builder, token->text, &dhat->settings[dhat->section]);
}

static prof_error *take_token(void *data, const struct prof_json_token *token)
{
	struct dhat *dhat = data;

	if (token->depth == 0) {
		dhat->is_whole = token->kind == PROF_JSON_END;
		return dhat->is_whole || token->kind == PROF_JSON_OBJECT
			       ? NULL
			       : unexpected(token, "an object");
	}
	if (token->depth == 1 && token->kind == PROF_JSON_KEY) {
		dhat->section = section_of(latest_name(token->text));
		return NULL;
	}
	if (token->depth == 1)
		return take_section(dhat, token);
	if (dhat->section == POINTS)
		return take_point_token(dhat, token);
	return dhat->section == FRAME_TABLE ? take_frame(dhat, token) : NULL;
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

	for (prof_id at = node; at != PROF_NONE; at = (prof_id)(points->nodes.list.at[at] >> 32)) {
		uint64_t number = points->numbers.list.at[(prof_id)points->nodes.list.at[at]];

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
		.points.costs.width = FIGURE_COUNT,
	};
	prof_error *err = prof_builder_set_shape(builder, true);

	if (!err)
		err = prof_json_read(in, take_token, &dhat);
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
