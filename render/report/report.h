/*
 * The sections of the report's data, and what they share. The page shows one selection at a time:
 * the costs that the options ask for, another snapshot of a heap, or one thread or label. Some
 * sections are written for each selection, and the others once.
 */
#ifndef PROF_REPORT_REPORT_H
#define PROF_REPORT_REPORT_H

#include "libprof/analysis/bands/bands.h"
#include "libprof/analysis/flame/subject.h"
#include "libprof/analysis/report/divisions.h"
#include "libprof/analysis/report/shortlist.h"
#include "libprof/table/table.h"
#include "render/report/remarks.h"
#include "render/report/writer.h"

/* Rough sizes in the page before it is compressed, in bytes. */
#define PROF_NAME_SIZE 120
#define PROF_FIGURE_SIZE 8

/* The keys of the page's tables, by enum prof_by. */
#define PROF_PAGE_GROUPINGS 4
extern const char *const prof_page_groupings[PROF_PAGE_GROUPINGS];

/* One of the tables of the selection at hand. */
struct prof_page_table {
	const struct prof_breakdown *breakdown;
	struct prof_shortlist list;
	prof_id *places; /* by listed group; NULL if the page has no such table */
};

struct prof_page_timeline {
	prof_options *opts;
	struct prof_bands bands;
	bool *kept; /* by sample; NULL if the page has no timeline */
};

/* The source files whose text the page is to hold, for any of its selections. */
struct prof_embedding {
	struct prof_sources sources;
	struct prof_source_text *texts; /* by source; NULL if none is looked for */
	bool *is_wanted; /* by source: it was found, and is not known to be too great */
	size_t size;     /* in bytes */
	size_t embedded, left_out;
};

/* How the page is to name a selection. */
struct prof_page_selection {
	size_t snapshot;                      /* its number, or PROF_NONE */
	bool is_mixed;                        /* some events are from other snapshots */
	const struct prof_division *division; /* if it is confined to a group of that */
	prof_id group;
};

struct prof_report {
	const prof_profile *profile, *baseline;
	const struct prof_view *first_view; /* the one that was asked for */
	prof_options *opts;                 /* as given, but messages are kept for the page too */
	struct prof_remarks remarks;
	PROF_ARRAY(size_t) metrics; /* those of the subject that the page gets */
	struct prof_page_timeline timeline;
	struct prof_embedding embedding;
	struct prof_divisions divisions;
	PROF_ARRAY(struct prof_page_selection) selections;
	bool has_flames;
	struct prof_page_writer out;

	/* Of the selection at hand. */
	struct prof_subject subject;
	const struct prof_view *views[PROF_MOST_SIDES]; /* the sides, with their lines */
	struct prof_selection coarse[PROF_MOST_SIDES];  /* without lines, where a side has any */
	struct prof_page_table tables[PROF_PAGE_GROUPINGS];
	struct prof_flame flames[2]; /* by enum prof_direction */
	size_t flame_count;
};

/* selections.c: write the parts of each selection; and later their list. */
prof_error *prof_report_selections(struct prof_report *report);
void prof_report_selection_list(struct prof_report *report);

/* The sections of a selection, in their order. Those after the tables need report->tables. */
prof_error *prof_report_lines(struct prof_report *report);
prof_error *prof_report_heading(struct prof_report *report);
prof_error *prof_report_tables(struct prof_report *report);
prof_error *prof_report_folders(struct prof_report *report);
prof_error *prof_report_changes(struct prof_report *report);
prof_error *prof_report_allocations(struct prof_report *report);
prof_error *prof_report_calls(struct prof_report *report);
prof_error *prof_report_contents(struct prof_report *report);
prof_error *prof_report_flames(struct prof_report *report);

/* For prof_report_flames(). It may run beside the others: no other section asks for stacks. */
prof_error *prof_report_build_flames(struct prof_report *report);

/* The sections that are written once. */
prof_error *prof_report_overview(struct prof_report *report);
prof_error *prof_report_timeline(struct prof_report *report);
prof_error *prof_report_sites(struct prof_report *report);
prof_error *prof_report_divisions(struct prof_report *report);
prof_error *prof_report_sources(struct prof_report *report);

/* timeline.c */
prof_error *prof_report_open_timeline(struct prof_report *report);
void prof_page_timeline_close(struct prof_page_timeline *timeline);
void prof_report_band(struct prof_report *report, const struct prof_bands *bands, size_t index);

/* sources.c */
prof_error *prof_report_find_sources(struct prof_report *report);
void prof_embedding_close(struct prof_embedding *embedding);

/* Take the text of @source, which @lines has, if there is room. */
prof_error *prof_report_embed(struct prof_report *report, const struct prof_lines *lines,
			      prof_id source);

/* flames.c: how much of a tree of @stacks to keep, and what the list of each node starts with. */
struct prof_flame_limits prof_report_flame_limits(const struct prof_report *report,
						  const struct prof_view *stacks);
void prof_report_begin_node(struct prof_report *report, const struct prof_flame *flame,
			    size_t index);

/* Write the page's metrics from one side's @sums, or a null for each if that is NULL. */
void prof_report_costs(struct prof_report *report, size_t side, const int64_t *sums);

/* Three lists of the page's metrics: the old figures, the new ones, and their differences. */
void prof_report_change(struct prof_report *report,
			struct prof_change (*change_in)(const struct prof_report *report,
							size_t metric, const void *item),
			const void *item);

/* The member @key. @owners has the number by which the page knows each rest's owner, if any. */
void prof_report_rests(struct prof_report *report, const char *key, const struct prof_rests *rests,
		       const prof_id *owners);

/* How many items fit in @kilobytes, if each has a name and @cost_rows lists of metrics. */
size_t prof_report_room(const struct prof_report *report, size_t kilobytes, size_t cost_rows);

static inline const struct prof_view *prof_report_view(const struct prof_report *report)
{
	return prof_subject_view(&report->subject, PROF_CURRENT);
}

static inline const struct prof_metric *prof_report_metric(const struct prof_report *report,
							   size_t index)
{
	return &report->subject.metrics.all.at[report->metrics.at[index]];
}

static inline bool prof_is_embedded(const struct prof_embedding *embedding, prof_id source)
{
	return embedding->texts[source].lines.count > 0;
}

#endif
