/*
 * Massif files, for ms_print and Massif Visualizer alike. A heap over time gives a snapshot for
 * each moment. All else follows xtree, which gives a snapshot for each event.
 */
#include "formats/export/losses.h"
#include "formats/massif/write-tree.h"
#include "formats/writers.h"
#include "formats/xtree.h"
#include "libprof/analysis/calls/reshape.h"

#include <math.h>

#define HEAP_ROOT "(heap allocation functions) malloc/new/new[], --alloc-fns, etc."

/* Turned over, stacks share few frames. This bounds the trees guessed from one call graph. */
#define MOST_GUESSED_FRAMES 250000

/* There is one "desc:" line for them all. */
static const struct prof_remark_style appended = {"; ", "", ';'};

/* ms_print knows i, ms and B only. */
static const struct clock {
	const char *recorded, *written;
	double factor;
} clocks[] = {
	{"i", "i", 1},      {"ms", "ms", 1},         {"B", "B", 1},     {"s", "ms", 1000},
	{"instrs", "i", 1}, {"seconds", "ms", 1000}, {"bytes", "B", 1},
};

struct writer {
	struct prof_export job;
	struct prof_heap_tree tree;
	const struct clock *clock; /* NULL for a unit that goes in a remark */
	size_t snapshot_count;
};

struct snapshot {
	double time;
	int64_t heap, extra, stacks;
	const char *kind;
};

static inline void put_field(struct prof_sink *out, const char *before, int64_t value)
{
	prof_put(out, before);
	prof_put_integer(out, value);
}

static void put_snapshot(struct writer *w, const struct snapshot *snapshot)
{
	struct prof_sink *out = w->job.out;
	double time = snapshot->time;

	/* Rounded, since 0.007 * 1000 is not quite 7. */
	if (w->clock && w->clock->factor != 1)
		time = round(time * w->clock->factor * 1e6) / 1e6;
	put_field(out, "#-----------\nsnapshot=", (int64_t)w->snapshot_count++);
	prof_put(out, "\n#-----------\ntime=");
	prof_put_time(out, time, 0);
	put_field(out, "\nmem_heap_B=", snapshot->heap);
	put_field(out, "\nmem_heap_extra_B=", snapshot->extra);
	put_field(out, "\nmem_stacks_B=", snapshot->stacks);
	prof_put(out, "\nheap_tree=");
	prof_put(out, snapshot->kind);
	prof_put_char(out, '\n');
}

/* Finish the "desc:" line, and write the rest of the header. */
static void end_header(struct writer *w)
{
	const struct prof_export *job = &w->job;
	const char *unit = job->profile->time_unit;
	const char *command = prof_string(job->profile, prof_export_snapshot(job, 0)->command);

	for (size_t i = 0; i < PROF_COUNT(clocks); i++) {
		if (strcmp(unit, clocks[i].recorded) == 0)
			w->clock = &clocks[i];
	}
	if (*unit && !w->clock)
		prof_put_remark(job, &appended, "time-unit", unit);
	prof_put(job->out, "\ncmd: ");
	prof_put_name(job->out, *command ? command : "(unknown)");
	prof_printf(job->out, "\ntime_unit: %s\n", w->clock ? w->clock->written : "i");
}

static void note_unit(const struct prof_export *job, prof_id event)
{
	const prof_event *about = &job->profile->events.at[event];

	if (strcmp(about->unit, "bytes") != 0 || job->view.unit_suffix)
		prof_note(job->opts, "Massif's viewers will show %s as if it were bytes",
			  job->view.unit_suffix ? "spacetime" : about->name);
}

/* A heap over time */

