/* Which snapshots of its processes a view adds up: the option "snapshot", and the events' rules. */
#include "libprof/analysis/selection/steps.h"

#include "libprof/analysis/timeline/timeline.h"
#include "libprof/base/amounts.h"
#include "libprof/base/number.h"
#include "libprof/base/units.h"

#include <inttypes.h>
#include <math.h>

static prof_rule rule_of(const struct prof_view *view, size_t event)
{
	return view->profile->events.at[event].rule;
}

/* The view's event if it has @rule, or else the first that has: in the same unit, if any is. */
static size_t event_with_rule(const struct prof_view *view, prof_rule rule)
{
	const prof_event *events = view->profile->events.at;
	size_t found = PROF_NONE;

	for (size_t event = view->event_count; event--;) {
		bool is_better = found == PROF_NONE ||
				 strcmp(events[event].unit, events[view->event].unit) == 0 ||
				 strcmp(events[found].unit, events[view->event].unit) != 0;

		if (events[event].rule == rule && is_better)
			found = event;
	}
	return events[view->event].rule == rule ? view->event : found;
}

static void keep_window(struct prof_view *view)
{
	size_t count = 0;

	for (size_t i = 0; i < view->slices.count; i++) {
		if (prof_slice_in_window(view, i))
			view->slices.at[count++] = view->slices.at[i];
	}
	view->slices.count = count;
}

static void find_span(struct prof_view *view)
{
	struct prof_view_origin *origin = &view->origin;

	origin->first_time = INFINITY;
	origin->last_time = -INFINITY;
	for (size_t i = 0; i < view->slices.count; i++) {
		if (!prof_slice_in_window(view, i))
			continue;
		origin->first_time = fmin(origin->first_time, prof_slice_time(view, i));
		origin->last_time = fmax(origin->last_time, prof_slice_time(view, i));
		origin->snapshot_count++;
		origin->detailed_count += prof_slice_snapshot(view, i)->detailed;
	}
}

/* The slices that stand out on the timeline of one event. A running total peaks at its last. */
struct landmarks {
	size_t first, peak, detailed_peak, last, before_exit;
};

static prof_error *find_landmarks(struct landmarks *out, const struct prof_view *view, size_t event)
{
	struct prof_timeline timeline;
	prof_error *err = prof_timeline_open(&timeline, view, event, PROF_BY_SNAPSHOT);

	if (!err) {
		size_t offset = prof_timeline_offset(&timeline), last = offset + timeline.last;
		size_t first = offset + prof_timeline_first(&timeline);

		*out = (struct landmarks){first, offset + timeline.peak,
					  offset + timeline.detailed_peak, last,
					  offset + timeline.before_exit};
		if (rule_of(view, event) == PROF_RUNNING_TOTAL &&
		    timeline.samples[timeline.last].total >= timeline.samples[timeline.peak].total)
			*out = (struct landmarks){first, last, last, last, last};
	}
	prof_timeline_close(&timeline);
	return err;
}

static prof_error *find_numbered(size_t *slice, const struct prof_view *view, const char *which)
{
	uint64_t number;

	if (!prof_parse_u64(prof_span_of(which), &number))
		return prof_fail(PROF_ERR_USAGE,
				 "--snapshot: expected before-exit, peak, first, last or a number, "
				 "found \"%.60s\"",
				 which);
	if (number >= view->slices.count)
		return prof_fail(
			PROF_ERR_USAGE,
			"there is no snapshot %" PRIu64 "; they run from 0 to %zu%s", number,
			view->slices.count - 1,
			prof_is_heap(view->profile) ? "" : ". --part takes the number of a dump");
	*slice = (size_t)number;
	if (!prof_slice_in_window(view, *slice))
		return prof_fail(PROF_ERR_USAGE,
				 "snapshot %" PRIu64 ", at %s, is not between --start and --end",
				 number, prof_shortest(prof_slice_time(view, *slice)).text);
	return NULL;
}

static void note_teardown(const struct prof_view *view, const struct landmarks *landmarks,
			  size_t event, const prof_options *opts)
{
	const char *unit = prof_event_unit(&view->profile->events.at[event]);

	prof_note(opts,
		  "the last snapshot was taken while the program freed its memory to exit: it has "
		  "%s, where --snapshot before-exit has %s",
		  prof_amount(prof_slice_totals(view, landmarks->last)[event], unit).text,
		  prof_amount(prof_slice_totals(view, landmarks->before_exit)[event], unit).text);
}

