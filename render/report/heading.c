/* A selection's metrics, totals and captions. */
#include "render/report/report.h"

#include "libprof/questions/explain.h"

/* Which costs it has, and whether they are estimates. A timeline names its own snapshots. */
static prof_error *explain_side(struct prof_report *report, size_t side)
{
	const char *lead = side == PROF_BASELINE ? "Baseline: " : "";
	prof_table *table;

	PROF_TRY(prof_table_new(&table, NULL));
	if (side == PROF_CURRENT && report->timeline.kept)
		prof_view_qualify(report->views[side], table);
	else
		prof_view_explain(report->views[side], table);
	for (size_t i = 0; i < table->captions.count; i++)
		prof_page_text(&report->out,
			       prof_table_printf(table, "%s%s", lead, table->captions.at[i]));

	prof_error *err = prof_table_finish(&table, table, NULL);

	prof_table_free(table);
	return err;
}

static prof_error *write_captions(struct prof_report *report)
{
	prof_page_key(&report->out, "captions");
	prof_page_open(&report->out, '[');
	for (size_t side = 0; side < report->subject.side_count; side++)
		PROF_TRY(explain_side(report, side));
	prof_page_close(&report->out, ']');
	return NULL;
}

static void write_metrics(struct prof_report *report)
{
	/* The page has room for more events than a terminal. */
	bool shows_all = !prof_option_given(report->opts, PROF_OPT_SHOW) &&
			 !prof_is_coverage(report->profile);
	struct prof_page_writer *out = &report->out;

	prof_page_key(out, "metrics");
	prof_page_open(out, '[');
	for (size_t i = 0; i < report->metrics.count; i++) {
		const struct prof_metric *metric = prof_report_metric(report, i);

		prof_page_open(out, '{');
		prof_page_member(out, "name", prof_text(metric->name));
		prof_page_key(out, "unit");
		prof_page_text(out, metric->unit);
		prof_page_scale(out, "scale", metric->unit);
		prof_page_key(out, "description");
		prof_page_text(out, metric->description && *metric->description
					    ? metric->description
					    : metric->formula);
		prof_page_member(out, "addsUp", prof_boolean(metric->adds_up));
		prof_page_member(out, "isRate", prof_boolean(metric->is_rate));
		prof_page_member(out, "shown",
				 prof_boolean(metric->is_shown || (shows_all && !metric->formula)));
		prof_page_close(out, '}');
	}
	prof_page_close(out, ']');
	for (size_t i = 0; i < report->metrics.count; i++) {
		if (report->metrics.at[i] == report->subject.first_metric)
			prof_page_member(out, "firstMetric", prof_integer((int64_t)i));
		if (report->metrics.at[i] == report->subject.width_metric)
			prof_page_member(out, "widthMetric", prof_integer((int64_t)i));
	}
}

prof_error *prof_report_heading(struct prof_report *report)
{
	write_metrics(report);
	prof_page_key(&report->out, "totals");
	prof_report_costs(report, PROF_CURRENT, prof_report_view(report)->totals);
	return write_captions(report);
}
