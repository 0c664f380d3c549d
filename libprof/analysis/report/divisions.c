#include "libprof/analysis/report/divisions.h"

#include "libprof/base/amounts.h"
#include "libprof/base/sink.h"

#define MOST_LABEL_KEYS 20

static prof_error *add_division(struct prof_divisions *divisions, const struct prof_view *view,
				enum prof_by by, prof_id label_key)
{
	const char *key = by == PROF_BY_LABEL ? prof_string(view->profile, label_key) : NULL;

	PROF_TRY(PROF_APPEND(&divisions->list, (struct prof_division){.label_key = key}));

	struct prof_division *division = PROF_LAST(&divisions->list);
	struct prof_view keyed = *view;
	/* Threads say nothing new if each process has one. */
	size_t known = by == PROF_BY_THREAD && divisions->list.count > 1
			       ? divisions->list.at[0].breakdown.groups.count
			       : 1;

	keyed.label_key = label_key;
	PROF_TRY(prof_breakdown_open(&division->breakdown, &keyed, by));
	if (division->breakdown.groups.count <= known) {
		prof_breakdown_close(&division->breakdown);
		divisions->list.count--;
	}
	return NULL;
}

static bool has_several_threads(const struct prof_view *view)
{
	for (size_t i = 1; i < view->slices.count; i++) {
		if (prof_slice_snapshot(view, i)->pid != prof_slice_snapshot(view, 0)->pid ||
		    prof_slice_snapshot(view, i)->thread != prof_slice_snapshot(view, 0)->thread)
			return true;
	}
	return false;
}

prof_error *prof_divisions_open(struct prof_divisions *divisions, const struct prof_view *view)
{
	const prof_profile *profile = view->profile;
	struct prof_numbering keys = {0};
	prof_error *err = NULL;
	prof_id number;

	*divisions = (struct prof_divisions){0};
	if (has_several_threads(view)) {
		PROF_TRY(add_division(divisions, view, PROF_BY_PID, PROF_NONE));
		PROF_TRY(add_division(divisions, view, PROF_BY_THREAD, PROF_NONE));
	}
	for (size_t i = PROF_NO_LABELS + 1; !err && i < profile->labels.count; i++)
		err = prof_numbering_add(&keys, profile->labels.at[i].key, &number);
	for (size_t i = 0; !err && i < PROF_MIN(keys.list.count, MOST_LABEL_KEYS); i++)
		err = add_division(divisions, view, PROF_BY_LABEL, keys.list.at[i]);
	prof_numbering_clear(&keys);
	return err;
}

void prof_divisions_close(struct prof_divisions *divisions)
{
	for (size_t i = 0; i < divisions->list.count; i++)
		prof_breakdown_close(&divisions->list.at[i].breakdown);
	free(divisions->list.at);
}

bool prof_can_confine(const struct prof_division *division, prof_id group)
{
	const struct prof_grouping *groups = &division->breakdown.groups;
	struct prof_group own = prof_group_at(groups, group);

	if (!division->label_key)
		return groups->by == PROF_BY_PID ? own.pid : own.thread;
	return *own.name && !strchr(division->label_key, '=') &&
	       prof_strings_find(&groups->profile->strings, prof_span_of(own.name)) != PROF_NONE;
}

static prof_error *confine_to_label(prof_options *opts, const char *key, const char *value)
{
	struct prof_sink condition = {0};

	prof_printf(&condition, "%s=^", key);
	for (; *value; value++)
		prof_printf(&condition, strchr("\\^$.[|()*+?{", *value) ? "\\%c" : "%c", *value);
	prof_put_char(&condition, '$');
	return prof_sink_close(
		&condition, condition.failure
				    ? NULL
				    : prof_options_set(opts, "label", prof_sink_text(&condition)));
}

prof_error *prof_confine(prof_options *opts, const struct prof_division *division, prof_id group)
{
	struct prof_group own = prof_group_at(&division->breakdown.groups, group);

	if (division->label_key)
		return confine_to_label(opts, division->label_key, own.name);
	if (own.pid)
		PROF_TRY(prof_options_set(opts, "pid", prof_shortest(own.pid).text));
	return own.thread ? prof_options_set(opts, "thread", prof_shortest(own.thread).text) : NULL;
}
