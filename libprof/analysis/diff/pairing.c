#include "libprof/analysis/diff/pairing.h"

#define LONGEST_ENDING 16 /* in components */

prof_error *prof_pairing_start(struct prof_pairing *pairing, size_t count)
{
	PROF_TRY(PROF_NEW(&pairing->items, count));
	pairing->count = count;
	for (prof_id i = 0; i < count; i++)
		pairing->items[i].partner = i;
	return NULL;
}

static enum prof_side side_of(const struct prof_pairing *pairing, size_t item)
{
	return pairing->items[item].on[PROF_OLD] ? PROF_OLD : PROF_NEW;
}

bool prof_pairing_is_open(const struct prof_pairing *pairing)
{
	bool has_unpaired[PROF_SIDES] = {false};

	for (size_t i = 0; i < pairing->count; i++)
		has_unpaired[side_of(pairing, i)] |= prof_is_unpaired(pairing, i);
	return has_unpaired[PROF_OLD] && has_unpaired[PROF_NEW];
}

prof_error *prof_pair_by(struct prof_pairing *pairing, const prof_id *keys, size_t key_count)
{
	struct {
		prof_id items[2];
		size_t count;
	} * by_key;

	PROF_TRY(PROF_NEW(&by_key, key_count));
	for (prof_id i = 0; i < pairing->count; i++) {
		if (keys[i] != PROF_NONE)
			by_key[keys[i]].items[by_key[keys[i]].count++ % 2] = i;
	}
	for (size_t key = 0; key < key_count; key++) {
		prof_id a = by_key[key].items[0], b = by_key[key].items[1];

		if (by_key[key].count == 2 && prof_is_unpaired(pairing, a) &&
		    prof_is_unpaired(pairing, b) && side_of(pairing, a) != side_of(pairing, b))
			pairing->items[a] = pairing->items[b] =
				(struct prof_pairing_item){a, {true, true}};
	}
	free(by_key);
	return NULL;
}

/* Where the last @components of @path begin, or NULL if it has fewer. */
static const char *ending_of(struct prof_span path, size_t components)
{
	const char *at = prof_span_end(path);

	for (; at > path.at && components; at--) {
		if (at[-1] == '/' && !--components)
			return at;
	}
	return components <= 1 ? at : NULL;
}

struct path_pairing {
	struct prof_pairing *pairing;
	const struct prof_strings *paths;
	prof_id *keys;
};

static prof_error *pair_by_ending(struct path_pairing *work, size_t components)
{
	struct prof_strings endings = {0};
	prof_error *err = NULL;

	for (size_t i = 0; i < work->pairing->count && !err; i++) {
		struct prof_span path = work->paths->list.at[i];
		const char *ending = path.size && prof_is_unpaired(work->pairing, i)
					     ? ending_of(path, components)
					     : NULL;

		work->keys[i] = PROF_NONE;
		if (ending)
			err = prof_strings_add(&endings,
					       prof_span_between(ending, prof_span_end(path)),
					       &work->keys[i]);
	}
	if (!err)
		err = prof_pair_by(work->pairing, work->keys, endings.list.count);
	prof_strings_clear(&endings);
	return err;
}

prof_error *prof_pair_paths(struct prof_pairing *pairing, const struct prof_strings *paths,
			    bool pairs_last)
{
	struct path_pairing work = {.pairing = pairing, .paths = paths};
	prof_error *err = PROF_NEW(&work.keys, pairing->count);

	for (size_t components = LONGEST_ENDING;
	     components && !err && prof_pairing_is_open(pairing); components--)
		err = pair_by_ending(&work, components);
	if (!err && pairs_last)
		err = pair_by_ending(&work, 0);
	free(work.keys);
	return err;
}
