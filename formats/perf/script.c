#include "formats/perf/script.h"

#include "formats/address-space.h"
#include "formats/perf/chain.h"
#include "formats/perf/tasks.h"

#include <inttypes.h>

#define SAMPLES "samples"

/* A sample ends where the next begins: an editor may have taken blank lines out, or put some in. */
struct sample {
	bool is_open;
	bool is_flat;  /* its frame is on its header's line */
	bool is_ended; /* a blank line follows its latest line */
	struct prof_perf_task task;
	uint64_t time;
	prof_id event; /* or PROF_NONE */
	int64_t period;
};

struct reader {
	prof_builder *builder;
	struct prof_input *in;
	struct prof_flows flows;
	struct prof_perf_tasks tasks;
	struct prof_perf_chain chain;
	struct sample sample;

	prof_id samples_event;
	struct prof_strings spellings; /* of events */
	PROF_ARRAY(prof_id) events;    /* by spelling */
	prof_id command;
	struct prof_sink first_event; /* as the header lists them */

	uint64_t earliest, latest, lost;
	/* What earlier lines have had, and so one that is neither cut nor damaged has too. */
	bool has_times, has_events, has_frames, has_objects;
	bool keeps_time, has_default;
};

enum prof_bid prof_perf_script_bid(struct prof_span head)
{
	struct prof_span line = prof_head_first_line(head);
	struct prof_perf_header header;
	struct prof_perf_frame frame;
	bool has_preamble =
		prof_head_has_line(head, "# captured on") && prof_head_has_line(head, "# ========");

	if (has_preamble && (!line.size || *line.at == '#'))
		return PROF_BID_LIKELY;
	if (!prof_perf_parse_header(line, &header))
		return PROF_BID_NO;
	/* A folded stack's long count would pass for an address, but nothing follows that. */
	if (has_preamble || header.record.size || (header.time.size && header.event.size) ||
	    (header.frame.size && prof_perf_parse_frame(header.frame, &frame) &&
	     (frame.is_whole || frame.function.size)))
		return PROF_BID_LIKELY;

	/* "main 42" is a folded stack too. */
	struct prof_span rest = prof_span_between(prof_span_end(line), prof_span_end(head));

	prof_span_field(&rest, '\n');
	line = prof_head_first_line(rest);
	return line.size && prof_is_blank(line.at[-1]) && prof_perf_parse_frame(line, &frame) &&
			       (frame.is_whole || prof_span_find(rest, "\n\t"))
		       ? PROF_BID_LIKELY
		       : PROF_BID_NO;
}

static prof_error *charge(struct reader *reader, prof_id stack, prof_id event, int64_t cost)
{
	return prof_flows_add(&reader->flows, reader->keeps_time ? reader->sample.time : 0,
			      reader->sample.task.thread, stack, event, cost);
}

static prof_error *close_sample(struct reader *reader)
{
	struct sample *sample = &reader->sample;
	prof_id stack;

	if (!sample->is_open)
		return NULL;
	sample->is_open = false;
	reader->has_frames |= reader->chain.links.count > 0;
	reader->earliest = PROF_MIN(reader->earliest, sample->time);
	reader->latest = PROF_MAX(reader->latest, sample->time);
	PROF_TRY(prof_perf_chain_finish(&reader->chain, &stack));
	PROF_TRY(prof_label_stack(reader->builder, sample->task.labels, &stack));
	PROF_TRY(charge(reader, stack, reader->samples_event, 1));
	return sample->event == PROF_NONE ? NULL
					  : charge(reader, stack, sample->event, sample->period);
}

/* The last line is cut. So is the sample that it belongs to, unless it begins another. */
static prof_error *stop_at_cut(struct reader *reader, bool begins_another)
{
	if (begins_another)
		PROF_TRY(close_sample(reader));
	reader->sample.is_open = false;
	return prof_input_cut(reader->in, "the last sample is not whole, and is left out");
}