/* Set origin.number to the slice that @which names on the timeline of @event. */
static prof_error *find_named(struct prof_view *view, const char *which, size_t event,
			      const prof_options *opts)
{
	struct prof_view_origin *origin = &view->origin;
	bool is_peak = strcmp(which, "peak") == 0, is_last = strcmp(which, "last") == 0;
	bool is_first = strcmp(which, "first") == 0;
	bool is_named = is_peak || is_first || is_last || strcmp(which, "before-exit") == 0;
	struct landmarks landmarks = {0};

	/* The dumps of several threads and processes are in no order of time. */
	if (!prof_is_heap(view->profile) && is_named)
		keep_window(view);
	PROF_TRY(find_landmarks(&landmarks, view, event));
	origin->peak_number = landmarks.peak;
	origin->peak = view->slices.at[landmarks.peak].snapshot;
	if (!is_named)
		return find_numbered(&origin->number, view, which);
	if (is_peak) {
		origin->number = landmarks.detailed_peak;
		origin->reason = rule_of(view, event) == PROF_RUNNING_TOTAL &&
						 origin->number == landmarks.last
					 ? "last"
					 : "greatest";
	} else if (is_first) {
		origin->number = landmarks.first;
		origin->reason = "first";
	} else if (is_last || landmarks.before_exit == landmarks.last) {
		origin->number = landmarks.last;
		origin->reason = "last";
	} else {
		origin->number = landmarks.before_exit;
		origin->reason = "last before the teardown,";
	}
	if (is_last && landmarks.before_exit < landmarks.last)
		note_teardown(view, &landmarks, event, opts);
	return NULL;
}

static void keep_found(struct prof_view *view)
{
	view->slices.at[0] = view->slices.at[view->origin.number];
	view->slices.count = 1;
	if (prof_is_heap(view->profile))
		view->snapshot = view->slices.at[0].snapshot;
}

/* Levels stand at their peak and running totals at the last snapshot. Flows add up. */
static prof_error *keep_by_rule(struct prof_view *view)
{
	struct prof_view_origin *origin = &view->origin;
	prof_id *by_rule = origin->snapshot_by_rule;
	bool has_flow = event_with_rule(view, PROF_FLOW) != PROF_NONE;
	size_t leading = view->event;

	by_rule[PROF_FLOW] = by_rule[PROF_UNION] = PROF_NONE;
	for (prof_rule rule = PROF_LEVEL; rule <= PROF_RUNNING_TOTAL; rule++) {
		size_t event = event_with_rule(view, rule);
		struct landmarks landmarks = {0};

		by_rule[rule] = PROF_NONE;
		if (event == PROF_NONE)
			continue;
		PROF_TRY(find_landmarks(&landmarks, view, event));
		by_rule[rule] = view->slices.at[landmarks.detailed_peak].snapshot;
		if (rule_of(view, leading) == PROF_FLOW)
			leading = event;
	}
	PROF_TRY(find_named(view, "peak", leading, NULL));
	keep_found(view);
	for (size_t i = 0; i < origin->snapshots.count; i++) {
		prof_id id = origin->snapshots.at[i];

		if (id != view->snapshot &&
		    (has_flow || id == by_rule[PROF_LEVEL] || id == by_rule[PROF_RUNNING_TOTAL]))
			PROF_TRY(PROF_APPEND(&view->slices, (struct prof_slice){.snapshot = id}));
	}
	origin->mixes_snapshots = view->slices.count > 1;
	return NULL;
}

prof_error *prof_select_snapshots(struct prof_view *view, const prof_options *opts, bool is_series)
{
	find_span(view);
	if (is_series)
		return NULL;
	if (prof_option_given(opts, PROF_OPT_SNAPSHOT)) {
		PROF_TRY(find_named(view, prof_option_text(opts, PROF_OPT_SNAPSHOT, ""),
				    view->event, opts));
		keep_found(view);
		view->origin.is_picked = true;
		return NULL;
	}
	if (prof_is_heap(view->profile))
		return keep_by_rule(view);
	keep_window(view);
	return NULL;
}
