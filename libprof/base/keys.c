#include "libprof/base/keys.h"

#include "libprof/base/number.h"

prof_error *prof_keys_add(struct prof_keys *keys, uint64_t key, prof_id *id)
{
	*id = prof_keys_find(keys, key);
	if (*id != PROF_NONE)
		return NULL;
	PROF_TRY(PROF_RESERVE(&keys->list, 1));
	PROF_TRY(prof_index_add(&keys->index, prof_hash_words(0, key), keys->list.count));
	*id = (prof_id)keys->list.count;
	keys->list.at[keys->list.count++] = key;
	return NULL;
}

void prof_keys_clear(struct prof_keys *keys)
{
	free(keys->list.at);
	prof_index_clear(&keys->index);
	*keys = (struct prof_keys){0};
}

prof_error *prof_tally_row(struct prof_tally *tally, uint64_t key, prof_id *row)
{
	PROF_TRY(prof_keys_add(&tally->keys, key, row));
	return PROF_EXTEND(&tally->sums, tally->keys.list.count * tally->width, 0);
}

prof_error *prof_tally_add(struct prof_tally *tally, uint64_t key, const int64_t *costs)
{
	prof_id row;

	PROF_TRY(prof_tally_row(tally, key, &row));
	return prof_add_costs_checked(prof_tally_sums(tally, row), costs, tally->width);
}

void prof_tally_clear(struct prof_tally *tally)
{
	prof_keys_clear(&tally->keys);
	free(tally->sums.at);
	*tally = (struct prof_tally){.width = tally->width};
}
