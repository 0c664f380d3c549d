/* Which snapshots a view holds: the options pid, thread, part and snapshot. */
#include "libprof/analysis/selection/steps.h"

#include "libprof/base/keys.h"
#include "libprof/table/wording.h"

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
	if (!err && known.list.count)
		err = prof_fail(PROF_ERR_USAGE, "there is no %s %zu; the profile has %s %s",
				label->noun, wanted, label->noun, prof_sink_text(&list));
	else if (!err)
		err = prof_fail(PROF_ERR_USAGE, "there is no %s %zu; the profile records no %ss%s",
				label->noun, wanted, label->noun, label->advice);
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

static int64_t total_of(const struct prof_view *view, size_t slice)
{
	return prof_snapshot_totals(view->profile, view->slices.at[slice].snapshot)[view->event];
}

/* The greatest slice, or the slice count if there is none. A running total's is the latest. */
static size_t greatest_slice(const struct prof_view *view, bool only_detailed, bool by_lateness)
{
	size_t best = view->slices.count;

	for (size_t i = 0; i < view->slices.count; i++) {
		if (only_detailed && !prof_slice_snapshot(view, i)->detailed)
			continue;
		if (best == view->slices.count || by_lateness ||
		    total_of(view, i) > total_of(view, best))
			best = i;
	}
	return best;
}

static void name_heap(struct prof_sink *sink, const struct prof_view *view, size_t slice,
		      int64_t peak)
{
	const prof_profile *profile = view->profile;
	const struct prof_snapshot *snapshot = prof_slice_snapshot(view, slice);

	if (snapshot->pid || snapshot->input >= profile->inputs.count)
		prof_printf(sink, "pid %" PRIu32, snapshot->pid);
	else
		prof_put_name(sink, profile->inputs.at[snapshot->input].path);
	prof_printf(sink, " (%s)", prof_amount(peak, profile->events.at[view->event].unit).text);
}

/* Say that only the heap of @best is shown. Each of @peaks is another heap's greatest slice. */
static prof_error *note_other_heaps(const struct prof_view *view, const prof_options *opts,
				    size_t best, const size_t *peaks, size_t count)
{
	struct prof_sink note = {0};
	bool have_pids = true, have_files = true;
	size_t named = 0;

	name_heap(&note, view, best, total_of(view, best));
	for (size_t i = 0; i < count && named < MOST_NAMED; i++) {
		uint32_t pid = prof_slice_snapshot(view, peaks[i])->pid;

		if (peaks[i] == best)
			continue;
		have_pids &= pid && pid != prof_slice_snapshot(view, best)->pid;
		have_files &= prof_slice_snapshot(view, peaks[i])->input !=
			      prof_slice_snapshot(view, best)->input;
		prof_put(&note, named++ ? ", " : "; the rest: ");
		name_heap(&note, view, peaks[i], total_of(view, peaks[i]));
	}
	if (named < count - 1)
		prof_printf(&note, " and %zu more", count - 1 - named);
	prof_note(opts, "showing the greatest of %zu heaps, %s%s", count, prof_sink_text(&note),
		  have_pids    ? "; choose one with --pid"
		  : have_files ? "; choose one by passing its file alone"
			       : "");
	return prof_sink_close(&note, NULL);
}

/* Heaps of different processes do not add up: each has its own clock. */
static prof_error *keep_greatest_heap(struct prof_view *view, const prof_options *opts)
{
	size_t best = greatest_slice(view, false, false), count = 0;
	uint32_t chosen = prof_slice_snapshot(view, best)->series;
	PROF_ARRAY(size_t) peaks = {0};
	struct prof_keys series = {0};
	prof_error *err = NULL;
	prof_id id;

	for (size_t i = 0; i < view->slices.count && !err; i++) {
		if ((err = prof_keys_add(&series, prof_slice_snapshot(view, i)->series, &id)))
			break;
		if (id >= peaks.count)
			err = PROF_APPEND(&peaks, i);
		else if (total_of(view, i) > total_of(view, peaks.at[id]))
			peaks.at[id] = i;
	}
	view->origin.one_of_many = peaks.count > 1;
	if (!err && peaks.count > 1)
		err = note_other_heaps(view, opts, best, peaks.at, peaks.count);
	for (size_t i = 0; i < view->slices.count; i++) {
		if (prof_slice_snapshot(view, i)->series == chosen)
			view->slices.at[count++] = view->slices.at[i];
	}
	view->slices.count = count;
	prof_keys_clear(&series);
	free(peaks.at);
	return err;
}

static bool is_running_total(const struct prof_view *view)
{
	return view->profile->events.at[view->event].rule == PROF_RUNNING_TOTAL;
}

static void survey(struct prof_view *view)
{
	struct prof_view_origin *origin = &view->origin;

	origin->snapshot_count = view->slices.count;
	for (size_t i = 0; i < view->slices.count; i++)
		origin->detailed_count += prof_slice_snapshot(view, i)->detailed;
	origin->peak_number = greatest_slice(view, false, is_running_total(view));
	origin->peak = view->slices.at[origin->peak_number].snapshot;
}

static prof_error *keep_one(struct prof_view *view, const char *which)
{
	struct prof_view_origin *origin = &view->origin;
	bool last = strcmp(which, "last") == 0;
	uint64_t number;

	if (last || strcmp(which, "peak") == 0) {
		last |= is_running_total(view);
		number = greatest_slice(view, origin->detailed_count > 0, last);
		origin->reason = last ? "last" : "greatest";
	} else if (!prof_parse_u64(prof_span_of(which), &number)) {
		return prof_fail(PROF_ERR_USAGE,
				 "--snapshot: expected peak, last or a number, found \"%.60s\"",
				 which);
	} else if (number >= view->slices.count) {
		return prof_fail(
			PROF_ERR_USAGE,
			"there is no snapshot %" PRIu64 "; they run from 0 to %zu%s", number,
			view->slices.count - 1,
			prof_is_heap(view->profile) ? "" : ". --part takes the number of a dump");
	}
	origin->number = number;
	view->slices.at[0] = view->slices.at[number];
	view->slices.count = 1;
	return NULL;
}

prof_error *prof_select_snapshots(struct prof_view *view, const prof_options *opts,
				  bool whole_series)
{
	bool is_heap = prof_is_heap(view->profile);

	PROF_TRY(PROF_EXTEND(&view->slices, view->profile->snapshots.count, 0));
	for (size_t i = 0; i < view->slices.count; i++)
		view->slices.at[i].snapshot = (prof_id)i;
	for (size_t i = 0; i < PROF_COUNT(labels); i++) {
		if (prof_option_given(opts, labels[i].key))
			PROF_TRY(keep_labelled(view, &labels[i],
					       prof_option_count(opts, labels[i].key, 0)));
	}
	if (is_heap)
		PROF_TRY(keep_greatest_heap(view, opts));
	survey(view);
	if (whole_series || !(is_heap || prof_option_given(opts, PROF_OPT_SNAPSHOT)))
		return NULL;
	PROF_TRY(keep_one(view, prof_option_text(opts, PROF_OPT_SNAPSHOT, "peak")));
	if (is_heap)
		view->snapshot = view->slices.at[0].snapshot;
	return NULL;
}
