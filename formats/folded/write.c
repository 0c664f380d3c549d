#include "formats/folded/folded.h"

#include "formats/stack-export.h"
#include "libprof/model/stacks.h"

#define LOSSES (PROF_LOSES_EVENTS | PROF_LOSES_OBJECTS | PROF_LOSES_ADDRESSES | PROF_LOSES_FORMULAS)
#define FETCHED_LINES 32

struct writer {
	struct prof_export job;
	uint32_t depth;

	/* Stacks that differ only in what is not written make one line. */
	struct prof_keys labels;    /* pairs of strings: a name, and the place that follows it */
	struct prof_stacks paths;   /* with labels for frames */
	struct prof_index branches; /* of the paths */
	prof_id *label_of_frame, *path_of_stack;
	struct prof_tally lines; /* by path */
	PROF_ARRAY(prof_id) line_labels;
};

static prof_id caller_of(const struct writer *writer, prof_id path)
{
	return writer->paths.at[path].caller;
}

/* Only folded stacks that came with places get them: tools would take each line for a function. */
static prof_id place_of(const prof_profile *profile, prof_id frame)
{
	return frame < profile->written_places.count &&
			       profile->written_places.at[frame] != PROF_NONE
		       ? profile->written_places.at[frame]
		       : PROF_NO_TEXT;
}

static unsigned losses_of(const prof_profile *profile)
{
	for (prof_id frame = 0; frame < profile->frames.count; frame++) {
		struct prof_frame place = profile->frames.at[frame];

		if ((place.file || place.line) && !place_of(profile, frame))
			return LOSSES | PROF_LOSES_FILES | PROF_LOSES_LINES;
	}
	return LOSSES;
}

static prof_error *label_frame(struct writer *writer, prof_id frame, prof_id *label)
{
	const prof_profile *profile = writer->job.view.profile;
	const struct prof_function *functions = profile->functions.at;
	prof_id name = functions[functions[profile->frames.at[frame].function].outermost].name;

	return prof_keys_add(&writer->labels, prof_pair(name, place_of(profile, frame)), label);
}

static prof_error *gather_lines(struct writer *writer)
{
	const struct prof_view *view = &writer->job.view;

	PROF_TRY(prof_new_ids(&writer->label_of_frame, view->profile->frames.count));
	PROF_TRY(prof_new_ids(&writer->path_of_stack, view->stack_count));
	for (size_t i = 0; i < view->stack_count; i++) {
		struct prof_stack stack = view->stacks[i];
		prof_id *label = &writer->label_of_frame[stack.frame];
		prof_id caller =
			stack.caller == PROF_NONE ? PROF_NONE : writer->path_of_stack[stack.caller];

		if (*label == PROF_NONE)
			PROF_TRY(label_frame(writer, stack.frame, label));
		PROF_TRY(prof_stacks_intern(&writer->paths, &writer->branches, *label, caller,
					    &writer->path_of_stack[i]));
	}
	for (size_t cell = 0; cell < view->cell_count; cell++) {
		const int64_t *cost = prof_view_costs(view, cell) + view->event;

		if (*cost)
			PROF_TRY(prof_tally_add(&writer->lines,
						writer->path_of_stack[view->keys[cell]], cost));
	}
	return NULL;
}

/* Without a remark, a file is known by its semicolons, and taken to count samples. */
static bool needs_remarks(const struct writer *writer)
{
	const prof_event *event = &writer->job.view.profile->events.at[writer->job.view.event];

	if (writer->job.view.estimate || strcmp(event->name, PROF_FOLDED_EVENT) != 0 ||
	    *event->unit || event->rule != PROF_FLOW)
		return true;

	size_t nested = 0, count = writer->lines.keys.list.count;

	for (size_t line = 0; line < count; line++)
		nested += caller_of(writer, (prof_id)writer->lines.keys.list.at[line]) != PROF_NONE;
	return nested <= (count - nested) / 2;
}

static void put_remarks(const struct prof_export *job)
{
	static const struct prof_remark_style style = {.before = PROF_FOLDED_REMARK_START,
						       .after = PROF_FOLDED_REMARK_END "\n"};

	prof_put_rule_remark(job, &style, (prof_id)job->view.event);
	if (job->profile->written_places.count)
		prof_put_remark(job, &style, PROF_FOLDED_PLACES, "have places");
	if (job->view.estimate)
		prof_put_remark(job, &style, "estimate", job->view.estimate);
}

