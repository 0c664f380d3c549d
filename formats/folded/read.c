#include "formats/folded/folded.h"

#include "formats/folded/fractions.h"
#include "formats/folded/frame.h"
#include "formats/input/filter.h"
#include "formats/remarks.h"

#include <inttypes.h>
#include <math.h>

struct folded {
	prof_builder *builder;
	struct prof_input *in;
	prof_id event; /* PROF_NONE until it is declared */
	bool has_snapshot, has_skipped, has_rounded, frames_are_names;
	struct prof_fractions fractions;
	size_t stacks, stacks_with_two_counts;
	PROF_ARRAY(prof_id) frame_of_text; /* by string */
};

/* Split @line at its last blank, if a number follows that. */
static bool split_line(struct prof_span line, struct prof_span *stack, struct prof_span *count)
{
	const char *start = prof_span_end(line);
	double value;

	while (start > line.at && !prof_is_blank(start[-1]))
		start--;
	*stack = prof_span_trim(prof_span_between(line.at, start));
	*count = prof_span_between(start, prof_span_end(line));
	if (start == line.at)
		return false;
	while (start < prof_span_end(line) && prof_is_digit(*start))
		start++;
	return start == prof_span_end(line) ||
	       (!prof_span_find(*count, ",") && prof_parse_real(*count, &value));
}

static bool ends_in_count(struct prof_span text)
{
	struct prof_span before, count;

	return split_line(text, &before, &count);
}

/* Prose and source code put a blank after a semicolon. So does tracing-flame, after its root. */
static bool joins_frames(struct prof_span stack)
{
	if (prof_span_starts(stack, "ThreadId(") || prof_span_starts(stack, "all-threads; "))
		return true;
	for (size_t i = 1; i + 1 < stack.size; i++) {
		if (stack.at[i] == ';' && !prof_is_blank(stack.at[i + 1]))
			return true;
	}
	return false;
}

static bool is_lone_frame(struct prof_span stack)
{
	return stack.size && !prof_is_digit(*stack.at) && !prof_span_ends(stack, ":") &&
	       !prof_span_find(stack, " ") && !prof_span_find(stack, "=");
}

struct evidence {
	size_t stacks, lone_frames, others;
	struct prof_span previous;
	bool repeats; /* as a log does: "step 1", "step 2" */
};

static void weigh_line(struct evidence *seen, struct prof_span line)
{
	struct prof_span stack, count;
	bool has_count = split_line(line, &stack, &count);

	if (has_count && joins_frames(stack))
		seen->stacks++;
	else if (has_count && is_lone_frame(stack))
		seen->lone_frames++;
	else
		seen->others++;
	seen->repeats |= stack.size && stack.size == seen->previous.size &&
			 memcmp(stack.at, seen->previous.at, stack.size) == 0;
	seen->previous = stack;
}

static enum prof_bid folded_bid(struct prof_span head)
{
	struct evidence seen = {0};
	bool goes_on = head.size > PROF_HEAD_SIZE / 2;

	if (memchr(head.at, 0, head.size))
		return PROF_BID_NO;
	if (prof_span_starts(head, PROF_FOLDED_REMARK_START PROF_REMARK "event "))
		return PROF_BID_GUESS;
	/* One stack may be longer than all that a bid is shown. */
	if (goes_on && !prof_span_find(head, "\n"))
		return joins_frames(head) && !prof_span_find(head, "\"") ? PROF_BID_GUESS
									 : PROF_BID_NO;
	for (struct prof_span rest = head; rest.size;) {
		struct prof_span line = prof_span_trim_end(prof_span_field(&rest, '\n'));
		bool is_partial = !rest.size && goes_on;

		if (line.size && !is_partial && !prof_folded_is_comment(line))
			weigh_line(&seen, line);
	}
	if (seen.stacks)
		return seen.stacks + seen.lone_frames >= seen.others ? PROF_BID_GUESS : PROF_BID_NO;
	return seen.lone_frames && !seen.others && !seen.repeats ? PROF_BID_GUESS : PROF_BID_NO;
}

static bool counts_samples(const struct folded *reader)
{
	const prof_event *events = reader->builder->profile->events.at;

	return reader->event != PROF_NONE && events[reader->event].rule == PROF_FLOW &&
	       strcmp(events[reader->event].name, PROF_FOLDED_EVENT) == 0;
}

static void end_event(struct folded *reader)
{
	if (counts_samples(reader))
		prof_note_fractions(reader->builder, &reader->fractions);
	reader->fractions.sums.count = 0;
	reader->fractions.has_any = false;
}

static prof_error *read_comment(struct folded *reader, struct prof_span line)
{
	prof_builder *builder = reader->builder;

	if (!prof_span_skip(&line, PROF_FOLDED_REMARK_START))
		return NULL;
	if (prof_span_ends(line, PROF_FOLDED_REMARK_END))
		line.size -= strlen(PROF_FOLDED_REMARK_END);
	PROF_TRY(prof_read_remark(builder, line));
	if (prof_span_starts(line, PROF_REMARK PROF_FOLDED_PLACES " "))
		reader->frames_are_names = false;
	if (!prof_span_skip(&line, PROF_REMARK "event "))
		return NULL;
	reader->frames_are_names = true;
	/* Files of several events may have been joined. */
	end_event(reader);
	reader->event = prof_find_event(builder->profile, prof_span_word(&line));
	return reader->has_snapshot ? prof_builder_resume(builder) : NULL;
}

static prof_error *require_snapshot(struct folded *reader)
{
	if (reader->has_snapshot && reader->event != PROF_NONE)
		return NULL;
	if (reader->event == PROF_NONE)
		PROF_TRY(prof_builder_event(reader->builder, prof_span_of(PROF_FOLDED_EVENT), "",
					    PROF_FLOW, &reader->event));
	reader->has_snapshot = true;
	return prof_builder_begin(reader->builder);
}

