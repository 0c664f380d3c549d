#include "libprof/questions/trends.h"

#include "libprof/base/amounts.h"
#include "libprof/base/units.h"

const char *prof_how_to_sample(const struct prof_timeline *timeline)
{
	const char *advice = timeline->view->profile->sampling_advice;

	if (timeline->all.count == 1 && !timeline->samples->total && !timeline->view->origin.whole)
		return "the collector saw no allocation, as when a program is static, or has an "
		       "allocator of its own like Go's";
	if (timeline->detailed_count < timeline->count)
		return "record with Massif's --detailed-freq=1, as `proftool record` does";
	if (timeline->count < timeline->all.count)
		return "give --start and --end more of the run";
	return *advice ? advice : "pass more dumps of the heap, spread over a longer run";
}

/* What the samples are too sparse for, or NULL. */
static const char *doubt_of(struct prof_verdicts verdicts, const struct prof_periods *periods)
{
	if (periods->timeline->view->profile->is_series_of_costs)
		return verdicts.has_doubt ? "too few to tell a trend from one step" : NULL;
	if (verdicts.has_doubt)
		return periods->can_tell ? "too far apart to tell a leak from one allocation"
					 : "too few, or too early, to tell a trend";
	if (verdicts.has_growing && periods->count < PROF_FEW_PERIODS)
		return "so few that a sawtooth could pass for a leak";
	return NULL;
}

static void explain_teardown(prof_table *table, const struct prof_timeline *timeline)
{
	const char *unit = prof_event_unit(&timeline->view->profile->events.at[timeline->event]);

	if (prof_ends_in_teardown(timeline))
		prof_table_footnote(
			table,
			"The last snapshot lies in the teardown: --snapshot before-exit has %s, "
			"not %s.",
			prof_amount(timeline->samples[timeline->before_exit].total, unit).text,
			prof_amount(timeline->samples[timeline->last].total, unit).text);
}

void prof_explain_verdicts(prof_table *table, struct prof_verdicts verdicts,
			   const struct prof_periods *periods)
{
	const char *doubt = doubt_of(verdicts, periods);

	if (doubt && prof_timeline_has_detail(periods->timeline))
		prof_table_footnote(table, "The detailed snapshots are %s: %s.", doubt,
				    prof_how_to_sample(periods->timeline));
	if (verdicts.hides_growth)
		prof_table_footnote(table,
				    "What lies below the collector's threshold keeps growing: "
				    "record with --threshold=0 to see who allocates it.");
	explain_teardown(table, periods->timeline);
}

void prof_explain_growth(prof_table *table, struct prof_verdicts verdicts,
			 const struct prof_periods *periods)
{
	if (!verdicts.has_growing && !verdicts.has_doubt && !verdicts.hides_growth)
		prof_table_footnote(table, "No site keeps growing.");
	prof_explain_verdicts(table, verdicts, periods);
}
