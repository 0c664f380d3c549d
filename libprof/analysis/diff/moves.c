#include "libprof/analysis/diff/moves.h"

#include "libprof/base/path.h"
#include "libprof/symbols/label.h"
#include "libprof/symbols/name.h"

/* A pair of paths. It is kept at the index of the item that both have as their partner. */
struct move {
	prof_id route; /* in the routes */
	bool is_in_doubt;
	bool has_functions[PROF_SIDES];
};

struct move_check {
	struct prof_pairing *pairing;
	const struct prof_strings *paths;
	enum prof_by by;
	struct prof_sink folder, plain_name;
	struct move *moves;
	struct prof_strings words;      /* folders, and names of functions */
	struct prof_tally routes;       /* by two folders: how many paths went between them */
	struct prof_keys old_functions; /* by move and name */
};

static bool is_second_of_pair(const struct move_check *check, size_t item)
{
	return check->pairing->items[item].partner != item;
}

/* A route is two folders: what comes before the common ending of a pair of paths. */
static prof_error *count_route(struct move_check *check, size_t second)
{
	prof_id first = check->pairing->items[second].partner, from, to;
	struct prof_span a = check->paths->list.at[first], b = check->paths->list.at[second];
	struct move *move = &check->moves[first];

	while (a.size && b.size && a.at[a.size - 1] == b.at[b.size - 1]) {
		a.size--;
		b.size--;
	}
	PROF_TRY(prof_strings_add(&check->words, a, &from));
	PROF_TRY(prof_strings_add(&check->words, b, &to));
	PROF_TRY(prof_tally_row(&check->routes, prof_pair(from, to), &move->route));
	check->routes.sums.at[move->route]++;
	return NULL;
}

static prof_error *find_doubts(struct move_check *check, bool *any)
{
	for (size_t i = 0; i < check->pairing->count; i++) {
		if (is_second_of_pair(check, i))
			PROF_TRY(count_route(check, i));
	}
	for (size_t i = 0; i < check->pairing->count; i++) {
		struct move *move = &check->moves[check->pairing->items[i].partner];

		if (is_second_of_pair(check, i))
			*any |= move->is_in_doubt = check->routes.sums.at[move->route] == 1;
	}
	return NULL;
}

/* The item of the path that @function is in, or PROF_NONE. */
static prof_id path_of(struct move_check *check, const prof_profile *profile,
		       const struct prof_function *function)
{
	const char *path = prof_string(profile, check->by == PROF_BY_OBJECT ? function->object
									    : function->file);

	if (check->by == PROF_BY_DIR && *path) {
		check->folder.size = 0;
		prof_put_span(&check->folder, prof_path_directory(path));
		path = prof_sink_text(&check->folder);
	}
	return prof_strings_find(check->paths, prof_span_of(path));
}

/* Clear a move of doubt if both its paths have @function. Do all of the old side first. */
static prof_error *check_function(struct move_check *check, enum prof_side side,
				  const prof_profile *profile, const struct prof_function *function)
{
	prof_id item = path_of(check, profile, function), word, unused;

	if (item == PROF_NONE)
		return NULL;

	prof_id first = check->pairing->items[item].partner;
	struct move *move = &check->moves[first];

	if (!move->is_in_doubt)
		return NULL;

	const char *name = prof_name_without(
		&check->plain_name, prof_string(profile, function->name), PROF_SUFFIXES_OF_A_BUILD);

	if (prof_is_unnamed(name, prof_string(profile, function->object)))
		return NULL;
	move->has_functions[side] = true;
	PROF_TRY(prof_strings_add(&check->words, prof_span_of(name), &word));
	if (side == PROF_OLD)
		return prof_keys_add(&check->old_functions, prof_pair(first, word), &unused);
	move->is_in_doubt =
		prof_keys_find(&check->old_functions, prof_pair(first, word)) == PROF_NONE;
	return NULL;
}

static prof_error *check_moves(struct move_check *check, const prof_profile *const *profiles)
{
	bool any_in_doubt = false;

	PROF_TRY(PROF_NEW(&check->moves, check->pairing->count));
	PROF_TRY(find_doubts(check, &any_in_doubt));
	for (enum prof_side side = 0; any_in_doubt && side < PROF_SIDES; side++) {
		for (size_t i = 0; i < profiles[side]->functions.count; i++)
			PROF_TRY(check_function(check, side, profiles[side],
						&profiles[side]->functions.at[i]));
	}
	for (prof_id i = 0; i < check->pairing->count; i++) {
		prof_id *partner = &check->pairing->items[i].partner;
		const struct move *move = &check->moves[*partner];

		if (move->is_in_doubt && move->has_functions[PROF_OLD] &&
		    move->has_functions[PROF_NEW])
			*partner = i;
	}
	return NULL;
}

prof_error *prof_undo_false_moves(struct prof_pairing *pairing, const struct prof_strings *paths,
				  enum prof_by by, const prof_profile *const *profiles)
{
	struct move_check check = {.pairing = pairing, .paths = paths, .by = by, .routes.width = 1};
	prof_error *err = check_moves(&check, profiles);

	free(check.moves);
	prof_strings_clear(&check.words);
	prof_tally_clear(&check.routes);
	prof_keys_clear(&check.old_functions);
	return prof_sink_close(&check.folder, prof_sink_close(&check.plain_name, err));
}
