/* The calls between functions. */
#include "render/report/report.h"

/* Rough sizes before they are compressed, in bytes. */
#define ROOM_FOR_CALLS 4000000
#define CALL_SIZE 20

static void write_end(struct prof_report *report, prof_id group)
{
	const struct prof_page_table *functions = &report->tables[PROF_BY_FUNCTION];
	prof_id place = functions->places[group];

	if (place == PROF_NONE)
		place = prof_page_place(&report->out, PROF_BY_FUNCTION,
					prof_group_at(&functions->breakdown->groups, group));
	prof_page_id(&report->out, place);
}

static void write_call(struct prof_report *report, const struct prof_links *links, size_t index)
{
	const struct prof_link *link = &links->list.at[index];
	struct prof_page_writer *out = &report->out;

	prof_page_open(out, '[');
	write_end(report, link->caller);
	write_end(report, link->callee);
	prof_page_value(out, prof_integer(link->count));
	prof_report_costs(report, PROF_CURRENT,
			  link->has_costs ? prof_link_costs(links, index) : NULL);
	if (link->recursive)
		prof_page_value(out, prof_boolean(true));
	prof_page_close(out, ']');
}

static prof_error *write_calls(struct prof_report *report, const struct prof_links *links,
			       struct prof_shortlist *list)
{
	const struct prof_page_table *functions = &report->tables[PROF_BY_FUNCTION];
	size_t size = CALL_SIZE + report->metrics.count * PROF_FIGURE_SIZE;

	PROF_TRY(prof_shortlist_links(list, prof_report_view(report), links, &functions->list,
				      ROOM_FOR_CALLS / size));
	prof_page_key(&report->out, "calls");
	prof_page_open(&report->out, '[');
	for (size_t i = 0; i < links->list.count; i++) {
		if (prof_is_listed(list, i))
			write_call(report, links, i);
	}
	prof_page_close(&report->out, ']');
	prof_report_rests(report, "callerRests", &list->rests[PROF_REST_OF_CALLERS],
			  functions->places);
	prof_report_rests(report, "calleeRests", &list->rests[PROF_REST_OF_CALLEES],
			  functions->places);
	return NULL;
}

prof_error *prof_report_calls(struct prof_report *report)
{
	const struct prof_links *links = &(struct prof_links){0};
	struct prof_shortlist list = {0};

	if (report->tables[PROF_BY_FUNCTION].breakdown->inclusive)
		PROF_TRY(prof_selection_links(&links, report->subject.sides[PROF_CURRENT]));

	prof_error *err = write_calls(report, links, &list);

	prof_shortlist_clear(&list);
	return err;
}
