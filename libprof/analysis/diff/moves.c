#include "libprof/analysis/diff/moves.h"

#include "libprof/base/path.h"

/* A pair of paths, under the item that stands for both. */
struct move {
	prof_id route; /* among the inquiry's */
	bool is_in_doubt;
	bool has_functions[PROF_SIDES];
};

struct inquiry {
	struct prof_pairing *pairing;
	const struct prof_strings *paths;
	enum prof_by by;
	struct prof_renaming *renaming;
	struct prof_sink folder;
	struct move *moves;
	struct prof_strings words;      /* folders, and names of functions */
	struct prof_tally routes;       /* by two folders: how many paths went between them */
	struct prof_keys old_functions; /* by move and name */
};

static bool is_follower(const struct inquiry *inquiry, size_t item)
{
	return inquiry->pairing->items[item].partner != item;
}

/* The folders are what comes before the common ending. */
static prof_error *count_route(struct inquiry *inquiry, size_t follower)
{
	prof_id leader = inquiry->pairing->items[follower].partner, from, to;
	struct prof_span a = inquiry->paths->list.at[leader], b = inquiry->paths->list.at[follower];
	struct move *move = &inquiry->moves[leader];

	while (a.size && b.size && a.at[a.size - 1] == b.at[b.size - 1]) {
		a.size--;
		b.size--;
	}
	PROF_TRY(prof_strings_add(&inquiry->words, a, &from));
	PROF_TRY(prof_strings_add(&inquiry->words, b, &to));
	PROF_TRY(prof_tally_row(&inquiry->routes, prof_pair(from, to), &move->route));
	inquiry->routes.sums.at[move->route]++;
	return NULL;
}

static prof_error *find_doubts(struct inquiry *inquiry, bool *any)
{
	for (size_t i = 0; i < inquiry->pairing->count; i++) {
		if (is_follower(inquiry, i))
			PROF_TRY(count_route(inquiry, i));
	}
	for (size_t i = 0; i < inquiry->pairing->count; i++) {
		struct move *move = &inquiry->moves[inquiry->pairing->items[i].partner];

		if (is_follower(inquiry, i))
			*any |= move->is_in_doubt = inquiry->routes.sums.at[move->route] == 1;
	}
	return NULL;
}

/* The item that holds @function, or PROF_NONE. */
static prof_id home_of(struct inquiry *inquiry, const prof_profile *profile,
		       const struct prof_function *function)
{
	const char *path = prof_string(profile, inquiry->by == PROF_BY_OBJECT ? function->object
									      : function->file);

	if (inquiry->by == PROF_BY_DIR && *path) {
		inquiry->folder.size = 0;
		prof_put_span(&inquiry->folder, prof_path_directory(path));
		path = prof_sink_text(&inquiry->folder);
	}
	return prof_strings_find(inquiry->paths,
				 prof_span_of(prof_renamed(inquiry->renaming, path)));
}

/* Code without symbols goes by "???", or by its address. */
static bool is_real_name(const char *name)
{
	return strcmp(name, PROF_UNKNOWN_NAME) != 0 && !strstr(name, "0x");
}

/* The old side's functions come first. */
static prof_error *hear_function(struct inquiry *inquiry, enum prof_side side,
				 const prof_profile *profile, const struct prof_function *function)
{
	prof_id item = home_of(inquiry, profile, function), word, unused;

	if (item == PROF_NONE)
		return NULL;

	prof_id leader = inquiry->pairing->items[item].partner;
	struct move *move = &inquiry->moves[leader];

	if (!move->is_in_doubt)
		return NULL;

	const char *name =
		prof_renamed_function(inquiry->renaming, prof_string(profile, function->name));

	if (!is_real_name(name))
		return NULL;
	move->has_functions[side] = true;
	PROF_TRY(prof_strings_add(&inquiry->words, prof_span_of(name), &word));
	if (side == PROF_OLD)
		return prof_keys_add(&inquiry->old_functions, prof_pair(leader, word), &unused);
	move->is_in_doubt =
		prof_keys_find(&inquiry->old_functions, prof_pair(leader, word)) == PROF_NONE;
	return NULL;
}

static prof_error *inquire(struct inquiry *inquiry, const prof_profile *const *profiles)
{
	bool any_in_doubt = false;

	PROF_TRY(PROF_NEW(&inquiry->moves, inquiry->pairing->count));
	PROF_TRY(find_doubts(inquiry, &any_in_doubt));
	for (enum prof_side side = 0; any_in_doubt && side < PROF_SIDES; side++) {
		for (size_t i = 0; i < profiles[side]->functions.count; i++)
			PROF_TRY(hear_function(inquiry, side, profiles[side],
					       &profiles[side]->functions.at[i]));
	}
	for (prof_id i = 0; i < inquiry->pairing->count; i++) {
		prof_id *partner = &inquiry->pairing->items[i].partner;
		const struct move *move = &inquiry->moves[*partner];

		if (move->is_in_doubt && move->has_functions[PROF_OLD] &&
		    move->has_functions[PROF_NEW])
			*partner = i;
	}
	return NULL;
}

prof_error *prof_part_namesakes(struct prof_pairing *pairing, const struct prof_strings *paths,
				enum prof_by by, const prof_profile *const *profiles,
				struct prof_renaming *renaming)
{
	struct inquiry inquiry = {.pairing = pairing,
				  .paths = paths,
				  .by = by,
				  .renaming = renaming,
				  .routes.width = 1};
	prof_error *err = inquire(&inquiry, profiles);

	free(inquiry.moves);
	prof_strings_clear(&inquiry.words);
	prof_tally_clear(&inquiry.routes);
	prof_keys_clear(&inquiry.old_functions);
	return prof_sink_close(&inquiry.folder, err);
}