static void put_series_header(struct writer *w)
{
	const struct prof_export *job = &w->job;
	const prof_profile *profile = job->profile;
	const prof_event *event = &profile->events.at[job->view.event];
	struct prof_range lines = prof_export_snapshot(job, 0)->descriptions;
	size_t written = 0;

	for (size_t i = 0; i < lines.count; i++) {
		const char *text = prof_string(profile, profile->descriptions.at[lines.first + i]);

		if (!prof_is_plain_description(text) || strstr(text, PROF_XTREE_DESCRIPTION))
			continue;
		prof_put(job->out, written++ ? "; " : "desc: ");
		prof_put_name(job->out, text);
	}
	if (!written)
		prof_put(job->out, "desc: (none)");
	if (strcmp(event->name, "bytes") != 0 || strcmp(event->unit, "bytes") != 0 ||
	    event->rule != PROF_LEVEL)
		prof_put_rule_remark(job, &appended, (prof_id)job->view.event);
	for (size_t i = 0; i < job->formulas.count && job->view.event_count == 1; i++)
		prof_put_formula_remark(job, &appended, &job->formulas.at[i]);
	if (job->view.estimate)
		prof_put_remark(job, &appended, "estimate", job->view.estimate);
	prof_put_closing_remark(job, &appended);
	end_header(w);
}

/* The slice that is to be marked, or SIZE_MAX. Massif's own marks stay as they are. */
static size_t find_peak(const struct prof_export *job)
{
	bool was_massif = prof_was_read_as(job->profile, "massif");
	size_t peak = SIZE_MAX;
	int64_t greatest = 0;

	for (size_t i = 0; i < job->view.slices.count; i++) {
		const struct prof_snapshot *snapshot = prof_export_snapshot(job, i);
		struct prof_range cells = job->view.slices.at[i].cells;
		int64_t total = 0;

		if (snapshot->marked_peak)
			return i;
		for (size_t cell = 0; cell < cells.count && !was_massif; cell++)
			total += prof_view_costs(&job->view, cells.first + cell)[job->view.event];
		if (snapshot->detailed && total > greatest) {
			greatest = total;
			peak = i;
		}
	}
	return peak;
}

static prof_error *put_moment(struct writer *w, size_t index, bool is_peak)
{
	const struct prof_view *view = &w->job.view;
	const prof_profile *profile = view->profile;
	const struct prof_slice *slice = &view->slices.at[index];
	const struct prof_snapshot *recorded = prof_export_snapshot(&w->job, index);
	struct snapshot snapshot = {.time = recorded->time, .kind = is_peak ? "peak" : "detailed"};

	PROF_TRY(prof_heap_tree_reset(&w->tree));
	for (size_t i = 0; i < slice->cells.count; i++) {
		size_t cell = slice->cells.first + i;
		int64_t amount = prof_view_costs(view, cell)[view->event];

		if (prof_view_frame(view, cell) == PROF_HEAP_ADMIN)
			snapshot.extra += amount;
		else if (prof_view_frame(view, cell) == PROF_STACK_MEMORY)
			snapshot.stacks += amount;
		else if (amount || view->event_count == 1)
			PROF_TRY(prof_heap_tree_add(&w->tree, cell, amount, SIZE_MAX));
	}
	snapshot.heap = w->tree.nodes.at[0].amount;
	if (!recorded->detailed) {
		snapshot.heap = prof_snapshot_totals(profile, slice->snapshot)[view->event] -
				snapshot.extra - snapshot.stacks;
		snapshot.kind = "empty";
	}
	put_snapshot(w, &snapshot);
	if (!recorded->detailed)
		return NULL;
	return prof_heap_tree_put(&w->tree, *profile->root_label ? profile->root_label : HEAP_ROOT,
				  NULL);
}

static prof_error *put_series(struct writer *w, unsigned losses)
{
	struct prof_export *job = &w->job;
	size_t peak = find_peak(job);

	PROF_TRY(prof_check_series(job, "massif"));
	if (job->view.event_count > 1)
		losses |= PROF_LOSES_EVENTS | PROF_LOSES_FORMULAS;
	prof_note_losses(&job->view, job->opts,
			 losses | (job->view.has_stacks ? 0 : PROF_LOSES_CALLERS));
	note_unit(job, (prof_id)job->view.event);
	put_series_header(w);
	for (size_t i = 0; i < job->view.slices.count; i++) {
		if (prof_export_has_moment(job, i))
			PROF_TRY(put_moment(w, i, i == peak));
	}
	return NULL;
}

/* A tree for each event */

/* If the guessed stacks of @event pass their bound: the frames allowed to each unit of cost. */
static double frames_per_cost(const struct prof_export *job, prof_id event)
{
	const struct prof_view *view = &job->view;
	double allowed = (double)MOST_GUESSED_FRAMES / (double)job->events.count, wanted = 0;

	for (size_t cell = 0; cell < view->cell_count && !job->profile->has_stacks; cell++) {
		if (prof_view_costs(view, cell)[event])
			wanted += view->stacks[view->keys[cell]].depth;
	}
	return wanted > allowed ? allowed / (double)view->totals[event] : INFINITY;
}

