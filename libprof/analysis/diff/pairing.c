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
	bool has_single[PROF_SIDES] = {false};

	for (size_t i = 0; i < pairing->count; i++)
		has_single[side_of(pairing, i)] |= prof_is_single(pairing, i);
	return has_single[PROF_OLD] && has_single[PROF_NEW];
}

prof_error *prof_pair_by(struct prof_pairing *pairing, const prof_id *clues, size_t clue_count)
{
	struct {
		prof_id items[2];
		size_t count;
	} * holders;

	PROF_TRY(PROF_NEW(&holders, clue_count));
	for (prof_id i = 0; i < pairing->count; i++) {
		if (clues[i] != PROF_NONE)
			holders[clues[i]].items[holders[clues[i]].count++ % 2] = i;
	}
	for (size_t clue = 0; clue < clue_count; clue++) {
		prof_id a = holders[clue].items[0], b = holders[clue].items[1];

		if (holders[clue].count == 2 && prof_is_single(pairing, a) &&
		    prof_is_single(pairing, b) && side_of(pairing, a) != side_of(pairing, b))
			pairing->items[a] = pairing->items[b] =
				(struct prof_candidate){a, {true, true}};
	}
	free(holders);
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
	prof_id *clues;
};

static prof_error *pair_by_ending(struct path_pairing *work, size_t components)
{
	struct prof_strings endings = {0};
	prof_error *err = NULL;

	for (size_t i = 0; i < work->pairing->count && !err; i++) {
		struct prof_span path = work->paths->list.at[i];
		const char *ending = path.size && prof_is_single(work->pairing, i)
					     ? ending_of(path, components)
					     : NULL;

		work->clues[i] = PROF_NONE;
		if (ending)
			err = prof_strings_add(&endings,
					       prof_span_between(ending, prof_span_end(path)),
					       &work->clues[i]);
	}
	if (!err)
		err = prof_pair_by(work->pairing, work->clues, endings.list.count);
	prof_strings_clear(&endings);
	return err;
}

prof_error *prof_pair_paths(struct prof_pairing *pairing, const struct prof_strings *paths,
			    bool pairs_last)
{
	struct path_pairing work = {.pairing = pairing, .paths = paths};
	prof_error *err = PROF_NEW(&work.clues, pairing->count);

	for (size_t components = LONGEST_ENDING;
	     components && !err && prof_pairing_is_open(pairing); components--)
		err = pair_by_ending(&work, components);
	if (!err && pairs_last)
		err = pair_by_ending(&work, 0);
	free(work.clues);
	return err;
}
