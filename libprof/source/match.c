/*
 * Every suffix of every recorded path is numbered: "util.c", "net/util.c" and so on. A file on disk
 * is offered to the longest of those that it ends in, and to no shorter one, so that net/util.c
 * cannot also stand in for a missing db/util.c. A recorded path takes its longest suffix that has
 * an offer. Two offers, or two takers, are a tie.
 *
 * A relative path, such as Massif's bare "util.c", may be any file that ends in it, whoever else
 * wants that file. So its offers are kept apart.
 */
#include "libprof/source/match.h"

#include "libprof/base/sink.h"

#include <limits.h>

#define MOST_COMPONENTS 32

struct bids {
	uint32_t offer_count, taker_count;
	prof_id latest_offer, latest_taker;
	struct prof_range candidates;
};

struct suffix {
	bool is_relative_path;
	struct bids as_end, as_relative_path;
};

struct offer {
	const char *path;
	prof_id earlier;
};

struct matcher {
	struct prof_sources *sources;
	const char *const *paths;
	const struct prof_roots *roots;
	uint32_t tie;
	struct prof_strings names, identities;
	PROF_ARRAY(struct suffix) suffixes; /* beside the names */
	PROF_ARRAY(struct offer) offers;
	struct prof_keys offered; /* pairs of a suffix and an identity */
	struct prof_sink path;
};

struct suffix_list {
	struct prof_span at[MOST_COMPONENTS]; /* the shortest first */
	size_t count;
};

static void list_suffixes(struct suffix_list *list, const char *path)
{
	const char *end = path + strlen(path), *start = end;

	for (list->count = 0; start > path && list->count < MOST_COMPONENTS; start--) {
		if (start[-1] == '/')
			list->at[list->count++] = prof_span_between(start, end);
	}
	if (list->count < MOST_COMPONENTS && *path != '/')
		list->at[list->count++] = prof_span_between(path, end);
}

/* Those of a file that is to be sought. Returns how many of the shortest are too weak to go by. */
static size_t list_sought(const struct matcher *matcher, size_t index, struct suffix_list *list)
{
	const struct prof_source_file *file = &matcher->sources->files.at[index];
	const char *path = matcher->paths[index];

	list->count = 0;
	if (prof_source_is_settled(file) || (matcher->tie && file->tie != matcher->tie) ||
	    strlen(path) >= PATH_MAX)
		return 0;
	while (strncmp(path, "../", 3) == 0)
		path += 3;
	list_suffixes(list, path);
	/* The C library's malloc/malloc.c is not the program's own malloc.c. */
	return file->is_of_system && !matcher->tie && list->count > 1;
}

static prof_error *number_suffixes(struct matcher *matcher)
{
	struct suffix_list list;
	prof_id id;

	for (size_t file = 0; file < matcher->sources->files.count; file++) {
		for (size_t i = list_sought(matcher, file, &list); i < list.count; i++) {
			PROF_TRY(prof_strings_add(&matcher->names, list.at[i], &id));
			PROF_TRY(PROF_EXTEND(&matcher->suffixes, (size_t)id + 1, 0));
			matcher->suffixes.at[id].is_relative_path |=
				i == list.count - 1 && matcher->paths[file][0] != '/';
		}
	}
	return NULL;
}

static prof_error *offer(struct matcher *matcher, prof_id id, bool as_end, const char *path)
{
	struct suffix *suffix = &matcher->suffixes.at[id];
	struct bids *bids = as_end ? &suffix->as_end : &suffix->as_relative_path;
	size_t offered = matcher->offered.list.count;
	prof_id identity, pair;
	bool allowed;

	PROF_TRY(prof_roots_allow(matcher->roots, path, &allowed));
	if (!allowed)
		return NULL;
	PROF_TRY(prof_identify_file(&matcher->identities, path, &identity));
	PROF_TRY(prof_keys_add(&matcher->offered, prof_pair(2 * id + as_end, identity), &pair));
	if (pair < offered)
		return NULL;
	PROF_TRY(PROF_APPEND(&matcher->offers, (struct offer){path, bids->latest_offer}));
	bids->latest_offer = (prof_id)matcher->offers.count - 1;
	bids->offer_count++;
	return NULL;
}

