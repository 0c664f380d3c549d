/* The lines of numbers: self costs, calls and jumps. */
#include "formats/callgrind/reader.h"
#include "formats/remarks.h"

/* A call or jump may have these after its target. Xdebug writes one. */
#define SURPLUS_FIELDS 3

/* A line's costs, by column. */
struct costs {
	const int64_t *at;
	size_t count;
};

PROF_INLINE void move_to(const struct part *part, struct position *position,
			 const struct scanned_line *line, size_t skipped)
{
	for (size_t i = 0; part->needs_positions && i < part->layout.position_count; i++) {
		uint64_t is_relative = line->form >> i & RELATIVE_FIELDS(1);

		position->fields[i] =
			(position->fields[i] & (0 - is_relative)) + line->numbers[skipped + i];
	}
}

PROF_INLINE struct costs scanned_costs(const struct part *part, const struct scanned_line *line,
				       size_t skipped)
{
	size_t first = skipped + part->layout.position_count;

	return (struct costs){(const int64_t *)line->numbers + first, line->count - first};
}

/* A position, which may be relative to *@position, and then costs. */
PROF_INLINE prof_error *take_numbers(struct callgrind_reader *reader,
				     const struct scanned_line *line, struct position *position,
				     struct costs *costs)
{
	const struct part *part = &reader->part;

	if (suits_header(part, line, 0, part->layout.column_count)) {
		move_to(part, position, line, 0);
		*costs = scanned_costs(part, line, 0);
		return NULL;
	}
	PROF_TRY(prof_callgrind_numbers(part->layout, text_of(reader, line), position,
					&reader->costs));
	*costs = (struct costs){reader->costs.at, reader->costs.count};
	return NULL;
}

static prof_error *placed_frame(const struct callgrind_reader *reader, prof_id function,
				prof_id file, const struct position *position, prof_id *frame)
{
	const struct part *part = &reader->part;
	struct prof_frame place = {.function = function, .file = file};

	/* Some converters' relative positions drift below zero. Such a line is unknown. */
	if (part->line_field < MOST_POSITIONS && position->fields[part->line_field] <= UINT32_MAX)
		place.line = (uint32_t)position->fields[part->line_field];
	if (part->address_field < MOST_POSITIONS)
		place.address = position->fields[part->address_field];
	return prof_intern_frame(reader->builder, place, frame);
}

/* When positions are folded away, all of a function's own file is one frame. */
PROF_INLINE prof_error *frame_in(struct callgrind_reader *reader,
				 struct prof_named_function *function, prof_id file,
				 const struct position *position, prof_id *frame)
{
	if (reader->part.needs_positions || file != function->file)
		return placed_frame(reader, function->id, file, position, frame);
	if (function->folded_frame == PROF_NONE)
		PROF_TRY(placed_frame(reader, function->id, file, position,
				      &function->folded_frame));
	*frame = function->folded_frame;
	return NULL;
}

/* Costs before any "fn=" belong to a function with no name. */
static prof_error *enter_unknown_function(struct callgrind_reader *reader)
{
	struct prof_named_function *unknown;
	prof_id name;

	PROF_TRY(prof_intern_name(reader->builder, prof_span_of(""), &name));
	PROF_TRY(prof_names_function(&reader->names, name, reader->function_file, reader->object,
				     &unknown));
	reader->function = *unknown;
	return NULL;
}

PROF_INLINE prof_error *current_frame(struct callgrind_reader *reader,
				      const struct position *position, prof_id *frame)
{
	if (reader->function.id == PROF_NONE)
		PROF_TRY(enter_unknown_function(reader));
	return frame_in(reader, &reader->function, reader->file, position, frame);
}

/* xtree writes each stack as a chain of calls, outermost first, and then its innermost cost. */
static prof_error *extend_chain(struct callgrind_reader *reader, prof_id frame)
{
	prof_id caller = reader->function.id == reader->chain_callee ? reader->chain : PROF_NONE;

	reader->chain_callee = PROF_NONE;
	return prof_intern_stack(reader->builder, frame, caller, &reader->chain);
}

/* The general way to add costs: for stacks and coverage, which are small beside call graphs. */
static prof_error *add_by_rule(struct callgrind_reader *reader, struct costs costs)
{
	prof_id key;

	if (!costs.count)
		return NULL;
	PROF_TRY(current_frame(reader, &reader->position, &key));
	if (reader->producer == BY_XTREE) {
		PROF_TRY(extend_chain(reader, key));
		key = reader->chain;
	}
	for (size_t column = 0; column < costs.count; column++)
		PROF_TRY(prof_builder_add_one(reader->builder, key, reader->part.columns.at[column],
					      costs.at[column]));
	return NULL;
}

PROF_INLINE prof_error *add_self_costs(struct callgrind_reader *reader, struct costs costs)
{
	prof_id frame;

	if (reader->producer == BY_XTREE || reader->builder->merges_by_union)
		return add_by_rule(reader, costs);
	PROF_TRY(current_frame(reader, &reader->position, &frame));
	if (reader->records.is_logging)
		PROF_TRY(prof_records_add(&reader->records, frame, costs.at, costs.count,
					  reader->part.columns.count));
	return prof_builder_add_some(reader->builder, frame, reader->part.columns.at, costs.at,
				     costs.count);
}

