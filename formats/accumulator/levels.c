#include "formats/accumulator/levels.h"

#include <math.h>

/*
 * Moments lie at least one part apart, of the run's time or of its changes. Each will have a cell
 * for every row, so many rows make for fewer parts.
 */
#define MOST_PARTS 256
#define LEAST_PARTS 96
#define CELLS_IN_ALL 2500000

/* Thinning leaves at most two moments a part, and a spike before each. */
#define MOST_MOMENTS (6 * (size_t)MOST_PARTS)

/* How far a spike rises above the moments on both sides, as a share of the peak. */
#define LEAST_SPIKE 0.02

/* Of a unit of the clock. */
#define TIME_DIVISIONS 1000

prof_error *prof_levels_open(struct prof_levels *levels)
{
	*levels = (struct prof_levels){
		.epoch = 1, .epoch_of_cut = 1, .ledger.width = PROF_LEVELS_WIDTH};
	return PROF_APPEND(&levels->moments, levels->now);
}

prof_error *prof_levels_row(struct prof_levels *levels, prof_id stack, prof_id *row)
{
	PROF_TRY(prof_numbering_add(&levels->stacks, stack, row));
	PROF_TRY(PROF_EXTEND(&levels->rows, (size_t)*row + 1, 0));
	return PROF_RESERVE(&levels->changed, levels->rows.count - levels->changed.count);
}

static bool is_peak(const struct prof_levels *levels, const struct prof_moment *moment)
{
	return moment->change_count == levels->peak.change_count;
}

static bool stands_out(const struct prof_levels *levels, const struct prof_moment *before,
		       const struct prof_moment *top, const struct prof_moment *after)
{
	if (top->change_count == before->change_count || top->change_count == after->change_count)
		return false;
	return is_peak(levels, top) ||
	       (double)top->total - (double)PROF_MAX(before->total, after->total) >
		       LEAST_SPIKE * (double)levels->peak.total;
}

static size_t part_count(const struct prof_levels *levels)
{
	size_t affordable = CELLS_IN_ALL / (levels->rows.count + 1);

	return PROF_MIN(PROF_MAX(affordable, LEAST_PARTS), MOST_PARTS);
}

static uint64_t least_changes(const struct prof_levels *levels)
{
	return levels->now.change_count / part_count(levels) + 1;
}

static bool is_far_from(const struct prof_levels *levels, const struct prof_moment *earlier,
			const struct prof_moment *later)
{
	return later->change_count - earlier->change_count >= least_changes(levels) ||
	       later->time - earlier->time > levels->now.time / (double)part_count(levels);
}

/* Drop the moments that have come to lie too close, now that the run is longer. */
static prof_error *thin(struct prof_levels *levels)
{
	struct prof_moment *moments = levels->moments.at;
	prof_id new_steps[MOST_MOMENTS + 2] = {0}, kept = 1;

	for (size_t first = 1, top = 1, i = 1; i < levels->moments.count; i++) {
		top = moments[i].total > moments[top].total ? i : top;
		if (i + 1 < levels->moments.count &&
		    !is_far_from(levels, &moments[kept - 1], &moments[i]))
			continue;
		if (stands_out(levels, &moments[kept - 1], &moments[top], &moments[i])) {
			for (; first <= top; first++)
				new_steps[first] = kept;
			moments[kept++] = moments[top];
		}
		for (; first <= i; first++)
			new_steps[first] = kept;
		moments[kept++] = moments[i];
		top = first;
	}
	levels->moments.count = kept;
	return prof_ledger_merge(&levels->ledger, new_steps, kept);
}

static prof_error *enter(struct prof_levels *levels, prof_id row, const int64_t *amounts)
{
	struct prof_entry entry = {(prof_id)levels->moments.count, row};

	if (prof_all_zero(amounts, PROF_LEVELS_WIDTH))
		return NULL;
	return prof_ledger_add(&levels->ledger, entry, amounts);
}

static prof_error *cut_at_top(struct prof_levels *levels)
{
	for (size_t i = 0; i < levels->changed.count; i++) {
		struct prof_level_row *state = &levels->rows.at[levels->changed.at[i]];

		if (state->epoch != levels->epoch)
			memcpy(state->to_top, state->change, sizeof state->change);
		for (size_t column = 0; column < PROF_LEVELS_WIDTH; column++)
			state->change[column] -= state->to_top[column];
		PROF_TRY(enter(levels, levels->changed.at[i], state->to_top));
	}
	return PROF_APPEND(&levels->moments, levels->top);
}

