/* What changed since the baseline: the rows of `diff`. */
#include "render/report/report.h"

static const size_t kilobytes[PROF_PAGE_GROUPINGS] = {6000, 1000, 300, 100};

/* @sums has those of each enum prof_side. */
static struct prof_change change_between(const struct prof_report *report, size_t metric,
					 const void *sums)
{
	const int64_t *const *of = sums;

	return prof_subject_change(&report->subject, metric, of[PROF_OLD], of[PROF_NEW]);
}

/* @id is a place, or the number of rows that it stands for. The sums are in the shared events. */
static void write_row(struct prof_report *report, size_t id, const int64_t *before,
		      const int64_t *after)
{
	prof_page_open(&report->out, '[');
	prof_page_id(&report->out, id);
	prof_report_change(report, change_between,
			   (const int64_t *[]){[PROF_OLD] = before, [PROF_NEW] = after});
	prof_page_close(&report->out, ']');
}

static void write_rows(struct prof_report *report, struct prof_line_up *line_up, enum prof_by by,
		       const struct prof_shortlist *list)
{
	struct prof_page_writer *out = &report->out;

	prof_page_key(out, prof_page_groupings[by]);
	prof_page_open(out, '{');
	prof_page_key(out, "rows");
	prof_page_open(out, '[');
	for (size_t i = 0; i < list->by_name.count; i++) {
		prof_id row = list->by_name.at[i].row;

		write_row(report, prof_page_place(out, by, prof_line_up_label(line_up, row)),
			  prof_line_up_costs(line_up, PROF_OLD, row),
			  prof_line_up_costs(line_up, PROF_NEW, row));
	}
	prof_page_close(out, ']');
	if (list->dropped) {
		prof_page_key(out, "rest");
		write_row(report, list->dropped, prof_tally_sums(&list->rests[PROF_OLD].costs, 0),
			  prof_tally_sums(&list->rests[PROF_NEW].costs, 0));
	}
	prof_page_close(out, '}');
}

static prof_error *write_table(struct prof_report *report, enum prof_by by)
{
	struct prof_line_up line_up;
	struct prof_shortlist list = {0};
	prof_error *err;

	if (!(err = prof_line_up_open(&line_up, &report->subject.comparison, by, false)) &&
	    !(err = prof_shortlist_changes(&list, &line_up,
					   prof_report_room(report, kilobytes[by], 3))))
		write_rows(report, &line_up, by, &list);
	prof_shortlist_clear(&list);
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
	write_row(report, PROF_NONE, sides[PROF_OLD].totals, sides[PROF_NEW].totals);
	prof_page_key(out, "tables");
	prof_page_open(out, '{');
	for (enum prof_by by = PROF_BY_FUNCTION; by < PROF_PAGE_GROUPINGS; by++) {
		if (report->tables[by].places)
			PROF_TRY(write_table(report, by));
	}
	prof_page_close(out, '}');
	prof_page_close(out, '}');
	return NULL;
}
