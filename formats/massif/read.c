/* Massif's snapshots, which heaptrack and xtree write too. */
#include "formats/massif/tree.h"
#include "formats/remarks.h"
#include "formats/writers.h"
#include "formats/xtree.h"

#include <inttypes.h>

/* The lines of a snapshot, in their order. */
enum field { SNAPSHOT, TIME, HEAP, EXTRA, STACKS, TREE, FIELD_COUNT };

static const char *const field_keys[FIELD_COUNT] = {
	"snapshot=", "time=", "mem_heap_B=", "mem_heap_extra_B=", "mem_stacks_B=", "heap_tree="};

struct massif_reader {
	prof_builder *builder;
	struct prof_input *in;
	struct massif_trees trees;
	size_t first_snapshot; /* of this input, in the profile */
	prof_id event;         /* PROF_NONE until it is declared */
	PROF_ARRAY(prof_id) descriptions;
	bool is_xtree, has_command, has_time_unit, has_remarked_unit, has_snapshots;

	enum field next;
	bool after_separator;
	int64_t sizes[FIELD_COUNT];
	int64_t previous_number; /* of the snapshot before this one */
	bool time_stepped_back;
};

static prof_error *read_remarks(struct massif_reader *reader, struct prof_span text)
{
	while (text.size) {
		const char *end = prof_span_find(text, "; " PROF_REMARK);
		struct prof_span remark =
			prof_span_between(text.at, end ? end : prof_span_end(text));

		text = prof_span_between(end ? end + 2 : prof_span_end(text), prof_span_end(text));
		PROF_TRY(prof_read_remark(reader->builder, remark));
		reader->has_remarked_unit |= prof_span_starts(remark, PROF_REMARK "time-unit ");
		if (prof_span_skip(&remark, PROF_REMARK "event "))
			reader->event =
				prof_find_event(reader->builder->profile, prof_span_word(&remark));
	}
	return NULL;
}

static prof_error *read_description(struct massif_reader *reader, struct prof_span text)
{
	const char *remarks = prof_span_find(text, PROF_REMARK);
	prof_id string;

	reader->is_xtree |= prof_span_starts(text, PROF_XTREE_DESCRIPTION);
	if (prof_span_starts(text, "heaptrack")) {
		reader->trees.tolerates_broken_sums = true;
		prof_note(reader->in->opts,
			  "%s: heaptrack's export loses frames; its own .zst or .gz file has them "
			  "all",
			  reader->in->name);
	}
	if (remarks) {
		PROF_TRY(read_remarks(reader, prof_span_between(remarks, prof_span_end(text))));
		text = prof_span_trim(prof_span_between(text.at, remarks));
		text.size -= prof_span_ends(text, ";");
	}
	if (!text.size)
		return NULL;
	PROF_TRY(prof_intern(reader->builder, text, &string));
	return PROF_APPEND(&reader->descriptions, string);
}

static prof_error *read_time_unit(struct massif_reader *reader, struct prof_span unit)
{
	reader->has_time_unit = true;
	return reader->has_remarked_unit ? NULL : prof_builder_set_time_unit(reader->builder, unit);
}

/* A newline in an argument is written as it is, so the command runs up to "time_unit:". */
static prof_error *read_command(struct massif_reader *reader, struct prof_span line)
{
	struct prof_sink command = {0};
	prof_error *err = NULL;

	if (reader->has_command)
		return prof_fail(PROF_ERR_SYNTAX, "a second header: two profiles share this file");
	reader->has_command = true;
	prof_put_span(&command, line);
	while (!err && !reader->has_time_unit && prof_input_line(reader->in, &line)) {
		if (prof_span_skip(&line, "time_unit:"))
			err = read_time_unit(reader, prof_span_trim(line));
		else if (prof_span_starts(line, "heap_tree=") || command.size > PROF_LONGEST_LINE)
			err = prof_fail(PROF_ERR_SYNTAX, "no \"time_unit:\" line ends the command");
		else
			prof_printf(&command, "\n%.*s", (int)line.size, line.at);
	}

	struct prof_span text = prof_span_of(prof_sink_text(&command));

	while (prof_span_ends(text, "\n"))
		text.size--;
	if (!err)
		err = prof_intern(reader->builder, text, &reader->builder->labels.command);
	return prof_sink_close(&command, err);
}

static prof_error *begin_snapshot(struct massif_reader *reader)
{
	if (reader->event == PROF_NONE)
		PROF_TRY(prof_builder_event(reader->builder, prof_span_of("bytes"), "bytes",
					    PROF_LEVEL, &reader->event));
	return prof_builder_begin(reader->builder);
}

/* xtree's snapshots are events of one moment, each named by its root: "curB : currently..." */
static prof_error *begin_xtree_event(struct massif_reader *reader)
{
	prof_builder *builder = reader->builder;
	struct prof_span label = prof_span_of(reader->trees.root_label);
	struct prof_span name = prof_span_word(&label);

	if (!prof_span_is(prof_span_word(&label), ":"))
		return prof_fail(PROF_ERR_SYNTAX, "the root of this xtree names no event");
	PROF_TRY(prof_xtree_event(builder, name, &reader->event));
	builder->profile->events.at[reader->event].description = prof_span_trim(label).at;
	return reader->has_snapshots ? prof_builder_resume(builder) : prof_builder_begin(builder);
}

