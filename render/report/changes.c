/* What changed since the baseline: the tables of `diff`. */
#include "render/report/report.h"

#include "libprof/table/wording.h"

#include <libprof/analysis.h>

static const size_t kilobytes[PROF_PAGE_GROUPINGS] = {1500, 400, 100, 50};

/* The columns of prof_diff(), in the order in which the page has them. */
static const char *const column_groups[] = {"old", "new", "change"};

static const char *ranked_by(const struct prof_report *report)
{
	const struct prof_subject *subject = &report->subject;

	return subject->sides[PROF_CURRENT].metrics.all.at[subject->width_metric].name;
}

static const char *text_at(const prof_table *table, size_t row, const char *column)
{
	prof_value value = prof_table_cell(table, row, column);

	return value.type == PROF_TEXT ? value.as.text : "";
}

static struct prof_group group_at(const prof_table *table, size_t row)
{
	return (struct prof_group){.function = text_at(table, row, "function"),
				   .file = text_at(table, row, "file"),
				   .dir = text_at(table, row, "dir"),
				   .object = text_at(table, row, "object")};
}

static void write_row(struct prof_report *report, const char *const *columns, enum prof_by by,
		      const prof_table *table, size_t row)
{
	struct prof_page_writer *out = &report->out;

	prof_page_open(out, '[');
	prof_page_id(out, prof_page_place(out, by, group_at(table, row)));
	for (size_t group = 0; group < PROF_COUNT(column_groups); group++) {
		prof_page_open(out, '[');
		for (size_t i = 0; i < report->metrics.count; i++)
			prof_page_value(out, prof_table_cell(table, row, *columns++));
		prof_page_close(out, ']');
	}
	prof_page_close(out, ']');
}

static prof_error *write_table(struct prof_report *report, const char *const *columns,
			       prof_options *opts, enum prof_by by)
{
	size_t limit = prof_report_ration(report, kilobytes[by], 3), count;
	prof_table *table;

	PROF_TRY(prof_options_set(opts, "by", prof_page_groupings[by]));
	PROF_TRY(prof_options_set(opts, "top", prof_fixed((double)limit + 1, 0).text));
	PROF_TRY(prof_diff(&table, report->baseline, report->profile, opts));
	count = prof_table_row_count(table);
	prof_page_key(&report->out, prof_page_groupings[by]);
	prof_page_open(&report->out, '[');
	for (size_t row = 0; row < count && row < limit; row++)
		write_row(report, columns, by, table, row);
	prof_page_close(&report->out, ']');
	prof_table_free(table);
	if (count <= limit)
		return NULL;
	return prof_report_fold(
		report, "changes", "The table by %s has the %s greatest changes in %s.",
		prof_page_groupings[by], prof_amount((int64_t)limit, NULL).text, ranked_by(report));
}

static prof_error *name_columns(struct prof_report *report, const char **columns)
{
	for (size_t group = 0; group < PROF_COUNT(column_groups); group++) {
		for (size_t i = 0; i < report->metrics.count; i++) {
			*columns = prof_arena_printf(&report->arena, "%s.%s", column_groups[group],
						     prof_report_metric(report, i)->name);
			if (!*columns++)
				return prof_no_memory();
		}
	}
	return NULL;
}

static prof_error *write_diff(struct prof_report *report, const char **columns, prof_options *opts)
{
	const int64_t *old = report->subject.sides[PROF_BASELINE].view.totals;
	const int64_t *now = prof_report_view(report)->totals;
	struct prof_page_writer *out = &report->out;

	PROF_TRY(name_columns(report, columns));
	PROF_TRY(prof_options_set(opts, "format", "json"));
	PROF_TRY(prof_options_set(opts, "sort", ranked_by(report)));
	prof_page_key(out, "diff");
	prof_page_open(out, '{');
	prof_page_key(out, "totals");
	prof_page_open(out, '[');
	prof_report_costs(report, PROF_BASELINE, old);
	prof_report_costs(report, PROF_CURRENT, now);
	prof_report_differences(report, old, now);
	prof_page_close(out, ']');
	prof_page_key(out, "tables");
	prof_page_open(out, '{');
	for (enum prof_by by = PROF_BY_FUNCTION; by < PROF_PAGE_GROUPINGS; by++) {
		if (report->has_table[by])
			PROF_TRY(write_table(report, columns, opts, by));
	}
	prof_page_close(out, '}');
	prof_page_close(out, '}');
	return NULL;
}

prof_error *prof_report_changes(struct prof_report *report)
{
	const char **columns = NULL;
	prof_options *opts;
	prof_error *err;

	if (!report->baseline)
		return NULL;
	PROF_TRY(prof_report_options(&opts, report));
	if (!(err = PROF_NEW(&columns, PROF_COUNT(column_groups) * report->metrics.count)))
		err = write_diff(report, columns, opts);
	free(columns);
	prof_options_free(opts);
	return err;
}
