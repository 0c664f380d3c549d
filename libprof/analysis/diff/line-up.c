#include "libprof/analysis/diff/line-up.h"

#include "libprof/analysis/diff/matching.h"
#include "libprof/symbols/name.h"

static const char *name_of(const struct prof_line_up *line_up, enum prof_side side, prof_id group)
{
	return prof_group_at(&line_up->sides[side].breakdown->groups, group).function;
}

static void join_row(struct prof_line_up *line_up, enum prof_side side,
		     const struct prof_breakdown *breakdown, prof_id group, prof_id row)
{
	struct prof_match_facts *facts = &line_up->rows[row];
	bool has_group = line_up->sides[side].examples[row] != PROF_NONE;
	enum prof_side earlier = has_group ? side : PROF_OLD;
	prof_id example = line_up->sides[earlier].examples[row];

	if (example != PROF_NONE && breakdown->groups.by == PROF_BY_FUNCTION)
		facts->has_many_names |= strcmp(name_of(line_up, earlier, example),
						name_of(line_up, side, group)) != 0;
	facts->is_merged |= breakdown->inclusive && has_group;
	facts->is_in_cycle |= prof_is_lower_bound(breakdown, group);
	line_up->sides[side].examples[row] = group;
}

/* Whether the costs of @side can be read as they are, with the shared events first and in order. */
static bool has_shared_order(const struct prof_comparison *comparison, enum prof_side side)
{
	for (size_t i = 0; i < comparison->events.count; i++) {
		if (comparison->sides[side].events[i] != i)
			return false;
	}
	return true;
}

/* Add the costs of each group to the sums of its row, if that has any. */
static void add_up(struct prof_line_up *line_up, enum prof_side side, const prof_id *rows,
		   bool inclusive)
{
	const struct prof_comparison *comparison = line_up->comparison;
	const struct prof_lined_side *lined = &line_up->sides[side];
	const int64_t *costs = inclusive ? lined->breakdown->inclusive : lined->breakdown->self;
	size_t width = prof_compared_view(comparison, side)->event_count;

	for (prof_id group = 0; group < lined->breakdown->groups.count; group++) {
		prof_id row = rows[group];
		int64_t *sums = lined->sums + lined->sums_of_row[row] * comparison->events.count;

		for (size_t i = 0; lined->sums_of_row[row] && i < comparison->events.count; i++) {
			int64_t cost = costs[group * width + comparison->sides[side].events[i]];

			/* Copies of a function may call each other, so inclusive costs do not add
			 * up. */
			if (inclusive)
				sums[i] = line_up->rows[row].is_merged ? PROF_MAX(sums[i], cost)
								       : cost;
			else
				sums[i] += cost;
		}
	}
}

/* @rows has the row of each group. */
static prof_error *fill_side(struct prof_line_up *line_up, enum prof_side side, const prof_id *rows)
{
	struct prof_lined_side *lined = &line_up->sides[side];
	const struct prof_breakdown *breakdown = lined->breakdown;
	bool can_borrow = has_shared_order(line_up->comparison, side);
	prof_id sum_count = 1;

	PROF_TRY(PROF_NEW(&lined->sums_of_row, line_up->row_count));
	PROF_TRY(prof_new_ids(&lined->examples, line_up->row_count));
	for (prof_id group = 0; group < breakdown->groups.count; group++) {
		prof_id row = rows[group];

		if (!lined->sums_of_row[row] && (!can_borrow || lined->examples[row] != PROF_NONE ||
						 line_up->rows[row].is_merged))
			lined->sums_of_row[row] = sum_count++;
		join_row(line_up, side, breakdown, group, row);
	}
	PROF_TRY(PROF_NEW(&lined->sums, sum_count * line_up->comparison->events.count));
	add_up(line_up, side, rows, false);
	if (breakdown->inclusive)
		add_up(line_up, side, rows, true);
	line_up->inclusive_estimated |= breakdown->inclusive_estimated;
	return NULL;
}

prof_error *prof_line_up_open(struct prof_line_up *line_up,
			      const struct prof_comparison *comparison, enum prof_by by,
			      bool inclusive)
{
	struct prof_lined_side *sides = line_up->sides;
	struct prof_matching matching = {0};
	prof_error *err;

	*line_up = (struct prof_line_up){.comparison = comparison};
	for (size_t side = 0; side < PROF_SIDES; side++)
		PROF_TRY(prof_selection_breakdown(
			&sides[side].breakdown, comparison->sides[side].selection, by, inclusive));
	if (!(err = prof_match_groups(&matching, &sides[PROF_OLD].breakdown->groups,
				      &sides[PROF_NEW].breakdown->groups)))
		err = PROF_NEW(&line_up->rows, matching.count);
	line_up->row_count = matching.count;
	for (enum prof_side side = 0; side < PROF_SIDES && !err; side++)
		err = fill_side(line_up, side, matching.numbers[side]);
	prof_matching_clear(&matching);
	return err;
}

prof_error *prof_line_up_close(struct prof_line_up *line_up, prof_error *err)
{
	for (size_t side = 0; side < PROF_SIDES; side++) {
		free(line_up->sides[side].sums);
		free(line_up->sides[side].sums_of_row);
		free(line_up->sides[side].examples);
	}
	free(line_up->rows);
	return prof_sink_close(&line_up->label, err);
}

const int64_t *prof_line_up_costs(const struct prof_line_up *line_up, enum prof_side side,
				  size_t row)
{
	const struct prof_lined_side *lined = &line_up->sides[side];
	const struct prof_breakdown *breakdown = lined->breakdown;

	if (lined->sums_of_row[row] || lined->examples[row] == PROF_NONE)
		return lined->sums + lined->sums_of_row[row] * line_up->comparison->events.count;
	return (breakdown->inclusive ? breakdown->inclusive : breakdown->self) +
	       lined->examples[row] * prof_compared_view(line_up->comparison, side)->event_count;
}

void prof_line_up_ceiling(const struct prof_line_up *line_up, enum prof_side side, size_t row,
			  int64_t *ceiling)
{
	const struct prof_comparison *comparison = line_up->comparison;
	const struct prof_lined_side *lined = &line_up->sides[side];
	const int64_t *costs = prof_line_up_costs(line_up, side, row), *own = NULL;

	if (lined->breakdown->ceilings && lined->examples[row] != PROF_NONE)
		own = prof_breakdown_ceiling(lined->breakdown, lined->examples[row]);
	for (size_t i = 0; i < comparison->events.count; i++)
		ceiling[i] =
			own ? PROF_MAX(costs[i], own[comparison->sides[side].events[i]]) : costs[i];
}

struct prof_group prof_line_up_group(const struct prof_line_up *line_up, size_t row)
{
	const struct prof_lined_side *side = &line_up->sides[PROF_NEW];

	if (side->examples[row] == PROF_NONE)
		side = &line_up->sides[PROF_OLD];
	return prof_group_at(&side->breakdown->groups, side->examples[row]);
}

struct prof_group prof_line_up_label(struct prof_line_up *line_up, size_t row)
{
	struct prof_group group = prof_line_up_group(line_up, row);

	if (line_up->rows[row].has_many_names)
		group.function = prof_name_without(&line_up->label, group.function,
						   PROF_SUFFIXES_OF_A_BUILD);
	return group;
}