static prof_error *add_synthetic(struct massif_reader *reader, prof_id frame, int64_t bytes)
{
	prof_id stack;

	if (!bytes)
		return NULL;
	PROF_TRY(prof_intern_stack(reader->builder, frame, PROF_NONE, &stack));
	return prof_builder_add_one(reader->builder, stack, reader->event, bytes);
}

static prof_error *add_snapshot(struct massif_reader *reader, bool has_tree)
{
	prof_builder *builder = reader->builder;
	const struct massif_trees *trees = &reader->trees;

	if (reader->is_xtree && !has_tree)
		return NULL;
	PROF_TRY(reader->is_xtree ? begin_xtree_event(reader) : begin_snapshot(reader));
	reader->has_snapshots = true;
	if (has_tree && !reader->is_xtree)
		builder->profile->root_label = trees->root_label;
	for (size_t i = 0; has_tree && i < trees->shares.count; i++)
		PROF_TRY(prof_builder_add_one(builder, trees->shares.at[i].stack, reader->event,
					      trees->shares.at[i].bytes));
	if (!has_tree)
		PROF_TRY(prof_builder_add_unplaced(builder, reader->event, reader->sizes[HEAP]));
	PROF_TRY(add_synthetic(reader, PROF_HEAP_ADMIN, reader->sizes[EXTRA]));
	return add_synthetic(reader, PROF_STACK_MEMORY, reader->sizes[STACKS]);
}

static prof_error *read_tree(struct massif_reader *reader, struct prof_span kind)
{
	bool is_peak = prof_span_is(kind, "peak"),
	     has_tree = is_peak || prof_span_is(kind, "detailed");
	bool whole = true;

	if (!has_tree && !prof_span_is(kind, "empty"))
		return prof_fail(PROF_ERR_SYNTAX,
				 "expected empty, detailed or peak, found \"%.*s\"",
				 PROF_QUOTE(kind));
	if (has_tree)
		PROF_TRY(prof_massif_read_tree(&reader->trees, reader->sizes[HEAP], &whole));
	if (!whole)
		return prof_input_cut(reader->in,
				      "the last snapshot ends inside its heap tree, and is "
				      "left out");
	reader->builder->labels.marked_peak = is_peak;
	return add_snapshot(reader, has_tree);
}

/* Another run starts its numbers or its clock again. */
static bool is_of_another_run(const struct massif_reader *reader, double time)
{
	const prof_profile *profile = reader->builder->profile;

	return !reader->has_snapshots || reader->sizes[SNAPSHOT] - 1 != reader->previous_number ||
	       time <= profile->snapshots.at[reader->first_snapshot].time;
}

/* Massif's clock can step back a little. The snapshot keeps its place, and takes the later time. */
static prof_error *hold_time(struct massif_reader *reader, double earlier)
{
	double *time = &reader->builder->labels.time;
	struct prof_input *in = reader->in;

	if (is_of_another_run(reader, *time) || prof_option_given(in->opts, PROF_OPT_STRICT))
		return prof_time_goes_back(earlier, *time);
	if (!reader->time_stepped_back)
		prof_warn(in->opts,
			  "%s:%" PRIu64 ": the time goes back from %s to %s; it is taken to stand "
			  "still",
			  in->name, in->line, prof_shortest(earlier).text,
			  prof_shortest(*time).text);
	reader->time_stepped_back = true;
	*time = earlier;
	return NULL;
}

static prof_error *read_time(struct massif_reader *reader, struct prof_span value)
{
	double *time = &reader->builder->labels.time, earlier = *time;

	if (!prof_parse_real(value, time) || *time < 0)
		return prof_fail(PROF_ERR_SYNTAX, "expected a time, found \"%.*s\"",
				 PROF_QUOTE(value));
	return *time < earlier && !reader->is_xtree ? hold_time(reader, earlier) : NULL;
}

static prof_error *read_size(struct massif_reader *reader, enum field field, struct prof_span value)
{
	int64_t *sizes = reader->sizes, total;

	if (field == SNAPSHOT)
		reader->previous_number = sizes[SNAPSHOT];
	if (!prof_parse_i64(value, &sizes[field]) || sizes[field] < 0)
		return prof_bad_count(value, field == SNAPSHOT ? "a number" : "a number of bytes");
	if (field == STACKS && (__builtin_add_overflow(sizes[HEAP], sizes[EXTRA], &total) ||
				__builtin_add_overflow(total, sizes[STACKS], &total)))
		return prof_overflow();
	return NULL;
}

static prof_error *read_field(struct massif_reader *reader, struct prof_span line)
{
	enum field field = reader->next;

	if (!prof_span_skip(&line, field_keys[field]))
		return prof_fail(PROF_ERR_SYNTAX, "expected \"%s\", found \"%.*s\"",
				 field_keys[field], PROF_QUOTE(line));
	line = prof_span_trim(line);
	reader->next = (field + 1) % FIELD_COUNT;
	reader->after_separator = false;
	/* heaptrack 1.4 writes its header last, and its sums do not add up. */
	reader->trees.tolerates_broken_sums |= !reader->has_command;
	if (field == TIME)
		return read_time(reader, line);
	return field == TREE ? read_tree(reader, line) : read_size(reader, field, line);
}