static prof_error *put_event(struct writer *w, prof_id event, double frames_each)
{
	const struct prof_view *view = &w->job.view;
	const prof_event *about = &view->profile->events.at[event];

	PROF_TRY(prof_heap_tree_reset(&w->tree));
	for (size_t cell = 0; cell < view->cell_count; cell++) {
		int64_t amount = prof_view_costs(view, cell)[event];
		double callers = fmin((double)amount * frames_each, PROF_MOST_FRAMES);

		if (amount)
			PROF_TRY(prof_heap_tree_add(&w->tree, cell, amount, 1 + (size_t)callers));
	}
	put_snapshot(w, &(struct snapshot){.time = prof_export_snapshot(&w->job, 0)->time,
					   .heap = w->tree.nodes.at[0].amount,
					   .kind = "detailed"});
	return prof_heap_tree_put(&w->tree, about->name, about->description);
}

static prof_error *put_events(struct writer *w, unsigned losses)
{
	struct prof_export *job = &w->job;
	bool is_cut = false;

	for (size_t i = 0; i < job->events.count; i++)
		PROF_TRY(prof_refuse_negative(job, job->events.at[i], "massif"));
	PROF_TRY(prof_expand_calls(&job->view));
	prof_note_losses(&job->view, job->opts, losses | PROF_LOSES_CALL_COUNTS | PROF_LOSES_PARTS);
	note_unit(job, (prof_id)job->view.event);
	prof_put(job->out, "desc: " PROF_XTREE_DESCRIPTION);
	prof_put_cost_remarks(job, &appended, false);
	for (size_t i = 0; i < job->formulas.count; i++)
		prof_put_formula_remark(job, &appended, &job->formulas.at[i]);
	end_header(w);
	for (size_t i = 0; i < job->events.count; i++) {
		double frames_each = frames_per_cost(job, job->events.at[i]);

		is_cut = is_cut || !isinf(frames_each);
		PROF_TRY(put_event(w, job->events.at[i], frames_each));
	}
	if (is_cut)
		prof_note(job->opts,
			  "cheap stacks lose their outer callers, to keep the file small");
	return NULL;
}

/* A label has room for a file or an object, but not for both. */
static unsigned losses_of_labels(const prof_profile *profile)
{
	for (size_t i = 0; i < profile->functions.count; i++) {
		if (profile->functions.at[i].file != PROF_NO_TEXT &&
		    profile->functions.at[i].object != PROF_NO_TEXT)
			return PROF_LOSES_OBJECTS;
	}
	return 0;
}

static bool is_over_time(const prof_profile *profile, const prof_options *opts)
{
	if (!prof_is_heap_over_time(profile) || prof_option_given(opts, PROF_OPT_SPACETIME))
		return false;
	return !prof_wants_one_snapshot(opts) ||
	       (profile->has_stacks && profile->events.count == 1);
}

static prof_error *write_file(struct writer *w)
{
	struct prof_export *job = &w->job;
	bool over_time = is_over_time(job->profile, job->opts);
	unsigned losses = losses_of_labels(job->profile) | PROF_LOSES_JUMPS | PROF_LOSES_MARKS;

	if (prof_is_coverage(job->profile))
		return prof_fail(
			PROF_ERR_UNSUITABLE,
			"coverage has no amounts that add up along stacks, so it cannot be "
			"written as massif; lcov, cobertura, callgrind and cachegrind work");
	PROF_TRY(prof_export_open(job, over_time && !prof_wants_one_snapshot(job->opts)));
	return over_time ? put_series(w, losses) : put_events(w, losses);
}

prof_error *prof_write_massif(const prof_profile *profile, const prof_options *opts,
			      struct prof_sink *out)
{
	struct writer w = {.job = prof_export_to(out, profile, opts), .tree.job = &w.job};
	prof_error *err = write_file(&w);

	prof_heap_tree_clear(&w.tree);
	prof_export_close(&w.job);
	return err;
}
