#include "libprof/questions/explain.h"

#include "libprof/analysis/timeline/window.h"
#include "libprof/base/units.h"
#include "libprof/questions/explain.h"
#include "libprof/table/wording.h"

#include <inttypes.h>
#include <math.h>

static void add_property(prof_table *table, const char *group, const char *key, prof_value value)
{
	prof_table_add_property(
		table, (struct prof_column){.group = group, .key = key, .audience = PROF_PROGRAMS},
		value);
}

static struct prof_digits amount(const struct prof_view *view, int64_t value)
{
	return prof_amount(
		value,
		view->unit_suffix ? NULL : prof_event_unit(&view->profile->events.at[view->event]));
}

static struct prof_digits time_words(double time)
{
	return floor(time) == time && fabs(time) < 9e18 ? prof_amount((int64_t)time, NULL)
							: prof_shortest(time);
}

/* " of pid 42", where there are other heaps. */
static const char *whose(const struct prof_view *view, prof_table *table)
{
	uint32_t pid = prof_slice_snapshot(view, 0)->pid;

	return view->origin.one_of_many && pid ? prof_table_printf(table, " of pid %" PRIu32, pid)
					       : "";
}

static void caption_snapshot(const struct prof_view *view, prof_table *table)
{
	const struct prof_view_origin *origin = &view->origin;
	double time = view->profile->snapshots.at[view->snapshot].time;
	bool some_lack_detail =
		origin->detailed_count && origin->detailed_count < origin->snapshot_count;
	const char *why = "";

	if (origin->reason && some_lack_detail)
		why = prof_table_printf(table, ": the %s of the %zu detailed among %zu",
					origin->reason, origin->detailed_count,
					origin->snapshot_count);
	else if (origin->reason)
		why = prof_table_printf(table, ": the %s of %zu", origin->reason,
					origin->snapshot_count);

	struct prof_digits when = time_words(time);
	const char *unit = prof_time_unit_words(view->profile->time_unit);

	if (view->profile->is_series)
		prof_table_caption(table, "Snapshot %zu, from %s%s", origin->number,
				   prof_string(view->profile, prof_slice_snapshot(view, 0)->point),
				   why);
	else if (strcmp(unit, "dumps") == 0)
		prof_table_caption(table, "Snapshot %zu%s, in dump %s%s", origin->number,
				   whose(view, table), when.text, why);
	else
		prof_table_caption(table, "Snapshot %zu%s, at %s %s%s", origin->number,
				   whose(view, table), when.text, unit, why);
}

static void explain_snapshot(const struct prof_view *view, prof_table *table, bool names_it)
{
	const struct prof_view_origin *origin = &view->origin;
	const struct prof_snapshot *snapshot = &view->profile->snapshots.at[view->snapshot];
	int64_t total = prof_snapshot_totals(view->profile, view->snapshot)[view->event];
	int64_t peak = prof_snapshot_totals(view->profile, origin->peak)[view->event];

	add_property(table, "snapshot", "number", prof_integer((int64_t)origin->number));
	add_property(table, "snapshot", "time", prof_real(snapshot->time));
	add_property(table, "snapshot", "pid",
		     snapshot->pid ? prof_integer(snapshot->pid) : prof_null());
	add_property(table, "snapshot", "detailed", prof_boolean(snapshot->detailed));
	if (names_it && (origin->snapshot_count > 1 || view->window.is_given))
		caption_snapshot(view, table);
	else if (*whose(view, table))
		prof_table_caption(table, "The heap%s", whose(view, table));

	if (!snapshot->detailed && origin->detailed_count)
		prof_table_caption(table, "It is not detailed, so only its total is known; "
					  "`proftool info` lists those that are");
	else if (!snapshot->detailed)
		prof_table_caption(table, "No snapshot is detailed, so only totals are known; "
					  "record with --detailed-freq=1");
	else if (origin->reason && strcmp(origin->reason, "greatest") == 0 && peak > total)
		prof_table_caption(table, "The true peak, %s in snapshot %zu, is not detailed",
				   amount(view, peak).text, origin->peak_number);
}

/* Where costs add up, --snapshot takes one dump, or one step of time, of one thread. */
static void explain_piece(const struct prof_view *view, prof_table *table)
{
	const struct prof_snapshot *snapshot = prof_slice_snapshot(view, 0);
	const char *which = "";

	if (snapshot->part)
		which = prof_table_printf(table, ", dump %" PRIu32, snapshot->part);
	else if (prof_view_time_step(view) > 0)
		which = prof_table_printf(table, ", around %s s", time_words(snapshot->time).text);
	if (snapshot->thread)
		which = prof_table_printf(table, "%s, thread %" PRIu32, which, snapshot->thread);
	if (snapshot->pid)
		which = prof_table_printf(table, "%s, pid %" PRIu32, which, snapshot->pid);
	prof_table_caption(table, "Only one of %zu snapshots%s", view->origin.snapshot_count,
			   which);
}