static prof_error *read_line(struct massif_reader *reader, struct prof_span line)
{
	if (line.at[0] == '#') {
		reader->after_separator |= prof_span_starts(line, "#-") || line.size == 1;
		return NULL;
	}
	if (reader->next != SNAPSHOT)
		return read_field(reader, line);
	if (prof_span_skip(&line, "desc:"))
		return read_description(reader, prof_span_trim(line));
	if (prof_span_skip(&line, "cmd:"))
		return read_command(reader, prof_span_trim(line));
	if (prof_span_skip(&line, "time_unit:"))
		return read_time_unit(reader, prof_span_trim(line));
	return read_field(reader, line);
}

/* Outside a tree, few lines can be the last. Any other that lacks its newline is cut. */
static bool can_end_file(struct prof_span line)
{
	return prof_span_is(line, "heap_tree=empty") || prof_span_starts(line, "time_unit: ") ||
	       line.at[0] == '#';
}

/* The header holds for every snapshot, even where it comes after them. */
static prof_error *apply_header(struct massif_reader *reader)
{
	prof_builder *builder = reader->builder;
	prof_profile *profile = builder->profile;
	struct prof_range descriptions = {(uint32_t)profile->descriptions.count,
					  (uint32_t)reader->descriptions.count};

	if (!reader->has_snapshots)
		PROF_TRY(begin_snapshot(reader));
	PROF_TRY(prof_builder_resume(builder));
	for (size_t i = 0; i < reader->descriptions.count; i++)
		PROF_TRY(prof_builder_describe(builder, reader->descriptions.at[i]));
	prof_builder_close(builder);
	/* Massif's file starts at time 0. A later moment alone was saved, and named, by hand. */
	if (profile->snapshots.count == reader->first_snapshot + 1 && !reader->is_xtree &&
	    builder->labels.time > 0)
		prof_builder_snapshot(builder)->pid = 0;
	for (size_t i = reader->first_snapshot; i < profile->snapshots.count; i++) {
		profile->snapshots.at[i].command = builder->labels.command;
		profile->snapshots.at[i].descriptions = descriptions;
	}
	return NULL;
}

static prof_error *read_lines(struct massif_reader *reader)
{
	struct prof_input *in = reader->in;
	struct prof_span line;
	bool has_begun = false;

	reader->builder->profile->sampling_advice =
		"give the program more work, or record with --time-unit=B";
	PROF_TRY(prof_builder_set_shape(reader->builder, true));
	while (prof_input_line(in, &line)) {
		line = prof_span_trim(line);
		if (line.size && in->unterminated && !can_end_file(line))
			PROF_TRY(prof_input_cut(in, "the file ends in the middle of a line"));
		else if (line.size)
			PROF_TRY(read_line(reader, line));
		has_begun |= reader->next != SNAPSHOT;
	}
	if (reader->next != SNAPSHOT || reader->after_separator)
		PROF_TRY(prof_input_cut(in, "the last snapshot is incomplete, and is left out"));
	if (!reader->has_time_unit || !has_begun)
		PROF_TRY(prof_input_cut(in, "the file has no %s",
					has_begun ? "header" : "snapshot"));
	return apply_header(reader);
}

static prof_error *massif_read(prof_builder *builder, struct prof_input *in)
{
	struct massif_reader reader = {
		.builder = builder,
		.in = in,
		.trees = {.builder = builder, .in = in},
		.first_snapshot = builder->profile->snapshots.count,
		.event = PROF_NONE,
	};
	prof_error *err = read_lines(&reader);

	prof_massif_clear_trees(&reader.trees);
	free(reader.descriptions.at);
	return err;
}

static enum prof_bid massif_bid(struct prof_span head)
{
	struct prof_span first = prof_head_first_line(head);

	if (prof_span_starts(first, "snapshot="))
		return prof_head_has_line(head, "mem_heap_B=") ? PROF_BID_CERTAIN : PROF_BID_NO;
	if (!prof_span_starts(first, "desc:") && !prof_span_starts(first, "cmd:"))
		return PROF_BID_NO;
	if (prof_head_has_line(head, "time_unit:"))
		return PROF_BID_CERTAIN;
	if (prof_span_starts(first, "desc: --") || prof_span_starts(first, "desc: (none)"))
		return PROF_BID_LIKELY;
	return PROF_BID_LATER;
}

const struct prof_format prof_format_massif = {
	.info = {.name = "massif",
		 .variants = "xtree and heaptrack",
		 .prefix = "massif.",
		 .suffixes = PROF_SUFFIXES(".ms", ".massif"),
		 .is_writable = true,
		 .holds_snapshots = true},
	.bid = massif_bid,
	.read = massif_read,
	.write = prof_write_massif,
	.has_timeline = true,
	.unwritten_detail = PROF_KEEP_INSTRUCTIONS,
};
