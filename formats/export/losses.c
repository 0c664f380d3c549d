#include "formats/export/losses.h"

#include <stdio.h>

static const struct {
	enum prof_loss loss;
	const char *words;
} wordings[] = {
	{PROF_LOSES_CALLERS, "callers"},
	{PROF_LOSES_STACKS, "whole stacks (each call is kept)"},
	{PROF_LOSES_CALL_COUNTS, "call counts"},
	{PROF_LOSES_JUMPS, "jumps"},
	{PROF_LOSES_ADDRESSES, "addresses"},
	{PROF_LOSES_OBJECTS, "object names"},
	{PROF_LOSES_FILES, "file names"},
	{PROF_LOSES_LINES, "line numbers"},
	{PROF_LOSES_MARKS, "marks"},
	{PROF_LOSES_FORMULAS, "formulas"},
	{PROF_LOSES_LONG_NAMES, "the descriptions of events"},
};

static unsigned found_in_symbols(const prof_profile *profile)
{
	unsigned found = profile->has_addresses ? PROF_LOSES_ADDRESSES : 0;

	for (size_t i = 0; i < profile->functions.count; i++) {
		if (profile->functions.at[i].object != PROF_NO_TEXT)
			found |= PROF_LOSES_OBJECTS;
		if (profile->functions.at[i].file != PROF_NO_TEXT)
			found |= PROF_LOSES_FILES;
	}
	for (size_t i = 0; i < profile->frames.count; i++) {
		if (profile->frames.at[i].line)
			return found | PROF_LOSES_LINES;
	}
	return found;
}

static unsigned found_in_calls(const prof_profile *profile)
{
	unsigned found = (profile->calls.count ? PROF_LOSES_CALLERS : 0) |
			 (profile->cell_calls.count ? PROF_LOSES_CALL_COUNTS : 0);

	for (size_t i = 0; i < profile->calls.count; i++) {
		if (profile->calls.at[i].count)
			return found | PROF_LOSES_CALL_COUNTS;
	}
	for (size_t i = 0; i < profile->stacks.count; i++) {
		if (profile->stacks.at[i].depth > 2)
			return found | PROF_LOSES_CALLERS | PROF_LOSES_STACKS;
		if (profile->stacks.at[i].depth > 1)
			found |= PROF_LOSES_CALLERS;
	}
	return found;
}

static unsigned found_in_events(const prof_profile *profile)
{
	unsigned found = profile->definitions.count ? PROF_LOSES_FORMULAS : 0;

	for (size_t i = 0; i < profile->events.count; i++) {
		if (*profile->events.at[i].description)
			return found | PROF_LOSES_LONG_NAMES;
	}
	return found;
}

static void note_dropped(const prof_profile *profile, const prof_options *opts, unsigned losses)
{
	char list[256];
	size_t size = 0;

	losses &=
		found_in_symbols(profile) | found_in_calls(profile) |
		(profile->jumps.count || profile->folded & PROF_KEEP_JUMPS ? PROF_LOSES_JUMPS : 0) |
		(profile->folded & PROF_KEEP_LINES ? PROF_LOSES_LINES : 0) |
		(profile->marks.count ? PROF_LOSES_MARKS : 0) | found_in_events(profile);
	/* What was folded away in reading is lost even to a format that has room for it. */
	if (profile->folded & PROF_KEEP_ADDRESSES)
		losses |= PROF_LOSES_ADDRESSES;
	for (size_t i = 0; i < PROF_COUNT(wordings); i++) {
		if (!(losses & wordings[i].loss))
			continue;
		losses &= ~(unsigned)wordings[i].loss;

		const char *separator = losses ? ", " : " and ";

		size += (size_t)snprintf(list + size, sizeof list - size, "%s%s",
					 size ? separator : "", wordings[i].words);
	}
	if (size)
		prof_note(opts, "the conversion drops %s", list);
}

static void note_snapshot(const struct prof_view *view, const prof_options *opts)
{
	if (view->snapshot == PROF_NONE || view->origin.snapshot_count == 1 ||
	    prof_option_given(opts, PROF_OPT_SNAPSHOT))
		return;
	prof_note(
		opts,
		"only the %s%s snapshot is written (number %zu of %zu); --snapshot picks another, "
		"and --spacetime takes the whole run",
		view->origin.reason,
		view->origin.detailed_count &&
				view->origin.detailed_count < view->origin.snapshot_count
			? " detailed"
			: "",
		view->origin.number, view->origin.snapshot_count);
}

static void note_sum(const struct prof_view *view, const prof_options *opts)
{
	const struct prof_snapshot *first = view->profile->snapshots.at;

	if (first->part || !first->thread)
		prof_note(opts, "the parts are added up; --part picks one");
	else if (!prof_option_given(opts, PROF_OPT_THREAD))
		prof_note(opts, "the threads are added up; --thread picks one");
}

static void note_labels(const prof_profile *profile, const prof_options *opts)
{
	prof_id key = profile->labels.at[PROF_NO_LABELS + 1].key;
	bool has_others = false;

	for (size_t i = PROF_NO_LABELS + 1; i < profile->labels.count; i++)
		has_others |= profile->labels.at[i].key != key;
	prof_note(opts,
		  "the conversion drops the labels of samples (\"%.60s\"%s); --label picks by them",
		  prof_string(profile, key), has_others ? " and others" : "");
}

void prof_note_losses(const struct prof_view *view, const prof_options *opts, unsigned losses)
{
	const prof_profile *profile = view->profile;

	note_snapshot(view, opts);
	if (losses & PROF_LOSES_EVENTS && view->event_count > 1 &&
	    !prof_option_given(opts, PROF_OPT_SHOW))
		prof_note(opts, "only the event %s is written, of %zu; --show picks another",
			  profile->events.at[view->event].name, view->event_count);
	if (losses & PROF_LOSES_PARTS && !prof_is_heap(profile) &&
	    profile->snapshots.count > profile->inputs.count &&
	    !prof_option_given(opts, PROF_OPT_SNAPSHOT) && !prof_option_given(opts, PROF_OPT_PART))
		note_sum(view, opts);
	if (view->estimate)
		prof_note(opts, "what is written is an estimate: %s", view->estimate);
	note_dropped(profile, opts, losses);
	if (prof_has_labels(profile) && !(losses & PROF_KEEPS_LABELS && view->cell_labels))
		note_labels(profile, opts);
	for (size_t i = 0; i < profile->unread.count; i++)
		prof_note(opts, "the conversion drops %s", profile->unread.at[i]);
}
