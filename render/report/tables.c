/* Costs by function, file, directory and object, and the calls between functions. */
#include "render/report/report.h"

#include "libprof/analysis/report/shortlist.h"
#include "libprof/table/wording.h"

#define CALLS_KILOBYTES 1500

static const struct {
	const char *plural;
	size_t kilobytes;
} budgets[PROF_PAGE_GROUPINGS] = {
	{"functions", 2400}, {"files", 600}, {"directories", 200}, {"objects", 100}};

/* Many formats name no objects, and some no files or no functions. */
static bool names_anything(const struct prof_breakdown *breakdown)
{
	enum prof_by by = breakdown->groups.by;

	for (prof_id i = 0; i < breakdown->groups.count; i++) {
		struct prof_group group = prof_group_at(&breakdown->groups, i);

		if (group.function_id >= PROF_SYNTHETIC_COUNT &&
		    strcmp(prof_group_name(by, group), PROF_UNKNOWN_NAME) != 0)
			return true;
	}
	return false;
}

static void write_row(struct prof_report *report, const struct prof_breakdown *breakdown,
		      prof_id group)
{
	struct prof_page_writer *out = &report->out;
	size_t first = group * prof_report_view(report)->event_count;

	prof_page_open(out, '[');
	prof_page_id(out, prof_page_place(out, breakdown->groups.by,
					  prof_group_at(&breakdown->groups, group)));
	prof_report_costs(report, PROF_CURRENT, breakdown->self + first);
	if (breakdown->inclusive)
		prof_report_costs(report, PROF_CURRENT, breakdown->inclusive + first);
	else
		prof_page_value(out, prof_null());
	prof_page_value(out,
			prof_integer(breakdown->call_counts ? breakdown->call_counts[group] : 0));
	prof_page_id(out, breakdown->cycles ? breakdown->cycles[group] : 0);
	if (prof_is_lower_bound(breakdown, group))
		prof_report_costs(report, PROF_CURRENT, prof_breakdown_ceiling(breakdown, group));
	prof_page_close(out, ']');
}

/* It fills @list with the rows that the page gets. */
static prof_error *write_table(struct prof_report *report, const struct prof_breakdown *breakdown,
			       struct prof_shortlist *list)
{
	struct prof_page_writer *out = &report->out;
	enum prof_by by = breakdown->groups.by;
	size_t limit = prof_report_room(report, budgets[by].kilobytes, 2);

	PROF_TRY(prof_shortlist_groups(list, prof_report_view(report), breakdown, limit));
	report->has_table[by] = true;
	prof_page_key(out, prof_page_groupings[by]);
	prof_page_open(out, '{');
	prof_page_member(out, "inclusiveEstimated", prof_boolean(breakdown->inclusive_estimated));
	prof_page_key(out, "rows");
	prof_page_open(out, '[');
	for (prof_id i = 0; i < breakdown->groups.count; i++) {
		if (prof_is_listed(list, i))
			write_row(report, breakdown, i);
	}
	prof_page_close(out, ']');
	prof_page_close(out, '}');
	if (!list->dropped)
		return NULL;
	return prof_report_fold(report, "table", "The tables leave out the %s smallest of %s %s.",
				prof_amount((int64_t)list->dropped, NULL).text,
				prof_amount((int64_t)(list->dropped + limit), NULL).text,
				budgets[by].plural);
}

static void write_call(struct prof_report *report, const struct prof_links *links, size_t index)
{
	const struct prof_link *link = &links->list.at[index];
	const struct prof_grouping *groups = &links->functions->groups;
	struct prof_page_writer *out = &report->out;

	prof_page_open(out, '[');
	prof_page_id(out, prof_page_place(out, groups->by, prof_group_at(groups, link->caller)));
	prof_page_id(out, prof_page_place(out, groups->by, prof_group_at(groups, link->callee)));
	prof_page_value(out, prof_integer(link->count));
	prof_report_costs(report, PROF_CURRENT,
			  link->has_costs ? prof_link_costs(links, index) : NULL);
	prof_page_value(out, prof_boolean(link->recursive));
	prof_page_close(out, ']');
}

static prof_error *write_calls(struct prof_report *report, const struct prof_links *links,
			       const struct prof_shortlist *functions)
{
	struct prof_shortlist list = {0};
	prof_error *err = prof_shortlist_links(&list, prof_report_view(report), links, functions,
					       prof_report_room(report, CALLS_KILOBYTES, 1));

	prof_page_key(&report->out, "calls");
	prof_page_open(&report->out, '[');
	for (size_t i = 0; !err && i < links->list.count; i++) {
		if (prof_is_listed(&list, i))
			write_call(report, links, i);
	}
	prof_page_close(&report->out, ']');
	free(list.weights);
	if (err || !list.dropped)
		return err;
	return prof_report_fold(report, "function",
				"Lists of callers and callees leave out the %s smallest calls.",
				prof_amount((int64_t)list.dropped, NULL).text);
}

static prof_error *write_tables(struct prof_report *report, struct prof_shortlist *lists)
{
	struct prof_selection *selection = report->subject.sides[PROF_CURRENT];
	const struct prof_breakdown *breakdowns[PROF_PAGE_GROUPINGS];
	const struct prof_links *links = &(struct prof_links){0};
	bool knows_calls = prof_knows_calls(&selection->view);

	prof_page_key(&report->out, "tables");
	prof_page_open(&report->out, '{');
	for (enum prof_by by = PROF_BY_FUNCTION; by < PROF_PAGE_GROUPINGS; by++) {
		PROF_TRY(prof_selection_breakdown(&breakdowns[by], selection, by, knows_calls));
		if (by == PROF_BY_FUNCTION || names_anything(breakdowns[by]))
			PROF_TRY(write_table(report, breakdowns[by], &lists[by]));
	}
	prof_page_close(&report->out, '}');
	if (knows_calls)
		PROF_TRY(prof_selection_links(&links, selection));
	PROF_TRY(write_calls(report, links, &lists[PROF_BY_FUNCTION]));
	return prof_report_folders(report, breakdowns[PROF_BY_FILE]);
}

prof_error *prof_report_tables(struct prof_report *report)
{
	struct prof_shortlist lists[PROF_PAGE_GROUPINGS] = {0};
	prof_error *err = write_tables(report, lists);

	for (size_t by = 0; by < PROF_PAGE_GROUPINGS; by++)
		free(lists[by].weights);
	return err;
}
