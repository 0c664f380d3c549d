#include "libprof/analysis/diff/matching.h"

#include "libprof/analysis/diff/renaming.h"

/* What tells groups apart. Each is a number; the first two are the paths'. */
enum trait { FILE_OR_DIR, OBJECT, NAME, NUMBER, PID, TRAITS };
enum { PATH_TRAITS = NAME };

struct traits {
	prof_id of[TRAITS];
};

struct source {
	const struct prof_grouping *groups; /* or NULL for the functions of the profile */
	const prof_profile *profile;
	size_t count;
};

struct work {
	enum prof_by by;
	struct source sources[PROF_SIDES];
	struct prof_renaming renaming;
	struct prof_strings texts[PATH_TRAITS + 1];
	struct traits *traits; /* of the old groups, then of the new */
	size_t count;
};

static enum prof_side side_at(const struct work *work, size_t index)
{
	return index < work->sources[PROF_OLD].count ? PROF_OLD : PROF_NEW;
}

static struct prof_group group_at(const struct source *source, prof_id id)
{
	if (source->groups)
		return prof_group_at(source->groups, id);

	const prof_profile *profile = source->profile;
	const struct prof_function *function =
		&profile->functions.at[profile->functions.at[id].outermost];

	return (struct prof_group){.function = prof_string(profile, function->name),
				   .file = prof_string(profile, function->file),
				   .object = prof_string(profile, function->object)};
}

static prof_error *describe_side(struct work *work, enum prof_side side, struct traits *traits)
{
	const char *latest[PATH_TRAITS] = {NULL};
	enum prof_by by = work->by;

	for (prof_id id = 0; id < work->sources[side].count; id++, traits++) {
		struct prof_group group = group_at(&work->sources[side], id);
		bool is_named = by == PROF_BY_FUNCTION || (by == PROF_BY_LINE && !*group.file);
		const char *paths[] = {by == PROF_BY_DIR ? group.dir : group.file,
				       by == PROF_BY_LINE ? "" : group.object};

		/* Neighbours tend to share their paths. */
		for (size_t i = 0; i < PATH_TRAITS; latest[i] = paths[i], i++) {
			if (id && paths[i] == latest[i])
				traits->of[i] = traits[-1].of[i];
			else
				PROF_TRY(prof_strings_add(
					&work->texts[i],
					prof_span_of(prof_renamed(&work->renaming, paths[i])),
					&traits->of[i]));
		}
		PROF_TRY(prof_strings_add(
			&work->texts[NAME],
			prof_span_of(
				is_named ? prof_renamed_function(&work->renaming, group.function)
					 : ""),
			&traits->of[NAME]));
		traits->of[NUMBER] = group.line | group.thread | group.part;
		traits->of[PID] = group.pid;
	}
	return NULL;
}

/* Programs and top folders may be named anyhow, but a file with another name is another file. */
static prof_error *unite_paths(struct work *work, enum trait trait)
{
	struct prof_pairing pairing = {0};
	prof_error *err = prof_pairing_start(&pairing, work->texts[trait].list.count);

	for (size_t i = 0; i < work->count && !err; i++)
		pairing.items[work->traits[i].of[trait]].on[side_at(work, i)] = true;
	if (!err)
		err = prof_pair_paths(&pairing, &work->texts[trait],
				      trait == OBJECT || work->by == PROF_BY_DIR);
	for (size_t i = 0; i < work->count && !err; i++)
		work->traits[i].of[trait] = pairing.items[work->traits[i].of[trait]].partner;
	free(pairing.items);
	return err;
}

static struct traits only(struct traits traits, unsigned mask)
{
	for (size_t i = 0; i < TRAITS; i++)
		traits.of[i] = mask >> i & 1 ? traits.of[i] : 0;
	return traits;
}

/* Number the @count @traits as they are met, going by those in @mask alone. */
static prof_error *classify(const struct traits *traits, size_t count, unsigned mask,
			    prof_id *classes, size_t *class_count)
{
	struct prof_index index = {0};
	prof_error *err = NULL;

	*class_count = 0;
	for (size_t i = 0; i < count && !err; i++) {
		struct traits wanted = only(traits[i], mask);
		uint32_t hash =
			prof_hash_text((struct prof_span){(const char *)&wanted, sizeof wanted});
		prof_id other;

		classes[i] = PROF_NONE;
		for (struct prof_probe probe = prof_probe(&index, hash);
		     prof_probe_next(&probe, &other);) {
			struct traits found = only(traits[other], mask);

			if (memcmp(&found, &wanted, sizeof found) == 0)
				classes[i] = classes[other];
		}
		if (classes[i] == PROF_NONE) {
			classes[i] = (prof_id)(*class_count)++;
			err = prof_index_add(&index, hash, i);
		}
	}
	prof_index_clear(&index);
	return err;
}

