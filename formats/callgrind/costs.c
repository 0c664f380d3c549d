/* The lines of numbers: self costs, calls and jumps. */
#include "formats/callgrind/fields.h"
#include "formats/callgrind/reader.h"
#include "formats/remarks.h"

static prof_error *bad_field(const char *at, const char *what)
{
	return prof_bad_count((struct prof_span){at, strcspn(at, " \t\r\n")}, what);
}

static inline prof_error *take_position(const struct part *part, const char **cursor,
					struct position *position)
{
	for (size_t i = 0; i < part->position_count; i++) {
		if (!take_position_field(cursor, &position->fields[i]))
			return bad_field(*cursor, "a position");
	}
	return NULL;
}

static prof_error *frame_at(const struct callgrind_reader *reader, prof_id function, prof_id file,
			    const struct position *position, prof_id *frame)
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

/* Costs before any "fn=" belong to a function with no name. */
static prof_error *settle_function(struct callgrind_reader *reader)
{
	prof_id name;

	if (reader->function != PROF_NONE)
		return NULL;
	PROF_TRY(prof_intern_name(reader->builder, prof_span_of(""), &name));
	return prof_names_function(&reader->names, name, reader->function_file, reader->object,
				   &reader->function);
}

static prof_error *current_frame(struct callgrind_reader *reader, const struct position *position,
				 prof_id *frame)
{
	PROF_TRY(settle_function(reader));
	return frame_at(reader, reader->function, reader->file, position, frame);
}

/* The cost in @column, and the event that it counts. */
static inline prof_error *take_column(const struct part *part, const char **cursor, size_t column,
				      prof_id *event, int64_t *cost)
{
	if (!take_cost(cursor, cost))
		return bad_field(*cursor, "a cost");
	if (column == part->columns.count)
		return prof_fail(PROF_ERR_SYNTAX, "there are more costs than the %zu events",
				 part->columns.count);
	*event = part->columns.at[column];
	return NULL;
}

/* xtree writes each stack as a chain of calls, outermost first, and then its innermost cost. */
static prof_error *extend_chain(struct callgrind_reader *reader, prof_id frame)
{
	prof_id caller = reader->function == reader->chain_callee ? reader->chain : PROF_NONE;

	reader->chain_callee = PROF_NONE;
	return prof_intern_stack(reader->builder, frame, caller, &reader->chain);
}

/* For stacks and for coverage, which are small beside call graphs. */
static prof_error *read_keyed_costs(struct callgrind_reader *reader, const char **cursor)
{
	prof_id key, event;
	int64_t cost;

	if (**cursor == '\n')
		return NULL;
	PROF_TRY(current_frame(reader, &reader->position, &key));
	if (reader->producer == BY_XTREE) {
		PROF_TRY(extend_chain(reader, key));
		key = reader->chain;
	}
	for (size_t column = 0; **cursor != '\n'; column++) {
		PROF_TRY(take_column(&reader->part, cursor, column, &event, &cost));
		PROF_TRY(prof_builder_add_one(reader->builder, key, event, cost));
	}
	return NULL;
}

static prof_error *find_cell(struct callgrind_reader *reader, int64_t **cell)
{
	prof_id frame;

	PROF_TRY(current_frame(reader, &reader->position, &frame));
	PROF_TRY(prof_builder_cell(reader->builder, frame, cell));
	if (!(reader->builder->profile->kept & (PROF_KEEP_LINES | PROF_KEEP_ADDRESSES)))
		reader->cell = *cell;
	return NULL;
}

static prof_error *read_self_costs(struct callgrind_reader *reader, const char **cursor)
{
	int64_t *cell = reader->cell, cost;
	prof_id event;

	PROF_TRY(take_position(&reader->part, cursor, &reader->position));
	if (!cell && (reader->producer == BY_XTREE || reader->builder->merges_by_union))
		return read_keyed_costs(reader, cursor);
	if (!cell)
		PROF_TRY(find_cell(reader, &cell));
	for (size_t column = 0; **cursor != '\n'; column++) {
		PROF_TRY(take_column(&reader->part, cursor, column, &event, &cost));
		if (!prof_builder_charge(reader->builder, cell, event, cost))
			return prof_overflow();
	}
	return NULL;
}

static bool caller_is_a_stand_in(const struct callgrind_reader *reader)
{
	return reader->producer == BY_LIBPROF &&
	       strcmp(prof_function_name(reader->builder->profile, reader->function),
		      PROF_UNKNOWN_CALLER) == 0;
}

static prof_error *read_call_costs(struct callgrind_reader *reader, const char **cursor,
				   prof_id site)
{
	struct prof_call call = {site, reader->pending.target, reader->pending.count};
	int64_t *costs = NULL, cost;
	prof_id event;

	if (reader->producer == BY_XTREE) {
		PROF_TRY(extend_chain(reader, site));
		reader->chain_callee = reader->builder->profile->frames.at[call.target].function;
	} else if (!caller_is_a_stand_in(reader)) {
		PROF_TRY(prof_builder_call(reader->builder, call, &costs));
	}
	for (size_t column = 0; **cursor != '\n'; column++) {
		PROF_TRY(take_column(&reader->part, cursor, column, &event, &cost));
		if (costs && __builtin_add_overflow(costs[event], cost, &costs[event]))
			return prof_overflow();
	}
	return NULL;
}

