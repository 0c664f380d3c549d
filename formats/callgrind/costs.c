/* The lines of numbers: self costs, calls and jumps. */
#include "formats/callgrind/reader.h"
#include "formats/remarks.h"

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
	return prof_intern_frame_at(reader->builder, &place, frame);
}

/* When positions are folded away, all of a function's own file is one frame. */
PROF_INLINE prof_error *frame_in(struct callgrind_reader *reader,
				 struct prof_named_function *function, prof_id file,
				 const struct position *position, prof_id *frame)
{
	if (reader->part.layout.needs_positions || file != function->file)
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

/* For stacks and for coverage, which are small beside call graphs. */
static prof_error *add_by_rule(struct callgrind_reader *reader)
{
	prof_id key;

	if (!reader->costs.count)
		return NULL;
	PROF_TRY(current_frame(reader, &reader->position, &key));
	if (reader->producer == BY_XTREE) {
		PROF_TRY(extend_chain(reader, key));
		key = reader->chain;
	}
	for (size_t column = 0; column < reader->costs.count; column++)
		PROF_TRY(prof_builder_add_one(reader->builder, key, reader->part.columns.at[column],
					      reader->costs.at[column]));
	return NULL;
}

PROF_INLINE prof_error *add_self_costs(struct callgrind_reader *reader)
{
	prof_builder *builder = reader->builder;
	int64_t *cell = reader->cell;
	prof_id frame;

	if (!cell) {
		if (reader->producer == BY_XTREE || builder->merges_by_union)
			return add_by_rule(reader);
		PROF_TRY(current_frame(reader, &reader->position, &frame));
		PROF_TRY(prof_builder_cell(builder, frame, &cell));
		reader->cell = reader->part.layout.needs_positions ? NULL : cell;
	}
	for (size_t column = 0, count = reader->costs.count; column < count; column++) {
		if (!prof_builder_charge(builder, cell, reader->part.columns.at[column],
					 reader->costs.at[column]))
			return prof_overflow();
	}
	return NULL;
}

static bool caller_is_a_stand_in(const struct callgrind_reader *reader)
{
	return reader->producer == BY_LIBPROF &&
	       strcmp(prof_function_name(reader->builder->profile, reader->function.id),
		      PROF_UNKNOWN_CALLER) == 0;
}

static prof_error *add_call(struct callgrind_reader *reader, prof_id site)
{
	struct prof_call call = {site, reader->pending.target, reader->pending.count};
	int64_t *sums;

	if (reader->producer == BY_XTREE) {
		PROF_TRY(extend_chain(reader, site));
		reader->chain_callee = reader->builder->profile->frames.at[call.target].function;
		return NULL;
	}
	if (caller_is_a_stand_in(reader))
		return NULL;
	PROF_TRY(prof_builder_call(reader->builder, call, &sums));
	for (size_t column = 0, count = reader->costs.count; column < count; column++) {
		int64_t *sum = &sums[reader->part.columns.at[column]];

		if (__builtin_add_overflow(*sum, reader->costs.at[column], sum))
			return prof_overflow();
	}
	return NULL;
}

/* The line after a call or jump says where it was made from. */
static prof_error *read_origin(struct callgrind_reader *reader)
{
	struct pending *pending = &reader->pending;
	struct position own = reader->position;
	/* The specification makes this the base of the next position, but Callgrind does not. */
	struct position *position = reader->producer == BY_CALLGRIND ? &own : &reader->position;
	bool is_call = pending->kind == CALL_PENDING;
	prof_id frame;

	pending->kind = NOTHING_PENDING;
	PROF_TRY(take_numbers(&reader->part.layout, &reader->in->cursor, position, &reader->costs));
	if (!is_call && reader->costs.count)
		return prof_fail(PROF_ERR_SYNTAX, "the line after a jump takes no costs");
	if (pending->target == PROF_NONE)
		return NULL;
	PROF_TRY(current_frame(reader, position, &frame));
	if (is_call)
		return add_call(reader, frame);
	return prof_builder_jump(
		reader->builder,
		(struct prof_jump){frame, pending->target, pending->count, pending->executed});
}

prof_error *prof_callgrind_costs(struct callgrind_reader *reader)
{
	struct prof_input *in = reader->in;
	const struct line_layout layout = reader->part.layout;
	const char *at = in->cursor, *limit = in->limit;

	if (reader->pending.kind)
		return read_origin(reader);
	for (;; in->line++) {
		PROF_TRY(take_numbers(&layout, &at, &reader->position, &reader->costs));
		PROF_TRY(add_self_costs(reader));
		if (at == limit || !starts_position(*at))
			break;
	}
	in->cursor = at;
	return NULL;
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

/* The rest of the line is the target's position. Xdebug adds a surplus field. */
PROF_INLINE prof_error *take_target(struct callgrind_reader *reader, struct position *target)
{
	struct line_layout layout = reader->part.layout;

	layout.column_count = MOST_POSITIONS;
	*target = reader->position;
	return take_numbers(&layout, &reader->in->cursor, target, &reader->costs);
}

prof_error *prof_callgrind_call(struct callgrind_reader *reader)
{
	struct pending *pending = &reader->pending;
	struct prof_named_function *callee;
	struct position target;

	PROF_TRY(take_count(&reader->in->cursor, "a number of calls", &pending->count));
	if (reader->call_is_uncounted)
		pending->count = 0;
	reader->call_is_uncounted = false;
	PROF_TRY(take_target(reader, &target));
	if (reader->callee.name == PROF_NONE)
		return prof_fail(PROF_ERR_SYNTAX, "no \"cfn=\" line says what is called");
	PROF_TRY(resolve(reader, &reader->callee, &callee));
	reader->callee.object = reader->callee.file = PROF_NONE;
	pending->kind = CALL_PENDING;
	return frame_in(reader, callee, callee->file, &target, &pending->target);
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
	return take_count(cursor, "a second number of jumps", second);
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

prof_error *prof_callgrind_jump(struct callgrind_reader *reader, bool conditional)
{
	struct pending *pending = &reader->pending;
	struct position target;

	*pending = (struct pending){.kind = JUMP_PENDING, .target = PROF_NONE};
	PROF_TRY(take_count(&reader->in->cursor, "a number of jumps", &pending->count));
	if (conditional)
		PROF_TRY(take_executed(&reader->in->cursor, pending));
	PROF_TRY(take_target(reader, &target));
	if (reader->builder->profile->kept & PROF_KEEP_JUMPS)
		PROF_TRY(find_jump_target(reader, &target));
	else
		reader->builder->profile->folded |= PROF_KEEP_JUMPS;
	reader->jump.file = reader->jump.name = PROF_NONE;
	return NULL;
}
