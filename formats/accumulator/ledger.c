#include "formats/accumulator/ledger.h"

#include "libprof/base/index.h"
#include "libprof/base/number.h"

#define FEW_ENTRIES 65536

prof_error *prof_ledger_add(struct prof_ledger *ledger, struct prof_entry entry,
			    const int64_t *amounts)
{
	PROF_TRY(PROF_COVER(&ledger->latest, entry.row));

	prof_id *latest = &ledger->latest.at[entry.row];

	if (*latest != PROF_NONE && ledger->entries.at[*latest].step == entry.step) {
		prof_add_costs(prof_entry_amounts(ledger, *latest), amounts, ledger->width);
		return NULL;
	}
	if (ledger->entries.count >= PROF_NONE)
		return prof_too_many_items();
	PROF_TRY(PROF_RESERVE(&ledger->amounts, ledger->width));
	PROF_TRY(PROF_APPEND(&ledger->entries, entry));
	*latest = (prof_id)ledger->entries.count - 1;
	for (size_t i = 0; i < ledger->width; i++)
		ledger->amounts.at[ledger->amounts.count++] = amounts[i];
	return NULL;
}

bool prof_ledger_is_due(const struct prof_ledger *ledger)
{
	return ledger->entries.count >= FEW_ENTRIES + 2 * ledger->merged_count;
}

/* A counting sort, by the @ranks of the entries' rows or steps. */
static prof_error *sort_entries(prof_id **order, const struct prof_ledger *ledger, bool by_row,
				const prof_id *ranks, size_t rank_count)
{
	const struct prof_entry *entries = ledger->entries.at;
	prof_id *starts;

	PROF_TRY(PROF_NEW(order, ledger->entries.count));
	PROF_TRY(PROF_NEW(&starts, rank_count + 1));
	for (size_t i = 0; i < ledger->entries.count; i++)
		starts[ranks[by_row ? entries[i].row : entries[i].step] + 1]++;
	for (size_t rank = 0; rank < rank_count; rank++)
		starts[rank + 1] += starts[rank];
	for (prof_id i = 0; i < ledger->entries.count; i++)
		(*order)[starts[ranks[by_row ? entries[i].row : entries[i].step]]++] = i;
	free(starts);
	return NULL;
}

prof_error *prof_ledger_merge(struct prof_ledger *ledger, const prof_id *new_steps,
			      size_t step_count)
{
	struct prof_ledger old = *ledger;
	prof_id *order = NULL;
	prof_error *err = sort_entries(&order, &old, false, new_steps, step_count);

	*ledger = (struct prof_ledger){.width = old.width};
	for (size_t i = 0; i < old.entries.count && !err; i++) {
		struct prof_entry entry = old.entries.at[order[i]];

		entry.step = new_steps[entry.step];
		err = prof_ledger_add(ledger, entry, prof_entry_amounts(&old, order[i]));
	}
	ledger->merged_count = ledger->entries.count;
	prof_ledger_clear(&old);
	free(order);
	return err;
}

prof_error *prof_ledger_group(prof_id **order, const struct prof_ledger *ledger,
			      const prof_id *groups, size_t group_count)
{
	return sort_entries(order, ledger, true, groups, group_count);
}

void prof_ledger_clear(struct prof_ledger *ledger)
{
	free(ledger->entries.at);
	free(ledger->amounts.at);
	free(ledger->latest.at);
	*ledger = (struct prof_ledger){.width = ledger->width};
}