/* The format has no escapes, so ';' becomes ':', and a control code a blank. */
static void put_frame(struct prof_sink *out, struct prof_span name)
{
	char *at = prof_sink_room(out, 2 * name.size);

	if (!at)
		return;
	while (name.size) {
		if (*name.at >= ' ' && *name.at < 0x7f && *name.at != ';') {
			*at++ = *name.at++;
			name.size--;
			continue;
		}

		uint32_t character = prof_utf8_next(&name);

		at += prof_utf8_put(at, character == ';'             ? ':'
					: prof_is_control(character) ? ' '
								     : character);
	}
	prof_sink_keep(out, at);
}

/* Whether @name, once its control codes have become blanks, would be read as a comment. */
static bool would_start_comment(struct prof_span name)
{
	struct prof_span rest = name;

	if (!prof_span_skip(&rest, "#") && !prof_span_skip(&rest, "//"))
		return false;
	return prof_folded_is_comment(name) || prof_is_control(prof_utf8_next(&rest));
}

static prof_error *put_line(struct writer *writer, prof_id path, int64_t cost)
{
	const struct prof_span *strings = writer->job.view.profile->strings.list.at;

	for (; path != PROF_NONE && writer->line_labels.count < writer->depth;
	     path = caller_of(writer, path))
		PROF_TRY(PROF_APPEND(&writer->line_labels, writer->paths.at[path].frame));
	for (size_t i = 0; i < writer->line_labels.count; i++)
		prof_fetch(strings[writer->labels.list.at[writer->line_labels.at[i]] >> 32].at);
	for (bool is_first = true; writer->line_labels.count; is_first = false) {
		uint64_t label =
			writer->labels.list.at[writer->line_labels.at[--writer->line_labels.count]];
		struct prof_span name = strings[label >> 32];

		/* A leading blank is not part of a name, and keeps it from starting a comment. */
		if (!is_first || would_start_comment(name))
			prof_put_char(writer->job.out, is_first ? ' ' : ';');
		put_frame(writer->job.out, name);
		if ((prof_id)label != PROF_NO_TEXT)
			put_frame(writer->job.out, strings[(prof_id)label]);
	}
	prof_put_char(writer->job.out, ' ');
	prof_put_integer(writer->job.out, cost);
	prof_put_char(writer->job.out, '\n');
	return NULL;
}

/* A path misses the cache at each of its branches. Followed side by side, many miss at once. */
static void fetch_lines(const struct writer *writer, size_t first)
{
	size_t count = PROF_MIN(writer->lines.keys.list.count - first, FETCHED_LINES);
	prof_id paths[FETCHED_LINES];

	for (size_t i = 0; i < count; i++)
		paths[i] = (prof_id)writer->lines.keys.list.at[first + i];
	for (size_t left = 0; count; count = left, left = 0) {
		for (size_t i = 0; i < count; i++) {
			prof_id caller = caller_of(writer, paths[i]);

			if (caller == PROF_NONE)
				continue;
			prof_fetch(&writer->paths.at[caller]);
			paths[left++] = caller;
		}
	}
}

static prof_error *write_lines(struct writer *writer)
{
	const struct prof_tally *lines = &writer->lines;
	struct prof_export *job = &writer->job;

	PROF_TRY(prof_open_stack_export(job, losses_of(job->profile), &writer->depth));
	if (prof_option_given(job->opts, PROF_OPT_SHOW) && job->events.count > 1)
		return prof_fail(PROF_ERR_USAGE, "folded stacks hold one event; give --show one");
	/* Other tools would skip such lines, and show a wrong total. */
	PROF_TRY(prof_refuse_negative(job, (prof_id)job->view.event, "folded stacks"));
	PROF_TRY(gather_lines(writer));
	if (needs_remarks(writer))
		put_remarks(job);
	for (size_t line = 0; line < lines->keys.list.count && !writer->job.out->failure; line++) {
		if (line % FETCHED_LINES == 0)
			fetch_lines(writer, line);
		PROF_TRY(
			put_line(writer, (prof_id)lines->keys.list.at[line], lines->sums.at[line]));
	}
	return NULL;
}

prof_error *prof_write_folded(const prof_profile *profile, const prof_options *opts,
			      struct prof_sink *out)
{
	struct writer writer = {.job = prof_export_to(out, profile, opts), .lines.width = 1};
	prof_error *err = write_lines(&writer);

	free(writer.line_labels.at);
	free(writer.label_of_frame);
	free(writer.path_of_stack);
	prof_keys_clear(&writer.labels);
	prof_tally_clear(&writer.lines);
	free(writer.paths.at);
	prof_index_clear(&writer.branches);
	prof_export_close(&writer.job);
	return err;
}