/* Pair the classes that are on one side only, by fewer and fewer of their @traits. */
static prof_error *pair_classes(struct prof_pairing *pairing, const struct traits *traits,
				enum prof_by by)
{
	static const unsigned of_functions[] = {1 << NAME | 1 << FILE_OR_DIR,
						1 << NAME | 1 << OBJECT, 1 << NAME};
	static const unsigned of_processes[] = {1 << NUMBER};
	const unsigned *masks = by == PROF_BY_FUNCTION ? of_functions : of_processes;
	size_t mask_count = by == PROF_BY_FUNCTION ? PROF_COUNT(of_functions) : by >= PROF_BY_PID;
	prof_id *clues;
	size_t clue_count;
	prof_error *err = PROF_NEW(&clues, pairing->count);

	for (size_t i = 0; i < mask_count && !err && prof_pairing_is_open(pairing); i++) {
		if (!(err = classify(traits, pairing->count, masks[i], clues, &clue_count)))
			err = prof_pair_by(pairing, clues, clue_count);
	}
	free(clues);
	return err;
}

static prof_error *number_groups(struct prof_matching *matching, struct work *work)
{
	struct prof_pairing pairing = {0};
	prof_id *classes = NULL, *numbers = NULL;
	size_t class_count;
	prof_error *err;

	if ((err = PROF_NEW(&classes, work->count)) ||
	    (err = classify(work->traits, work->count, ~0U, classes, &class_count)) ||
	    (err = prof_pairing_start(&pairing, class_count)) ||
	    (err = prof_new_ids(&numbers, class_count)))
		goto done;

	/* No class is above its first group, so their traits can take the groups' places. */
	for (size_t i = 0; i < work->count; i++) {
		pairing.items[classes[i]].on[side_at(work, i)] = true;
		work->traits[classes[i]] = work->traits[i];
	}
	if ((err = pair_classes(&pairing, work->traits, work->by)))
		goto done;
	for (size_t i = 0; i < work->count; i++) {
		prof_id *number = &numbers[pairing.items[classes[i]].partner];
		enum prof_side side = side_at(work, i);

		if (*number == PROF_NONE)
			*number = (prof_id)matching->count++;
		matching->numbers[side][side == PROF_OLD ? i : i - work->sources[PROF_OLD].count] =
			*number;
	}
done:
	free(pairing.items);
	free(classes);
	free(numbers);
	return err;
}

static prof_error *match(struct prof_matching *matching, struct work *work,
			 const prof_options *opts)
{
	size_t old_count = work->sources[PROF_OLD].count, new_count = work->sources[PROF_NEW].count;
	prof_error *err;

	*matching = (struct prof_matching){0};
	work->count = old_count + new_count;
	if ((err = prof_renaming_load(&work->renaming, opts)) ||
	    (err = PROF_NEW(&matching->numbers[PROF_OLD], old_count)) ||
	    (err = PROF_NEW(&matching->numbers[PROF_NEW], new_count)) ||
	    (err = PROF_NEW(&work->traits, work->count)) ||
	    (err = describe_side(work, PROF_OLD, work->traits)) ||
	    (err = describe_side(work, PROF_NEW, work->traits + old_count)) ||
	    (err = unite_paths(work, FILE_OR_DIR)) || (err = unite_paths(work, OBJECT)))
		goto done;
	err = number_groups(matching, work);
done:
	for (size_t i = 0; i < PROF_COUNT(work->texts); i++)
		prof_strings_clear(&work->texts[i]);
	free(work->traits);
	return prof_renaming_close(&work->renaming, err);
}

prof_error *prof_match_groups(struct prof_matching *matching,
			      const struct prof_grouping *old_groups,
			      const struct prof_grouping *new_groups, const prof_options *opts)
{
	struct work work = {.by = old_groups->by,
			    .sources = {{old_groups, NULL, old_groups->count},
					{new_groups, NULL, new_groups->count}}};

	return match(matching, &work, opts);
}

void prof_matching_clear(struct prof_matching *matching)
{
	free(matching->numbers[PROF_OLD]);
	free(matching->numbers[PROF_NEW]);
	*matching = (struct prof_matching){0};
}

prof_error *prof_matcher_open(struct prof_matcher *matcher, const prof_profile *old_profile,
			      const prof_profile *new_profile, const prof_options *opts)
{
	struct work work = {.by = PROF_BY_FUNCTION,
			    .sources = {{NULL, old_profile, old_profile->functions.count},
					{NULL, new_profile, new_profile->functions.count}}};
	struct prof_matching matching;
	prof_error *err = match(&matching, &work, opts);

	*matcher = (struct prof_matcher){{matching.numbers[PROF_OLD], matching.numbers[PROF_NEW]},
					 matching.count};
	return err;
}

void prof_matcher_close(struct prof_matcher *matcher)
{
	free(matcher->functions[PROF_OLD]);
	free(matcher->functions[PROF_NEW]);
	*matcher = (struct prof_matcher){0};
}
