#include "libprof/model/profile.h"

void prof_profile_free(prof_profile *profile)
{
	if (!profile)
		return;
	prof_strings_clear(&profile->strings);
	free(profile->functions.at);
	free(profile->frames.at);
	free(profile->stacks.at);
	free(profile->labels.at);
	free(profile->stack_labels.at);
	free(profile->cost_centres.at);
	free(profile->written_places.at);
	free(profile->events.at);
	free(profile->definitions.at);
	free(profile->snapshots.at);
	free(profile->totals.at);
	free(profile->cell_keys.at);
	free(profile->cell_costs.at);
	free(profile->cell_rows.at);
	free(profile->cell_calls.at);
	free(profile->calls.at);
	free(profile->call_costs.at);
	free(profile->jumps.at);
	free(profile->descriptions.at);
	for (size_t i = 0; i < profile->curves.count; i++)
		free(profile->curves.at[i].points.at);
	free(profile->curves.at);
	free(profile->marks.at);
	free(profile->recorded_names.at);
	free(profile->inputs.at);
	free(profile->linkages.at);
	free(profile->unread.at);
	free(profile->warnings.at);
	free(profile->notes.at);
	free(profile);
}

const prof_event *prof_profile_event(const prof_profile *profile, size_t index)
{
	return index < profile->events.count ? &profile->events.at[index] : NULL;
}

size_t prof_profile_snapshot_count(const prof_profile *profile)
{
	return profile->snapshots.count;
}

double prof_profile_snapshot_time(const prof_profile *profile, size_t snapshot)
{
	return snapshot < profile->snapshots.count ? profile->snapshots.at[snapshot].time : 0;
}

int64_t prof_profile_snapshot_total(const prof_profile *profile, size_t snapshot, size_t event)
{
	if (snapshot >= profile->snapshots.count || event >= profile->events.count)
		return 0;
	return prof_snapshot_totals(profile, snapshot)[event];
}

const char *prof_profile_input(const prof_profile *profile, size_t index)
{
	return index < profile->inputs.count ? profile->inputs.at[index].path : NULL;
}

prof_id prof_find_event(const prof_profile *profile, struct prof_span name)
{
	for (prof_id event = 0; event < profile->events.count; event++) {
		if (prof_span_is(name, profile->events.at[event].name))
			return event;
	}
	return PROF_NONE;
}

static bool has_rule(const prof_profile *profile, prof_rule rule)
{
	for (size_t event = 0; event < profile->events.count; event++) {
		if (profile->events.at[event].rule == rule)
			return true;
	}
	return false;
}

bool prof_is_heap(const prof_profile *profile)
{
	return has_rule(profile, PROF_LEVEL) || has_rule(profile, PROF_RUNNING_TOTAL);
}

bool prof_is_coverage(const prof_profile *profile)
{
	return has_rule(profile, PROF_UNION);
}
