/*
 * Laying samples over a line table. A line has a copy in each function, template instance and
 * inlined call that it was compiled into. A copy's count is the greatest count of its rows in the
 * line table, and the line's count is the sum of its copies'.
 */
#include "libprof/analysis/coverage/measure.h"
#include "libprof/symbols/system-paths.h"

#include <dwarf.h>

/* A scope or a symbol: a function's code, or one inlined copy of it. */
struct body {
	bool is_known, is_counted;
	bool is_generated; /* by the compiler, on lines that it borrows: an implicit destructor */
	bool is_inlined;
	uint64_t entry;
	struct prof_frame start; /* where it is declared */
};

struct measurer {
	struct prof_coverage_result *result;
	const struct prof_covered *covered;
	prof_id object;

	struct prof_unit *unit;
	PROF_ARRAY(prof_id) files; /* of the unit; PROF_NONE for one that is left out */
	size_t first_body;         /* of the unit */

	/* One for each symbol, one for code without a symbol, then one for each unit's scopes. */
	PROF_ARRAY(struct body) bodies;
	struct prof_tally copies; /* by body and frame */
	struct prof_keys written; /* the files and lines of bodies that are not generated */
	size_t unplaced_rows;
};

typedef prof_error *row_fn(struct measurer *measurer, const struct prof_line_row *row,
			   struct body *body, struct prof_frame place);

static prof_error *enter_unit(struct measurer *measurer, struct prof_unit *unit)
{
	measurer->unit = unit;
	measurer->files.count = 0;
	PROF_TRY(PROF_EXTEND(&measurer->files, unit->files.count, 0xff));
	for (size_t i = 0; i < unit->files.count; i++) {
		const char *path = unit->files.at[i];

		if (path && (!prof_is_system_source(path) ||
			     prof_patterns_match(&measurer->result->focus, path)))
			PROF_TRY(
				prof_intern_source(measurer->result, path, &measurer->files.at[i]));
	}
	return PROF_EXTEND(&measurer->bodies, measurer->first_body + unit->scopes.count, 0);
}

static prof_error *name_body(struct measurer *measurer, struct body *body, const char *text)
{
	prof_builder *builder = measurer->result->builder;
	prof_id name;

	body->is_known = true;
	PROF_TRY(prof_intern_name(builder, prof_span_of(text), &name));
	return prof_intern_function(builder, name, body->start.file, measurer->object,
				    &body->start.function);
}

static prof_error *describe_scope(struct measurer *measurer, struct prof_scope *scope,
				  struct body *body, prof_id row_file)
{
	struct prof_binary *binary = measurer->covered->binary;
	const char *name, *file;

	PROF_TRY(prof_scope_name(binary, scope, &name));
	/* GCC calls a lambda artificial too. */
	body->is_generated = dwarf_hasattr_integrate(&scope->die, DW_AT_artificial) &&
			     !prof_span_starts(prof_span_of(prof_die_text(&scope->die, DW_AT_name)),
					       "operator()");
	body->is_inlined = scope->caller != PROF_NONE;
	body->entry = scope->entry;
	body->start.file = row_file;
	PROF_TRY(prof_declaring_file(binary, measurer->unit, &scope->die, &file));
	if (file) {
		body->start.line = (uint32_t)prof_die_number(&scope->die, DW_AT_decl_line);
		PROF_TRY(prof_intern_source(measurer->result, file, &body->start.file));
	}
	return name_body(measurer, body, name);
}

/* For assembly, and for debug information that is only a line table. */
static prof_error *find_symbol_body(struct measurer *measurer, uint64_t address, prof_id file,
				    struct body **body)
{
	struct prof_binary *binary = measurer->covered->binary;
	struct prof_symbol *symbol = prof_symbol_at(binary, address);
	const char *name = NULL;

	*body = &measurer->bodies.at[symbol ? (size_t)(symbol - binary->symbols.at)
					    : binary->symbols.count];
	if (symbol && (*body)->is_known)
		return NULL;
	**body = (struct body){.entry = symbol ? symbol->extent.start : 0,
			       .start.file = file,
			       .is_counted = !symbol};
	if (symbol)
		PROF_TRY(prof_symbol_name(binary, symbol, &name));
	return name_body(measurer, *body, name);
}