static void explain_spacetime(const struct prof_view *view, prof_table *table)
{
	const prof_event *event = &view->profile->events.at[view->event];

	add_property(table, "spacetime", "time_unit", prof_text(view->profile->time_unit));
	add_property(table, "spacetime", "time_step",
		     prof_real(pow(10, view->origin.time_exponent)));
	prof_table_caption(table, "Spacetime over the %zu snapshots%s, in %s%s",
			   view->origin.snapshot_count, whose(view, table),
			   *event->unit ? event->unit : event->name, view->unit_suffix);
}

static void explain_focus(const struct prof_view *view, prof_table *table)
{
	const prof_event *events = view->profile->events.at;
	int64_t part = view->totals[view->event], whole = view->origin.whole[view->event];

	for (size_t i = 0; i < view->event_count; i++)
		add_property(table, "unfocused_totals", events[i].name,
			     prof_integer(view->origin.whole[i]));
	if (whole)
		prof_table_caption(table, "In focus: %s of %s (%s of all %s)",
				   amount(view, part).text, amount(view, whole).text,
				   prof_percent((double)part / (double)whole).text,
				   events[view->event].name);
}

static void explain_window(const struct prof_view *view, prof_table *table)
{
	const char *unit = prof_view_time_unit(view);
	struct prof_window span = {view->origin.first_time, view->origin.last_time, true};

	if (prof_view_time_step(view) > 0)
		span = prof_span_of_steps(view, span.start, span.end);

	struct prof_digits first = time_words(span.start), last = time_words(span.end);

	add_property(table, "window", "start", prof_real(span.start));
	add_property(table, "window", "end", prof_real(span.end));
	if (strcmp(unit, "dumps") == 0)
		prof_table_caption(table, "From dump %s to dump %s", first.text, last.text);
	else if (prof_is_ordinal(unit))
		prof_table_caption(table, "From input %s to input %s", first.text, last.text);
	else
		prof_table_caption(table, "From %s to %s %s", first.text, last.text,
				   prof_time_unit_words(unit));
}

/* The names of the events that have @rule; "" if none has. */
static const char *events_with_rule(const struct prof_view *view, prof_table *table, prof_rule rule)
{
	const char *names = "";

	for (size_t i = 0; i < view->event_count; i++) {
		if (view->profile->events.at[i].rule == rule)
			names = prof_table_printf(table, "%s%s%s", names, *names ? ", " : "",
						  view->profile->events.at[i].name);
	}
	return names;
}

/* They could be taken for what happened within the window. */
static void explain_running_totals(const struct prof_view *view, prof_table *table)
{
	const char *names = events_with_rule(view, table, PROF_RUNNING_TOTAL);

	if (*names && view->window.start > 0)
		prof_table_caption(table, "Counted since the run began, not since --start: %s",
				   names);
}

/* Name the events that are not those of the view's one snapshot. */
static void explain_rules(const struct prof_view *view, prof_table *table)
{
	static const char *const sources[] = {[PROF_FLOW] = "Added up over all snapshots",
					      [PROF_LEVEL] = "From the peak",
					      [PROF_RUNNING_TOTAL] = "From the last snapshot"};

	for (prof_rule rule = PROF_FLOW; rule <= PROF_RUNNING_TOTAL; rule++) {
		const char *names = events_with_rule(view, table, rule);

		if (*names && view->origin.snapshot_by_rule[rule] != view->snapshot)
			prof_table_caption(table, "%s: %s", sources[rule], names);
	}
}

static void explain(const struct prof_view *view, prof_table *table, bool names_snapshot)
{
	if (view->window.is_given)
		explain_window(view, table);
	if (view->snapshot != PROF_NONE)
		explain_snapshot(view, table, names_snapshot);
	else if (view->origin.is_picked && view->origin.snapshot_count > 1)
		explain_piece(view, table);
	if (view->window.is_given)
		explain_running_totals(view, table);
	if (view->origin.mixes_snapshots)
		explain_rules(view, table);
	if (view->unit_suffix)
		explain_spacetime(view, table);
	if (view->origin.whole)
		explain_focus(view, table);
	if (view->estimate) {
		add_property(table, NULL, "estimated", prof_boolean(true));
		prof_table_caption(table, "An estimate: %s", view->estimate);
	}
}

void prof_view_explain(const struct prof_view *view, prof_table *table)
{
	explain(view, table, true);
}

void prof_view_qualify(const struct prof_view *view, prof_table *table)
{
	explain(view, table, false);
}
