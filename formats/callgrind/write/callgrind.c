/* Callgrind files, for KCachegrind and callgrind_annotate alike: the parts, and their headers. */
#include "formats/callgrind/write/common.h"
#include "formats/callgrind/write/part.h"
#include "formats/export/losses.h"
#include "formats/remarks.h"
#include "formats/writers.h"

#define KCACHEGRIND_MOST_EVENTS 200

static const struct prof_remark_style comment = {"# ", "\n", '\0'};

struct file {
	struct prof_export job;
	bool keeps_parts;
	struct prof_parts parts;
	uint32_t pid;                 /* that the next part would inherit */
	struct prof_strings summands; /* the names that KCachegrind knows */

	/* For a profile with stacks. */
	struct prof_part_stacks stacks;
};

/* Take a name, as KCachegrind scans one, or a number off @rest. */
static struct prof_span take_token(struct prof_span *rest)
{
	struct prof_span token = *rest = prof_span_trim(*rest);
	const char *allowed = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

	token.size = PROF_MIN(rest->size, strspn(token.at, allowed));
	*rest = prof_span_trim(prof_span_between(prof_span_end(token), prof_span_end(*rest)));
	return token;
}

static bool is_plain_name(const char *name)
{
	struct prof_span rest = prof_span_of(name);

	return !prof_is_digit(*name) && take_token(&rest).size == strlen(name);
}

/* Whether @formula is a series of "[+|-] [integer [*]] name". KCachegrind misreads all else. */
static bool suits_kcachegrind(const struct file *file, const struct prof_definition *formula)
{
	struct prof_span rest = prof_span_trim(prof_span_of(formula->formula));
	uint64_t factor;

	prof_span_skip(&rest, "-");
	do {
		struct prof_span name = take_token(&rest);

		if (prof_parse_u64(name, &factor) && factor <= INT32_MAX) {
			prof_span_skip(&rest, "*");
			name = take_token(&rest);
		}
		if (prof_strings_find(&file->summands, name) == PROF_NONE)
			return false;
	} while (prof_span_skip(&rest, "+") || prof_span_skip(&rest, "-"));
	return !rest.size && is_plain_name(formula->name);
}

static void put_event_line(struct prof_sink *out, const struct prof_definition *event)
{
	prof_put(out, "event: ");
	prof_put_word(out, event->name);
	prof_put(out, *event->formula ? " = " : "");
	prof_put_name(out, event->formula);
	prof_put(out, *event->description ? " : " : "");
	prof_put_name(out, event->description);
	prof_put_char(out, '\n');
}

static prof_error *put_definitions(struct file *file)
{
	const struct prof_export *job = &file->job;
	prof_id id;

	for (size_t i = 0; i < job->events.count; i++) {
		const prof_event *event = &job->profile->events.at[job->events.at[i]];

		if (*event->description && !strpbrk(event->name, ":="))
			put_event_line(job->out, &(struct prof_definition){event->name, "",
									   event->description});
		if (is_plain_name(event->name))
			PROF_TRY(prof_strings_add(&file->summands, prof_span_of(event->name), &id));
	}
	for (size_t i = 0; i < job->formulas.count; i++) {
		const struct prof_definition *formula = &job->formulas.at[i];

		if (!suits_kcachegrind(file, formula)) {
			prof_put_formula_remark(job, &comment, formula);
			continue;
		}
		put_event_line(job->out, formula);
		PROF_TRY(prof_strings_add(&file->summands, prof_span_of(formula->name), &id));
	}
	return NULL;
}

/* The labels of the first of @slices, but for those that the others do not share. */
static struct prof_snapshot shared_labels(const struct prof_export *job, struct prof_range slices)
{
	struct prof_snapshot labels = *prof_export_snapshot(job, slices.first);

	for (size_t i = 1; i < slices.count; i++) {
		const struct prof_snapshot *other = prof_export_snapshot(job, slices.first + i);

		labels.pid = other->pid == labels.pid ? labels.pid : 0;
		labels.thread = other->thread == labels.thread ? labels.thread : 0;
		labels.part = other->part == labels.part ? labels.part : 0;
	}
	return labels;
}

