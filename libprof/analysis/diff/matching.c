#include "libprof/analysis/diff/matching.h"

#include "libprof/analysis/diff/moves.h"
#include "libprof/symbols/name.h"
#include "libprof/symbols/stripped.h"

#define NAMES_TRIED 3

/* What tells groups apart, each as a number. The first two are ids of paths. */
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

struct matcher {
	enum prof_by by;
	unsigned ignored_suffixes;
	struct source sources[PROF_SIDES];
	struct prof_sink plain, unnumbered;
	struct prof_strings paths[PATH_TRAITS];
	struct prof_strings other_names; /* those that the old profile has no string for */
	prof_id latest_found;            /* among the old profile's strings */
	struct traits *traits;           /* of the old groups, then of the new */
	size_t count;
};

static enum prof_side side_at(const struct matcher *matcher, size_t index)
{
	return index < matcher->sources[PROF_OLD].count ? PROF_OLD : PROF_NEW;
}

static struct prof_group group_at(const struct source *source, prof_id id)
{
	if (source->groups)
		return prof_group_at(source->groups, id);

	const prof_profile *profile = source->profile;
	prof_id outermost = profile->functions.at[id].outermost;
	const struct prof_function *function = &profile->functions.at[outermost];

	return (struct prof_group){.function_id = outermost,
				   .function = prof_string(profile, function->name),
				   .file = prof_string(profile, function->file),
				   .object = prof_string(profile, function->object)};
}

static size_t name_count(const struct matcher *matcher)
{
	return matcher->sources[PROF_OLD].profile->strings.list.count +
	       matcher->other_names.list.count;
}

/* Two runs tend to list their names in one order, which is far quicker to try than a hash. */
static prof_id find_in_old(struct matcher *matcher, struct prof_span name)
{
	const struct prof_strings *strings = &matcher->sources[PROF_OLD].profile->strings;
	size_t end = PROF_MIN((size_t)matcher->latest_found + 1 + NAMES_TRIED, strings->list.count);
	prof_id found = matcher->latest_found + 1;

	while (found < end && !prof_span_is(strings->list.at[found], name.at))
		found++;
	if (found >= end)
		found = prof_strings_find(strings, name);
	if (found != PROF_NONE)
		matcher->latest_found = found;
	return found;
}

static prof_error *number_other_name(struct matcher *matcher, const char *name, prof_id *number)
{
	PROF_TRY(prof_strings_add(&matcher->other_names, prof_span_of(name), number));
	*number += (prof_id)matcher->sources[PROF_OLD].profile->strings.list.count;
	return NULL;
}

/* Names go by their numbers in the old profile, which spares hashing its own again. */
static prof_error *number_name(struct matcher *matcher, enum prof_side side,
			       struct prof_group group, prof_id *number)
{
	const prof_profile *old = matcher->sources[PROF_OLD].profile;
	const char *name =
		prof_name_without(&matcher->plain, group.function, matcher->ignored_suffixes);
	size_t serial = prof_serial_size(name);

	/* The parentheses stay, to tell GHC's band "(7)main" from the cost centre "main". */
	if (serial) {
		matcher->unnumbered.size = 0;
		prof_printf(&matcher->unnumbered, "()%s", name + serial);
		name = prof_sink_text(&matcher->unnumbered);
	}

	*number = side == PROF_OLD && name == group.function
			  ? old->functions.at[group.function_id].name
			  : find_in_old(matcher, prof_span_of(name));
	return *number != PROF_NONE ? NULL : number_other_name(matcher, name, number);
}

static prof_error *describe_side(struct matcher *matcher, enum prof_side side,
				 struct traits *traits)
{
	const char *latest[PATH_TRAITS] = {NULL};
	enum prof_by by = matcher->by;

	for (prof_id id = 0; id < matcher->sources[side].count; id++, traits++) {
		struct prof_group group = group_at(&matcher->sources[side], id);
		bool is_named = by == PROF_BY_FUNCTION || (by == PROF_BY_LINE && !*group.file);
		const char *paths[] = {by == PROF_BY_DIR ? group.dir : group.file,
				       by == PROF_BY_LINE ? "" : group.object};

		/* Neighbours tend to share their paths. */
		for (size_t i = 0; i < PATH_TRAITS; latest[i] = paths[i], i++) {
			if (id && paths[i] == latest[i])
				traits->of[i] = traits[-1].of[i];
			else
				PROF_TRY(prof_strings_add(&matcher->paths[i],
							  prof_span_of(paths[i]), &traits->of[i]));
		}
		if (is_named)
			PROF_TRY(number_name(matcher, side, group, &traits->of[NAME]));
		else if (!prof_is_by_place(by) && *group.name)
			PROF_TRY(number_other_name(matcher, group.name, &traits->of[NAME]));
		traits->of[NUMBER] = group.line | group.thread | group.part;
		traits->of[PID] = group.pid;
	}
	return NULL;
}

