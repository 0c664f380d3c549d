#include "libprof/questions/summary/costs.h"

#include "libprof/analysis/summary/summary.h"
#include "libprof/base/number.h"
#include "libprof/questions/columns.h"
#include "libprof/questions/cycles.h"
#include "libprof/questions/labels.h"
#include "libprof/questions/unnamed.h"

#define ROWS_FOR_PEOPLE 20
#define COVERAGE_ROWS_FOR_PEOPLE 50
#define NO_COLUMN SIZE_MAX

struct layout {
	struct prof_summary summary;
	const prof_options *opts;
	prof_table *table;
	struct prof_cycles_seen cycles_seen;
	struct prof_labels labels;
	struct prof_unnamed unnamed;
	size_t self, inclusive, share, cumulative, calls, cycle, estimated; /* columns */
};

static size_t add_column_if(const struct layout *layout, bool wanted, struct prof_column column)
{
	return wanted ? prof_table_add_column(layout->table, column) : NO_COLUMN;
}

static void set(const struct layout *layout, size_t column, prof_value value)
{
	if (column != NO_COLUMN)
		prof_table_set(layout->table, column, value);
}

static bool is_all_estimated(const struct prof_summary *summary)
{
	return summary->breakdown->inclusive_estimated || summary->view->estimate;
}

static void add_columns(struct layout *layout)
{
	const struct prof_summary *summary = &layout->summary;
	const struct prof_metrics *metrics = summary->metrics;
	const struct prof_breakdown *breakdown = summary->breakdown;
	const int64_t *totals = summary->view->totals;
	bool has_shares = !metrics->is_coverage && metrics->measure == metrics->sort.at[0];
	/* After the columns of several events, a cumulative share would seem the last one's. */
	bool shows_cumulative = metrics->shown.count == 1 &&
				prof_metric_number(metrics, metrics->measure, totals) > 0;

	layout->labels = (struct prof_labels){.table = layout->table, .by = breakdown->groups.by};
	prof_labels_add_keys(&layout->labels);
	layout->share =
		add_column_if(layout, has_shares,
			      (struct prof_column){.key = "share", .audience = PROF_PROGRAMS});
	if (breakdown->inclusive)
		layout->inclusive =
			prof_metrics_add_columns(metrics, layout->table, "inclusive", totals);
	layout->self = prof_metrics_add_headed_columns(metrics, layout->table, "self",
						       breakdown->inclusive ? "self " : "", totals);
	layout->cumulative = add_column_if(
		layout, has_shares && !breakdown->inclusive,
		(struct prof_column){.key = "cumulative",
				     .heading = "cum.",
				     .look = PROF_LOOK_PERCENT,
				     .audience = shows_cumulative ? PROF_EVERYONE : PROF_PROGRAMS});
	layout->calls =
		add_column_if(layout, summary->has_call_counts,
			      (struct prof_column){.key = "calls", .look = PROF_LOOK_AMOUNT});
	layout->cycle =
		add_column_if(layout, breakdown->cycle_count,
			      (struct prof_column){.key = "cycle", .omitted_if_null = true});
	layout->estimated =
		add_column_if(layout, is_all_estimated(summary) || summary->has_lower_bounds,
			      (struct prof_column){.key = "estimated",
						   .audience = PROF_PROGRAMS,
						   .omitted_if_null = !is_all_estimated(summary)});
	prof_labels_add_words(&layout->labels);
}

