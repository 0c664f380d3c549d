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

prof_error *prof_numbering_add(struct prof_numbering *numbering, prof_id id, prof_id *number)
{
	PROF_TRY(PROF_COVER(&numbering->numbers, id));
	*number = numbering->numbers.at[id];
	if (*number != PROF_NONE)
		return NULL;
	PROF_TRY(PROF_APPEND(&numbering->list, id));
	*number = numbering->numbers.at[id] = (prof_id)numbering->list.count - 1;
	return NULL;
}

void prof_numbering_restart(struct prof_numbering *numbering)
{
	while (numbering->list.count)
		numbering->numbers.at[numbering->list.at[--numbering->list.count]] = PROF_NONE;
}

void prof_numbering_clear(struct prof_numbering *numbering)
{
	free(numbering->list.at);
	free(numbering->numbers.at);
	*numbering = (struct prof_numbering){0};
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
