/* What the rows of the tables hold: a file's and an object's functions, and a directory's files. */
#include "render/report/report.h"

#include "libprof/analysis/report/pieces.h"

/* @costs are those of the part that lies in the @outer group, or NULL if all of @inner does. */
static void write_content(struct prof_report *report, const struct prof_grouping *grouping,
			  prof_id outer, prof_id inner, const int64_t *costs)
{
	struct prof_page_writer *out = &report->out;

	prof_page_open(out, '[');
	prof_page_id(out, prof_page_place(out, grouping->by, prof_group_at(grouping, outer)));
	prof_page_id(out, inner);
	if (costs)
		prof_report_costs(report, PROF_CURRENT, costs);
	prof_page_close(out, ']');
}

static prof_error *write_pieces(struct prof_report *report)
{
	const struct prof_page_table *functions = &report->tables[PROF_BY_FUNCTION];
	struct prof_pieces pieces;
	prof_id *groups = NULL;
	prof_error *err = prof_pieces_open(&pieces, report->subject.sides[PROF_CURRENT]);

	if (!err)
		err = prof_groups_of_functions(&groups, functions->breakdown);
	for (size_t i = 0; !err && i < pieces.list.count; i++) {
		struct prof_piece piece = pieces.list.at[i];
		prof_id group = groups[piece.function];
		bool is_spread = pieces.counts[piece.function] > 1;

		if (group != PROF_NONE && functions->places[group] != PROF_NONE)
			write_content(report, &pieces.files, piece.file, functions->places[group],
				      is_spread ? prof_tally_sums(&pieces.costs, i) : NULL);
	}
	free(groups);
	prof_pieces_close(&pieces);
	return err;
}

static prof_error *write_wholes(struct prof_report *report, enum prof_by by)
{
	const struct prof_page_table *inner =
		&report->tables[by == PROF_BY_DIR ? PROF_BY_FILE : PROF_BY_FUNCTION];
	struct prof_grouping grouping = prof_grouping_by(prof_report_view(report)->profile, by);
	prof_error *err = NULL;

	for (size_t i = 0; !err && i < inner->list.by_name.count; i++) {
		prof_id row = inner->list.by_name.at[i].row, outer;

		if (!(err = prof_group_around(&grouping, &inner->breakdown->groups, row, &outer)))
			write_content(report, &grouping, outer, inner->places[row], NULL);
	}
	prof_grouping_clear(&grouping);
	return err;
}

prof_error *prof_report_contents(struct prof_report *report)
{
	struct prof_page_writer *out = &report->out;

	prof_page_key(out, "contents");
	prof_page_open(out, '{');
	for (enum prof_by by = PROF_BY_FILE; by < PROF_PAGE_GROUPINGS; by++) {
		if (!report->tables[by].places)
			continue;
		prof_page_key(out, prof_page_groupings[by]);
		prof_page_open(out, '[');
		PROF_TRY(by == PROF_BY_FILE ? write_pieces(report) : write_wholes(report, by));
		prof_page_close(out, ']');
	}
	prof_page_close(out, '}');
	return NULL;
}
