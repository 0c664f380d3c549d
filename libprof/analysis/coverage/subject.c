/*
 * Reading a binary, and making sure that it is the one that ran. A profile has no build id, but it
 * has the line and the function that Valgrind found at each address, and any rebuild that would
 * change the figures moves some of those.
 */
#include "libprof/analysis/coverage/measure.h"
#include "libprof/debuginfo/disassemble.h"
#include "libprof/symbols/demangle.h"

#include <inttypes.h>

static prof_error *add_instruction(void *data, uint64_t address, struct prof_span text)
{
	struct prof_covered *subject = data;
	const char *operand = prof_span_find(text, "<");
	struct prof_span head = operand ? prof_span_between(text.at, operand) : text;
	struct prof_decoded instruction = {
		address, prof_span_find(head, "nop") || prof_span_is(head, "xchg   %ax,%ax"), 0};
	struct prof_span name = prof_span_word(&head);

	if (prof_span_starts(name, "jmp") || prof_span_is(name, "b"))
		prof_parse_hex(prof_span_word(&head), &instruction.jump_target);
	if (subject->instructions.count && address <= PROF_LAST(&subject->instructions)->address)
		return NULL;
	return PROF_APPEND(&subject->instructions, instruction);
}

static prof_error *read_units(struct prof_binary *binary, prof_stretches *covered)
{
	for (size_t i = 0; i < binary->units.count; i++) {
		struct prof_unit *unit = &binary->units.at[i];

		PROF_TRY(prof_read_unit(binary, unit));
		for (size_t j = 0; j < unit->sequence_map.count; j++)
			PROF_TRY(PROF_APPEND(covered, unit->sequence_map.at[j]));
	}
	return prof_stretches_flatten(covered);
}

prof_error *prof_covered_read(struct prof_covered *subject, const prof_options *opts)
{
	prof_stretches covered = {0};
	struct prof_extent *extents = NULL;
	prof_error *err;

	if ((err = read_units(subject->binary, &covered)) ||
	    (err = PROF_NEW(&extents, covered.count)))
		goto done;
	for (size_t i = 0; i < covered.count; i++)
		extents[i] = covered.at[i].extent;
	err = prof_disassemble(prof_binary_path(subject->binary), extents, covered.count,
			       add_instruction, subject);
	if (err && prof_error_kind_of(err) == PROF_ERR_UNSUITABLE) {
		prof_note(opts, "lines that ran only in part are not marked: %s",
			  prof_error_message(err));
		prof_error_free(err);
		err = NULL;
		subject->instructions.count = 0;
	}
done:
	free(extents);
	free(covered.at);
	return err;
}

enum evidence { HAS_ROW = 1 << 0, HAS_SAME_LINE = 1 << 1 };

static const struct prof_frame *frame_of(const struct prof_covered *subject, size_t sample)
{
	return &subject->profile->frames.at[subject->samples.at[sample].frame];
}

/* Versions of Valgrind differ in which of the rows at an address they take, so any will do. */
static void compare_sequence(const struct prof_covered *subject, const struct prof_line_row *rows,
			     size_t count, unsigned char *evidence)
{
	const struct prof_code_samples *samples = &subject->samples;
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
			uint32_t line = frame_of(subject, sample)->line;
			size_t row = next;

			while (row > first && rows[row - 1].line != line)
				row--;
			evidence[sample] |= HAS_ROW;
			if (row > first || line == statement)
				evidence[sample] |= HAS_SAME_LINE;
		}
	}
}

static bool starts_instruction(const struct prof_covered *subject, uint64_t address)
{
	size_t after = PROF_COUNT_BELOW(&subject->instructions, address + 1);

	/* On x86, code may jump over a prefix such as "lock". */
	return !after || address - subject->instructions.at[after - 1].address <= 1;
}

/* Only C names are compared, since demanglers differ. */
static bool has_same_name(const struct prof_covered *subject, const struct prof_frame *frame)
{
	const char *name = prof_function_name(subject->profile, frame->function);
	size_t size = strcspn(name, "'@");
	const struct prof_symbol *best = prof_symbol_at(subject->binary, frame->address);

	if (!best || prof_is_digit(*name) || strcspn(name, "(:<? ") < size)
		return true;
	for (size_t i = (size_t)(best - subject->binary->symbols.at) + 1; i--;) {
		const struct prof_symbol *alias = &subject->binary->symbols.at[i];

		if (alias->extent.start != best->extent.start)
			break;
		if (prof_is_mangled(prof_span_of(alias->name)) ||
		    (strcspn(alias->name, "@") == size && strncmp(alias->name, name, size) == 0))
			return true;
	}
	return false;
}

/* What is wrong at the address of @frame, or NULL. */
static const char *find_fault(const struct prof_covered *subject, const struct prof_frame *frame,
			      unsigned evidence)
{
	/* Valgrind takes the rows of discarded code at face value. */
	bool has_line = frame->line && frame->address >= subject->binary->discarded_end;

	if (prof_stretches_find(&subject->binary->code, frame->address) == PROF_NONE)
		return "no code";
	if (has_line && !(evidence & HAS_SAME_LINE))
		return "another line";
	if (evidence & HAS_ROW && !has_line && !has_same_name(subject, frame))
		return "another function";
	if (evidence & HAS_ROW && !starts_instruction(subject, frame->address))
		return "other instructions";
	return NULL;
}

prof_error *prof_covered_verify(const struct prof_covered *subject)
{
	const struct prof_binary *binary = subject->binary;
	unsigned char *evidence;
	prof_error *err = NULL;

	PROF_TRY(PROF_NEW(&evidence, subject->samples.count));
	for (size_t i = 0; i < binary->units.count; i++) {
		const struct prof_unit *unit = &binary->units.at[i];

		for (size_t j = 0; j < unit->sequences.count; j++)
			compare_sequence(subject, unit->rows.at + unit->sequences.at[j].first,
					 unit->sequences.at[j].count, evidence);
	}
	for (size_t i = 0; !err && i < subject->samples.count; i++) {
		const struct prof_frame *frame = frame_of(subject, i);
		const char *fault = find_fault(subject, frame, evidence[i]);

		if (fault)
			err = prof_fail(
				PROF_ERR_UNSUITABLE,
				"%s no longer matches the profile: it has %s at 0x%" PRIx64
				", where %.80s ran. Record again, or name the build that ran "
				"with --binary",
				prof_binary_path(binary), fault, frame->address,
				prof_function_name(subject->profile, frame->function));
	}
	free(evidence);
	return err;
}
