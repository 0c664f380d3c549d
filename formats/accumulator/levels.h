/*
 * A heap's changes, one by one, into snapshots that are each exact for every stack: the start, the
 * end, the peak, any spike that stands out, and moments spread over the run both by time and by the
 * number of changes. A change is three calls:
 *
 *	prof_levels_touch(levels, row)[column] += amount;
 *	if (prof_levels_move(levels, change_of_the_first_column))
 *		PROF_TRY(prof_levels_cut(levels));
 */
#ifndef PROF_FORMATS_ACCUMULATOR_LEVELS_H
#define PROF_FORMATS_ACCUMULATOR_LEVELS_H

#include "formats/accumulator/ledger.h"
#include "libprof/model/builder.h"

#define PROF_LEVELS_WIDTH 5

struct prof_level_row {
	uint64_t epoch;                    /* in which it last changed */
	int64_t change[PROF_LEVELS_WIDTH]; /* since the last cut */
	int64_t to_top[PROF_LEVELS_WIDTH]; /* the part of that which came before its epoch */
};

/* The end of a step of the ledger. */
struct prof_moment {
	double time, tick_count;
	uint64_t change_count;
	int64_t total;
};

/* Its members are its own. A zeroed one can be cleared. */
struct prof_levels {
	/*
	 * The top is the highest moment since the last cut. Each new one begins an epoch, and a row
	 * saves its state on its first change in an epoch: so no top copies all the rows.
	 */
	struct prof_moment now, top;
	uint64_t epoch, epoch_of_cut, next_cut;
	PROF_ARRAY(struct prof_level_row) rows;
	PROF_ARRAY(prof_id) changed; /* the rows that have, since the last cut */

	struct prof_numbering stacks; /* by row */
	struct prof_ledger ledger;
	PROF_ARRAY(struct prof_moment) moments;
	struct prof_moment tick, peak; /* the clock's last reading; the first of the highest */
};

prof_error *prof_levels_open(struct prof_levels *levels);

prof_error *prof_levels_row(struct prof_levels *levels, prof_id stack, prof_id *row);

/* The columns of @row, to add to. The caller sees to it that their sums fit. */
PROF_INLINE int64_t *prof_levels_touch(struct prof_levels *levels, prof_id row)
{
	struct prof_level_row *state = &levels->rows.at[row];

	if (state->epoch != levels->epoch) {
		if (state->epoch < levels->epoch_of_cut)
			levels->changed.at[levels->changed.count++] = row;
		memcpy(state->to_top, state->change, sizeof state->change);
		state->epoch = levels->epoch;
	}
	return state->change;
}

/* End a change, which moved the total @by so much. True if a cut is due. */
PROF_INLINE bool prof_levels_move(struct prof_levels *levels, int64_t by)
{
	levels->now.change_count++;
	levels->now.total += by;
	if (levels->now.total > levels->top.total) {
		levels->top.total = levels->now.total;
		levels->top.change_count = levels->now.change_count;
		levels->epoch++;
	}
	return levels->now.change_count >= levels->next_cut;
}

prof_error *prof_levels_cut(struct prof_levels *levels);

/* The clock reads @time, which never goes back. The changes since it last read share the gap. */
prof_error *prof_levels_tick(struct prof_levels *levels, double time);

/* Make the snapshots. @events has the event of each column. */
prof_error *prof_levels_finish(struct prof_levels *levels, prof_builder *builder,
			       const prof_id events[PROF_LEVELS_WIDTH]);

void prof_levels_clear(struct prof_levels *levels);

#endif