/* KCachegrind begins a new part at "part:", so that comes before all else. */
static void put_labels(struct file *file, const struct prof_snapshot *labels, size_t number)
{
	struct prof_sink *out = file->job.out;

	if (labels->part || file->parts.count > 1)
		prof_printf(out, "part: %zu\n", labels->part ? labels->part : number);
	if (labels->pid || file->pid)
		prof_printf(out, "pid: %u\n", labels->pid);
	file->pid = labels->pid;
	if (labels->thread)
		prof_printf(out, "thread: %u\n", labels->thread);
	if (labels->command != PROF_NO_TEXT) {
		prof_put(out, "cmd: ");
		prof_put_name(out, prof_string(file->job.profile, labels->command));
		prof_put_char(out, '\n');
	}
}

/* Callgrind's own clock is in a description already. */
static bool needs_time(const struct prof_export *job, struct prof_range slices, double time)
{
	const char *unit = job->profile->time_unit;

	return (*unit || time != 0) && strcmp(unit, "basic blocks") != 0 && slices.count == 1 &&
	       !job->view.unit_suffix;
}

/* Whether there are no counts to write: stacks have none, or a conversion made them up before. */
static bool lacks_call_counts(const struct prof_export *job, struct prof_range slices)
{
	const prof_profile *profile = job->profile;
	prof_id remark = prof_strings_find(&profile->strings, prof_span_of(PROF_MADE_UP_COUNTS));

	if (profile->has_stacks)
		return !job->view.cell_calls;
	for (size_t i = slices.first; i < slices.first + (size_t)slices.count; i++) {
		struct prof_range lines = prof_export_snapshot(job, i)->descriptions;
		bool says_so = false;

		for (size_t line = lines.first; line < lines.first + (size_t)lines.count; line++)
			says_so |= profile->descriptions.at[line] == remark;
		if (!says_so)
			return false;
	}
	return true;
}

static prof_error *put_header(struct file *file, const struct prof_part *part,
			      struct prof_range slices, size_t number)
{
	const struct prof_export *job = &file->job;
	const prof_profile *profile = job->profile;
	struct prof_snapshot labels = shared_labels(job, slices);

	put_labels(file, &labels, number);
	PROF_TRY(prof_put_descriptions(job, slices));
	if (part->has_made_up_counts)
		prof_put(job->out, "desc: " PROF_MADE_UP_COUNTS "\n");
	if (number == 1) {
		prof_put_cost_remarks(job, &comment, true);
		if (profile->has_stacks || profile->has_recursion_levels)
			prof_put_remark(job, &comment, "recursion-levels", NULL);
	}
	if (needs_time(job, slices, labels.time)) {
		if (number == 1 && *profile->time_unit)
			prof_put_remark(job, &comment, "time-unit", profile->time_unit);
		prof_put_remark(job, &comment, "time", prof_shortest(labels.time).text);
	}
	prof_put(job->out,
		 profile->has_addresses ? "positions: instr line\n" : "positions: line\n");
	if (number == 1)
		PROF_TRY(put_definitions(file));
	prof_put_events_line(job);
	return NULL;
}

static prof_error *put_part(struct file *file, struct prof_range slices, size_t number)
{
	const struct prof_export *job = &file->job;
	const struct prof_slice *first = &job->view.slices.at[slices.first];
	const struct prof_slice *last = first + slices.count - 1;
	struct prof_range cells = {first->cells.first,
				   last->cells.first + last->cells.count - first->cells.first};
	struct prof_part part = {.has_made_up_counts = lacks_call_counts(job, slices)};
	int64_t *totals = NULL;
	prof_error *err;

	if ((err = job->view.has_stacks ? prof_part_from_stacks(&part, &file->stacks, cells)
					: prof_part_from_calls(&part, job, slices)))
		goto done;
	prof_put(job->out, number > 1 ? "\n" : "");
	if ((err = prof_sum_slices(&totals, job, slices)) ||
	    (err = put_header(file, &part, slices, number)))
		goto done;
	prof_put_totals_line(job, "summary", totals);
	if ((err = prof_put_part(job, &part, &file->parts)))
		goto done;
	prof_put_char(job->out, '\n');
	prof_put_totals_line(job, "totals", totals);
done:
	free(totals);
	prof_part_clear(&part);
	return err;
}

static prof_error *put_parts(struct file *file)
{
	const struct prof_export *job = &file->job;
	uint32_t count = (uint32_t)job->view.slices.count;
	size_t number = 0;

	prof_put(job->out,
		 "# callgrind format\nversion: 1\ncreator: libprof " PACKAGE_VERSION "\n");
	if (!file->keeps_parts)
		return put_part(file, (struct prof_range){0, count}, 1);
	for (uint32_t slice = 0; slice < count; slice++) {
		if (prof_export_snapshot(job, slice)->detailed)
			PROF_TRY(put_part(file, (struct prof_range){slice, 1}, ++number));
	}
	return NULL;
}