static prof_error *declare_event(struct reader *reader, const char *name, bool has_period,
				 prof_id *event)
{
	prof_builder *builder = reader->builder;
	bool is_clock = strcmp(name, "cpu-clock") == 0 || strcmp(name, "task-clock") == 0;
	const char *unit = is_clock && has_period ? "nanoseconds" : "";

	*event = PROF_NONE;
	if (!*name || strcmp(name, SAMPLES) == 0)
		return NULL;
	PROF_TRY(prof_builder_event(builder, prof_span_of(name), unit, PROF_FLOW, event));
	if (is_clock && strcmp(builder->profile->events.at[*event].unit, unit) != 0)
		return prof_fail(
			PROF_ERR_UNSUITABLE,
			"some samples of %s have periods and some have none, so they do not "
			"add up; print them all with `perf script -F +period`",
			name);
	/* Without the header, the order of the events is that of their first samples. */
	if (has_period &&
	    (!reader->has_default || strcmp(name, prof_sink_text(&reader->first_event)) == 0))
		builder->default_event = builder->profile->events.at[*event].name;
	reader->has_default |= has_period;
	return NULL;
}

static prof_error *find_event(struct reader *reader, const struct prof_perf_header *header,
			      prof_id *event)
{
	struct prof_sink name = {0};
	prof_id id;

	PROF_TRY(prof_strings_add(&reader->spellings, header->event, &id));
	if (id < reader->events.count) {
		*event = reader->events.at[id];
		return NULL;
	}
	prof_perf_put_event(&name, header->event);
	PROF_TRY(prof_sink_close(
		&name, declare_event(reader, prof_sink_text(&name), header->period.size, event)));
	return PROF_APPEND(&reader->events, *event);
}

static prof_error *unexpected(struct reader *reader, struct prof_span line)
{
	if (reader->in->unterminated)
		return stop_at_cut(reader, reader->sample.is_flat || reader->sample.is_ended);
	return prof_fail(PROF_ERR_SYNTAX, "expected %s, found \"%.*s\"",
			 reader->sample.is_open
				 ? "a sample or a frame"
				 : "a sample with its thread, as `perf script` prints it",
			 PROF_QUOTE(prof_span_trim(line)));
}

static prof_error *add_frame(struct reader *reader, struct prof_span text, bool *is_frame)
{
	const struct prof_perf_line *line;

	PROF_TRY(prof_perf_chain_add(&reader->chain, text, &line));
	*is_frame = line != NULL;
	if (!line)
		return NULL;
	reader->sample.is_ended = false;
	if (reader->in->unterminated && !line->is_whole &&
	    (reader->has_objects || !reader->has_frames))
		return stop_at_cut(reader, false);
	reader->has_objects |= line->is_whole;
	return NULL;
}

/* Of what --show-lost-events and its like add, only losses bear on the figures. */
static prof_error *read_record(struct reader *reader, struct prof_span record)
{
	uint64_t count;

	if (prof_span_skip(&record, "PERF_RECORD_LOST lost ") && prof_parse_u64(record, &count))
		reader->lost += PROF_MIN(count, UINT32_MAX);
	return NULL;
}

static prof_error *open_sample(struct reader *reader, const struct prof_perf_header *header)
{
	struct sample *sample = &reader->sample;
	bool had_sample = sample->is_open, is_frame;

	PROF_TRY(close_sample(reader));
	if (header->record.size)
		return read_record(reader, header->record);
	/* Only where samples have no frames can the last line be a header and no more. */
	if (reader->in->unterminated && !header->frame.size &&
	    (reader->has_frames || !had_sample || !header->event.size))
		return stop_at_cut(reader, true);
	reader->has_times |= header->time.size > 0;
	reader->has_events |= header->event.size > 0;
	*sample = (struct sample){.is_open = true, .is_flat = header->frame.size, .period = 1};
	if (header->time.size && !prof_perf_parse_time(header->time, &sample->time))
		return prof_fail(PROF_ERR_LIMIT, "a time is past the limit of 292 years");
	if (header->period.size && !prof_parse_i64(header->period, &sample->period))
		return prof_bad_count(header->period, "a period");
	PROF_TRY(find_event(reader, header, &sample->event));
	PROF_TRY(prof_perf_find_task(&reader->tasks, header, &sample->task));
	return sample->is_flat ? add_frame(reader, header->frame, &is_frame) : NULL;
}

