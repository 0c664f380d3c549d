#include "libprof/analysis/view/labelled.h"

#include "libprof/base/keys.h"
#include "libprof/base/number.h"
#include "libprof/base/suggest.h"
#include "libprof/options/patterns.h"

static prof_error *unknown_key(const prof_profile *profile, struct prof_span name)
{
	struct prof_numbering keys = {0};
	PROF_ARRAY(const char *) known = {0};
	char *typed = strndup(name.at, name.size);
	prof_error *err = typed ? NULL : prof_no_memory();

	for (size_t i = PROF_NO_LABELS + 1; i < profile->labels.count && !err; i++) {
		prof_id key = profile->labels.at[i].key, number;

		if (!(err = prof_numbering_add(&keys, key, &number)) && number == known.count)
			err = PROF_APPEND(&known, prof_string(profile, key));
	}
	if (!err)
		err = prof_unknown_name("label", typed, known.at, known.count);
	prof_numbering_clear(&keys);
	free(known.at);
	free(typed);
	return err;
}

prof_error *prof_find_label_key(prof_id *key, const prof_profile *profile, struct prof_span name)
{
	if (!prof_has_labels(profile))
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "there is no label \"%.*s\"; the profile records no labels",
				 PROF_QUOTE(name));
	*key = prof_strings_find(&profile->strings, name);
	for (size_t i = PROF_NO_LABELS + 1; i < profile->labels.count; i++) {
		if (profile->labels.at[i].key == *key)
			return NULL;
	}
	return unknown_key(profile, name);
}

/* Flag as @missed the lists of labels in which none has @key and a value that matches. */
static prof_error *find_misses(bool *missed, const prof_profile *profile, prof_id key,
			       const struct prof_pattern *pattern)
{
	bool *matches;

	PROF_TRY(PROF_NEW(&matches, profile->labels.count));
	for (size_t i = PROF_NO_LABELS + 1; i < profile->labels.count; i++) {
		struct prof_label label = profile->labels.at[i];

		matches[i] = matches[label.rest] ||
			     (label.key == key &&
			      prof_pattern_matches(pattern, prof_string(profile, label.value)));
		missed[i] |= !matches[i];
	}
	missed[PROF_NO_LABELS] = true;
	free(matches);
	return NULL;
}

/* @condition is "KEY=REGEX". */
static prof_error *apply_condition(bool *missed, const prof_profile *profile, const char *condition)
{
	struct prof_span rest = prof_span_of(condition), name = prof_span_field(&rest, '=');
	struct prof_pattern pattern = {.text = rest.at};
	prof_id key = PROF_NONE;

	PROF_TRY(prof_find_label_key(&key, profile, name));
	PROF_TRY(prof_regex_compile(&pattern.regex, "label", pattern.text, REG_NOSUB));

	prof_error *err = find_misses(missed, profile, key, &pattern);

	prof_regex_clear(&pattern.regex);
	return err;
}

static prof_error *copy_snapshot(prof_profile *labelled, const prof_profile *profile, size_t id,
				 const bool *missed)
{
	struct prof_snapshot snapshot = profile->snapshots.at[id];
	size_t width = profile->events.count, first = labelled->cell_keys.count;

	PROF_TRY(PROF_EXTEND(&labelled->totals, (id + 1) * width, 0));
	for (size_t i = 0, cell = snapshot.cells.first; i < snapshot.cells.count; i++, cell++) {
		const int64_t *costs = prof_cell_costs(profile, cell);

		if (missed[prof_labels_of(profile, profile->cell_keys.at[cell])])
			continue;
		PROF_TRY(PROF_APPEND(&labelled->cell_keys, profile->cell_keys.at[cell]));
		if (profile->cell_calls.count)
			PROF_TRY(PROF_APPEND(&labelled->cell_calls, profile->cell_calls.at[cell]));
		for (size_t event = 0; event < width; event++)
			PROF_TRY(PROF_APPEND(&labelled->cell_costs, costs[event]));
		prof_add_costs(prof_snapshot_totals(labelled, id), costs, width);
	}
	snapshot.cells =
		(struct prof_range){(uint32_t)first, (uint32_t)(labelled->cell_keys.count - first)};
	return PROF_APPEND(&labelled->snapshots, snapshot);
}

prof_error *prof_labelled_new(prof_profile **out, const prof_profile *profile,
			      const prof_options *opts)
{
	prof_profile *labelled = *out = malloc(sizeof *labelled);
	const char *condition;
	bool *missed;

	if (!labelled)
		return prof_no_memory();
	*labelled = *profile;
	memset(&labelled->snapshots, 0, sizeof labelled->snapshots);
	memset(&labelled->totals, 0, sizeof labelled->totals);
	memset(&labelled->cell_keys, 0, sizeof labelled->cell_keys);
	memset(&labelled->cell_costs, 0, sizeof labelled->cell_costs);
	memset(&labelled->cell_calls, 0, sizeof labelled->cell_calls);
	memset(&labelled->cell_rows, 0, sizeof labelled->cell_rows);

	prof_error *err = PROF_NEW(&missed, profile->labels.count);

	for (size_t i = 0; !err && (condition = prof_option_item(opts, PROF_OPT_LABEL, i)); i++)
		err = apply_condition(missed, profile, condition);
	for (size_t i = 0; !err && i < profile->snapshots.count; i++)
		err = copy_snapshot(labelled, profile, i, missed);
	free(missed);
	if (!err && !labelled->cell_keys.count)
		prof_warn(opts, "--label matches no sample; `proftool info` lists the labels");
	return err;
}

void prof_labelled_free(prof_profile *labelled)
{
	if (!labelled)
		return;
	free(labelled->snapshots.at);
	free(labelled->totals.at);
	free(labelled->cell_keys.at);
	free(labelled->cell_calls.at);
	free(labelled->cell_costs.at);
	free(labelled);
}