/* Flag the functions of unknown files that share their name with another. */
static prof_error *find_namesakes(bool **out, const prof_profile *profile)
{
	prof_id *first_of_name;

	if (!(*out = prof_zeroed(profile->functions.count, sizeof **out)))
		return prof_no_memory();
	PROF_TRY(prof_new_ids(&first_of_name, profile->strings.list.count));
	for (prof_id id = 0; id < profile->functions.count; id++) {
		prof_id *first = &first_of_name[profile->functions.at[id].name];

		if (profile->functions.at[id].file != PROF_NO_TEXT)
			continue;
		if (*first == PROF_NONE)
			*first = id;
		else
			(*out)[id] = (*out)[*first] = true;
	}
	free(first_of_name);
	return NULL;
}

/* The parts of one Callgrind file stay apart, so that nothing is lost. All else makes one part. */
static prof_error *decide_on_parts(struct file *file)
{
	const prof_profile *profile = file->job.profile;
	const prof_options *opts = file->job.opts;
	bool merges = prof_option_given(opts, PROF_OPT_MERGE);

	if (merges && prof_wants_all_snapshots(opts))
		return prof_fail(PROF_ERR_USAGE, "give --snapshot all or --merge, not both");
	file->keeps_parts = prof_wants_all_snapshots(opts) ||
			    (!merges && !prof_wants_one_snapshot(opts) &&
			     profile->inputs.count == 1 && prof_was_read_as(profile, "callgrind"));
	return NULL;
}

static prof_error *count_parts(struct file *file)
{
	const struct prof_export *job = &file->job;

	file->parts.count = !file->keeps_parts;
	for (size_t i = 0; i < job->view.slices.count && file->keeps_parts; i++)
		file->parts.count += prof_export_snapshot(job, i)->detailed;
	if (!file->parts.count)
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "no snapshot has details, so there are no functions to write; "
				 "massif and hp can hold the totals");
	return NULL;
}

static void note_limits(const struct file *file)
{
	const struct prof_export *job = &file->job;
	unsigned losses = PROF_LOSES_STACKS | PROF_LOSES_MARKS;

	prof_note_losses(&job->view, job->opts,
			 losses | (prof_export_is_reshaped(job) ? PROF_LOSES_JUMPS : 0));
	if (file->keeps_parts && file->parts.count < job->view.slices.count)
		prof_note(job->opts,
			  "the conversion drops the snapshots that have no details (%zu of %zu)",
			  job->view.slices.count - file->parts.count, job->view.slices.count);
	if (file->parts.count > 1 && prof_is_heap(job->profile))
		prof_note(job->opts,
			  "the %zu parts are moments of a heap, and do not add up: select one at a "
			  "time in KCachegrind",
			  file->parts.count);
	else if (file->parts.count > 1)
		prof_note(job->opts,
			  "the %zu parts stay apart; callgrind_annotate needs --merge, which adds "
			  "them up",
			  file->parts.count);
	if (job->events.count > KCACHEGRIND_MOST_EVENTS)
		prof_warn(job->opts, "KCachegrind reads at most %d events; --show picks some",
			  KCACHEGRIND_MOST_EVENTS);
}

static prof_error *write_file(struct file *file)
{
	struct prof_export *job = &file->job;

	PROF_TRY(decide_on_parts(file));
	PROF_TRY(prof_export_open(job, file->keeps_parts));
	PROF_TRY(count_parts(file));
	if (job->view.has_stacks) {
		PROF_TRY(prof_part_stacks_open(&file->stacks, &job->view));
		PROF_TRY(find_namesakes(&file->parts.namesakes, job->profile));
	}
	note_limits(file);
	return put_parts(file);
}

prof_error *prof_write_callgrind(const prof_profile *profile, const prof_options *opts,
				 struct prof_sink *out)
{
	struct file file = {.job = prof_export_to(out, profile, opts)};
	prof_error *err = write_file(&file);

	prof_export_close(&file.job);
	prof_strings_clear(&file.summands);
	prof_part_stacks_close(&file.stacks);
	free(file.parts.namesakes);
	prof_numbering_clear(&file.parts.functions);
	return err;
}