static prof_error *add_frame(const struct folded *reader, prof_id text, prof_id *frame)
{
	prof_builder *builder = reader->builder;
	prof_profile *profile = builder->profile;
	struct prof_folded_frame parts =
		reader->frames_are_names ? (struct prof_folded_frame){0}
					 : prof_folded_frame_parse(prof_string(profile, text));
	struct prof_frame place = {.line = parts.line};
	prof_id name = text;

	if (parts.file.size) {
		PROF_TRY(prof_intern_name(builder, parts.name, &name));
		PROF_TRY(prof_intern_path(builder, parts.file, &place.file));
	}
	PROF_TRY(prof_intern_function(builder, name, place.file, PROF_NO_TEXT, &place.function));
	PROF_TRY(prof_intern_frame(builder, place, frame));
	if (!parts.file.size)
		return NULL;
	PROF_TRY(PROF_COVER(&profile->written_places, *frame));
	return prof_intern(builder, prof_span_of(prof_span_end(parts.name)),
			   &profile->written_places.at[*frame]);
}

static prof_error *intern_frame(struct folded *reader, struct prof_span text, prof_id *frame)
{
	prof_id string;

	PROF_TRY(prof_intern_name(reader->builder, prof_span_trim(text), &string));
	PROF_TRY(PROF_COVER(&reader->frame_of_text, string));

	prof_id *known = &reader->frame_of_text.at[string];

	if (*known == PROF_NONE)
		PROF_TRY(add_frame(reader, string, known));
	*frame = *known;
	return NULL;
}

static prof_error *round_count(struct folded *reader, prof_id stack, struct prof_span text,
			       int64_t *count)
{
	double value;

	if (!prof_parse_real(text, &value) || fabs(value) > 0x1p53)
		return prof_bad_count(text, "a count");
	*count = llround(value);
	if ((double)*count != value && !reader->has_rounded) {
		reader->has_rounded = true;
		prof_warn(reader->in->opts,
			  "%s:%" PRIu64
			  ": the count %.*s has a fraction, so each stack's sum is rounded",
			  reader->in->name, (uint64_t)reader->in->line, PROF_QUOTE(text));
	}
	return prof_fractions_add(&reader->fractions, stack, value, count);
}

static prof_error *add_count(struct folded *reader, prof_id stack, struct prof_span text)
{
	int64_t count;

	if (!prof_parse_i64(text, &count))
		PROF_TRY(round_count(reader, stack, text, &count));
	PROF_TRY(prof_builder_add_one(reader->builder, stack, reader->event, count));
	return counts_samples(reader) ? prof_note_samples(reader->builder, stack, count) : NULL;
}

static prof_error *read_stack(struct folded *reader, struct prof_span line)
{
	struct prof_span frames, digits;
	prof_id stack = PROF_NONE;

	if (!split_line(line, &frames, &digits)) {
		reader->has_skipped = true;
		if (reader->in->unterminated)
			return prof_input_cut(reader->in, "the last line has no count");
		return prof_input_flaw(reader->in, "the line \"%.*s\" does not end in a count",
				       PROF_QUOTE(line));
	}
	PROF_TRY(require_snapshot(reader));
	reader->stacks++;
	/* A differential file has two counts on every line: one without rules it out. */
	if (reader->stacks_with_two_counts + 1 == reader->stacks)
		reader->stacks_with_two_counts += ends_in_count(frames);
	do {
		prof_id frame;

		PROF_TRY(intern_frame(reader, prof_span_field(&frames, ';'), &frame));
		PROF_TRY(prof_intern_stack(reader->builder, frame, stack, &stack));
	} while (frames.size);
	return add_count(reader, stack, digits);
}

static prof_error *read_line(struct folded *reader, struct prof_span line)
{
	if (prof_folded_is_comment(line))
		return read_comment(reader, line);
	return line.size ? read_stack(reader, line) : NULL;
}

static prof_error *read_lines(struct folded *reader)
{
	struct prof_span line;

	PROF_TRY(prof_builder_set_shape(reader->builder, true));
	while (prof_input_line(reader->in, &line)) {
		/* Stacks that end in a bare carriage return would pass for one long name. */
		while (line.size)
			PROF_TRY(read_line(reader,
					   prof_span_trim_end(prof_span_field(&line, '\r'))));
	}
	if (reader->event == PROF_NONE && reader->has_skipped)
		return prof_fail(PROF_ERR_SYNTAX, "no line is a stack such as \"main;parse 42\"");
	if (reader->stacks > 1 && reader->stacks_with_two_counts == reader->stacks)
		prof_warn(reader->in->opts,
			  "%s: every line ends in two counts, as from difffolded.pl, and the "
			  "first is taken for part of a name; to compare, pass both originals to "
			  "`proftool diff`",
			  reader->in->name);
	PROF_TRY(require_snapshot(reader));
	end_event(reader);
	reader->builder->folded.input_count++;
	return NULL;
}

static prof_error *folded_read(prof_builder *builder, struct prof_input *in)
{
	struct folded reader = {.builder = builder, .in = in, .event = PROF_NONE};
	prof_error *err = read_lines(&reader);

	free(reader.frame_of_text.at);
	free(reader.fractions.sums.at);
	return err;
}

const struct prof_format prof_format_folded = {
	.info = {.name = "folded",
		 .suffixes = PROF_SUFFIXES(".folded", ".collapsed"),
		 .is_writable = true},
	.bid = folded_bid,
	.read = folded_read,
	.write = prof_write_folded,
	.unwritten_detail = PROF_KEEP_INSTRUCTIONS | PROF_KEEP_LINES,
};