/* @shown is the sum of the self costs so far. */
static void add_row(struct layout *layout, prof_id id, int64_t *shown)
{
	const struct prof_summary *summary = &layout->summary;
	const struct prof_breakdown *breakdown = summary->breakdown;
	struct prof_group group = prof_group_at(&breakdown->groups, id);
	const int64_t *self = breakdown->self + id * summary->view->event_count;
	const int64_t *costs = prof_summary_costs(summary, id), *totals = summary->view->totals;

	prof_add_costs(shown, self, summary->view->event_count);
	prof_table_add_row(layout->table, (struct prof_row_style){0});
	prof_labels_set(&layout->labels, &group);
	prof_unnamed_add(&layout->unnamed, group.function_id,
			 prof_metrics_share(summary->metrics, self, totals));
	prof_metrics_set(summary->metrics, layout->table, layout->self, self);
	if (breakdown->inclusive)
		prof_metrics_set_bounded(summary->metrics, layout->table, layout->inclusive, costs,
					 prof_summary_ceiling(summary, id));
	set(layout, layout->share, prof_real(prof_metrics_share(summary->metrics, costs, totals)));
	set(layout, layout->cumulative,
	    prof_real(prof_metrics_share(summary->metrics, shown, totals)));
	if (is_all_estimated(summary) || prof_is_lower_bound(breakdown, id))
		set(layout, layout->estimated, prof_boolean(true));
	if (breakdown->call_counts &&
	    (breakdown->call_counts[id] || !prof_for_people(layout->opts)))
		set(layout, layout->calls, prof_integer(breakdown->call_counts[id]));
	if (breakdown->cycles) {
		set(layout, layout->cycle, prof_known_integer(breakdown->cycles[id]));
		prof_see_cycle(&layout->cycles_seen, breakdown->cycles[id]);
	}
}

static void add_sum_row(const struct layout *layout, const char *label, const int64_t *sums,
			enum prof_emphasis emphasis)
{
	prof_table_add_row(layout->table,
			   (struct prof_row_style){.audience = PROF_PEOPLE, .emphasis = emphasis});
	prof_labels_set_text(&layout->labels, label);
	prof_metrics_set(layout->summary.metrics, layout->table, layout->self, sums);
}

/* @shown, the sum of the listed self costs, is overwritten. */
static void add_rest_and_total(const struct layout *layout, int64_t *shown)
{
	const struct prof_summary *summary = &layout->summary;
	const int64_t *totals = summary->view->totals;

	for (size_t i = 0; i < summary->view->event_count; i++)
		shown[i] = totals[i] - shown[i];
	if (summary->unlisted)
		add_sum_row(layout, prof_labels_count(&layout->labels, summary->unlisted, "more"),
			    shown, PROF_ROW_FAINT);
	add_sum_row(layout, "total", totals, PROF_ROW_STRONG);
	if (summary->refused)
		prof_table_footnote(layout->table, "--where leaves out %s.",
				    prof_labels_count(&layout->labels, summary->refused, "other"));
	if (summary->unlisted > summary->refused &&
	    !prof_option_given(layout->opts, PROF_OPT_TOP) &&
	    !prof_option_given(layout->opts, PROF_OPT_THRESHOLD))
		prof_table_footnote(layout->table, "--top N shows more rows, and --top 0 all.");
}

static prof_error *fill_table(struct layout *layout)
{
	const struct prof_summary *summary = &layout->summary;
	int64_t shown[PROF_MOST_EVENTS] = {0};

	prof_metrics_add_properties(summary->metrics, layout->table, "totals",
				    summary->view->totals);
	if (summary->breakdown->inclusive_estimated)
		prof_table_caption(layout->table, "Inclusive costs are estimates: a call graph "
						  "gives them exactly for functions only");
	if ((summary->breakdown->inclusive_estimated || summary->has_lower_bounds) &&
	    !summary->view->estimate)
		prof_table_add_fact(layout->table, "estimated", prof_boolean(true));
	add_columns(layout);
	for (size_t i = 0; i < summary->ranking.list.count; i++)
		add_row(layout, summary->ranking.list.at[i].row, shown);
	PROF_TRY(prof_explain_cycles(layout->table, summary->breakdown, &layout->cycles_seen,
				     summary->view, summary->metrics));
	if (prof_for_people(layout->opts))
		add_rest_and_total(layout, shown);
	prof_explain_unnamed(layout->table, &layout->unnamed);
	return NULL;
}

prof_error *prof_tabulate_costs(prof_table *table, struct prof_selection *selection,
				const struct prof_metrics *metrics, const prof_options *opts)
{
	struct layout layout = {
		.opts = opts, .table = table, .unnamed.profile = selection->view.profile};
	size_t usual = metrics->is_coverage ? COVERAGE_ROWS_FOR_PEOPLE : ROWS_FOR_PEOPLE;
	prof_error *err = prof_summary_open(&layout.summary, selection, metrics,
					    prof_group_choice_of(opts, usual), opts);

	if (!err)
		err = fill_table(&layout);
	prof_summary_close(&layout.summary);
	return err;
}
