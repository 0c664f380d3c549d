/* Allocations and releases, which are nearly all of a log. */
#include "formats/heaptrack/reader.h"

#include "formats/input/digits.h"

#include <inttypes.h>

static prof_error *refuse_change(const struct heaptrack_reader *reader, bool is_release,
				 uint64_t number)
{
	if (number >= reader->kinds.count)
		return prof_fail(PROF_ERR_SYNTAX, "no \"a\" line has defined the block 0x%" PRIx64,
				 number);
	if (is_release)
		return prof_fail(PROF_ERR_SYNTAX,
				 "the block 0x%" PRIx64 " is released more often than allocated",
				 number);
	return prof_overflow();
}

PROF_INLINE prof_error *change(struct heaptrack_reader *reader, bool is_release, uint64_t number)
{
	if (number >= reader->kinds.count)
		return refuse_change(reader, is_release, number);

	struct heaptrack_kind *kind = &reader->kinds.at[number];
	int64_t *sums = prof_levels_touch(&reader->levels, kind->row), size = kind->size;

	if (is_release) {
		if (kind->live_count-- == 0)
			return refuse_change(reader, is_release, number);
		size = -size;
		sums[BLOCKS]--;
		sums[TEMPORARY] += reader->just_allocated == number + 1;
		reader->just_allocated = 0;
	} else {
		/* No other sum can be greater than this one. */
		if (__builtin_add_overflow(reader->allocated, size, &reader->allocated))
			return refuse_change(reader, is_release, number);
		kind->live_count++;
		sums[BLOCKS]++;
		sums[ALLOCATED] += size;
		sums[ALLOCATIONS]++;
		reader->just_allocated = number + 1;
	}
	sums[BYTES] += size;
	return prof_levels_move(&reader->levels, size) ? prof_levels_cut(&reader->levels) : NULL;
}

prof_error *prof_heaptrack_change(struct heaptrack_reader *reader, bool is_release,
				  struct prof_span *fields)
{
	uint64_t number;

	PROF_TRY(prof_heaptrack_number(fields, "a block's number", &number));
	return change(reader, is_release, number);
}

prof_error *prof_heaptrack_plain_changes(struct heaptrack_reader *reader)
{
	struct prof_input *in = reader->in;
	const char *cursor = in->cursor, *limit = in->unterminated ? cursor : in->limit;
	uint64_t line = in->line, number;
	prof_error *err = NULL;

	while (!err && cursor < limit && (*cursor == '+' || *cursor == '-') && cursor[1] == ' ') {
		const char *next = cursor + 2;

		if (!take_hex_line(&next, &number))
			break;
		err = change(reader, *cursor == '-', number);
		cursor = next;
		line++;
	}
	reader->has_ended &= cursor == in->cursor;
	in->cursor = cursor;
	in->line = line;
	return err;
}