/*
 * Where an inlined call begins, rows of the caller and of the callee share an address. So of the
 * scopes there, take the one that is declared nearest above the line.
 */
static prof_error *find_body(struct measurer *measurer, uint64_t address, struct prof_frame place,
			     struct body **best)
{
	struct prof_unit *unit = measurer->unit;
	prof_id id = prof_stretches_find(&unit->scope_map, address);
	uint32_t nearest = 0;

	if (id == PROF_NONE)
		return find_symbol_body(measurer, address, place.file, best);
	*best = &measurer->bodies.at[measurer->first_body + id];
	for (; id != PROF_NONE; id = unit->scopes.at[id].caller) {
		struct body *body = &measurer->bodies.at[measurer->first_body + id];

		if (!body->is_known)
			PROF_TRY(describe_scope(measurer, &unit->scopes.at[id], body, place.file));
		if (body->start.file == place.file && body->start.line <= place.line &&
		    body->start.line > nearest) {
			nearest = body->start.line;
			*best = body;
		}
	}
	return NULL;
}

static prof_error *walk_sequence(struct measurer *measurer, struct prof_sequence sequence,
				 row_fn *visit)
{
	const struct prof_line_row *row = measurer->unit->rows.at + sequence.first;

	for (const struct prof_line_row *end = row + sequence.count;
	     row < end && row->address < end->address; row++) {
		struct prof_frame place = {.line = row->line};
		struct body *body;

		if (!row->line || row->file >= measurer->files.count ||
		    (place.file = measurer->files.at[row->file]) == PROF_NONE)
			continue;
		/* Callgrind gives code in other sections no object, and its run-time address. */
		if (!prof_extent_has(measurer->covered->binary->text, row->address)) {
			measurer->unplaced_rows++;
			continue;
		}
		PROF_TRY(find_body(measurer, row->address, place, &body));
		place.function = body->start.function;
		PROF_TRY(visit(measurer, row, body, place));
	}
	return NULL;
}

/* Every unit that has a copy of an inline function describes the one that the linker kept. */
static prof_error *walk_unit(struct measurer *measurer, struct prof_keys *seen, row_fn *visit)
{
	const struct prof_unit *unit = measurer->unit;

	for (size_t i = 0; i < unit->sequences.count; i++) {
		size_t known = seen->list.count;
		prof_id id;

		PROF_TRY(prof_keys_add(seen, unit->rows.at[unit->sequences.at[i].first].address,
				       &id));
		if (id == known)
			PROF_TRY(walk_sequence(measurer, unit->sequences.at[i], visit));
	}
	return NULL;
}

static prof_error *walk_rows(struct measurer *measurer, row_fn *visit)
{
	struct prof_binary *binary = measurer->covered->binary;
	struct prof_keys seen = {0};
	prof_error *err = NULL;

	measurer->first_body = binary->symbols.count + 1;
	for (size_t i = 0; !err && i < binary->units.count; i++) {
		if (!(err = enter_unit(measurer, &binary->units.at[i])))
			err = walk_unit(measurer, &seen, visit);
		measurer->first_body += binary->units.at[i].scopes.count;
	}
	prof_keys_clear(&seen);
	return err;
}

static prof_error *add_hits(struct measurer *measurer, struct prof_frame place,
			    struct prof_hits hits)
{
	return prof_coverage_add(measurer->result->builder, &measurer->result->events, &place,
				 &hits);
}

/* At the first row of @body, which is at @place and began @times. */
static prof_error *count_calls(struct measurer *measurer, struct body *body,
			       struct prof_frame place, int64_t times)
{
	if (body->is_counted || body->is_generated || body->start.file != place.file)
		return NULL;
	body->is_counted = true;
	if (!body->is_inlined)
		times = prof_times_run(&measurer->covered->samples, body->entry);
	return add_hits(measurer, body->start.line ? body->start : place,
			prof_function_hits(times));
}

