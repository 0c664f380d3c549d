/* Costs by function, file, directory and object. */
#include "render/report/report.h"

static const size_t kilobytes[PROF_PAGE_GROUPINGS] = {24000, 4000, 1000, 200};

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

static void write_row(struct prof_report *report, const struct prof_page_table *table,
		      prof_id group)
{
	const struct prof_breakdown *breakdown = table->breakdown;
	struct prof_page_writer *out = &report->out;
	size_t first = group * prof_report_view(report)->event_count;

	prof_page_open(out, '[');
	prof_page_id(out, table->places[group]);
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

static prof_error *write_table(struct prof_report *report, enum prof_by by)
{
	struct prof_page_writer *out = &report->out;
	struct prof_page_table *table = &report->tables[by];
	const struct prof_breakdown *breakdown = table->breakdown;

	PROF_TRY(prof_shortlist_groups(&table->list, prof_report_view(report), breakdown,
				       prof_report_room(report, kilobytes[by], 2)));
	PROF_TRY(prof_new_ids(&table->places, breakdown->groups.count));
	prof_page_key(out, prof_page_groupings[by]);
	prof_page_open(out, '{');
	prof_page_member(out, "inclusiveEstimated", prof_boolean(breakdown->inclusive_estimated));
	prof_page_key(out, "rows");
	prof_page_open(out, '[');
	for (size_t i = 0; i < table->list.by_name.count; i++) {
		const struct prof_listed_group *listed = &table->list.by_name.at[i];

		table->places[listed->row] = prof_page_place(out, by, listed->group);
		write_row(report, table, listed->row);
	}
	prof_page_close(out, ']');
	prof_report_rests(report, "rests", table->list.rests, NULL);
	prof_page_close(out, '}');
	return NULL;
}

prof_error *prof_report_tables(struct prof_report *report)
{
	struct prof_selection *selection = report->subject.sides[PROF_CURRENT];
	bool knows_calls = prof_knows_calls(&selection->view);

	prof_page_key(&report->out, "tables");
	prof_page_open(&report->out, '{');
	for (enum prof_by by = PROF_BY_FUNCTION; by < PROF_PAGE_GROUPINGS; by++) {
		const struct prof_breakdown **breakdown = &report->tables[by].breakdown;

		PROF_TRY(prof_selection_breakdown(breakdown, selection, by, knows_calls));
		if (by == PROF_BY_FUNCTION || names_anything(*breakdown))
			PROF_TRY(write_table(report, by));
	}
	prof_page_close(&report->out, '}');
	return NULL;
}
