#include "libprof/analysis/info/label-values.h"

#include "libprof/base/keys.h"

struct census {
	const prof_profile *profile;
	struct prof_tally lists;  /* the cost of each list of labels */
	struct prof_tally values; /* by key and value: the cost, and the latest list to add to it */
};

static prof_error *add_snapshot(struct census *census, const struct prof_snapshot *snapshot,
				bool counts)
{
	const prof_profile *profile = census->profile;

	for (size_t i = 0, cell = snapshot->cells.first; i < snapshot->cells.count; i++, cell++) {
		int64_t cost = counts ? prof_cell_costs(profile, cell)[profile->default_event] : 0;

		PROF_TRY(prof_tally_add(&census->lists,
					prof_labels_of(profile, profile->cell_keys.at[cell]),
					&cost));
	}
	return NULL;
}

static prof_error *add_list(struct census *census, prof_id list, int64_t cost)
{
	PROF_EACH_LABEL(label, census->profile, list) {
		prof_id row;

		PROF_TRY(
			prof_tally_row(&census->values, prof_pair(label->key, label->value), &row));

		int64_t *sums = prof_tally_sums(&census->values, row);

		/* A sample may have the same label twice. */
		sums[0] += sums[1] == list ? 0 : cost;
		sums[1] = list;
	}
	return NULL;
}

static int compare_values(const void *left, const void *right, void *unused)
{
	const struct prof_label_value *a = left, *b = right;

	(void)unused;
	if (a->key != b->key)
		return strcmp(a->key, b->key);
	return a->total != b->total ? PROF_ORDER(b->total, a->total) : strcmp(a->value, b->value);
}

static prof_error *take_census(struct prof_label_value **out, struct census *census,
			       const struct prof_inventory *inventory)
{
	for (size_t i = 0; i < inventory->list.count; i++)
		PROF_TRY(add_snapshot(census, prof_inventory_at(inventory, i),
				      !inventory->is_heap || i == inventory->peak));
	for (size_t i = 0; i < census->lists.keys.list.count; i++)
		PROF_TRY(add_list(census, (prof_id)census->lists.keys.list.at[i],
				  census->lists.sums.at[i]));
	if (!(*out = prof_zeroed(census->values.keys.list.count, sizeof **out)))
		return prof_no_memory();
	for (size_t i = 0; i < census->values.keys.list.count; i++) {
		uint64_t pair = census->values.keys.list.at[i];

		(*out)[i] = (struct prof_label_value){
			prof_string(census->profile, (prof_id)(pair >> 32)),
			prof_string(census->profile, (prof_id)pair),
			*prof_tally_sums(&census->values, i)};
	}
	prof_sort(*out, census->values.keys.list.count, sizeof **out, compare_values, NULL);
	return NULL;
}

prof_error *prof_list_label_values(struct prof_label_value **out, size_t *count,
				   const struct prof_inventory *inventory)
{
	struct census census = {inventory->profile, .lists.width = 1, .values.width = 2};
	prof_error *err = take_census(out, &census, inventory);

	*count = census.values.keys.list.count;
	prof_tally_clear(&census.lists);
	prof_tally_clear(&census.values);
	return err;
}