static bool caller_is_a_stand_in(const struct callgrind_reader *reader)
{
	return reader->producer == BY_LIBPROF &&
	       strcmp(prof_function_name(reader->builder->profile, reader->function.id),
		      PROF_UNKNOWN_CALLER) == 0;
}

PROF_INLINE prof_error *add_call(struct callgrind_reader *reader, prof_id site, struct costs costs)
{
	struct prof_call call = {site, reader->pending.target, reader->pending.count};
	size_t index;

	if (reader->producer == BY_XTREE) {
		PROF_TRY(extend_chain(reader, site));
		reader->chain_callee = reader->builder->profile->frames.at[call.target].function;
		return NULL;
	}
	if (caller_is_a_stand_in(reader))
		return NULL;
	PROF_TRY(prof_builder_call(reader->builder, call, &index));
	if (reader->records.is_logging)
		PROF_TRY(prof_records_add_call(&reader->records, index, call.count,
					       costs.count ? costs.at[0] : 0));

	int64_t *sums = prof_call_costs(reader->builder->profile, index);

	for (size_t column = 0; column < costs.count; column++) {
		int64_t *sum = &sums[reader->part.columns.at[column]];

		if (__builtin_add_overflow(*sum, costs.at[column], sum))
			return prof_overflow();
	}
	return NULL;
}

static prof_error *add_jump(struct callgrind_reader *reader, const struct position *origin)
{
	const struct pending *pending = &reader->pending;
	struct prof_jump jump = {PROF_NONE, pending->target, pending->count, pending->executed};

	if (jump.target == PROF_NONE)
		return NULL;
	PROF_TRY(current_frame(reader, origin, &jump.source));
	return prof_builder_jump(reader->builder, jump);
}

bool prof_callgrind_needs_origin(const struct callgrind_reader *reader)
{
	return reader->pending.kind == CALL_PENDING ||
	       (reader->pending.kind == JUMP_PENDING && reader->producer != BY_UNKNOWN);
}

prof_error *prof_callgrind_no_origin(struct callgrind_reader *reader)
{
	if (prof_callgrind_needs_origin(reader))
		return prof_fail(PROF_ERR_SYNTAX,
				 "expected the position that the call or jump above was made from");
	reader->pending.kind = NOTHING_PENDING;
	return add_jump(reader, &reader->position);
}

/* The line after a call or jump says where it was made from. */
PROF_INLINE prof_error *read_origin(struct callgrind_reader *reader,
				    const struct scanned_line *line)
{
	struct position origin = reader->position;
	bool is_call = reader->pending.kind == CALL_PENDING;
	struct costs costs;
	prof_id frame;

	PROF_TRY(take_numbers(reader, line, &origin, &costs));
	if (!is_call && costs.count) {
		PROF_TRY(prof_callgrind_no_origin(reader));
		reader->position = origin;
		return add_self_costs(reader, costs);
	}
	reader->pending.kind = NOTHING_PENDING;
	/*
	 * By the specification, the next relative position counts from the origin of a call or
	 * jump. Callgrind itself counts from the line before.
	 */
	if (reader->producer != BY_CALLGRIND)
		reader->position = origin;
	if (!is_call)
		return add_jump(reader, &origin);
	PROF_TRY(current_frame(reader, &origin, &frame));
	return add_call(reader, frame, costs);
}

prof_error *prof_callgrind_costs(struct callgrind_reader *reader, const struct scanned_line *line)
{
	struct costs costs;

	if (reader->pending.kind)
		return read_origin(reader, line);
	PROF_TRY(take_numbers(reader, line, &reader->position, &costs));
	return add_self_costs(reader, costs);
}

static bool has_what_is_kept(const struct callgrind_reader *reader, const struct scanned_line *run)
{
	const prof_builder *builder = reader->builder;

	if (!reader->part.needs_positions)
		return true;
	return run->kind == RUN_ON_ONE_LINE && reader->part.line_field == 1 &&
	       !(builder->profile->kept & PROF_KEEP_ADDRESSES) && !builder->profile->has_stacks;
}

prof_error *prof_callgrind_run(struct callgrind_reader *reader, const struct scanned_line *run,
			       bool *is_added)
{
	const struct part *part = &reader->part;

	if (!part->has_begun || reader->pending.kind || !has_what_is_kept(reader, run) ||
	    !suits_header(part, run, 0, part->layout.column_count))
		return NULL;

	struct costs costs = scanned_costs(part, run, 0);

	/* A run that may overflow is read line by line, so that the error has its line. */
	if (run->lines > 1 &&
	    !prof_builder_has_room(reader->builder, part->columns.at, costs.at, costs.count))
		return NULL;
	*is_added = true;
	reader->in->line += run->lines;
	move_to(part, &reader->position, run, 0);
	return add_self_costs(reader, costs);
}

