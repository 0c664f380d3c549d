#include "libprof/analysis/diff/line-up.h"

#include "libprof/analysis/calls/breakdown.h"
#include "libprof/analysis/diff/matching.h"

static const char *name_of(const struct prof_line_up *line_up, enum prof_side side, prof_id group)
{
	return prof_group_at(&line_up->sides[side].groups, group).function;
}

/* Copies of one function may call each other, so their inclusive costs do not add up. */
static void raise_to(const struct prof_line_up *line_up, enum prof_side side, prof_id row,
		     const int64_t *inclusive)
{
	const struct prof_comparison *comparison = line_up->comparison;
	int64_t *sums = prof_line_up_costs(line_up, side, row);

	for (size_t i = 0; i < comparison->events.count; i++) {
		int64_t cost = inclusive[comparison->sides[side].events[i]];

		sums[i] = line_up->rows[row].is_merged ? PROF_MAX(sums[i], cost) : cost;
	}
}

static void join_row(struct prof_line_up *line_up, enum prof_side side,
		     const struct prof_breakdown *breakdown, prof_id group, prof_id row)
{
	struct prof_row_facts *facts = &line_up->rows[row];
	bool has_group = line_up->sides[side].examples[row] != PROF_NONE;
	enum prof_side earlier = has_group ? side : PROF_OLD;
	prof_id example = line_up->sides[earlier].examples[row];

	if (example != PROF_NONE && line_up->sides[side].groups.by == PROF_BY_FUNCTION)
		facts->has_many_names |= strcmp(name_of(line_up, earlier, example),
						name_of(line_up, side, group)) != 0;
	facts->is_merged |= breakdown->inclusive && has_group;
	facts->is_in_cycle |= breakdown->cycles && breakdown->cycles[group];
	line_up->sides[side].examples[row] = group;
}

/* @rows has the row of each group. */
static prof_error *fill_side(struct prof_line_up *line_up, enum prof_side side,
			     const struct prof_breakdown *breakdown, const prof_id *rows)
{
	const struct prof_comparison *comparison = line_up->comparison;
	struct prof_lined_side *lined = &line_up->sides[side];
	size_t width = comparison->sides[side].view.event_count;

	PROF_TRY(PROF_NEW(&lined->costs, line_up->row_count * comparison->events.count));
	PROF_TRY(prof_new_ids(&lined->examples, line_up->row_count));
	for (prof_id group = 0; group < lined->groups.count; group++) {
		join_row(line_up, side, breakdown, group, rows[group]);
		prof_add_shared(comparison, side, prof_line_up_costs(line_up, side, rows[group]),
				breakdown->self + group * width);
	}
	for (prof_id group = 0; breakdown->inclusive && group < lined->groups.count; group++)
		raise_to(line_up, side, rows[group], breakdown->inclusive + group * width);
	line_up->inclusive_estimated |= breakdown->inclusive_estimated;
	return NULL;
}

prof_error *prof_line_up_open(struct prof_line_up *line_up,
			      const struct prof_comparison *comparison, enum prof_by by,
			      bool inclusive, const prof_options *opts)
{
	struct prof_lined_side *sides = line_up->sides;
	struct prof_breakdown breakdowns[PROF_SIDES] = {0};
	struct prof_matching matching = {0};

	*line_up = (struct prof_line_up){.comparison = comparison};

	prof_error *err = prof_renaming_load(&line_up->renaming, opts);

	for (size_t side = 0; side < PROF_SIDES && !err; side++) {
		err = prof_breakdown_open(&breakdowns[side], &comparison->sides[side].view, by,
					  inclusive);
		sides[side].groups = breakdowns[side].groups;
		breakdowns[side].groups = (struct prof_grouping){0};
	}
	if (!err)
		err = prof_match_groups(&matching, &sides[PROF_OLD].groups, &sides[PROF_NEW].groups,
					opts);
	line_up->row_count = matching.count;
	if (!err)
		err = PROF_NEW(&line_up->rows, matching.count);
	for (enum prof_side side = 0; side < PROF_SIDES; side++) {
		if (!err)
			err = fill_side(line_up, side, &breakdowns[side], matching.numbers[side]);
		prof_breakdown_close(&breakdowns[side]);
	}
	prof_matching_clear(&matching);
	return err;
}

prof_error *prof_line_up_close(struct prof_line_up *line_up, prof_error *err)
{
	for (size_t side = 0; side < PROF_SIDES; side++) {
		prof_grouping_clear(&line_up->sides[side].groups);
		free(line_up->sides[side].costs);
		free(line_up->sides[side].examples);
	}
	free(line_up->rows);
	return prof_renaming_close(&line_up->renaming, err);
}

struct prof_group prof_line_up_group(const struct prof_line_up *line_up, size_t row)
{
	const struct prof_lined_side *side = &line_up->sides[PROF_NEW];

	if (side->examples[row] == PROF_NONE)
		side = &line_up->sides[PROF_OLD];
	return prof_group_at(&side->groups, side->examples[row]);
}

struct prof_group prof_line_up_label(struct prof_line_up *line_up, size_t row)
{
	struct prof_group group = prof_line_up_group(line_up, row);

	if (line_up->rows[row].has_many_names)
		group.function = prof_renamed_function(&line_up->renaming, group.function);
	return group;
}
