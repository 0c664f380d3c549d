/* Saying which costs a view holds. */
#include "libprof/analysis/view/cells.h"

#include "libprof/questions/explain.h"
#include "libprof/table/wording.h"

#include <inttypes.h>
#include <math.h>

const char *prof_view_time_unit(const struct prof_view *view)
{
	static const struct {
		const char *recorded, *plain;
	} units[] = {{"i", "instructions"},
		     {"instrs", "instructions"},
		     {"B", "bytes of traffic"},
		     {"seconds", "s"},
		     {"", "time"}};

	for (size_t i = 0; i < PROF_COUNT(units); i++) {
		if (strcmp(view->profile->time_unit, units[i].recorded) == 0)
			return units[i].plain;
	}
	return view->profile->time_unit;
}

static void add_property(prof_table *table, const char *group, const char *key, prof_value value)
{
	prof_table_add_property(
		table, (struct prof_column){.group = group, .key = key, .audience = PROF_PROGRAMS},
		value);
}

static struct prof_digits amount(const struct prof_view *view, int64_t value)
{
	return prof_amount(value,
			   view->unit_suffix ? NULL : view->profile->events.at[view->event].unit);
}

/* " of pid 42", where there are other heaps. */
static const char *whose(const struct prof_view *view, prof_table *table)
{
	uint32_t pid = view->profile->snapshots.at[view->origin.peak].pid;

	return view->origin.one_of_many && pid ? prof_table_printf(table, " of pid %" PRIu32, pid)
					       : "";
}

static void caption_snapshot(const struct prof_view *view, prof_table *table)
{
	const struct prof_view_origin *origin = &view->origin;
	double time = view->profile->snapshots.at[view->snapshot].time;
	bool is_whole = floor(time) == time && fabs(time) < 9e18;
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

	struct prof_digits when = is_whole ? prof_amount((int64_t)time, NULL) : prof_shortest(time);
	const char *unit = prof_view_time_unit(view);

	if (strcmp(unit, "dumps") == 0)
		prof_table_caption(table, "Snapshot %zu%s, in dump %s%s", origin->number,
				   whose(view, table), when.text, why);
	else
		prof_table_caption(table, "Snapshot %zu%s, at %s %s%s", origin->number,
				   whose(view, table), when.text, unit, why);
}

static void explain_snapshot(const struct prof_view *view, prof_table *table)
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
	if (origin->snapshot_count > 1)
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

void prof_view_explain(const struct prof_view *view, prof_table *table)
{
	if (view->snapshot != PROF_NONE)
		explain_snapshot(view, table);
	if (view->unit_suffix)
		explain_spacetime(view, table);
	if (view->origin.whole)
		explain_focus(view, table);
	if (view->estimate) {
		add_property(table, NULL, "estimated", prof_boolean(true));
		prof_table_caption(table, "An estimate: %s", view->estimate);
	}
}
