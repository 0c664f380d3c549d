/* From an address to its frames. */
#include "libprof/debuginfo/contents.h"

#include <dwarf.h>

static prof_location line_at(const struct prof_unit *unit, uint64_t address)
{
	prof_id found = prof_stretches_find(&unit->sequence_map, address);

	if (found == PROF_NONE)
		return (prof_location){0};

	struct prof_sequence sequence = unit->sequences.at[found];
	const struct prof_line_row *row = unit->rows.at + sequence.first;

	row += prof_count_below(row, sequence.count, sizeof *row, address + 1) - 1;
	return (prof_location){.file = prof_unit_file(unit, row->file), .line = row->line};
}

/* Leaves the line in @place, and adds no frame, if no function has @address. */
static prof_error *locate_in_unit(struct prof_binary *binary, struct prof_unit *unit,
				  uint64_t address, prof_location *place)
{
	PROF_TRY(prof_read_unit(binary, unit));
	*place = line_at(unit, address);
	for (prof_id id = prof_stretches_find(&unit->scope_map, address); id != PROF_NONE;) {
		struct prof_scope *scope = &unit->scopes.at[id];

		PROF_TRY(prof_scope_name(binary, scope, &place->function));
		PROF_TRY(PROF_APPEND(&binary->frames, *place));
		place->file = prof_unit_file(unit, prof_die_number(&scope->die, DW_AT_call_file));
		place->line = (uint32_t)prof_die_number(&scope->die, DW_AT_call_line);
		id = scope->caller;
	}
	return NULL;
}

prof_error *prof_binary_locate(struct prof_binary *binary, uint64_t address,
			       const prof_location **frames, size_t *count)
{
	prof_id unit = prof_stretches_find(&binary->unit_map, address);
	prof_location place = {0};

	binary->frames.count = 0;
	if (unit != PROF_NONE)
		PROF_TRY(locate_in_unit(binary, &binary->units.at[unit], address, &place));
	if (!binary->frames.count) {
		struct prof_symbol *symbol = prof_symbol_at(binary, address);

		if (symbol)
			PROF_TRY(prof_symbol_name(binary, symbol, &place.function));
		if (symbol || place.file)
			PROF_TRY(PROF_APPEND(&binary->frames, place));
	}
	*frames = binary->frames.at;
	*count = binary->frames.count;
	return NULL;
}
