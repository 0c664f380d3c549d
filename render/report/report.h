/* The sections of the report's data, and what they share. */
#ifndef PROF_REPORT_REPORT_H
#define PROF_REPORT_REPORT_H

#include "libprof/analysis/flame/subject.h"
#include "render/report/writer.h"

/* Rough sizes in the page, in bytes. */
#define PROF_NAME_SIZE 120
#define PROF_FIGURE_SIZE 8

/* The keys of the page's tables, by enum prof_by. */
#define PROF_PAGE_GROUPINGS 4
extern const char *const prof_page_groupings[PROF_PAGE_GROUPINGS];

/* What was left out of one of the page's views. */
struct prof_fold {
	const char *view, *text;
};

struct prof_report {
	const prof_profile *profile, *baseline;
	const prof_options *given;
	prof_options *opts; /* the same, but warnings are kept for the page too */
	struct prof_subject subject;
	struct prof_selection coarse[PROF_MOST_SIDES]; /* without lines, where a side has any */
	struct prof_flame flames[2];                   /* by enum prof_direction */
	size_t flame_count;
	PROF_ARRAY(size_t) metrics; /* those of the subject that the page gets */
	bool has_table[PROF_PAGE_GROUPINGS];
	struct prof_page_writer out;

	struct prof_strings warnings;
	PROF_ARRAY(struct prof_fold) folds;
	struct prof_arena arena;
	bool lost_warning; /* for lack of memory */
};

prof_error *prof_report_overview(struct prof_report *report);
prof_error *prof_report_sources(struct prof_report *report);
prof_error *prof_report_tables(struct prof_report *report);
prof_error *prof_report_changes(struct prof_report *report);
prof_error *prof_report_timeline(struct prof_report *report);
prof_error *prof_report_flames(struct prof_report *report);

/* For prof_report_flames(). It may run beside the others: no other section asks for stacks. */
prof_error *prof_report_build_flames(struct prof_report *report);

/* For prof_report_tables(), which has the costs by file. */
prof_error *prof_report_folders(struct prof_report *report, const struct prof_breakdown *files);

/* Write the page's metrics from one side's @sums, or a null for each if that is NULL. */
void prof_report_costs(struct prof_report *report, size_t side, const int64_t *sums);

/* Open the list that stands for a node of a tree, and write what every such list starts with. */
void prof_report_begin_node(struct prof_report *report, const struct prof_flame *flame,
			    size_t index);

/* How many items fit in @kilobytes, if each has a name and @cost_rows lists of metrics. */
size_t prof_report_room(const struct prof_report *report, size_t kilobytes, size_t cost_rows);

/* Tell the reader of the page's @view what was left out of it. */
PROF_PRINTF(3, 4)
prof_error *prof_report_fold(struct prof_report *report, const char *view, const char *format, ...);

static inline const struct prof_view *prof_report_view(const struct prof_report *report)
{
	return prof_subject_view(&report->subject, PROF_CURRENT);
}

static inline const struct prof_metric *prof_report_metric(const struct prof_report *report,
							   size_t index)
{
	return &report->subject.metrics.all.at[report->metrics.at[index]];
}

#endif
