#include "libprof/analysis/diff/comparison.h"

#include "libprof/analysis/summary/labels.h"
#include "libprof/base/number.h"
#include "libprof/model/detail.h"

static prof_error *no_shared_event(const prof_profile *const *profiles)
{
	const prof_event *a = &profiles[PROF_OLD]->events.at[profiles[PROF_OLD]->default_event];
	const prof_event *b = &profiles[PROF_NEW]->events.at[profiles[PROF_NEW]->default_event];

	return prof_fail(
		PROF_ERR_UNSUITABLE,
		"the profiles have no event in common: the old one counts %.60s%s%.20s, and the "
		"new one %.60s%s%.20s",
		a->name, *a->unit ? " in " : "", a->unit, b->name, *b->unit ? " in " : "", b->unit);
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

static void add_shared(const struct prof_comparison *comparison, enum prof_side side, int64_t *sums,
		       const int64_t *costs)
{
	for (size_t i = 0; i < comparison->events.count; i++)
		sums[i] += costs[comparison->sides[side].events[i]];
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
	PROF_TRY(prof_view_open(&compared->view, profile, compared->opts, 0));
	PROF_TRY(PROF_NEW(&compared->totals, comparison->events.count));
	add_shared(comparison, side, compared->totals, compared->view.totals);
	return NULL;
}

static prof_error *open_metrics(struct prof_comparison *comparison, const prof_options *opts)
{
	/* One event fills the width, so no other is offered a column. */
	static const bool no_costs[PROF_MOST_EVENTS];
	struct prof_metric_basis basis = {
		.vocabulary = {comparison->events.at, comparison->events.count,
			       comparison->definitions.at, comparison->definitions.count, NULL},
		.leading_event = comparison->leading_event,
		.totals = comparison->sides[PROF_NEW].totals,
		.has_costs = no_costs,
		.columns_each = 4,
		.is_coverage = prof_is_coverage(comparison->sides[PROF_NEW].view.profile),
	};

	return prof_metrics_open_on(&comparison->metrics, &basis, opts);
}

/* Copies of one function may call each other, so their inclusive costs do not add up. */
static void raise_to(const struct prof_comparison *comparison, enum prof_side side, int64_t *sums,
		     const int64_t *inclusive, bool is_merged)
{
	for (size_t i = 0; i < comparison->events.count; i++) {
		int64_t cost = inclusive[comparison->sides[side].events[i]];

		sums[i] = is_merged ? PROF_MAX(sums[i], cost) : cost;
	}
}

static const char *name_of(const struct prof_comparison *comparison, enum prof_side side,
			   prof_id group)
{
	return prof_group_at(&comparison->sides[side].groups, group).function;
}

static prof_error *fill_side(struct prof_comparison *comparison, enum prof_side side,
			     const struct prof_breakdown *breakdown, const prof_id *numbers)
{
	struct prof_compared *compared = &comparison->sides[side];
	size_t width = compared->view.event_count;

	PROF_TRY(PROF_NEW(&compared->costs, comparison->row_count * comparison->events.count));
	PROF_TRY(prof_new_ids(&compared->examples, comparison->row_count));
	for (prof_id group = 0; group < compared->groups.count; group++) {
		prof_id row = numbers[group];
		enum prof_side earlier = compared->examples[row] != PROF_NONE ? side : PROF_OLD;
		prof_id example = comparison->sides[earlier].examples[row];

		if (example != PROF_NONE && compared->groups.by == PROF_BY_FUNCTION)
			comparison->rows[row].has_many_names |=
				strcmp(name_of(comparison, earlier, example),
				       name_of(comparison, side, group)) != 0;
		comparison->rows[row].is_merged |=
			breakdown->inclusive && compared->examples[row] != PROF_NONE;
		comparison->rows[row].is_in_cycle |= breakdown->cycles && breakdown->cycles[group];
		compared->examples[row] = group;
		add_shared(comparison, side, prof_compared_costs(comparison, side, row),
			   breakdown->self + group * width);
	}
	for (prof_id group = 0; breakdown->inclusive && group < compared->groups.count; group++)
		raise_to(comparison, side, prof_compared_costs(comparison, side, numbers[group]),
			 breakdown->inclusive + group * width,
			 comparison->rows[numbers[group]].is_merged);
	comparison->inclusive_estimated |= breakdown->inclusive_estimated;
	return NULL;
}

static prof_error *line_up(struct prof_comparison *comparison, const prof_options *opts)
{
	struct prof_compared *sides = comparison->sides;
	struct prof_breakdown breakdowns[PROF_SIDES] = {0};
	struct prof_matching matching = {0};
	prof_error *err = NULL;

	for (size_t side = 0; side < PROF_SIDES && !err; side++) {
		err = prof_breakdown_open(&breakdowns[side], &sides[side].view, prof_by_of(opts),
					  prof_option_given(opts, PROF_OPT_INCLUSIVE));
		sides[side].groups = breakdowns[side].groups;
		breakdowns[side].groups = (struct prof_grouping){0};
	}
	if (!err)
		err = prof_match_groups(&matching, &sides[PROF_OLD].groups, &sides[PROF_NEW].groups,
					opts);
	comparison->row_count = matching.count;
	if (!err)
		err = PROF_NEW(&comparison->rows, matching.count);
	for (enum prof_side side = 0; side < PROF_SIDES; side++) {
		if (!err)
			err = fill_side(comparison, side, &breakdowns[side],
					matching.numbers[side]);
		prof_breakdown_close(&breakdowns[side]);
	}
	prof_matching_clear(&matching);
	return err;
}

prof_error *prof_comparison_open(struct prof_comparison *comparison,
				 const prof_profile *old_profile, const prof_profile *new_profile,
				 const prof_options *opts)
{
	const prof_profile *const profiles[] = {old_profile, new_profile};

	*comparison = (struct prof_comparison){0};
	if (prof_option_given(opts, PROF_OPT_SPACETIME))
		return prof_fail(PROF_ERR_USAGE,
				 "each run has its own clock, so spacetime is not compared");
	PROF_TRY(share_events(comparison, profiles));
	for (enum prof_side side = 0; side < PROF_SIDES; side++)
		PROF_TRY(open_side(comparison, side, profiles[side], opts));
	PROF_TRY(open_metrics(comparison, opts));
	return line_up(comparison, opts);
}

void prof_comparison_close(struct prof_comparison *comparison)
{
	prof_metrics_close(&comparison->metrics);
	for (size_t side = 0; side < PROF_SIDES; side++) {
		struct prof_compared *compared = &comparison->sides[side];

		prof_grouping_clear(&compared->groups);
		prof_view_close(&compared->view);
		prof_options_free(compared->opts);
		free(compared->events);
		free(compared->totals);
		free(compared->costs);
		free(compared->examples);
	}
	free(comparison->events.at);
	free(comparison->definitions.at);
	free(comparison->rows);
	*comparison = (struct prof_comparison){0};
}
