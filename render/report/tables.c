/* Costs by function, file, directory and object, and the calls between functions. */
#include "render/report/report.h"

#include "libprof/analysis/calls/links.h"
#include "libprof/analysis/flame/heaviest.h"
#include "libprof/table/wording.h"

#include <math.h>

#define CALLS_KILOBYTES 1500

static const struct {
	const char *plural;
	size_t kilobytes;
} rations[PROF_PAGE_GROUPINGS] = {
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
	prof_page_close(out, ']');
}

/* @weights, one a group, are left at 0 for the rows that the page does not get. */
static prof_error *write_table(struct prof_report *report, const struct prof_breakdown *breakdown,
			       double *weights)
{
	struct prof_page_writer *out = &report->out;
	enum prof_by by = breakdown->groups.by;
	size_t count = breakdown->groups.count, width = prof_report_view(report)->event_count;
	size_t limit = prof_report_ration(report, rations[by].kilobytes, 2), dropped;

	for (size_t i = 0; i < count; i++) {
		weights[i] = prof_report_weight(report, breakdown->self + i * width);
		if (breakdown->inclusive)
			weights[i] += prof_report_weight(report, breakdown->inclusive + i * width);
	}
	PROF_TRY(prof_keep_heaviest(weights, count, limit, &dropped));
	report->has_table[by] = true;
	prof_page_key(out, prof_page_groupings[by]);
	prof_page_open(out, '{');
	prof_page_member(out, "inclusiveEstimated", prof_boolean(breakdown->inclusive_estimated));
	prof_page_key(out, "rows");
	prof_page_open(out, '[');
	for (prof_id i = 0; i < count; i++) {
		if (weights[i] > 0)
			write_row(report, breakdown, i);
	}
	prof_page_close(out, ']');
	prof_page_close(out, '}');
	if (!dropped)
		return NULL;
	return prof_report_fold(report, "table", "The tables leave out the %s smallest of %s %s.",
				prof_amount((int64_t)dropped, NULL).text,
				prof_amount((int64_t)(dropped + limit), NULL).text,
				rations[by].plural);
}

static void write_call(struct prof_report *report, const struct prof_links *links, size_t index)
{
	const struct prof_link *link = &links->list.at[index];
	const struct prof_grouping *groups = &links->functions.groups;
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

/* @functions are the weights that write_table() left. */
static prof_error *write_calls(struct prof_report *report, const struct prof_links *links,
			       const double *functions)
{
	size_t count = links->list.count, dropped;
	double *weights;

	PROF_TRY(PROF_NEW(&weights, count));
	for (size_t i = 0; i < count; i++) {
		const struct prof_link *link = &links->list.at[i];

		if (functions[link->caller] == 0 && functions[link->callee] == 0)
			continue;
		weights[i] = link->has_costs
				     ? prof_report_weight(report, prof_link_costs(links, i))
				     : fmin(functions[link->caller], functions[link->callee]);
	}

	prof_error *err = prof_keep_heaviest(
		weights, count, prof_report_ration(report, CALLS_KILOBYTES, 1), &dropped);

	prof_page_key(&report->out, "calls");
	prof_page_open(&report->out, '[');
	for (size_t i = 0; !err && i < count; i++) {
		if (weights[i] > 0)
			write_call(report, links, i);
	}
	prof_page_close(&report->out, ']');
	free(weights);
	if (err || !dropped)
		return err;
	return prof_report_fold(report, "function",
				"Lists of callers and callees leave out the %s smallest calls.",
				prof_amount((int64_t)dropped, NULL).text);
}

static prof_error *write_places(struct prof_report *report, const struct prof_breakdown *places)
{
	double *weights;

	if (!names_anything(places))
		return NULL;
	PROF_TRY(PROF_NEW(&weights, places->groups.count));

	prof_error *err = write_table(report, places, weights);

	free(weights);
	return err;
}

prof_error *prof_report_tables(struct prof_report *report)
{
	const struct prof_view *view = prof_report_view(report);
	struct prof_page_writer *out = &report->out;
	struct prof_breakdown places[PROF_PAGE_GROUPINGS] = {0};
	struct prof_links links = {0};
	double *weights = NULL;
	prof_error *err =
		prof_report_knows_calls(view)
			? prof_links_open(&links, view)
			: prof_breakdown_open(&links.functions, view, PROF_BY_FUNCTION, false);

	if (err || (err = PROF_NEW(&weights, links.functions.groups.count)))
		goto done;
	prof_page_key(out, "tables");
	prof_page_open(out, '{');
	err = write_table(report, &links.functions, weights);
	for (enum prof_by by = PROF_BY_FILE; !err && by < PROF_PAGE_GROUPINGS; by++) {
		if (!(err = prof_breakdown_open_beside(&places[by], view, by, &links.functions)))
			err = write_places(report, &places[by]);
	}
	prof_page_close(out, '}');
	if (!err && !(err = write_calls(report, &links, weights)))
		err = prof_report_folders(report, &places[PROF_BY_FILE]);
done:
	free(weights);
	for (size_t by = 0; by < PROF_PAGE_GROUPINGS; by++)
		prof_breakdown_close(&places[by]);
	prof_links_close(&links);
	return err;
}
