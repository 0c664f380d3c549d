/* What changed since the baseline: the rows of `diff`. */
#include "render/report/report.h"

#include "libprof/analysis/report/shortlist.h"
#include "libprof/table/wording.h"

static const size_t kilobytes[PROF_PAGE_GROUPINGS] = {1500, 400, 100, 50};

/* @index is among the page's metrics. @before and @after are in the shared events. */
static struct prof_change change_in(const struct prof_report *report, size_t index,
				    const int64_t *before, const int64_t *after)
{
	const struct prof_metrics *metrics = &report->subject.comparison.metrics;
	prof_id metric = report->subject.compared_metrics[report->metrics.at[index]];

	if (metric == PROF_NONE)
		return prof_change_between(prof_null(), prof_null());
	return prof_change_between(prof_metric_value(metrics, metric, before),
				   prof_metric_value(metrics, metric, after));
}

/* Three lists: the old figures, the new ones, and their differences. */
static void write_change(struct prof_report *report, const int64_t *before, const int64_t *after)
{
	for (size_t list = 0; list < 3; list++) {
		prof_page_open(&report->out, '[');
		for (size_t i = 0; i < report->metrics.count; i++) {
			struct prof_change change = change_in(report, i, before, after);
			prof_value parts[] = {change.before, change.after, change.difference};

			prof_page_value(&report->out, parts[list]);
		}
		prof_page_close(&report->out, ']');
	}
}

static prof_error *write_rows(struct prof_report *report, struct prof_line_up *line_up,
			      enum prof_by by)
{
	struct prof_page_writer *out = &report->out;
	struct prof_shortlist list = {0};
	prof_error *err =
		prof_shortlist_changes(&list, line_up, prof_report_room(report, kilobytes[by], 3));

	prof_page_key(out, prof_page_groupings[by]);
	prof_page_open(out, '[');
	for (size_t row = 0; !err && row < line_up->row_count; row++) {
		if (!prof_is_listed(&list, row))
			continue;
		prof_page_open(out, '[');
		prof_page_id(out, prof_page_place(out, by, prof_line_up_label(line_up, row)));
		write_change(report, prof_line_up_costs(line_up, PROF_OLD, row),
			     prof_line_up_costs(line_up, PROF_NEW, row));
		prof_page_close(out, ']');
	}
	prof_page_close(out, ']');
	free(list.weights);
	if (err || !list.dropped)
		return err;
	return prof_report_fold(report, "changes", "The changes by %s leave out the %s smallest.",
				prof_page_groupings[by],
				prof_amount((int64_t)list.dropped, NULL).text);
}

static prof_error *write_table(struct prof_report *report, enum prof_by by)
{
	struct prof_line_up line_up;
	prof_error *err = prof_line_up_open(&line_up, &report->subject.comparison, by, false);

	if (!err)
		err = write_rows(report, &line_up, by);
	return prof_line_up_close(&line_up, err);
}

prof_error *prof_report_changes(struct prof_report *report)
{
	const struct prof_compared *sides = report->subject.comparison.sides;
	struct prof_page_writer *out = &report->out;

	if (!report->baseline)
		return NULL;
	prof_page_key(out, "diff");
	prof_page_open(out, '{');
	prof_page_key(out, "totals");
	prof_page_open(out, '[');
	write_change(report, sides[PROF_OLD].totals, sides[PROF_NEW].totals);
	prof_page_close(out, ']');
	prof_page_key(out, "tables");
	prof_page_open(out, '{');
	for (enum prof_by by = PROF_BY_FUNCTION; by < PROF_PAGE_GROUPINGS; by++) {
		if (report->has_table[by])
			PROF_TRY(write_table(report, by));
	}
	prof_page_close(out, '}');
	prof_page_close(out, '}');
	return NULL;
}
