/*
 * Running a unit's line program (DWARF 5, section 6.2). libdw does this too, but sorts the rows of
 * all sequences together, after which those of discarded code cannot be told from the real ones
 * that they overlap.
 */
#include "libprof/debuginfo/contents.h"

#include <dwarf.h>

struct machine {
	struct prof_binary *binary;
	struct prof_unit *unit;
	struct prof_span rest;
	bool damaged;

	uint64_t instruction_size, line_range, opcode_base;
	int8_t line_base;
	const char *operand_counts;
	struct prof_line_row initial, row;
	size_t first_row; /* of the current sequence */
	uint64_t entries;
};

static struct prof_span take(struct machine *machine, uint64_t size)
{
	struct prof_span taken = {machine->rest.at, (size_t)PROF_MIN(size, machine->rest.size)};

	machine->damaged |= taken.size < size;
	machine->rest.at += taken.size;
	machine->rest.size -= taken.size;
	return taken;
}

static uint64_t take_fixed(struct machine *machine, uint64_t size)
{
	struct prof_span bytes = take(machine, size);
	uint64_t value = 0;

	for (size_t i = 0; i < bytes.size; i++) {
		size_t next = machine->binary->is_big_endian ? i : bytes.size - 1 - i;

		value = value << 8 | (unsigned char)bytes.at[next];
	}
	return value;
}

static uint64_t take_leb128(struct machine *machine, bool is_signed)
{
	uint64_t value = 0, byte, shift = 0;

	do {
		byte = take_fixed(machine, 1);
		if (shift < 64)
			value |= (byte & 0x7f) << shift;
		shift += 7;
	} while (byte & 0x80);
	return is_signed && shift < 64 && byte & 0x40 ? value | UINT64_MAX << shift : value;
}

/* Leaves just the program in machine->rest. The names of files are left to libdw. */
static void read_header(struct machine *machine)
{
	uint64_t size = take_fixed(machine, 4), offset_size = 4;

	if (size == DWARF3_LENGTH_64_BIT) {
		offset_size = 8;
		size = take_fixed(machine, 8);
	}
	machine->rest = take(machine, size);

	uint64_t version = take_fixed(machine, 2);

	take(machine, version >= 5 ? 2 : 0); /* the sizes of an address and a segment */

	struct prof_span header = take(machine, take_fixed(machine, offset_size));
	struct prof_span program = machine->rest;

	machine->entries = header.size / 4; /* a file takes at least that many bytes */
	machine->rest = header;
	machine->instruction_size = take_fixed(machine, 1);
	take(machine, version >= 4 ? 1 : 0); /* operations in a VLIW instruction */
	machine->initial = (struct prof_line_row){0, 1, 1, take_fixed(machine, 1) != 0};
	machine->line_base = (int8_t)take_fixed(machine, 1);
	machine->line_range = take_fixed(machine, 1);
	machine->opcode_base = take_fixed(machine, 1);
	machine->operand_counts = take(machine, machine->opcode_base - 1).at;
	machine->damaged |= !machine->line_range;
	machine->row = machine->initial;
	machine->rest = program;
}

static prof_error *add_row(struct machine *machine)
{
	machine->entries++;
	return PROF_APPEND(&machine->unit->rows, machine->row);
}

static bool is_sorted(const struct prof_line_row *rows, size_t count)
{
	for (size_t i = 1; i < count; i++) {
		if (rows[i].address < rows[i - 1].address)
			return false;
	}
	return true;
}

static prof_error *end_sequence(struct machine *machine)
{
	struct prof_binary *binary = machine->binary;
	struct prof_unit *unit = machine->unit;

	PROF_TRY(add_row(machine));

	struct prof_sequence sequence = {machine->first_row,
					 unit->rows.count - machine->first_row - 1};
	const struct prof_line_row *rows = unit->rows.at + sequence.first;
	struct prof_stretch stretch = {{rows->address, machine->row.address},
				       (prof_id)unit->sequences.count};

	machine->row = machine->initial;
	if (prof_stretches_find(&binary->code, stretch.extent.start) == PROF_NONE ||
	    !is_sorted(rows, sequence.count + 1)) {
		if (stretch.extent.start < binary->text.start)
			binary->discarded_end = PROF_MAX(binary->discarded_end, stretch.extent.end);
		unit->rows.count = sequence.first;
		return NULL;
	}
	machine->first_row = unit->rows.count;
	PROF_TRY(PROF_APPEND(&unit->sequences, sequence));
	return PROF_APPEND(&unit->sequence_map, stretch);
}

static prof_error *run_extended(struct machine *machine)
{
	uint64_t size = take_leb128(machine, false);
	uint64_t opcode = size ? take_fixed(machine, 1) : 0;
	uint64_t operand = size ? take_fixed(machine, size - 1) : 0;

	if (opcode == DW_LNE_set_address)
		machine->row.address = operand;
	return opcode == DW_LNE_end_sequence ? end_sequence(machine) : NULL;
}

static prof_error *step(struct machine *machine)
{
	struct prof_line_row *row = &machine->row;
	uint64_t opcode = take_fixed(machine, 1);

	if (opcode >= machine->opcode_base) {
		opcode -= machine->opcode_base;
		row->address += opcode / machine->line_range * machine->instruction_size;
		row->line += (uint32_t)(machine->line_base + (int)(opcode % machine->line_range));
		return add_row(machine);
	}
	switch (opcode) {
	case 0:
		return run_extended(machine);
	case DW_LNS_copy:
		return add_row(machine);
	case DW_LNS_advance_pc:
		row->address += take_leb128(machine, false) * machine->instruction_size;
		break;
	case DW_LNS_const_add_pc:
		row->address += (255 - machine->opcode_base) / machine->line_range *
				machine->instruction_size;
		break;
	case DW_LNS_fixed_advance_pc:
		row->address += take_fixed(machine, 2);
		break;
	case DW_LNS_advance_line:
		row->line += (uint32_t)take_leb128(machine, true);
		break;
	case DW_LNS_set_file:
		row->file = (uint32_t)take_leb128(machine, false);
		break;
	case DW_LNS_negate_stmt:
		row->is_statement = !row->is_statement;
		break;
	default:
		for (int i = 0; i < (unsigned char)machine->operand_counts[opcode - 1]; i++)
			take_leb128(machine, false);
	}
	return NULL;
}

prof_error *prof_read_rows(struct prof_binary *binary, struct prof_unit *unit, uint64_t offset,
			   uint64_t *entries)
{
	struct machine machine = {.binary = binary, .unit = unit, .rest = binary->line_programs};

	take(&machine, offset);
	read_header(&machine);
	while (machine.rest.size && !machine.damaged)
		PROF_TRY(step(&machine));
	if (machine.damaged || machine.first_row < unit->rows.count)
		return prof_fail(PROF_ERR_SYNTAX, "a line table is damaged");
	*entries = machine.entries;
	return prof_stretches_flatten(&unit->sequence_map);
}