/* Clang's row for a "while" starts with a jump to the next instruction, where the loop begins. */
static int64_t times_begun(const struct prof_covered *covered, const struct prof_line_row *row)
{
	size_t first = PROF_COUNT_BELOW(&covered->instructions, row->address);
	uint64_t address = row->address;

	if (first + 1 < covered->instructions.count) {
		const struct prof_decoded *jump = &covered->instructions.at[first];

		if (jump->jump_target == jump[1].address && jump[1].address < row[1].address)
			address = jump->jump_target;
	}
	return prof_times_run(&covered->samples, address);
}

static prof_error *count_row(struct measurer *measurer, const struct prof_line_row *row,
			     struct body *body, struct prof_frame place)
{
	prof_builder *builder = measurer->result->builder;
	prof_id frame, copy, id;

	/* The optimiser scatters a line's code, but marks where its statement now begins. */
	if (measurer->unit->is_optimised ? !row->is_statement : row->address == row[1].address)
		return NULL;
	if (measurer->unit->is_optimised)
		builder->profile->estimate = "lines of optimised code are approximate";

	int64_t times = times_begun(measurer->covered, row);

	PROF_TRY(count_calls(measurer, body, place, times));
	if (!body->is_generated)
		PROF_TRY(prof_keys_add(&measurer->written, prof_pair(place.file, place.line), &id));
	PROF_TRY(prof_intern_frame(builder, place, &frame));
	PROF_TRY(prof_tally_row(&measurer->copies,
				prof_pair((uint32_t)(body - measurer->bodies.at), frame), &copy));

	int64_t *greatest = prof_tally_sums(&measurer->copies, copy);

	*greatest = PROF_MAX(*greatest, times);
	return NULL;
}

static bool is_written(const struct measurer *measurer, struct prof_frame place)
{
	return prof_keys_find(&measurer->written, prof_pair(place.file, place.line)) != PROF_NONE;
}

static prof_error *add_lines(struct measurer *measurer)
{
	const struct prof_tally *copies = &measurer->copies;

	for (size_t i = 0; i < copies->keys.list.count; i++) {
		uint64_t key = copies->keys.list.at[i];
		struct prof_frame place =
			measurer->result->builder->profile->frames.at[(prof_id)key];

		if (!measurer->bodies.at[key >> 32].is_generated || !is_written(measurer, place))
			PROF_TRY(add_hits(measurer, place,
					  prof_line_hits(*prof_tally_sums(copies, i))));
	}
	return NULL;
}

static prof_error *add_instructions(struct measurer *measurer, const struct prof_line_row *row,
				    struct body *body, struct prof_frame place)
{
	const struct prof_covered *covered = measurer->covered;

	if (body->is_generated || !is_written(measurer, place))
		return NULL;
	for (size_t i = PROF_COUNT_BELOW(&covered->instructions, row->address);
	     i < covered->instructions.count &&
	     covered->instructions.at[i].address < row[1].address;
	     i++) {
		struct prof_hits hits = {{[PROF_COV_INSTRUCTIONS] = 1}};

		if (covered->instructions.at[i].is_padding)
			continue;
		place.address = covered->instructions.at[i].address;
		hits.of[PROF_COV_INSTRUCTIONS_RUN] =
			prof_times_run(&covered->samples, place.address) > 0;
		PROF_TRY(add_hits(measurer, place, hits));
	}
	return NULL;
}

prof_error *prof_measure(struct prof_coverage_result *result, const struct prof_covered *covered)
{
	struct measurer measurer = {.result = result, .covered = covered, .copies.width = 1};
	prof_error *err;

	if (!(err = prof_intern_path(result->builder, prof_span_of(covered->name),
				     &measurer.object)) &&
	    !(err = walk_rows(&measurer, count_row)) && !(err = add_lines(&measurer)))
		err = walk_rows(&measurer, add_instructions);
	if (!err && measurer.unplaced_rows)
		prof_warn(result->opts,
			  "%s has code outside its .text section. Callgrind does not say whether "
			  "that ran, so it is left out",
			  covered->name);
	free(measurer.files.at);
	free(measurer.bodies.at);
	prof_tally_clear(&measurer.copies);
	prof_keys_clear(&measurer.written);
	return err;
}