/* "name = cpu-clock, , id = { 6351 }, ..." */
static prof_error *read_first_event(struct reader *reader, struct prof_span text)
{
	const char *end = prof_span_find(text, ", ");

	if (end && prof_span_skip(&text, "name = "))
		prof_perf_put_event(&reader->first_event, prof_span_between(text.at, end));
	return reader->first_event.failure ? prof_no_memory() : NULL;
}

/* "# cmdline : /usr/bin/perf record -g -- ./shop" */
static prof_error *read_comment(struct reader *reader, struct prof_span line)
{
	prof_profile *profile = reader->builder->profile;
	struct prof_span key = prof_span_trim(prof_span_field(&line, ':'));
	const char *dashes = prof_span_find(line, " -- ");

	if (prof_span_is(key, "# captured on") && !*profile->date)
		return prof_intern_text(reader->builder, prof_span_trim(line), &profile->date);
	if (prof_span_is(key, "# event") && !reader->first_event.size)
		return read_first_event(reader, prof_span_trim(line));
	if (!prof_span_is(key, "# cmdline"))
		return NULL;
	if (dashes)
		line = prof_span_between(dashes + strlen(" -- "), prof_span_end(line));
	return prof_intern(reader->builder, prof_span_trim(line), &reader->command);
}

/* Otherwise any line that ends in a number would pass for a header. */
static bool is_like_earlier(const struct reader *reader, const struct prof_perf_header *header)
{
	return header->record.size || ((header->time.size || !reader->has_times) &&
				       (header->event.size || !reader->has_events));
}

/* Without -g, a header is padded with blanks; and frames that were pasted may have no tab. */
PROF_OUT_OF_LINE prof_error *read_other_line(struct reader *reader, struct prof_span line)
{
	struct prof_perf_header header;
	struct prof_perf_source source;

	line = prof_perf_without_machine_state(line);
	if (!line.size) {
		reader->sample.is_ended = true;
		return NULL;
	}

	bool is_header = prof_perf_parse_header(line, &header), is_frame = false;

	if (*line.at == '#' && !(is_header && header.time.size && header.event.size))
		return read_comment(reader, line);
	if (is_header && is_like_earlier(reader, &header))
		return open_sample(reader, &header);
	if (reader->sample.is_open && !reader->sample.is_flat && !is_header)
		PROF_TRY(add_frame(reader, line, &is_frame));
	if (is_frame)
		return NULL;
	if (reader->chain.links.count && !is_header && prof_perf_parse_source(line, &source))
		return prof_perf_chain_add_source(&reader->chain, &source);
	/* -F +srccode */
	return reader->sample.is_open && *line.at == '|' ? NULL : unexpected(reader, line);
}

static prof_error *read_line(struct reader *reader, struct prof_span line)
{
	struct sample *sample = &reader->sample;
	bool is_frame = false;

	if (!line.size) {
		sample->is_ended = !reader->in->unterminated || *line.at != '\t';
		return sample->is_ended ? NULL : stop_at_cut(reader, false);
	}
	if (*line.at != '\t')
		return read_other_line(reader, line);
	/* What looked like a frame was one of the event's own fields. */
	if (sample->is_flat)
		reader->chain.links.count = 0;
	sample->is_flat = false;
	if (sample->is_open)
		PROF_TRY(add_frame(reader, line, &is_frame));
	return is_frame ? NULL : unexpected(reader, line);
}

/* The run's command and length hold for each of its snapshots, from @first on. */
static prof_error *describe_run(struct reader *reader, size_t first)
{
	prof_profile *profile = reader->builder->profile;
	prof_id command = reader->command ? reader->command : prof_perf_first_name(&reader->tasks);

	if (reader->latest > reader->earliest)
		PROF_TRY(prof_describef(
			reader->builder, "Samples over %s s, from %s on perf's clock",
			prof_fixed((double)(reader->latest - reader->earliest) / 1e9, 3).text,
			prof_fixed((double)reader->earliest / 1e9, 6).text));
	prof_builder_close(reader->builder);
	for (size_t i = first; i < profile->snapshots.count; i++) {
		profile->snapshots.at[i].command = command;
		profile->snapshots.at[i].descriptions =
			PROF_LAST(&profile->snapshots)->descriptions;
	}
	return prof_perf_name_snapshots(&reader->tasks, first);
}

