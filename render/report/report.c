#include "render/report/report.h"

#include "libprof/questions/columns.h"
#include "render/report/page.h"

#include <libprof/draw.h>

#define LEAST_ROWS 50

const char *const prof_page_groupings[] = {"function", "file", "dir", "object"};

void prof_report_costs(struct prof_report *report, size_t side, const int64_t *sums)
{
	prof_page_open(&report->out, '[');
	for (size_t i = 0; i < report->metrics.count; i++)
		prof_page_value(&report->out, sums ? prof_subject_value(&report->subject, side,
									report->metrics.at[i], sums)
						   : prof_null());
	prof_page_close(&report->out, ']');
}

void prof_report_change(struct prof_report *report,
			struct prof_change (*change_in)(const struct prof_report *report,
							size_t metric, const void *item),
			const void *item)
{
	for (size_t list = 0; list < 3; list++) {
		prof_page_open(&report->out, '[');
		for (size_t i = 0; i < report->metrics.count; i++) {
			struct prof_change change = change_in(report, report->metrics.at[i], item);
			prof_value parts[] = {change.before, change.after, change.difference};

			prof_page_value(&report->out, parts[list]);
		}
		prof_page_close(&report->out, ']');
	}
}

/* A large page has a rest for most functions, and no room for their ratios. */
static void write_sums(struct prof_report *report, const int64_t *sums)
{
	prof_page_open(&report->out, '[');
	for (size_t i = 0; i < report->metrics.count; i++) {
		if (prof_report_metric(report, i)->adds_up)
			prof_page_value(&report->out,
					prof_subject_value(&report->subject, PROF_CURRENT,
							   report->metrics.at[i], sums));
	}
	prof_page_close(&report->out, ']');
}

void prof_report_rests(struct prof_report *report, const char *key, const struct prof_rests *rests,
		       const prof_id *owners)
{
	struct prof_page_writer *out = &report->out;

	prof_page_key(out, key);
	prof_page_open(out, '[');
	for (size_t i = 0; i < rests->list.count; i++) {
		struct prof_rest rest = rests->list.at[i];

		prof_page_open(out, '[');
		prof_page_id(out, rest.owner == PROF_NONE ? PROF_NONE : owners[rest.owner]);
		prof_page_id(out, rest.rows);
		if (rest.is_whole)
			prof_page_value(out, prof_null());
		else
			write_sums(report, prof_tally_sums(&rests->costs, i));
		prof_page_value(out, prof_integer(rest.calls));
		prof_page_close(out, ']');
	}
	prof_page_close(out, ']');
}

size_t prof_report_room(const struct prof_report *report, size_t kilobytes, size_t cost_rows)
{
	size_t each = PROF_NAME_SIZE + cost_rows * report->metrics.count * PROF_FIGURE_SIZE;

	return PROF_MAX(kilobytes * 1000 / each, LEAST_ROWS);
}

static prof_error *open_subject(struct prof_report *report)
{
	struct prof_subject *subject = &report->subject;

	PROF_TRY(prof_remarks_of_reading(&report->remarks, report->profile));
	PROF_TRY(prof_remarks_of_reading(&report->remarks, report->baseline));
	PROF_TRY(prof_remarks_listen(&report->remarks, &report->opts));
	PROF_TRY(prof_subject_open(subject, report->profile, report->baseline, PROF_FOR_REPORT,
				   report->opts));
	report->first_view = prof_report_view(report);
	PROF_TRY(prof_fit_columns(&subject->metrics, report->first_view->totals, 1, report->opts));
	for (size_t metric = 0; metric < subject->metrics.all.count; metric++) {
		if (prof_is_informative(subject, metric))
			PROF_TRY(PROF_APPEND(&report->metrics, metric));
	}
	return NULL;
}

static prof_error *write_page(struct prof_report *report)
{
	struct prof_page_writer *out = &report->out;

	prof_put(&out->page, (const char *)prof_page_before_data);
	PROF_TRY(prof_report_selections(report));
	prof_page_begin_part(out);
	PROF_TRY(prof_report_overview(report));
	prof_report_selection_list(report);
	PROF_TRY(prof_report_timeline(report));
	PROF_TRY(prof_report_sites(report));
	PROF_TRY(prof_report_divisions(report));
	PROF_TRY(prof_report_sources(report));
	PROF_TRY(prof_remarks_write(&report->remarks, out));
	prof_page_names(out);
	prof_page_end_part(out, "report", PROF_NONE);
	prof_page_flush(out);
	prof_put(&out->page, (const char *)prof_page_after_data);
	return NULL;
}

prof_error *prof_draw_report(const prof_profile *profile, const prof_profile *baseline,
			     const prof_options *opts, prof_write_fn *write, void *data)
{
	struct prof_report report = {.profile = profile,
				     .baseline = baseline,
				     .remarks.given = opts,
				     .out.page = prof_sink_to(write, data)};
	prof_error *err = open_subject(&report);

	if (!err)
		err = write_page(&report);
	prof_divisions_close(&report.divisions);
	prof_embedding_close(&report.embedding);
	prof_page_timeline_close(&report.timeline);
	for (size_t side = 0; side < PROF_MOST_SIDES; side++)
		prof_selection_close(&report.coarse[side]);
	prof_subject_close(&report.subject);
	prof_options_free(report.opts);
	free(report.metrics.at);
	free(report.selections.at);
	prof_remarks_clear(&report.remarks);
	return prof_page_end(&report.out, err);
}