/* The line after a call or jump says where it was made from. */
static prof_error *read_origin(struct callgrind_reader *reader, const char **cursor)
{
	struct pending pending = reader->pending;
	struct position position = reader->position;
	prof_id frame;

	reader->pending.kind = NOTHING_PENDING;
	PROF_TRY(take_position(&reader->part, cursor, &position));
	/* The specification makes this the base of the next position, but Callgrind does not. */
	if (reader->producer != BY_CALLGRIND)
		reader->position = position;
	if (pending.target != PROF_NONE)
		PROF_TRY(current_frame(reader, &position, &frame));
	if (pending.kind == CALL_PENDING)
		return read_call_costs(reader, cursor, frame);
	if (**cursor != '\n')
		return prof_fail(PROF_ERR_SYNTAX, "the line after a jump takes no costs");
	if (pending.target == PROF_NONE)
		return NULL;
	return prof_builder_jump(
		reader->builder,
		(struct prof_jump){frame, pending.target, pending.count, pending.executed});
}

prof_error *prof_callgrind_costs(struct callgrind_reader *reader)
{
	struct prof_input *in = reader->in;
	const char *at = in->cursor;

	PROF_TRY(reader->pending.kind ? read_origin(reader, &at) : read_self_costs(reader, &at));
	for (at++; at < in->limit && starts_position(*at); at++) {
		in->line++;
		PROF_TRY(read_self_costs(reader, &at));
	}
	in->cursor = at;
	return NULL;
}

static prof_error *resolve(struct callgrind_reader *reader, struct destination to,
			   prof_id *function)
{
	/* Early Xdebug gives no "cfl=", but a callee's block always comes before its caller's. */
	if (reader->producer == BY_XDEBUG && to.file == PROF_NONE &&
	    (*function = prof_names_latest(&reader->names, to.name)) != PROF_NONE)
		return NULL;
	return prof_names_function(&reader->names, to.name,
				   to.file != PROF_NONE ? to.file : reader->file,
				   to.object != PROF_NONE ? to.object : reader->object, function);
}

/* The rest of the line is the target's position. Xdebug adds a surplus field. */
static prof_error *take_target(struct callgrind_reader *reader, const char *at,
			       struct position *target)
{
	*target = reader->position;
	PROF_TRY(take_position(&reader->part, &at, target));
	for (int64_t surplus; *at != '\n';) {
		if (!take_count(&at, &surplus))
			return bad_field(at, "the end of the line");
	}
	reader->in->cursor = at + 1;
	return NULL;
}

prof_error *prof_callgrind_call(struct callgrind_reader *reader)
{
	const char *at = skip_blanks(reader->in->cursor);
	struct pending *pending = &reader->pending;
	struct position target;
	prof_id callee;

	if (!take_count(&at, &pending->count))
		return bad_field(at, "a number of calls");
	if (reader->call_is_uncounted)
		pending->count = 0;
	reader->call_is_uncounted = false;
	PROF_TRY(take_target(reader, at, &target));
	if (reader->callee.name == PROF_NONE)
		return prof_fail(PROF_ERR_SYNTAX, "no \"cfn=\" line says what is called");
	PROF_TRY(resolve(reader, reader->callee, &callee));
	reader->callee.object = reader->callee.file = PROF_NONE;
	pending->kind = CALL_PENDING;
	return frame_at(reader, callee, reader->builder->profile->functions.at[callee].file,
			&target, &pending->target);
}

/* Callgrind writes "taken/executed"; its specification says "executed taken". */
static prof_error *take_branch_counts(const char **cursor, struct pending *pending)
{
	int64_t first, second;

	if (!take_count(cursor, &first))
		return bad_field(*cursor, "a number of jumps");

	bool has_slash = **cursor == '/';

	*cursor += has_slash;
	if (!take_count(cursor, &second))
		return bad_field(*cursor, "a second number of jumps");
	pending->count = has_slash ? first : second;
	pending->executed = has_slash ? second : first;
	return NULL;
}

prof_error *prof_callgrind_jump(struct callgrind_reader *reader, bool conditional)
{
	const char *at = skip_blanks(reader->in->cursor);
	struct pending *pending = &reader->pending;
	struct destination to = reader->jump;
	struct position target;

	*pending = (struct pending){.kind = JUMP_PENDING, .target = PROF_NONE};
	reader->jump = (struct destination){PROF_NONE, PROF_NONE, PROF_NONE};
	if (conditional)
		PROF_TRY(take_branch_counts(&at, pending));
	else if (!take_count(&at, &pending->count))
		return bad_field(at, "a number of jumps");
	PROF_TRY(take_target(reader, at, &target));
	if (!(reader->builder->profile->kept & PROF_KEEP_JUMPS))
		return NULL;
	PROF_TRY(settle_function(reader));

	prof_id function = reader->function;

	if (to.name != PROF_NONE)
		PROF_TRY(resolve(reader, to, &function));
	return frame_at(reader, function, to.file != PROF_NONE ? to.file : reader->file, &target,
			&pending->target);
}