/* Give paired paths one id. A lone program or folder may have been renamed; a file may not. */
static prof_error *unite_paths(struct matcher *matcher, enum trait trait)
{
	const prof_profile *const profiles[] = {matcher->sources[PROF_OLD].profile,
						matcher->sources[PROF_NEW].profile};
	struct prof_pairing pairing = {0};
	prof_error *err = prof_pairing_start(&pairing, matcher->paths[trait].list.count);

	for (size_t i = 0; i < matcher->count && !err; i++)
		pairing.items[matcher->traits[i].of[trait]].on[side_at(matcher, i)] = true;
	if (!err)
		err = prof_pair_paths(&pairing, &matcher->paths[trait],
				      trait == OBJECT || matcher->by == PROF_BY_DIR);
	/* Functions must also match by name, so a wrong pair of paths does them no harm. */
	if (!err && matcher->by != PROF_BY_FUNCTION)
		err = prof_undo_false_moves(&pairing, &matcher->paths[trait], matcher->by,
					    profiles);
	for (size_t i = 0; i < matcher->count && !err; i++)
		matcher->traits[i].of[trait] = pairing.items[matcher->traits[i].of[trait]].partner;
	free(pairing.items);
	return err;
}

static struct traits only(struct traits traits, unsigned mask)
{
	for (size_t i = 0; i < TRAITS; i++)
		traits.of[i] = mask >> i & 1 ? traits.of[i] : 0;
	return traits;
}

struct classifier {
	const struct traits *traits;
	unsigned mask;
	prof_id *firsts;          /* by name: the first to have it. Most names have no other. */
	struct prof_index others; /* the first of each kind among the rest */
};

static bool are_alike(const struct classifier *classifier, size_t a, size_t b)
{
	struct traits first = only(classifier->traits[a], classifier->mask),
		      second = only(classifier->traits[b], classifier->mask);

	return memcmp(&first, &second, sizeof first) == 0;
}

/* The first item with the same masked traits as @index, which may be @index itself. */
static prof_error *find_first_alike(struct classifier *classifier, prof_id index, prof_id *first)
{
	struct traits wanted = only(classifier->traits[index], classifier->mask);

	if (classifier->firsts[wanted.of[NAME]] == PROF_NONE)
		classifier->firsts[wanted.of[NAME]] = index;
	*first = classifier->firsts[wanted.of[NAME]];
	if (are_alike(classifier, *first, index))
		return NULL;

	uint32_t hash = prof_hash_text((struct prof_span){(const char *)&wanted, sizeof wanted});

	for (struct prof_probe probe = prof_probe(&classifier->others, hash);
	     prof_probe_next(&probe, first);) {
		if (are_alike(classifier, *first, index))
			return NULL;
	}
	*first = index;
	return prof_index_add(&classifier->others, hash, index);
}

/* Number the first @count traits as they are met, going by those in @mask alone. */
static prof_error *classify(const struct matcher *matcher, size_t count, unsigned mask,
			    prof_id *classes, size_t *class_count)
{
	struct classifier classifier = {.traits = matcher->traits, .mask = mask};
	prof_error *err = prof_new_ids(&classifier.firsts, name_count(matcher));
	prof_id first;

	*class_count = 0;
	for (prof_id i = 0; i < count && !err; i++) {
		if (!(err = find_first_alike(&classifier, i, &first)))
			classes[i] = first == i ? (prof_id)(*class_count)++ : classes[first];
	}
	free(classifier.firsts);
	prof_index_clear(&classifier.others);
	return err;
}

/* Pair the classes that are on one side only, by fewer and fewer of their traits. */
static prof_error *pair_classes(struct prof_pairing *pairing, const struct matcher *matcher)
{
	static const unsigned of_functions[] = {1 << NAME | 1 << FILE_OR_DIR,
						1 << NAME | 1 << OBJECT, 1 << NAME};
	/* The kernel numbers threads anew in each run, but then they have names. */
	static const unsigned of_processes[] = {1 << NUMBER | 1 << NAME, 1 << NAME};
	enum prof_by by = matcher->by;
	const unsigned *masks = by == PROF_BY_FUNCTION ? of_functions : of_processes;
	size_t mask_count = by == PROF_BY_FUNCTION                        ? PROF_COUNT(of_functions)
			    : prof_is_by_place(by) || by == PROF_BY_LABEL ? 0
			    : matcher->other_names.list.count             ? PROF_COUNT(of_processes)
									  : 1;
	prof_id *keys;
	size_t key_count;
	prof_error *err = PROF_NEW(&keys, pairing->count);

	for (size_t i = 0; i < mask_count && !err && prof_pairing_is_open(pairing); i++) {
		if (!(err = classify(matcher, pairing->count, masks[i], keys, &key_count)))
			err = prof_pair_by(pairing, keys, key_count);
	}
	free(keys);
	return err;
}

