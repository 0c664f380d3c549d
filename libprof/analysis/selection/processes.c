/* Which processes, threads and dumps a view holds: the options pid, thread and part. */
#include "libprof/analysis/selection/steps.h"

#include "libprof/analysis/timeline/window.h"
#include "libprof/base/amounts.h"
#include "libprof/base/keys.h"
#include "libprof/base/path.h"
#include "libprof/base/sink.h"
#include "libprof/base/units.h"
#include "libprof/model/machine-code.h"

#include <inttypes.h>

#define MOST_NAMED 10

static const struct label {
	enum prof_key key;
	const char *noun, *advice;
} labels[] = {
	{PROF_OPT_PID, "pid", ""},
	{PROF_OPT_THREAD, "thread", " (Callgrind does with --separate-threads=yes)"},
	{PROF_OPT_PART, "part", ""},
};

static uint32_t label_of(const struct prof_snapshot *snapshot, const struct label *label)
{
	return label->key == PROF_OPT_PID      ? snapshot->pid
	       : label->key == PROF_OPT_THREAD ? snapshot->thread
					       : snapshot->part;
}

static prof_error *no_such_label(const struct prof_view *view, const struct label *label,
				 size_t wanted)
{
	struct prof_keys known = {0};
	struct prof_sink list = {0};
	prof_error *err = NULL;
	prof_id id;

	for (size_t i = 0; i < view->slices.count && !err; i++) {
		uint32_t value = label_of(prof_slice_snapshot(view, i), label);

		if (value)
			err = prof_keys_add(&known, value, &id);
	}
	for (size_t i = 0; i < PROF_MIN(known.list.count, MOST_NAMED); i++)
		prof_printf(&list, "%s%" PRIu64, i ? ", " : "", known.list.at[i]);
	if (known.list.count > MOST_NAMED)
		prof_printf(&list, " and %zu more", known.list.count - MOST_NAMED);

	bool suits_callgrind = !view->has_stacks && prof_is_of_machine_code(view->profile);

	if (!err && known.list.count)
		err = prof_fail(PROF_ERR_USAGE, "there is no %s %zu; the profile has %s %s",
				label->noun, wanted, label->noun, prof_sink_text(&list));
	else if (!err)
		err = prof_fail(PROF_ERR_USAGE, "there is no %s %zu; the profile records no %ss%s",
				label->noun, wanted, label->noun,
				suits_callgrind ? label->advice : "");
	prof_keys_clear(&known);
	return prof_sink_close(&list, err);
}

static prof_error *keep_labelled(struct prof_view *view, const struct label *label, size_t wanted)
{
	size_t count = 0;

	for (size_t i = 0; i < view->slices.count; i++) {
		if (label_of(prof_slice_snapshot(view, i), label) == wanted)
			view->slices.at[count++] = view->slices.at[i];
	}
	if (!count)
		return no_such_label(view, label, wanted);
	view->slices.count = count;
	return NULL;
}

/* A heap, the dumps of one pid, or time samples, whose processes share the collector's clock. */
struct process {
	const struct prof_snapshot *snapshot; /* one of its own */
	int64_t size;                         /* its peak, or the sum of a flow */
};

static bool is_sampled_run(const struct prof_view *view)
{
	return prof_view_time_step(view) > 0;
}

static uint32_t process_of(const struct prof_view *view, const struct prof_snapshot *snapshot)
{
	return prof_is_heap(view->profile) || is_sampled_run(view) ? snapshot->series
								   : snapshot->pid;
}

static void name_process(struct prof_sink *sink, const struct prof_view *view,
			 const struct process *process)
{
	const prof_profile *profile = view->profile;
	const struct prof_snapshot *snapshot = process->snapshot;

	if ((snapshot->pid && !is_sampled_run(view)) || snapshot->input >= profile->inputs.count)
		prof_printf(sink, "pid %" PRIu32, snapshot->pid);
	else
		prof_put_name(sink, profile->inputs.at[snapshot->input].path);
	prof_printf(
		sink, " (%s)",
		prof_amount(process->size, prof_event_unit(&profile->events.at[view->event])).text);
}

static bool are_in_one_folder(const prof_profile *profile, const struct prof_snapshot *a,
			      const struct prof_snapshot *b)
{
	if (a->input == b->input)
		return true;

	struct prof_span first = prof_path_directory(profile->inputs.at[a->input].path);
	struct prof_span second = prof_path_directory(profile->inputs.at[b->input].path);

	return first.size == second.size && memcmp(first.at, second.at, first.size) == 0;
}

