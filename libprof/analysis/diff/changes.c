#include "libprof/analysis/diff/changes.h"

#include "libprof/base/number.h"

#include <math.h>

static const struct prof_metrics *metrics_of(const struct prof_changes *changes)
{
	return &changes->line_up.comparison->metrics;
}

static const int64_t *costs_of(const struct prof_changes *changes, enum prof_side side, prof_id row)
{
	return row == PROF_TOTALS ? changes->line_up.comparison->sides[side].totals
				  : prof_line_up_costs(&changes->line_up, side, row);
}

struct prof_change prof_change_of(const struct prof_changes *changes, prof_id row, size_t metric)
{
	return prof_change_between(
		prof_metric_value(metrics_of(changes), metric, costs_of(changes, PROF_OLD, row)),
		prof_metric_value(metrics_of(changes), metric, costs_of(changes, PROF_NEW, row)));
}

enum prof_fate prof_fate_of(const struct prof_changes *changes, prof_id row)
{
	const int64_t *before = costs_of(changes, PROF_OLD, row),
		      *after = costs_of(changes, PROF_NEW, row);
	size_t width = changes->line_up.comparison->events.count;

	if (memcmp(before, after, width * sizeof *before) == 0)
		return PROF_SAME;
	if (prof_all_zero(before, width))
		return PROF_APPEARED;
	return prof_all_zero(after, width) ? PROF_GONE : PROF_CHANGED;
}

static int break_tie(const void *context, prof_id a, prof_id b)
{
	const struct prof_changes *changes = context;
	const struct prof_metrics *metrics = metrics_of(changes);
	int order = 0;

	for (size_t i = 0; i < metrics->sort.count && !order; i++)
		order = prof_compare_sizes(
			prof_change_of(changes, a, metrics->sort.at[i]).difference,
			prof_change_of(changes, b, metrics->sort.at[i]).difference);
	if (order)
		return order;

	struct prof_group first = prof_line_up_group(&changes->line_up, a);
	struct prof_group second = prof_line_up_group(&changes->line_up, b);

	return prof_compare_groups(&first, &second);
}

/* What changed within a cycle does not show in a member's lower bound, but in its ceiling. */
static struct prof_change change_in_ceiling(const struct prof_changes *changes, prof_id row,
					    size_t metric)
{
	int64_t ceiling[PROF_MOST_EVENTS];
	prof_value values[PROF_SIDES];

	for (enum prof_side side = 0; side < PROF_SIDES; side++) {
		prof_line_up_ceiling(&changes->line_up, side, row, ceiling);
		values[side] = prof_metric_value(metrics_of(changes), metric, ceiling);
	}
	return prof_change_between(values[PROF_OLD], values[PROF_NEW]);
}

static double size_of(prof_value value)
{
	return fabs(prof_number_of(value));
}

struct prof_change prof_greatest_change(const struct prof_changes *changes, prof_id row,
					size_t metric)
{
	struct prof_change change = prof_change_of(changes, row, metric);

	if (!changes->line_up.rows[row].is_in_cycle || !metrics_of(changes)->all.at[metric].adds_up)
		return change;

	struct prof_change most = change_in_ceiling(changes, row, metric);

	return size_of(most.difference) > size_of(change.difference) ? most : change;
}

static bool is_blank(const struct prof_changes *changes, prof_id row)
{
	const struct prof_metrics *metrics = metrics_of(changes);

	for (size_t i = 0; i < metrics->shown.count; i++) {
		if (prof_is_changed(prof_greatest_change(changes, row, metrics->shown.at[i])))
			return false;
	}
	return true;
}

static prof_error *rank_rows(struct prof_changes *changes, struct prof_group_choice choice)
{
	const struct prof_metrics *metrics = metrics_of(changes);
	struct prof_change total = prof_change_of(changes, PROF_TOTALS, metrics->measure);
	double least = choice.threshold / 100 * fmax(size_of(total.before), size_of(total.after));

	for (prof_id row = 0; row < changes->line_up.row_count; row++) {
		changes->has_estimates |= changes->line_up.rows[row].is_merged ||
					  changes->line_up.rows[row].is_in_cycle;
		if (choice.skips_blank && is_blank(changes, row))
			continue;
		changes->unlisted++;
		if ((prof_metrics_accept(metrics, costs_of(changes, PROF_OLD, row)) ||
		     prof_metrics_accept(metrics, costs_of(changes, PROF_NEW, row))) &&
		    !(size_of(prof_greatest_change(changes, row, metrics->measure).difference) <
		      least))
			PROF_TRY(prof_ranking_offer(
				&changes->ranking, row,
				size_of(prof_greatest_change(changes, row, metrics->sort.at[0])
						.difference)));
	}
	prof_ranking_settle(&changes->ranking);
	changes->unlisted -= changes->ranking.list.count;
	return NULL;
}

/* Whether a listed row has @fate, while @side has sites below Massif's threshold. */
static bool may_hide(const struct prof_changes *changes, enum prof_side side, enum prof_fate fate)
{
	const struct prof_grouping *groups = &changes->line_up.sides[side].breakdown->groups;
	bool is_pruned = false;

	for (prof_id group = 0; groups->by == PROF_BY_FUNCTION && group < groups->count; group++)
		is_pruned |= prof_group_function(groups, group) == PROF_BELOW_THRESHOLD;
	for (size_t i = 0; is_pruned && i < changes->ranking.list.count; i++) {
		if (prof_fate_of(changes, changes->ranking.list.at[i].row) == fate)
			return true;
	}
	return false;
}

prof_error *prof_changes_open(struct prof_changes *changes,
			      const struct prof_comparison *comparison,
			      struct prof_group_choice choice)
{
	*changes = (struct prof_changes){
		.ranking = {.most = choice.most, .break_tie = break_tie, .context = changes}};
	PROF_TRY(prof_line_up_open(&changes->line_up, comparison, choice.by, choice.inclusive));
	changes->has_estimates = changes->line_up.inclusive_estimated ||
				 prof_compared_view(comparison, PROF_OLD)->estimate ||
				 prof_compared_view(comparison, PROF_NEW)->estimate;
	PROF_TRY(rank_rows(changes, choice));
	changes->may_be_below_threshold = may_hide(changes, PROF_OLD, PROF_APPEARED) ||
					  may_hide(changes, PROF_NEW, PROF_GONE);
	return NULL;
}

prof_error *prof_changes_close(struct prof_changes *changes, prof_error *err)
{
	free(changes->ranking.list.at);
	return prof_line_up_close(&changes->line_up, err);
}