static prof_error *finish(struct reader *reader, size_t first_snapshot)
{
	struct prof_input *in = reader->in;
	const struct sample *last = &reader->sample;

	if (last->is_open && !last->is_ended && !reader->chain.links.count && reader->has_frames)
		PROF_TRY(stop_at_cut(reader, false));
	PROF_TRY(close_sample(reader));
	if (!in->error)
		in->line = 0; /* what follows concerns the whole file */
	if (reader->lost)
		PROF_TRY(prof_input_flaw(in,
					 "perf lost %" PRIu64 " records, so the figures are too "
					 "low; record with a lower -F or a greater -m",
					 reader->lost));
	if (reader->earliest > reader->latest) {
		if (!in->said_cut)
			PROF_TRY(prof_input_flaw(in,
						 "there are no samples: the program may have been "
						 "too brief, or asleep"));
		return prof_builder_begin(reader->builder);
	}
	if (reader->chain.lacks_symbols)
		prof_note(in->opts,
			  "%s: some functions have no scope and no object, as perf took them for "
			  "inlined ones; `perf script --no-inline` names them in full",
			  in->name);
	if (prof_option_is(in->opts, PROF_OPT_BY, "pid") && !reader->builder->labels.pid &&
	    reader->builder->labels.thread)
		prof_note(in->opts,
			  "%s: it has threads but no processes; `perf script -F +pid` prints both",
			  in->name);
	if (reader->latest > reader->earliest)
		PROF_TRY(prof_builder_pass_over(reader->builder, "the times of samples"));
	PROF_TRY(prof_flows_finish(&reader->flows, NULL));
	return describe_run(reader, first_snapshot);
}

static prof_error *read_build_ids(struct reader *reader, struct prof_span list)
{
	while (list.size) {
		struct prof_span line = prof_span_field(&list, '\n'), id = prof_span_word(&line);

		PROF_TRY(prof_perf_expect_build(&reader->chain.binaries, prof_span_trim(line), id));
	}
	return NULL;
}

static prof_error *read_script(struct reader *reader, struct prof_span build_ids)
{
	prof_builder *builder = reader->builder;
	size_t first_snapshot = builder->profile->snapshots.count;
	struct prof_span line;

	builder->labels.pid = 0; /* no number in the file's name is one */
	PROF_TRY(prof_builder_set_shape(builder, true));
	PROF_TRY(prof_builder_event(builder, prof_span_of(SAMPLES), "", PROF_FLOW,
				    &reader->samples_event));
	PROF_TRY(prof_flows_open(&reader->flows, builder, PROF_FROM_FIRST_SAMPLE));
	PROF_TRY(prof_flows_mind_window(&reader->flows, reader->in->opts));
	PROF_TRY(prof_perf_chain_open(&reader->chain, builder, reader->in->opts));
	PROF_TRY(read_build_ids(reader, build_ids));
	while (prof_input_line(reader->in, &line))
		PROF_TRY(read_line(reader, line));
	return finish(reader, first_snapshot);
}

prof_error *prof_read_perf_script(prof_builder *builder, struct prof_input *in,
				  struct prof_span build_ids)
{
	struct reader reader = {.builder = builder,
				.in = in,
				.tasks.flows = &reader.flows,
				.earliest = UINT64_MAX,
				.keeps_time = prof_asks_about_time(in->opts)};

	prof_error *err = read_script(&reader, build_ids);

	prof_perf_chain_clear(&reader.chain);
	prof_perf_tasks_clear(&reader.tasks);
	prof_flows_clear(&reader.flows);
	prof_strings_clear(&reader.spellings);
	free(reader.events.at);
	free(reader.first_event.bytes);
	return err;
}