static prof_error *number_groups(struct prof_matching *matching, struct matcher *matcher)
{
	struct prof_pairing pairing = {0};
	prof_id *classes = NULL, *numbers = NULL;
	size_t class_count;
	prof_error *err;

	if ((err = PROF_NEW(&classes, matcher->count)) ||
	    (err = classify(matcher, matcher->count, ~0U, classes, &class_count)) ||
	    (err = prof_pairing_start(&pairing, class_count)) ||
	    (err = prof_new_ids(&numbers, class_count)))
		goto done;

	/* A class's number is at most that of its first group, so the array can be reused. */
	for (size_t i = 0; i < matcher->count; i++) {
		pairing.items[classes[i]].on[side_at(matcher, i)] = true;
		matcher->traits[classes[i]] = matcher->traits[i];
	}
	if ((err = pair_classes(&pairing, matcher)))
		goto done;
	for (size_t i = 0; i < matcher->count; i++) {
		prof_id *number = &numbers[pairing.items[classes[i]].partner];
		enum prof_side side = side_at(matcher, i);

		if (*number == PROF_NONE)
			*number = (prof_id)matching->count++;
		matching->numbers[side]
				 [side == PROF_OLD ? i : i - matcher->sources[PROF_OLD].count] =
			*number;
	}
done:
	free(pairing.items);
	free(classes);
	free(numbers);
	return err;
}

static prof_error *choose_suffixes(struct matcher *matcher)
{
	bool has_moved = false;

	if (matcher->by == PROF_BY_FUNCTION || matcher->by == PROF_BY_LINE)
		PROF_TRY(prof_stripped_code_has_moved(&has_moved,
						      matcher->sources[PROF_OLD].profile,
						      matcher->sources[PROF_NEW].profile));
	matcher->ignored_suffixes =
		PROF_SUFFIXES_OF_A_BUILD & ~(has_moved ? 0 : PROF_SUFFIX_ADDRESS);
	return NULL;
}

static prof_error *match(struct prof_matching *matching, struct matcher *matcher)
{
	size_t old_count = matcher->sources[PROF_OLD].count,
	       new_count = matcher->sources[PROF_NEW].count;
	prof_error *err;

	*matching = (struct prof_matching){0};
	matcher->count = old_count + new_count;
	if ((err = choose_suffixes(matcher)) ||
	    (err = PROF_NEW(&matching->numbers[PROF_OLD], old_count)) ||
	    (err = PROF_NEW(&matching->numbers[PROF_NEW], new_count)) ||
	    (err = PROF_NEW(&matcher->traits, matcher->count)) ||
	    (err = describe_side(matcher, PROF_OLD, matcher->traits)) ||
	    (err = describe_side(matcher, PROF_NEW, matcher->traits + old_count)) ||
	    (err = unite_paths(matcher, FILE_OR_DIR)) || (err = unite_paths(matcher, OBJECT)))
		goto done;
	err = number_groups(matching, matcher);
done:
	for (size_t i = 0; i < PATH_TRAITS; i++)
		prof_strings_clear(&matcher->paths[i]);
	prof_strings_clear(&matcher->other_names);
	free(matcher->traits);
	return prof_sink_close(&matcher->plain, prof_sink_close(&matcher->unnumbered, err));
}

prof_error *prof_match_groups(struct prof_matching *matching,
			      const struct prof_grouping *old_groups,
			      const struct prof_grouping *new_groups)
{
	struct matcher matcher = {
		.by = old_groups->by,
		.sources = {{old_groups, old_groups->profile, old_groups->count},
			    {new_groups, new_groups->profile, new_groups->count}}};

	return match(matching, &matcher);
}

prof_error *prof_match_functions(struct prof_matching *matching, const prof_profile *old_profile,
				 const prof_profile *new_profile)
{
	struct matcher matcher = {.by = PROF_BY_FUNCTION,
				  .sources = {{NULL, old_profile, old_profile->functions.count},
					      {NULL, new_profile, new_profile->functions.count}}};

	return match(matching, &matcher);
}

void prof_matching_clear(struct prof_matching *matching)
{
	free(matching->numbers[PROF_OLD]);
	free(matching->numbers[PROF_NEW]);
	*matching = (struct prof_matching){0};
}