prof_error *prof_levels_cut(struct prof_levels *levels)
{
	if (levels->top.total > levels->peak.total)
		levels->peak = levels->top;
	if (stands_out(levels, PROF_LAST(&levels->moments), &levels->top, &levels->now))
		PROF_TRY(cut_at_top(levels));
	for (size_t i = 0; i < levels->changed.count; i++) {
		struct prof_level_row *state = &levels->rows.at[levels->changed.at[i]];

		PROF_TRY(enter(levels, levels->changed.at[i], state->change));
		memset(state->change, 0, sizeof state->change);
	}
	PROF_TRY(PROF_APPEND(&levels->moments, levels->now));
	levels->changed.count = 0;
	levels->epoch_of_cut = ++levels->epoch;
	levels->top = levels->now;
	levels->next_cut = levels->now.change_count + least_changes(levels);
	if (levels->moments.count < MOST_MOMENTS && !prof_ledger_is_due(&levels->ledger))
		return NULL;
	return thin(levels);
}

/* Time @moment, if it came after the last tick, as if the changes since had come at one pace. */
static void interpolate(const struct prof_levels *levels, struct prof_moment *moment)
{
	const struct prof_moment *tick = &levels->tick, *now = &levels->now;

	if (moment->change_count <= tick->change_count)
		return;

	double share = (double)(moment->change_count - tick->change_count) /
		       (double)(now->change_count - tick->change_count);
	double time = tick->time + share * (now->time - tick->time);

	moment->tick_count = tick->tick_count + share;
	moment->time =
		fmax(tick->time, fmin(round(time * TIME_DIVISIONS) / TIME_DIVISIONS, now->time));
}

prof_error *prof_levels_tick(struct prof_levels *levels, double time)
{
	levels->now.time = time;
	levels->now.tick_count++;
	interpolate(levels, &levels->top);
	for (struct prof_moment *moment = PROF_LAST(&levels->moments);
	     moment->change_count > levels->tick.change_count; moment--)
		interpolate(levels, moment);
	levels->tick = levels->now;
	if (!is_far_from(levels, PROF_LAST(&levels->moments), &levels->now))
		return NULL;
	return prof_levels_cut(levels);
}

/*
 * The time includes the collector's own stalls, in which it does not read its clock. Readings leave
 * those out, but count a wait for work; changes do not, but make much of a busy start. So both
 * count.
 */
static double progress_at(const struct prof_levels *levels, const struct prof_moment *moment)
{
	double by_ticks = moment->tick_count / fmax(levels->now.tick_count, 1);
	double by_changes =
		(double)moment->change_count / fmax((double)levels->now.change_count, 1);

	return (by_ticks + by_changes) / 2;
}

prof_error *prof_levels_finish(struct prof_levels *levels, prof_builder *builder,
			       const prof_id events[PROF_LEVELS_WIDTH])
{
	const struct prof_ledger *ledger = &levels->ledger;
	const struct prof_moment *last = PROF_LAST(&levels->moments);
	size_t entry = 0;

	if (levels->moments.count == 1 || last->time < levels->now.time ||
	    last->change_count < levels->now.change_count)
		PROF_TRY(prof_levels_cut(levels));
	PROF_TRY(thin(levels));
	for (size_t step = 0; step < levels->moments.count; step++) {
		builder->labels.time = levels->moments.at[step].time;
		builder->labels.progress = progress_at(levels, &levels->moments.at[step]);
		PROF_TRY(prof_builder_begin(builder));
		if (step)
			PROF_TRY(prof_builder_repeat(builder));
		for (; entry < ledger->entries.count && ledger->entries.at[entry].step == step;
		     entry++)
			PROF_TRY(prof_builder_add_some(
				builder, levels->stacks.list.at[ledger->entries.at[entry].row],
				events, prof_entry_amounts(ledger, entry), PROF_LEVELS_WIDTH));
	}
	return NULL;
}

void prof_levels_clear(struct prof_levels *levels)
{
	free(levels->rows.at);
	free(levels->changed.at);
	free(levels->moments.at);
	prof_numbering_clear(&levels->stacks);
	prof_ledger_clear(&levels->ledger);
	*levels = (struct prof_levels){0};
}
