/*
 * Reading a binary, and making sure that it is the one that ran. A profile has no build id, but it
 * has the line and the function that Valgrind found at each address, and any rebuild that would
 * change the figures moves some of those.
 */
#include "libprof/analysis/coverage/measure.h"
#include "libprof/debuginfo/disassemble.h"
#include "libprof/symbols/demangle.h"
#include "libprof/symbols/name.h"

#include <inttypes.h>

static prof_error *add_instruction(void *data, uint64_t address, struct prof_span text)
{
	struct prof_covered *covered = data;
	const char *operand = prof_span_find(text, "<");
	struct prof_span head = operand ? prof_span_between(text.at, operand) : text;
	struct prof_decoded instruction = {
		address, prof_span_find(head, "nop") || prof_span_is(head, "xchg   %ax,%ax"), 0};
	struct prof_span name = prof_span_word(&head);

	if (prof_span_starts(name, "jmp") || prof_span_is(name, "b"))
		prof_parse_hex(prof_span_word(&head), &instruction.jump_target);
	if (covered->instructions.count && address <= PROF_LAST(&covered->instructions)->address)
		return NULL;
	return PROF_APPEND(&covered->instructions, instruction);
}

static prof_error *read_units(struct prof_binary *binary, prof_stretches *in_line_table)
{
	for (size_t i = 0; i < binary->units.count; i++) {
		struct prof_unit *unit = &binary->units.at[i];

		PROF_TRY(prof_read_unit(binary, unit));
		for (size_t j = 0; j < unit->sequence_map.count; j++)
			PROF_TRY(PROF_APPEND(in_line_table, unit->sequence_map.at[j]));
	}
	return prof_stretches_flatten(in_line_table);
}

prof_error *prof_covered_read(struct prof_covered *covered, const prof_options *opts)
{
	prof_stretches in_line_table = {0};
	struct prof_extent *extents = NULL;
	prof_error *err;

	if ((err = read_units(covered->binary, &in_line_table)) ||
	    (err = PROF_NEW(&extents, in_line_table.count)))
		goto done;
	for (size_t i = 0; i < in_line_table.count; i++)
		extents[i] = in_line_table.at[i].extent;
	err = prof_disassemble(prof_binary_path(covered->binary), extents, in_line_table.count,
			       add_instruction, covered);
	if (err && prof_error_kind_of(err) == PROF_ERR_UNSUITABLE) {
		prof_note(opts, "lines that ran only in part are not marked: %s",
			  prof_error_message(err));
		prof_error_free(err);
		err = NULL;
		covered->instructions.count = 0;
	}
done:
	free(extents);
	free(in_line_table.at);
	return err;
}

enum evidence { HAS_ROW = 1 << 0, HAS_SAME_LINE = 1 << 1 };

static const struct prof_frame *frame_of(const struct prof_covered *covered, size_t sample)
{
	return &covered->profile->frames.at[covered->samples.at[sample].frame];
}

/* Versions of Valgrind differ in which of the rows at an address they take, so any will do. */
static void compare_sequence(const struct prof_covered *covered, const struct prof_line_row *rows,
			     size_t count, unsigned char *evidence)
{
	const struct prof_code_samples *samples = &covered->samples;
	size_t sample = PROF_COUNT_BELOW(samples, rows->address);
	uint32_t statement = 0;

	for (size_t first = 0, next; first < count; first = next) {
		for (next = first; next < count && rows[next].address == rows[first].address;
		     next++) {
			if (rows[next].is_statement)
				statement = rows[next].line;
		}
		for (; sample < samples->count && samples->at[sample].address < rows[next].address;
		     sample++) {
			uint32_t line = frame_of(covered, sample)->line;
			size_t row = next;

			while (row > first && rows[row - 1].line != line)
				row--;
			evidence[sample] |= HAS_ROW;
			if (row > first || line == statement)
				evidence[sample] |= HAS_SAME_LINE;
		}
	}
}

static bool starts_instruction(const struct prof_covered *covered, uint64_t address)
{
	size_t after = PROF_COUNT_BELOW(&covered->instructions, address + 1);

	/* On x86, code may jump over a prefix such as "lock". */
	return !after || address - covered->instructions.at[after - 1].address <= 1;
}

/* Only C names are compared, since demanglers differ. */
static bool has_same_name(const struct prof_covered *covered, const struct prof_frame *frame)
{
	const char *name = prof_function_name(covered->profile, frame->function);
	struct prof_name parts = prof_name_parse(name);
	size_t size = PROF_MIN(prof_symbol_unversioned(name).size, (size_t)(parts.level.at - name));
	const struct prof_symbol *best = prof_symbol_at(covered->binary, frame->address);

	if (!best || prof_is_digit(*name) || strcspn(name, "(:<? ") < size)
		return true;
	for (size_t i = (size_t)(best - covered->binary->symbols.at) + 1; i--;) {
		const struct prof_symbol *alias = &covered->binary->symbols.at[i];

		if (alias->extent.start != best->extent.start)
			break;
		if (prof_is_mangled(prof_span_of(alias->name)) ||
		    (prof_symbol_unversioned(alias->name).size == size &&
		     strncmp(alias->name, name, size) == 0))
			return true;
	}
	return false;
}

/* What is wrong at the address of @frame, or NULL. */
static const char *find_mismatch(const struct prof_covered *covered, const struct prof_frame *frame,
				 unsigned evidence)
{
	/* Valgrind takes the rows of discarded code at face value. */
	bool has_line = frame->line && frame->address >= covered->binary->discarded_end;

	if (prof_stretches_find(&covered->binary->code, frame->address) == PROF_NONE)
		return "no code";
	if (has_line && !(evidence & HAS_SAME_LINE))
		return "another line";
	if (evidence & HAS_ROW && !has_line && !has_same_name(covered, frame))
		return "another function";
	if (evidence & HAS_ROW && !starts_instruction(covered, frame->address))
		return "other instructions";
	return NULL;
}

prof_error *prof_covered_verify(const struct prof_covered *covered)
{
	const struct prof_binary *binary = covered->binary;
	unsigned char *evidence;
	prof_error *err = NULL;

	PROF_TRY(PROF_NEW(&evidence, covered->samples.count));
	for (size_t i = 0; i < binary->units.count; i++) {
		const struct prof_unit *unit = &binary->units.at[i];

		for (size_t j = 0; j < unit->sequences.count; j++)
			compare_sequence(covered, unit->rows.at + unit->sequences.at[j].first,
					 unit->sequences.at[j].count, evidence);
	}
	for (size_t i = 0; !err && i < covered->samples.count; i++) {
		const struct prof_frame *frame = frame_of(covered, i);
		const char *mismatch = find_mismatch(covered, frame, evidence[i]);

		if (mismatch)
			err = prof_fail(
				PROF_ERR_UNSUITABLE,
				"%s no longer matches the profile: it has %s at 0x%" PRIx64
				", where %.80s ran. Record again, or name the build that ran "
				"with --binary",
				prof_binary_path(binary), mismatch, frame->address,
				prof_function_name(covered->profile, frame->function));
	}
	free(evidence);
	return err;
}
