/*
 * The accumulator of the readers whose input is a stream of events: amounts by step of time and
 * row. Steps merge as the run grows, so memory follows the rows and never the events. flows.h and
 * levels.h decide where the steps lie, and make snapshots of them.
 */
#ifndef PROF_FORMATS_ACCUMULATOR_LEDGER_H
#define PROF_FORMATS_ACCUMULATOR_LEDGER_H

#include "libprof/base/array.h"

struct prof_entry {
	prof_id step, row;
};

/* Zero it and set the width. The caller sees to it that sums of amounts fit. */
struct prof_ledger {
	size_t width;
	PROF_ARRAY(struct prof_entry) entries;
	PROF_ARRAY(int64_t) amounts;
	PROF_ARRAY(prof_id) latest; /* by row: its entry that was added last */
	size_t merged_count;        /* of entries, after the last merge */
};

static inline int64_t *prof_entry_amounts(const struct prof_ledger *ledger, size_t entry)
{
	return ledger->amounts.at + entry * ledger->width;
}

/* Steps may come in any order. If they do, a step and row have several entries until a merge. */
prof_error *prof_ledger_add(struct prof_ledger *ledger, struct prof_entry entry,
			    const int64_t *amounts);

/* Whether it has grown enough since the last merge to pay for another. */
bool prof_ledger_is_due(const struct prof_ledger *ledger);

/*
 * Move each step to its place in @new_steps, which is below @step_count. Afterwards the entries are
 * distinct, and in order of step.
 */
prof_error *prof_ledger_merge(struct prof_ledger *ledger, const prof_id *new_steps,
			      size_t step_count);

/* List the entries by the @groups of their rows, and otherwise as they are. Free *@order. */
prof_error *prof_ledger_group(prof_id **order, const struct prof_ledger *ledger,
			      const prof_id *groups, size_t group_count);

void prof_ledger_clear(struct prof_ledger *ledger);

#endif
