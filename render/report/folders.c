/* The tree of source folders. */
#include "render/report/report.h"

#define FOLDERS_KILOBYTES 3000

static prof_error *write_entries(struct prof_report *report, const struct prof_folders *folders,
				 const struct prof_shortlist *list)
{
	struct prof_page_writer *out = &report->out;
	prof_id *numbers, written = 0;

	PROF_TRY(prof_new_ids(&numbers, folders->entries.count));
	prof_page_key(out, "folders");
	prof_page_open(out, '[');
	for (size_t i = 0; i < folders->entries.count; i++) {
		struct prof_folder_entry entry = folders->entries.at[i];

		if (!prof_is_listed(list, i))
			continue;
		numbers[i] = written++;
		prof_page_open(out, '[');
		prof_page_id(out, entry.parent == PROF_NONE ? PROF_NONE : numbers[entry.parent]);
		prof_page_id(out, prof_page_string(out, entry.name));
		prof_page_value(out, entry.path ? prof_integer(prof_page_string(
							  out, prof_span_of(entry.path)))
						: prof_null());
		prof_report_costs(report, PROF_CURRENT, prof_tally_sums(&folders->costs, i));
		prof_page_close(out, ']');
	}
	prof_page_close(out, ']');
	prof_report_rests(report, "folderRests", list->rests, numbers);
	free(numbers);
	return NULL;
}

prof_error *prof_report_folders(struct prof_report *report)
{
	const struct prof_breakdown *files = report->tables[PROF_BY_FILE].breakdown;
	const struct prof_view *view = prof_report_view(report);
	struct prof_shortlist list = {0};
	struct prof_folders folders;
	prof_error *err;

	if (!(err = prof_folders_open(&folders, files, view->event_count)) &&
	    !(err = prof_shortlist_folders(&list, view, &folders,
					   prof_report_room(report, FOLDERS_KILOBYTES, 1))))
		err = write_entries(report, &folders, &list);
	prof_shortlist_clear(&list);
	prof_folders_close(&folders);
	return err;
}
