/* Costs by process, thread and label. */
#include "render/report/report.h"

#define DIVISION_KILOBYTES 500

static size_t selection_of(const struct prof_report *report, const struct prof_division *division,
			   prof_id group)
{
	for (size_t i = 0; i < report->selections.count; i++) {
		if (report->selections.at[i].division == division &&
		    report->selections.at[i].group == group)
			return i;
	}
	return PROF_NONE;
}

static void write_row(struct prof_report *report, const struct prof_division *division,
		      const struct prof_listed_group *listed)
{
	struct prof_page_writer *out = &report->out;
	bool lacks_label = division->label_key && !*listed->group.name;

	prof_page_open(out, '{');
	prof_page_member(out, "pid", prof_integer(listed->group.pid));
	prof_page_member(out, "thread", prof_integer(listed->group.thread));
	prof_page_key(out, "name");
	prof_page_text(out, lacks_label ? PROF_UNLABELLED : listed->group.name);
	prof_page_key(out, "selection");
	prof_page_id(out, selection_of(report, division, listed->row));
	prof_page_key(out, "costs");
	prof_report_costs(report, PROF_CURRENT,
			  division->breakdown.self + listed->row * report->profile->events.count);
	prof_page_close(out, '}');
}

static prof_error *write_division(struct prof_report *report, const struct prof_division *division,
				  struct prof_shortlist *list)
{
	struct prof_page_writer *out = &report->out;
	bool by_pid = division->breakdown.groups.by == PROF_BY_PID;

	PROF_TRY(prof_shortlist_groups(list, report->first_view, &division->breakdown,
				       prof_report_room(report, DIVISION_KILOBYTES, 1)));
	prof_page_open(out, '{');
	prof_page_member(out, "by",
			 prof_text(division->label_key ? "label"
				   : by_pid            ? "pid"
						       : "thread"));
	prof_page_member(out, "key", prof_text(division->label_key));
	prof_page_key(out, "rows");
	prof_page_open(out, '[');
	for (size_t i = 0; i < list->by_name.count; i++)
		write_row(report, division, &list->by_name.at[i]);
	prof_page_close(out, ']');
	prof_report_rests(report, "rests", list->rests, NULL);
	prof_page_close(out, '}');
	return NULL;
}

prof_error *prof_report_divisions(struct prof_report *report)
{
	prof_error *err = NULL;

	prof_page_key(&report->out, "divisions");
	prof_page_open(&report->out, '[');
	for (size_t i = 0; !err && i < report->divisions.list.count; i++) {
		struct prof_shortlist list = {0};

		err = write_division(report, &report->divisions.list.at[i], &list);
		prof_shortlist_clear(&list);
	}
	prof_page_close(&report->out, ']');
	return err;
}
