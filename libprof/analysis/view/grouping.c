#include "libprof/analysis/view/grouping.h"

#include "libprof/base/path.h"
#include "libprof/base/sink.h"

/* A key's high half is a string or a pid, or else this, and then its low half is a function. */
#define FUNCTION_KEY PROF_NONE

static bool is_by_snapshot(enum prof_by by)
{
	return by == PROF_BY_PID || by == PROF_BY_THREAD || by == PROF_BY_PART;
}

static prof_error *add_group(struct prof_grouping *grouping, uint64_t key, prof_id example,
			     prof_id *group)
{
	*group = (prof_id)grouping->count;
	PROF_TRY(PROF_APPEND(&grouping->list, (struct prof_group_key){key, example}));
	grouping->count++;
	return NULL;
}

static prof_error *find_group(struct prof_grouping *grouping, uint64_t key, prof_id example,
			      prof_id *group)
{
	prof_id found;

	PROF_TRY(prof_keys_add(&grouping->sought, key, &found));
	if (found < grouping->found.count) {
		*group = grouping->found.at[found];
		return NULL;
	}
	PROF_TRY(add_group(grouping, key, example, group));
	return PROF_APPEND(&grouping->found, *group);
}

/* Threads and parts are numbered within their process. */
static uint64_t snapshot_key(enum prof_by by, const struct prof_snapshot *snapshot)
{
	return prof_pair(snapshot->pid, by == PROF_BY_THREAD ? snapshot->thread
					: by == PROF_BY_PART ? snapshot->part
							     : 0);
}

/* The group of @id, which is a function or a path. Most cells take the shortcut. */
static prof_error *group_of_id(struct prof_grouping *grouping, prof_id id, prof_id frame,
			       prof_id *group)
{
	const prof_profile *profile = grouping->profile;
	bool by_function = grouping->by == PROF_BY_FUNCTION;

	if (!grouping->shortcuts)
		PROF_TRY(prof_new_ids(&grouping->shortcuts, by_function
								    ? profile->functions.count
								    : profile->strings.list.count));
	*group = grouping->shortcuts[id];
	if (*group != PROF_NONE)
		return NULL;

	if (grouping->by == PROF_BY_DIR) {
		const char *file = prof_string(profile, id);
		prof_id dir;

		PROF_TRY(prof_strings_add(&grouping->texts,
					  *file ? prof_path_directory(file) : prof_span_of(""),
					  &dir));
		PROF_TRY(find_group(grouping, prof_pair(dir, 0), frame, group));
	} else {
		PROF_TRY(add_group(grouping,
				   by_function ? prof_pair(FUNCTION_KEY, id) : prof_pair(id, 0),
				   frame, group));
	}
	grouping->shortcuts[id] = *group;
	return NULL;
}

prof_error *prof_group_of(struct prof_grouping *grouping, prof_id frame, prof_id snapshot,
			  prof_id *group)
{
	const prof_profile *profile = grouping->profile;
	enum prof_by by = grouping->by;

	if (is_by_snapshot(by))
		return find_group(grouping, snapshot_key(by, &profile->snapshots.at[snapshot]),
				  snapshot, group);

	const struct prof_frame *place = &profile->frames.at[frame];
	const struct prof_function *function = &profile->functions.at[place->function];

	if (by == PROF_BY_FUNCTION)
		return group_of_id(grouping, function->outermost, frame, group);
	if (place->function < PROF_SYNTHETIC_COUNT ||
	    (by == PROF_BY_LINE && place->file == PROF_NO_TEXT))
		return find_group(grouping, prof_pair(FUNCTION_KEY, function->outermost), frame,
				  group);
	if (by == PROF_BY_LINE)
		return find_group(grouping, prof_pair(place->file, place->line), frame, group);
	return group_of_id(grouping, by == PROF_BY_OBJECT ? function->object : place->file, frame,
			   group);
}

static prof_error *group_of_labels(struct prof_grouping *grouping, prof_id labels, prof_id key,
				   prof_id *group)
{
	struct prof_sink value = {0};
	prof_id text;

	PROF_EACH_LABEL(label, grouping->profile, labels) {
		if (label->key == key)
			prof_printf(&value, "%s%s", value.size ? "," : "",
				    prof_string(grouping->profile, label->value));
	}
	PROF_TRY(prof_sink_close(
		&value,
		prof_strings_add(&grouping->texts, prof_span_of(prof_sink_text(&value)), &text)));
	return find_group(grouping, prof_pair(text, 0), PROF_NONE, group);
}

prof_error *prof_group_of_cell(struct prof_grouping *grouping, const struct prof_view *view,
			       size_t cell, prof_id snapshot, prof_id *group)
{
	if (grouping->by != PROF_BY_LABEL)
		return prof_group_of(grouping, prof_view_frame(view, cell), snapshot, group);

	prof_id labels = prof_view_labels(view, cell);

	if (!grouping->shortcuts)
		PROF_TRY(prof_new_ids(&grouping->shortcuts, grouping->profile->labels.count + 1));
	if (grouping->shortcuts[labels] == PROF_NONE)
		PROF_TRY(group_of_labels(grouping, labels, view->label_key,
					 &grouping->shortcuts[labels]));
	*group = grouping->shortcuts[labels];
	return NULL;
}

static void name_function(struct prof_group *group, const prof_profile *profile, prof_id id)
{
	const struct prof_function *function = &profile->functions.at[id];

	group->function_id = id;
	group->function = prof_string(profile, function->name);
	group->file = prof_string(profile, function->file);
	group->object = prof_string(profile, function->object);
}

struct prof_group prof_group_at(const struct prof_grouping *grouping, prof_id group)
{
	const prof_profile *profile = grouping->profile;
	struct prof_group result = {.function_id = PROF_NONE,
				    .function = "",
				    .file = "",
				    .dir = "",
				    .object = "",
				    .name = ""};
	uint64_t key = grouping->list.at[group].key;
	uint32_t high = (uint32_t)(key >> 32), low = (uint32_t)key;
	enum prof_by by = grouping->by;

	if (is_by_snapshot(by)) {
		const struct prof_snapshot *example =
			&profile->snapshots.at[grouping->list.at[group].example];

		result.pid = high;
		*(by == PROF_BY_THREAD ? &result.thread : &result.part) = low;
		result.name = prof_string(profile, by == PROF_BY_THREAD ? example->thread_name
									: example->process_name);
	} else if (by == PROF_BY_LABEL) {
		result.name = grouping->texts.list.at[high].at;
	} else if (by == PROF_BY_FUNCTION) {
		name_function(&result, profile, low);
	} else if (by == PROF_BY_LINE) {
		const struct prof_frame *place =
			&profile->frames.at[grouping->list.at[group].example];

		name_function(&result, profile, profile->functions.at[place->function].outermost);
		result.file = prof_string(profile, place->file);
		result.line = high == FUNCTION_KEY ? 0 : low;
	} else {
		const char **name = by == PROF_BY_FILE  ? &result.file
				    : by == PROF_BY_DIR ? &result.dir
							: &result.object;

		if (high == FUNCTION_KEY) {
			name_function(&result, profile, low);
			*name = result.function;
		} else {
			*name = by == PROF_BY_DIR ? grouping->texts.list.at[high].at
						  : prof_string(profile, high);
		}
	}
	return result;
}

void prof_grouping_clear(struct prof_grouping *grouping)
{
	free(grouping->list.at);
	prof_keys_clear(&grouping->sought);
	prof_strings_clear(&grouping->texts);
	free(grouping->found.at);
	free(grouping->shortcuts);
	*grouping = prof_grouping_by(grouping->profile, grouping->by);
}