/* The path as the user would write it. */
static const char *path_as_given(struct prof_arena *arena, const struct prof_root *root,
				 const char *folder, const char *name)
{
	if (strcmp(root->given, ".") == 0)
		return prof_arena_printf(arena, "%s%s", folder, name);
	return prof_arena_printf(arena, "%s%s%s%s", root->given,
				 prof_span_ends(prof_span_of(root->given), "/") ? "" : "/", folder,
				 name);
}

static prof_error *visit(void *data, const struct prof_root *root, const char *folder,
			 const char *name)
{
	struct matcher *matcher = data;
	struct suffix_list list;
	const char *path = NULL;

	matcher->path.size = 0;
	prof_printf(&matcher->path, "%s/%s%s", root->real, folder, name);
	list_suffixes(&list, prof_sink_text(&matcher->path));
	for (size_t i = list.count; i--;) {
		prof_id id = prof_strings_find(&matcher->names, list.at[i]);

		if (id == PROF_NONE)
			continue;
		if (!path) {
			if (!(path = path_as_given(&matcher->sources->paths, root, folder, name)))
				return prof_no_memory();
			PROF_TRY(offer(matcher, id, true, path));
		}
		if (matcher->suffixes.at[id].is_relative_path)
			PROF_TRY(offer(matcher, id, false, path));
	}
	return NULL;
}

/* Of the longest suffix of @file with an offer, or NULL. Sets whether that is all its path. */
static struct bids *best_bids(const struct matcher *matcher, size_t file, bool *is_all)
{
	struct suffix_list list;
	size_t weak = list_sought(matcher, file, &list);

	for (size_t i = list.count; i-- > weak;) {
		struct suffix *suffix =
			&matcher->suffixes.at[prof_strings_find(&matcher->names, list.at[i])];

		*is_all = i == list.count - 1;

		struct bids *bids = *is_all && matcher->paths[file][0] != '/'
					    ? &suffix->as_relative_path
					    : &suffix->as_end;

		if (bids->offer_count)
			return bids;
	}
	return NULL;
}

static int by_text(const void *a, const void *b, void *unused)
{
	(void)unused;
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static prof_error *list_candidates(const struct matcher *matcher, struct bids *bids)
{
	struct prof_sources *sources = matcher->sources;
	size_t first = sources->candidates.count;
	prof_id id = bids->latest_offer;

	for (size_t i = 0; i < bids->offer_count; i++, id = matcher->offers.at[id].earlier)
		PROF_TRY(PROF_APPEND(&sources->candidates, matcher->offers.at[id].path));
	prof_sort(sources->candidates.at + first, bids->offer_count, sizeof(const char *), by_text,
		  NULL);
	bids->candidates = (struct prof_range){(uint32_t)first, bids->offer_count};
	return NULL;
}

static prof_error *settle(const struct matcher *matcher)
{
	struct prof_sources *sources = matcher->sources;
	struct bids *bids;
	bool is_all;

	for (size_t i = 0; i < sources->files.count; i++) {
		prof_id name = sources->files.at[i].file;

		if ((bids = best_bids(matcher, i, &is_all)) && !is_all &&
		    bids->latest_taker != name) {
			bids->taker_count++;
			bids->latest_taker = name;
		}
	}
	for (size_t i = 0; i < sources->files.count; i++) {
		if (!(bids = best_bids(matcher, i, &is_all)))
			continue;
		if (bids->offer_count == 1 && (is_all || bids->taker_count == 1)) {
			sources->files.at[i].found = matcher->offers.at[bids->latest_offer].path;
			continue;
		}
		if (!bids->candidates.count)
			PROF_TRY(list_candidates(matcher, bids));
		sources->files.at[i].candidates = bids->candidates;
	}
	return NULL;
}

prof_error *prof_match_sources(struct prof_sources *sources, const char *const *paths,
			       const struct prof_roots *roots, uint32_t tie)
{
	struct matcher matcher = {.sources = sources, .paths = paths, .roots = roots, .tie = tie};
	prof_error *err = number_suffixes(&matcher);

	if (!err && matcher.suffixes.count)
		err = prof_roots_walk(roots, tie, visit, &matcher);
	if (!err && matcher.offers.count)
		err = settle(&matcher);
	prof_strings_clear(&matcher.names);
	prof_strings_clear(&matcher.identities);
	prof_keys_clear(&matcher.offered);
	free(matcher.suffixes.at);
	free(matcher.offers.at);
	return prof_sink_close(&matcher.path, err);
}
