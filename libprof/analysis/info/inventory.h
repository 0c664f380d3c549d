/* The snapshots that the options label, pid, thread and part choose, and their totals. */
#ifndef PROF_ANALYSIS_INVENTORY_H
#define PROF_ANALYSIS_INVENTORY_H

#include "libprof/analysis/metrics/metrics.h"

struct prof_listed_snapshot {
	prof_id id;
	uint32_t number;   /* within its heap, as "snapshot" counts */
	bool is_heap_peak; /* the greatest of its own heap */
};

struct prof_inventory {
	const prof_profile *profile;
	PROF_ARRAY(struct prof_listed_snapshot) list; /* never empty */
	size_t peak;                                  /* in the list, by the default event */
	size_t detailed_count, heap_count;
	bool is_heap, has_many_commands;
	int64_t totals[PROF_MOST_EVENTS]; /* in a heap, those at the peak */
	struct prof_metrics metrics;

	/* The rest is the inventory's own. */
	prof_profile *labelled;
	uint32_t *stamps, stamp; /* by function: the latest count that met it */
};

/* @inventory must be closed even if this fails. A zeroed one can be closed. */
prof_error *prof_inventory_open(struct prof_inventory *inventory, const prof_profile *profile,
				const prof_options *opts);

void prof_inventory_close(struct prof_inventory *inventory);

/* How many functions are charged with costs in @snapshot. */
int64_t prof_count_functions(struct prof_inventory *inventory,
			     const struct prof_snapshot *snapshot);

static inline const struct prof_snapshot *prof_inventory_at(const struct prof_inventory *inventory,
							    size_t index)
{
	return &inventory->profile->snapshots.at[inventory->list.at[index].id];
}

static inline const int64_t *prof_inventory_totals(const struct prof_inventory *inventory,
						   size_t index)
{
	return prof_snapshot_totals(inventory->profile, inventory->list.at[index].id);
}

/* The total of the default event. */
static inline int64_t prof_inventory_size(const struct prof_inventory *inventory, size_t index)
{
	return prof_inventory_totals(inventory, index)[inventory->profile->default_event];
}

#endif
