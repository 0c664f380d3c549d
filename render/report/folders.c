/* The tree of source folders, each with the sum of all the files beneath it. */
#include "render/report/report.h"

#include "libprof/analysis/flame/heaviest.h"
#include "libprof/base/keys.h"
#include "libprof/table/wording.h"

#define FOLDERS_KILOBYTES 600
#define MOST_FOLDER_LEVELS 64

struct folders {
	struct prof_strings names;      /* a folder's ends in a slash */
	struct prof_tally entries;      /* by parent and name */
	PROF_ARRAY(const char *) paths; /* of each entry; NULL for a folder */
};

static prof_id parent_of(const struct folders *folders, size_t entry)
{
	return (prof_id)(folders->entries.keys.list.at[entry] >> 32);
}

static prof_error *add_file(struct folders *folders, const char *path, const int64_t *costs)
{
	struct prof_span rest = prof_span_of(path);
	prof_id entry = PROF_NONE, name;

	for (size_t level = 0; rest.size; level++) {
		const char *slash = level < MOST_FOLDER_LEVELS ? strchr(rest.at, '/') : NULL;
		const char *end = slash ? slash + 1 : prof_span_end(rest);

		PROF_TRY(prof_strings_add(&folders->names, prof_span_between(rest.at, end), &name));
		PROF_TRY(prof_tally_row(&folders->entries, prof_pair(entry, name), &entry));
		PROF_TRY(PROF_EXTEND(&folders->paths, (size_t)entry + 1, 0));
		PROF_TRY(prof_add_costs_checked(prof_tally_sums(&folders->entries, entry), costs,
						folders->entries.width));
		rest = prof_span_between(end, prof_span_end(rest));
		if (!rest.size)
			folders->paths.at[entry] = path;
	}
	return NULL;
}

static void write_entry(struct prof_report *report, const struct folders *folders, size_t entry,
			prof_id parent)
{
	struct prof_page_writer *out = &report->out;
	prof_id name = (prof_id)folders->entries.keys.list.at[entry];
	const char *path = folders->paths.at[entry];

	prof_page_open(out, '[');
	prof_page_id(out, parent);
	prof_page_id(out, prof_page_string(out, folders->names.list.at[name]));
	prof_page_value(out, path ? prof_integer(prof_page_string(out, prof_span_of(path)))
				  : prof_null());
	prof_report_costs(report, PROF_CURRENT, prof_tally_sums(&folders->entries, entry));
	prof_page_close(out, ']');
}

/* A folder weighs at least as much as anything in it, so that what is kept has its parent. */
static void weigh_entries(const struct prof_report *report, const struct folders *folders,
			  double *weights)
{
	for (size_t entry = folders->paths.count; entry--;) {
		double own = prof_report_weight(report, prof_tally_sums(&folders->entries, entry));
		prof_id parent = parent_of(folders, entry);

		weights[entry] = PROF_MAX(weights[entry], own);
		if (parent != PROF_NONE)
			weights[parent] = PROF_MAX(weights[parent], weights[entry]);
	}
}

static prof_error *write_entries(struct prof_report *report, const struct folders *folders)
{
	size_t count = folders->paths.count, dropped = 0;
	prof_id *numbers = NULL, written = 0;
	double *weights;
	prof_error *err;

	PROF_TRY(PROF_NEW(&weights, count));
	weigh_entries(report, folders, weights);
	if (!(err = prof_new_ids(&numbers, count)))
		err = prof_keep_heaviest(
			weights, count, prof_report_ration(report, FOLDERS_KILOBYTES, 1), &dropped);
	prof_page_key(&report->out, "folders");
	prof_page_open(&report->out, '[');
	for (size_t entry = 0; !err && entry < count; entry++) {
		prof_id parent = parent_of(folders, entry);

		if (weights[entry] == 0)
			continue;
		numbers[entry] = written++;
		write_entry(report, folders, entry, parent == PROF_NONE ? parent : numbers[parent]);
	}
	prof_page_close(&report->out, ']');
	free(numbers);
	free(weights);
	if (err || !dropped)
		return err;
	return prof_report_fold(report, "source",
				"The tree of files leaves out its %s smallest entries; their "
				"directories' figures include them.",
				prof_amount((int64_t)dropped, NULL).text);
}

prof_error *prof_report_folders(struct prof_report *report, const struct prof_breakdown *files)
{
	size_t width = prof_report_view(report)->event_count;
	struct folders folders = {.entries.width = width};
	prof_error *err = NULL;

	for (prof_id i = 0; !err && i < files->groups.count; i++) {
		struct prof_group group = prof_group_at(&files->groups, i);

		if (group.function_id == PROF_NONE)
			err = add_file(&folders, group.file, files->self + i * width);
	}
	if (!err)
		err = write_entries(report, &folders);
	prof_strings_clear(&folders.names);
	prof_tally_clear(&folders.entries);
	free(folders.paths.at);
	return err;
}
