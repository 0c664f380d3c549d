#include "libprof/analysis/info/inventory.h"

#include "libprof/analysis/view/labelled.h"
#include "libprof/base/keys.h"
#include "libprof/base/number.h"

static bool is_chosen(const struct prof_snapshot *snapshot, const prof_options *opts)
{
	return prof_option_count(opts, PROF_OPT_PID, snapshot->pid) == snapshot->pid &&
	       prof_option_count(opts, PROF_OPT_THREAD, snapshot->thread) == snapshot->thread &&
	       prof_option_count(opts, PROF_OPT_PART, snapshot->part) == snapshot->part;
}

/* Callgrind's last dump has the shortest file name, and so is read first. */
static int in_order_of_dumping(const void *left, const void *right, void *context)
{
	const prof_profile *profile = context;
	prof_id i = ((const struct prof_listed_snapshot *)left)->id,
		j = ((const struct prof_listed_snapshot *)right)->id;
	const struct prof_snapshot *a = &profile->snapshots.at[i], *b = &profile->snapshots.at[j];

	if (a->pid != b->pid)
		return PROF_ORDER(a->pid, b->pid);
	return a->part != b->part ? PROF_ORDER(a->part, b->part) : PROF_ORDER(i, j);
}

static prof_error *choose_snapshots(struct prof_inventory *inventory, const prof_options *opts)
{
	const prof_profile *profile = inventory->profile;
	struct prof_tally heaps = {.width = 1};
	prof_error *err = NULL;
	prof_id heap;

	for (prof_id i = 0; i < profile->snapshots.count && !err; i++) {
		const struct prof_snapshot *snapshot = &profile->snapshots.at[i];

		if (is_chosen(snapshot, opts) &&
		    !(err = prof_tally_row(&heaps, inventory->is_heap ? snapshot->series : 0,
					   &heap)))
			err = PROF_APPEND(&inventory->list,
					  (struct prof_listed_snapshot){
						  i, .number = (uint32_t)heaps.sums.at[heap]++});
	}
	inventory->heap_count = heaps.keys.list.count;
	prof_tally_clear(&heaps);
	if (!inventory->is_heap)
		prof_sort(inventory->list.at, inventory->list.count, sizeof *inventory->list.at,
			  in_order_of_dumping, profile);
	if (!err && !inventory->list.count)
		return prof_fail(PROF_ERR_USAGE, "no snapshot has that pid, thread or part");
	return err;
}

static void find_peaks(struct prof_inventory *inventory)
{
	for (size_t i = 0, peak = 0; i < inventory->list.count; i++) {
		if (prof_inventory_size(inventory, i) >
		    prof_inventory_size(inventory, inventory->peak))
			inventory->peak = i;
		if (prof_inventory_size(inventory, i) > prof_inventory_size(inventory, peak))
			peak = i;
		if (i + 1 == inventory->list.count ||
		    prof_inventory_at(inventory, i + 1)->series !=
			    prof_inventory_at(inventory, i)->series) {
			inventory->list.at[peak].is_heap_peak = true;
			peak = i + 1;
		}
	}
}

static prof_error *survey(struct prof_inventory *inventory, const prof_options *opts)
{
	const prof_profile *profile = inventory->profile;
	bool has_costs[PROF_MOST_EVENTS] = {false};

	for (size_t i = 0; i < inventory->list.count; i++) {
		inventory->detailed_count += prof_inventory_at(inventory, i)->detailed;
		inventory->has_many_commands |= prof_inventory_at(inventory, i)->command !=
						prof_inventory_at(inventory, 0)->command;
		for (size_t event = 0; event < profile->events.count; event++)
			has_costs[event] |= prof_inventory_totals(inventory, i)[event] != 0;
		if (!inventory->is_heap)
			prof_add_costs(inventory->totals, prof_inventory_totals(inventory, i),
				       profile->events.count);
	}
	if (inventory->is_heap)
		prof_add_costs(inventory->totals, prof_inventory_totals(inventory, inventory->peak),
			       profile->events.count);

	struct prof_metric_basis basis = {
		.vocabulary = {profile->events.at, profile->events.count, profile->definitions.at,
			       profile->definitions.count, NULL},
		.leading_event = profile->default_event,
		.has_costs = has_costs,
		.is_coverage = prof_is_coverage(profile),
	};

	return prof_metrics_open_on(&inventory->metrics, &basis, opts);
}

prof_error *prof_inventory_open(struct prof_inventory *inventory, const prof_profile *profile,
				const prof_options *opts)
{
	*inventory = (struct prof_inventory){.profile = profile, .is_heap = prof_is_heap(profile)};
	if (prof_option_given(opts, PROF_OPT_LABEL)) {
		PROF_TRY(prof_labelled_new(&inventory->labelled, profile, opts));
		inventory->profile = inventory->labelled;
	}
	PROF_TRY(PROF_NEW(&inventory->stamps, profile->functions.count));
	PROF_TRY(choose_snapshots(inventory, opts));
	find_peaks(inventory);
	return survey(inventory, opts);
}

void prof_inventory_close(struct prof_inventory *inventory)
{
	free(inventory->stamps);
	free(inventory->list.at);
	prof_metrics_close(&inventory->metrics);
	prof_labelled_free(inventory->labelled);
}

int64_t prof_count_functions(struct prof_inventory *inventory, const struct prof_snapshot *snapshot)
{
	const prof_profile *profile = inventory->profile;
	int64_t count = 0;

	inventory->stamp++;
	for (size_t i = 0; i < snapshot->cells.count; i++) {
		prof_id key = profile->cell_keys.at[snapshot->cells.first + i];
		prof_id frame = profile->has_stacks ? profile->stacks.at[key].frame : key;
		prof_id function =
			profile->functions.at[profile->frames.at[frame].function].outermost;

		count += function >= PROF_SYNTHETIC_COUNT &&
			 inventory->stamps[function] != inventory->stamp;
		inventory->stamps[function] = inventory->stamp;
	}
	return count;
}
