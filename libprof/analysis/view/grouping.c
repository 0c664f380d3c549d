#include "libprof/analysis/view/grouping.h"

#include "libprof/base/path.h"

/* A key's high half is a string or a pid, or else this, and then its low half is a function. */
#define FUNCTION_KEY PROF_NONE

static bool is_by_snapshot(enum prof_by by)
{
	return by == PROF_BY_PID || by == PROF_BY_THREAD || by == PROF_BY_PART;
}

static prof_error *add_group(struct prof_grouping *grouping, uint64_t key, prof_id example,
			     prof_id *group)
{
	PROF_TRY(PROF_RESERVE(&grouping->examples, 1));
	PROF_TRY(prof_keys_add(&grouping->keys, key, group));
	if (*group == grouping->count)
		grouping->examples.at[grouping->examples.count++] = example;
	grouping->count = grouping->examples.count;
	return NULL;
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

	prof_id name = id;

	if (grouping->by == PROF_BY_DIR) {
		const char *file = prof_string(profile, id);

		PROF_TRY(prof_strings_add(&grouping->dirs,
					  *file ? prof_path_directory(file) : prof_span_of(""),
					  &name));
	}
	PROF_TRY(add_group(grouping, by_function ? prof_pair(FUNCTION_KEY, id) : prof_pair(name, 0),
			   frame, group));
	grouping->shortcuts[id] = *group;
	return NULL;
}

prof_error *prof_group_of(struct prof_grouping *grouping, prof_id frame, prof_id snapshot,
			  prof_id *group)
{
	const prof_profile *profile = grouping->profile;
	enum prof_by by = grouping->by;

	if (is_by_snapshot(by))
		return add_group(grouping, snapshot_key(by, &profile->snapshots.at[snapshot]),
				 snapshot, group);

	const struct prof_frame *place = &profile->frames.at[frame];
	const struct prof_function *function = &profile->functions.at[place->function];

	if (by == PROF_BY_FUNCTION)
		return group_of_id(grouping, function->outermost, frame, group);
	if (place->function < PROF_SYNTHETIC_COUNT ||
	    (by == PROF_BY_LINE && place->file == PROF_NO_TEXT))
		return add_group(grouping, prof_pair(FUNCTION_KEY, function->outermost), frame,
				 group);
	if (by == PROF_BY_LINE)
		return add_group(grouping, prof_pair(place->file, place->line), frame, group);
	return group_of_id(grouping, by == PROF_BY_OBJECT ? function->object : place->file, frame,
			   group);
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
	struct prof_group result = {
		.function_id = PROF_NONE, .function = "", .file = "", .dir = "", .object = ""};
	uint64_t key = grouping->keys.list.at[group];
	uint32_t high = (uint32_t)(key >> 32), low = (uint32_t)key;
	enum prof_by by = grouping->by;

	if (is_by_snapshot(by)) {
		result.pid = high;
		*(by == PROF_BY_THREAD ? &result.thread : &result.part) = low;
	} else if (by == PROF_BY_FUNCTION) {
		name_function(&result, profile, low);
	} else if (by == PROF_BY_LINE) {
		const struct prof_frame *place = &profile->frames.at[grouping->examples.at[group]];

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
			*name = by == PROF_BY_DIR ? grouping->dirs.list.at[high].at
						  : prof_string(profile, high);
		}
	}
	return result;
}

void prof_grouping_clear(struct prof_grouping *grouping)
{
	prof_keys_clear(&grouping->keys);
	prof_strings_clear(&grouping->dirs);
	free(grouping->examples.at);
	free(grouping->shortcuts);
	*grouping = prof_grouping_by(grouping->profile, grouping->by);
}
