#include "libprof/analysis/report/folders.h"

#include "libprof/base/number.h"

#define MOST_LEVELS 64

static prof_error *add_file(struct prof_folders *folders, struct prof_strings *names,
			    const char *path, const int64_t *costs)
{
	struct prof_span rest = prof_span_of(path);
	prof_id index = PROF_NONE, name;

	for (size_t level = 0; rest.size; level++) {
		const char *slash = level < MOST_LEVELS ? strchr(rest.at, '/') : NULL;
		const char *end = slash ? slash + 1 : prof_span_end(rest);
		struct prof_folder_entry entry = {index, .name = prof_span_between(rest.at, end)};

		rest = prof_span_between(end, prof_span_end(rest));
		PROF_TRY(prof_strings_add(names, entry.name, &name));
		PROF_TRY(prof_tally_row(&folders->costs, prof_pair(entry.parent, name), &index));
		if (index == folders->entries.count)
			PROF_TRY(PROF_APPEND(&folders->entries, entry));
		PROF_TRY(prof_add_costs_checked(prof_tally_sums(&folders->costs, index), costs,
						folders->costs.width));
		if (!rest.size)
			folders->entries.at[index].path = path;
	}
	return NULL;
}

prof_error *prof_folders_open(struct prof_folders *folders, const struct prof_breakdown *files,
			      size_t event_count)
{
	struct prof_strings names = {0};
	prof_error *err = NULL;

	*folders = (struct prof_folders){.costs.width = event_count};
	for (prof_id i = 0; !err && i < files->groups.count; i++) {
		struct prof_group group = prof_group_at(&files->groups, i);

		if (group.function_id == PROF_NONE)
			err = add_file(folders, &names, group.file, files->self + i * event_count);
	}
	prof_strings_clear(&names);
	return err;
}

void prof_folders_close(struct prof_folders *folders)
{
	free(folders->entries.at);
	prof_tally_clear(&folders->costs);
}
