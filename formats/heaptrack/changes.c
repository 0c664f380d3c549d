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
		sums[TEMPORARY] += reader->just_allocated == number + 1;
		reader->just_allocated = 0;
	} else {
		/* No other sum can be greater than this one. */
		if (__builtin_add_overflow(reader->allocated, size, &reader->allocated))
			return refuse_change(reader, is_release, number);
		kind->live_count++;
		sums[ALLOCATED] += size;
		sums[ALLOCATIONS]++;
		reader->just_allocated = number + 1;
	}
	sums[BYTES] += size;
	sums[BLOCKS] += is_release ? -1 : 1;
	return prof_levels_move(&reader->levels, size) ? prof_levels_cut(&reader->levels) : NULL;
}

prof_error *prof_heaptrack_change(struct heaptrack_reader *reader, bool is_release,
				  struct prof_span *fields)
{
	uint64_t number;

	PROF_TRY(prof_heaptrack_number(fields, "a block's number", &number));
	return change(reader, is_release, number);
}

/* Parse the line at @text, if it is plain. */
PROF_OUT_OF_LINE bool learn_line(struct heaptrack_known_line *known, const char *text)
{
	const char *end = text + 2;
	uint64_t number;

	if ((*text != '+' && *text != '-') || text[1] != ' ' || !take_hex_line(&end, &number))
		return false;
	*known =
		(struct heaptrack_known_line){end - text <= 8 ? word_at(text) : 0, (uint32_t)number,
					      (uint8_t)(end - text), *text == '-'};
	return true;
}

/* The line at @cursor, if there is one and it is plain. */
PROF_INLINE const struct heaptrack_known_line *find_line(struct heaptrack_known_line *known_lines,
							 const char *cursor, const char *limit)
{
	if (cursor == limit)
		return NULL;

	uint64_t word = word_at(cursor);
	struct heaptrack_known_line *known =
		&known_lines[word * 0x9e3779b97f4a7c15U >> (64 - KNOWN_LINE_BITS)];

	return (known->word == word && word) || learn_line(known, cursor) ? known : NULL;
}

prof_error *prof_heaptrack_plain_changes(struct heaptrack_reader *reader)
{
	struct prof_input *in = reader->in;
	struct heaptrack_known_line *known_lines = reader->known_lines;
	const char *cursor = in->cursor, *limit = in->unterminated ? cursor : in->limit;
	const struct heaptrack_known_line *known = find_line(known_lines, cursor, limit);
	uint64_t line = in->line;
	prof_error *err = NULL;

	/* Within a run of lines of one size, finding the next need not wait for the table. */
	while (!err && known) {
		for (size_t size = known->size; !err && known && known->size == size; line++) {
			err = change(reader, known->is_release, known->number);
			known = find_line(known_lines, cursor += size, limit);
		}
	}
	reader->has_ended &= cursor == in->cursor;
	in->cursor = cursor;
	in->line = line;
	return err;
}
