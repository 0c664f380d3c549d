#include "libprof/analysis/diff/comparison.h"

#include "libprof/model/detail.h"
#include "libprof/symbols/stripped.h"

/* Whether the unit says more than the event's name does. */
static bool has_unit(const prof_event *event)
{
	return *event->unit && strcmp(event->unit, event->name) != 0;
}

static prof_error *no_shared_event(const prof_profile *const *profiles)
{
	const prof_event *a = &profiles[PROF_OLD]->events.at[profiles[PROF_OLD]->default_event];
	const prof_event *b = &profiles[PROF_NEW]->events.at[profiles[PROF_NEW]->default_event];

	return prof_fail(
		PROF_ERR_UNSUITABLE,
		"the profiles have no event in common: the old one counts %.60s%s%.20s, and the "
		"new one %.60s%s%.20s",
		a->name, has_unit(a) ? " in " : "", has_unit(a) ? a->unit : "", b->name,
		has_unit(b) ? " in " : "", has_unit(b) ? b->unit : "");
}

static prof_error *share_events(struct prof_comparison *comparison,
				const prof_profile *const *profiles)
{
	const prof_profile *old = profiles[PROF_OLD], *new = profiles[PROF_NEW];
	bool leads_both = false;

	for (size_t side = 0; side < PROF_SIDES; side++)
		PROF_TRY(PROF_NEW(&comparison->sides[side].events, new->events.count));
	for (prof_id i = 0; i < new->events.count; i++) {
		prof_event event = new->events.at[i];
		prof_id other = prof_find_event(old, prof_span_of(event.name));
		size_t shared = comparison->events.count;

		if (other == PROF_NONE || (*event.unit && *old->events.at[other].unit &&
					   strcmp(event.unit, old->events.at[other].unit) != 0))
			continue;
		if (i == new->default_event || (other == old->default_event && !leads_both))
			comparison->leading_event = shared;
		leads_both |= i == new->default_event;
		comparison->sides[PROF_OLD].events[shared] = other;
		comparison->sides[PROF_NEW].events[shared] = i;
		PROF_TRY(PROF_APPEND(&comparison->events, event));
	}
	for (size_t side = PROF_SIDES; side--;) {
		for (size_t i = 0; i < profiles[side]->definitions.count; i++)
			PROF_TRY(PROF_APPEND(&comparison->definitions,
					     profiles[side]->definitions.at[i]));
	}
	return comparison->events.count ? NULL : no_shared_event(profiles);
}

/* "snapshot" may be "OLD,NEW". */
static prof_error *choose_snapshot(prof_options *opts, enum prof_side side)
{
	const char *both = prof_option_text(opts, PROF_OPT_SNAPSHOT, ""),
		   *comma = strchr(both, ',');

	if (!comma)
		return NULL;

	char *which = side == PROF_OLD ? strndup(both, (size_t)(comma - both)) : strdup(comma + 1);
	prof_error *err = which ? prof_options_set(opts, "snapshot", which) : prof_no_memory();

	free(which);
	return err;
}

static prof_error *open_side(struct prof_comparison *comparison, enum prof_side side,
			     const prof_profile *profile, const prof_options *opts)
{
	struct prof_compared *compared = &comparison->sides[side];

	PROF_TRY(prof_require_detail(profile, PROF_FOR_DIFF, opts));
	PROF_TRY(prof_options_copy(&compared->opts, opts));
	PROF_TRY(choose_snapshot(compared->opts, side));

	/* Both heaps are to be at the peak of the same event. */
	if (!prof_option_given(opts, PROF_OPT_SHOW))
		PROF_TRY(prof_options_set(compared->opts, "show",
					  comparison->events.at[comparison->leading_event].name));
	compared->selection = &compared->own_selection;
	PROF_TRY(prof_selection_open(compared->selection, profile, compared->opts, 0));
	PROF_TRY(PROF_NEW(&compared->totals, comparison->events.count));
	for (size_t i = 0; i < comparison->events.count; i++)
		compared->totals[i] = compared->selection->view.totals[compared->events[i]];
	return NULL;
}

static prof_error *open_metrics(struct prof_comparison *comparison, const prof_options *opts)
{
	/* A comparison shows one event unless asked for more, so none is suggested. */
	static const bool no_costs[PROF_MOST_EVENTS];
	struct prof_metric_basis basis = {
		.vocabulary = {comparison->events.at, comparison->events.count,
			       comparison->definitions.at, comparison->definitions.count, NULL},
		.leading_event = comparison->leading_event,
		.has_costs = no_costs,
		.is_coverage = prof_is_coverage(prof_compared_view(comparison, PROF_NEW)->profile),
	};

	return prof_metrics_open_on(&comparison->metrics, &basis, opts);
}

prof_error *prof_comparison_open(struct prof_comparison *comparison,
				 const prof_profile *old_profile, const prof_profile *new_profile,
				 const prof_options *opts)
{
	const prof_profile *const profiles[] = {old_profile, new_profile};
	bool has_moved;

	*comparison = (struct prof_comparison){0};
	if (prof_option_given(opts, PROF_OPT_SPACETIME))
		return prof_fail(PROF_ERR_USAGE,
				 "each run has its own clock, so spacetime is not compared");
	PROF_TRY(share_events(comparison, profiles));
	for (enum prof_side side = 0; side < PROF_SIDES; side++)
		PROF_TRY(open_side(comparison, side, profiles[side], opts));
	PROF_TRY(prof_stripped_code_has_moved(&has_moved, old_profile, new_profile));
	if (has_moved)
		prof_note(opts, PROF_STRIPPED_CODE_MOVED);
	return open_metrics(comparison, opts);
}

void prof_comparison_close(struct prof_comparison *comparison)
{
	prof_metrics_close(&comparison->metrics);
	for (size_t side = 0; side < PROF_SIDES; side++) {
		struct prof_compared *compared = &comparison->sides[side];

		prof_selection_close(&compared->own_selection);
		prof_options_free(compared->opts);
		free(compared->events);
		free(compared->totals);
	}
	free(comparison->events.at);
	free(comparison->definitions.at);
	*comparison = (struct prof_comparison){0};
}

prof_value prof_compared_value(const struct prof_comparison *comparison, enum prof_side side,
			       size_t metric, const int64_t *costs)
{
	int64_t sums[PROF_MOST_EVENTS];

	for (size_t i = 0; i < comparison->events.count; i++)
		sums[i] = costs[comparison->sides[side].events[i]];
	return prof_metric_value(&comparison->metrics, metric, sums);
}

struct prof_change prof_change_between(prof_value before, prof_value after)
{
	prof_value difference = prof_calculate(PROF_OP_SUBTRACT, after, before);

	return (struct prof_change){before, after, difference,
				    prof_calculate(PROF_OP_DIVIDE, difference,
						   prof_calculate(PROF_OP_ABS, before, before))};
}

bool prof_is_changed(struct prof_change change)
{
	if (change.difference.type == PROF_NULL)
		return change.before.type != change.after.type;
	return prof_number_of(change.difference) != 0;
}
