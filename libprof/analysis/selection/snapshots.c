/* Which snapshots of its processes a view adds up: the option "snapshot", and the events' rules. */
#include "libprof/analysis/selection/steps.h"

#include "libprof/analysis/timeline/timeline.h"
#include "libprof/base/number.h"

#include <inttypes.h>
#include <math.h>

static prof_rule rule_of(const struct prof_view *view, size_t event)
{
	return view->profile->events.at[event].rule;
}

/* An event of @rule: the view's own, the default or the first. PROF_NONE if there is none. */
static size_t event_with_rule(const struct prof_view *view, prof_rule rule)
{
	if (rule_of(view, view->event) == rule)
		return view->event;
	if (rule_of(view, view->profile->default_event) == rule)
		return view->profile->default_event;
	for (size_t event = 0; event < view->event_count; event++) {
		if (rule_of(view, event) == rule)
			return event;
	}
	return PROF_NONE;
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

/* The slices that stand out on the timeline of one event. A running total's peak is its last. */
struct landmarks {
	size_t peak, detailed_peak, last;
};

static prof_error *find_landmarks(struct landmarks *out, const struct prof_view *view, size_t event)
{
	struct prof_timeline timeline;
	prof_error *err = prof_timeline_open(&timeline, view, event, PROF_BY_SNAPSHOT);

	if (!err) {
		size_t offset = prof_timeline_offset(&timeline), last = offset + timeline.last;

		*out = (struct landmarks){offset + timeline.peak, offset + timeline.detailed_peak,
					  last};
		if (rule_of(view, event) == PROF_RUNNING_TOTAL)
			*out = (struct landmarks){offset + timeline.count - 1, last, last};
	}
	prof_timeline_close(&timeline);
	return err;
}

static prof_error *find_numbered(size_t *slice, const struct prof_view *view, const char *which)
{
	uint64_t number;

	if (!prof_parse_u64(prof_span_of(which), &number))
		return prof_fail(PROF_ERR_USAGE,
				 "--snapshot: expected peak, last or a number, found \"%.60s\"",
				 which);
	if (number >= view->slices.count)
		return prof_fail(
			PROF_ERR_USAGE,
			"there is no snapshot %" PRIu64 "; they run from 0 to %zu%s", number,
			view->slices.count - 1,
			prof_is_heap(view->profile) ? "" : ". --part takes the number of a dump");
	if (!prof_slice_in_window(view, number))
		return prof_fail(PROF_ERR_USAGE,
				 "snapshot %" PRIu64 ", at %s, is not between --start and --end",
				 number, prof_shortest(prof_slice_time(view, number)).text);
	*slice = number;
	return NULL;
}

/* Set origin.number to the slice that @which names on the timeline of @event. */
static prof_error *find_named(struct prof_view *view, const char *which, size_t event)
{
	struct prof_view_origin *origin = &view->origin;
	bool is_peak = strcmp(which, "peak") == 0, is_last = strcmp(which, "last") == 0;
	struct landmarks landmarks = {0};

	/* The dumps of several threads and processes are in no order of time. */
	if (!prof_is_heap(view->profile) && (is_peak || is_last))
		keep_window(view);
	PROF_TRY(find_landmarks(&landmarks, view, event));
	origin->peak_number = landmarks.peak;
	origin->peak = view->slices.at[landmarks.peak].snapshot;
	if (!is_peak && !is_last)
		return find_numbered(&origin->number, view, which);
	origin->number = is_last ? landmarks.last : landmarks.detailed_peak;
	origin->reason =
		is_last || rule_of(view, event) == PROF_RUNNING_TOTAL ? "last" : "greatest";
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
	PROF_TRY(find_named(view, "peak", leading));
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
				    view->event));
		keep_found(view);
		return NULL;
	}
	if (prof_is_heap(view->profile))
		return keep_by_rule(view);
	keep_window(view);
	return NULL;
}