/* Say that only @chosen is shown, of the @count in @all. */
static prof_error *note_others(const struct prof_view *view, const prof_options *opts,
			       const struct process *chosen, const struct process *all,
			       size_t count)
{
	struct prof_sink note = {0};
	bool have_pids = !is_sampled_run(view), have_files = true, share_folder = true;
	size_t named = 0;

	name_process(&note, view, chosen);
	for (const struct process *other = all; other < all + count && named < MOST_NAMED;
	     other++) {
		if (other == chosen)
			continue;
		have_pids &= other->snapshot->pid && other->snapshot->pid != chosen->snapshot->pid;
		have_files &= other->snapshot->input != chosen->snapshot->input;
		share_folder &= are_in_one_folder(view->profile, other->snapshot, chosen->snapshot);
		prof_put(&note, named++ ? ", " : "; the rest: ");
		name_process(&note, view, other);
	}
	if (named < count - 1)
		prof_printf(&note, " and %zu more", count - 1 - named);
	prof_note(opts, "showing the greatest of %zu %s, %s%s%s", count,
		  prof_is_heap(view->profile) ? "heaps"
		  : is_sampled_run(view)      ? "runs"
					      : "processes",
		  prof_sink_text(&note),
		  have_pids    ? "; choose one with --pid"
		  : have_files ? "; choose one by passing its file alone"
			       : "",
		  have_files && !(have_pids && share_folder)
			  ? ", or put all on one timeline with --series"
			  : "");
	return prof_sink_close(&note, NULL);
}

/* Add the snapshot @id to the size of its process, which is one of @all. */
static prof_error *measure(struct process *all, struct prof_keys *numbers,
			   const struct prof_view *view, prof_id id)
{
	const struct prof_snapshot *snapshot = &view->profile->snapshots.at[id];
	int64_t total = prof_snapshot_totals(view->profile, id)[view->event];
	prof_id number;

	PROF_TRY(prof_keys_add(numbers, process_of(view, snapshot), &number));
	if (view->profile->events.at[view->event].rule == PROF_FLOW)
		all[number] = (struct process){snapshot, all[number].size + total};
	else if (!all[number].snapshot || total > all[number].size)
		all[number] = (struct process){snapshot, total};
	return NULL;
}

static void keep_process(struct prof_view *view, const struct process *process)
{
	size_t count = 0;

	for (size_t i = 0; i < view->slices.count; i++) {
		if (process_of(view, prof_slice_snapshot(view, i)) ==
		    process_of(view, process->snapshot))
			view->slices.at[count++] = view->slices.at[i];
	}
	view->slices.count = count;
}

/* Each process has its own clock, so their snapshots cannot be laid over each other. */
static prof_error *keep_greatest_process(struct prof_view *view, const prof_options *opts)
{
	struct prof_keys numbers = {0};
	struct process *all, *greatest;
	prof_error *err = NULL;

	PROF_TRY(PROF_NEW(&all, view->origin.snapshots.count));
	for (size_t i = 0; i < view->origin.snapshots.count && !err; i++)
		err = measure(all, &numbers, view, view->origin.snapshots.at[i]);
	greatest = all;
	for (size_t i = 1; i < numbers.list.count; i++)
		greatest = all[i].size > greatest->size ? &all[i] : greatest;
	view->origin.one_of_many = numbers.list.count > 1;
	if (!err && view->origin.one_of_many)
		err = note_others(view, opts, greatest, all, numbers.list.count);
	if (!err && greatest->snapshot)
		keep_process(view, greatest);
	prof_keys_clear(&numbers);
	free(all);
	return err;
}

prof_error *prof_select_processes(struct prof_view *view, const prof_options *opts, unsigned flags)
{
	PROF_TRY(PROF_EXTEND(&view->slices, view->profile->snapshots.count, 0));
	for (size_t i = 0; i < view->slices.count; i++)
		view->slices.at[i].snapshot = (prof_id)i;
	for (size_t i = 0; i < PROF_COUNT(labels); i++) {
		if (prof_option_given(opts, labels[i].key))
			PROF_TRY(keep_labelled(view, &labels[i],
					       prof_option_count(opts, labels[i].key, 0)));
	}
	if (!(flags & PROF_VIEW_AS_RECORDED))
		PROF_TRY(prof_read_window(view, opts));
	for (size_t i = 0; i < view->slices.count; i++) {
		if (prof_slice_in_window(view, i))
			PROF_TRY(PROF_APPEND(&view->origin.snapshots, view->slices.at[i].snapshot));
	}
	if (prof_is_heap(view->profile) ? !(flags & PROF_VIEW_EVERY_PROCESS)
					: flags & PROF_VIEW_ONE_PROCESS)
		return keep_greatest_process(view, opts);
	return NULL;
}