PROF_INLINE prof_error *resolve(struct callgrind_reader *reader, const struct destination *to,
				struct prof_named_function **function)
{
	/* Early Xdebug gives no "cfl=", but a callee's block always comes before its caller's. */
	if (to->file == PROF_NONE && reader->producer == BY_XDEBUG &&
	    (*function = prof_names_latest(&reader->names, to->name)))
		return NULL;
	return prof_names_function(&reader->names, to->name,
				   to->file != PROF_NONE ? to->file : reader->file,
				   to->object != PROF_NONE ? to->object : reader->object, function);
}

/* Callgrind writes "taken/executed"; its specification says "executed taken". */
static prof_error *take_executed(const char **cursor, struct pending *pending)
{
	int64_t *second = &pending->executed;

	if (**cursor == '/') {
		++*cursor;
	} else {
		pending->executed = pending->count;
		second = &pending->count;
	}
	return prof_callgrind_count(cursor, "a second number of jumps", second);
}

static prof_error *read_transfer(struct callgrind_reader *reader, const struct scanned_line *line,
				 struct position *target)
{
	struct line_layout layout = {reader->part.layout.position_count, SURPLUS_FIELDS};
	const char *at = value_of(reader, line);

	PROF_TRY(prof_callgrind_count(
		&at, line->kind == CALLS ? "a number of calls" : "a number of jumps",
		&reader->pending.count));
	if (line->kind == JCND)
		PROF_TRY(take_executed(&at, &reader->pending));
	if (*at == '\n' && reader->producer == BY_UNKNOWN) {
		/* KCachegrind does without the target's position. */
		*target = (struct position){0};
		return NULL;
	}
	return prof_callgrind_numbers(layout, at, target, &reader->costs);
}

/* The counts of a call or jump, and the position of its @target. */
PROF_INLINE prof_error *take_transfer(struct callgrind_reader *reader,
				      const struct scanned_line *line, size_t counts,
				      struct position *target)
{
	*target = reader->position;
	if (!suits_header(&reader->part, line, counts, SURPLUS_FIELDS))
		return read_transfer(reader, line, target);
	reader->pending.count = (int64_t)line->numbers[0];
	if (counts > 1)
		reader->pending.executed = (int64_t)line->numbers[1];
	move_to(&reader->part, target, line, counts);
	return NULL;
}

/* The pending count is known. */
PROF_INLINE prof_error *find_callee(struct callgrind_reader *reader, const struct position *target)
{
	struct pending *pending = &reader->pending;
	struct prof_named_function *callee;

	if (reader->call_is_uncounted || reader->part.has_made_up_counts)
		pending->count = 0;
	reader->call_is_uncounted = false;
	if (reader->callee.name == PROF_NONE)
		return prof_fail(PROF_ERR_SYNTAX, "no \"cfn=\" line says what is called");
	PROF_TRY(resolve(reader, &reader->callee, &callee));
	reader->callee.object = reader->callee.file = PROF_NONE;
	return frame_in(reader, callee, callee->file, target, &pending->target);
}

prof_error *prof_callgrind_call(struct callgrind_reader *reader, const struct scanned_line *line)
{
	struct position target;

	PROF_TRY(take_transfer(reader, line, 1, &target));
	reader->pending.kind = CALL_PENDING;
	return find_callee(reader, &target);
}

prof_error *prof_callgrind_record(struct callgrind_reader *reader, const struct scanned_line *group)
{
	move_to(&reader->part, &reader->position, group, GROUP_IDS);
	return add_self_costs(reader, scanned_costs(&reader->part, group, GROUP_IDS));
}

prof_error *prof_callgrind_single_call(struct callgrind_reader *reader,
				       const struct scanned_line *group)
{
	static const struct position nowhere;
	prof_id site;

	reader->pending.count = 1;
	PROF_TRY(find_callee(reader, &nowhere));
	move_to(&reader->part, &reader->position, group, GROUP_IDS);
	PROF_TRY(current_frame(reader, &reader->position, &site));
	return add_call(reader, site, scanned_costs(&reader->part, group, GROUP_IDS));
}

static prof_error *find_jump_target(struct callgrind_reader *reader, const struct position *target)
{
	const struct destination *to = &reader->jump;
	struct prof_named_function *function = &reader->function;

	if (to->name != PROF_NONE)
		PROF_TRY(resolve(reader, to, &function));
	else if (function->id == PROF_NONE)
		PROF_TRY(enter_unknown_function(reader));
	return frame_in(reader, function, to->file != PROF_NONE ? to->file : reader->file, target,
			&reader->pending.target);
}

prof_error *prof_callgrind_jump(struct callgrind_reader *reader, const struct scanned_line *line)
{
	struct pending *pending = &reader->pending;
	struct position target;

	*pending = (struct pending){.kind = JUMP_PENDING, .target = PROF_NONE};
	PROF_TRY(take_transfer(reader, line, line->kind == JCND ? 2 : 1, &target));
	if (reader->builder->profile->kept & PROF_KEEP_JUMPS)
		PROF_TRY(find_jump_target(reader, &target));
	else
		reader->builder->profile->folded |= PROF_KEEP_JUMPS;
	reader->jump.file = reader->jump.name = PROF_NONE;
	return NULL;
}
