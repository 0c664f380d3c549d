#include "libprof/questions/summary/costs.h"

#include "libprof/analysis/calls/breakdown.h"
#include "libprof/base/ranking.h"
#include "libprof/questions/cycles.h"
#include "libprof/questions/labels.h"
#include "libprof/table/wording.h"

#include <math.h>

#define ROWS_FOR_PEOPLE 20
#define COVERAGE_ROWS_FOR_PEOPLE 50
#define NO_COLUMN SIZE_MAX

struct summary {
	const struct prof_view *view;
	const struct prof_metrics *metrics;
	const prof_options *opts;
	prof_table *table;
	struct prof_breakdown breakdown;
	struct prof_ranking ranking;
	bool for_people;
	bool least_covered_first;
	size_t lines, lines_run; /* metrics, in a coverage profile */
	size_t candidates;       /* the rows that there are to show */
	size_t refused;          /* of those, by "where" */
	bool has_call_counts;
	struct prof_cycles_seen cycles_seen;

	struct prof_labels labels;
	size_t self, inclusive, share, cumulative, calls, cycle, estimated; /* columns */
};

static const int64_t *row_of(const struct summary *summary, const int64_t *rows, size_t row)
{
	return rows + row * summary->view->event_count;
}

static const int64_t *ranked_sums(const struct summary *summary, prof_id group)
{
	const struct prof_breakdown *breakdown = &summary->breakdown;

	return row_of(summary, breakdown->inclusive ? breakdown->inclusive : breakdown->self,
		      group);
}

static double number_of(const struct summary *summary, size_t metric, const int64_t *sums)
{
	return prof_number_of(prof_metric_value(summary->metrics, metric, sums));
}

static double score_of(const struct summary *summary, const int64_t *sums)
{
	if (summary->least_covered_first)
		return -number_of(summary, summary->lines_run, sums) /
		       number_of(summary, summary->lines, sums);
	return fabs(number_of(summary, summary->metrics->sort.at[0], sums));
}

static int break_tie(const void *context, prof_id a, prof_id b)
{
	const struct summary *summary = context;
	const int64_t *x = ranked_sums(summary, a), *y = ranked_sums(summary, b);
	int order = summary->least_covered_first ? PROF_ORDER(number_of(summary, summary->lines, y),
							      number_of(summary, summary->lines, x))
						 : prof_metrics_compare(summary->metrics, x, y);

	if (order)
		return order;

	struct prof_group first = prof_group_at(&summary->breakdown.groups, a);
	struct prof_group second = prof_group_at(&summary->breakdown.groups, b);

	return prof_compare_groups(&first, &second);
}

static bool is_worth_showing(const struct summary *summary, const int64_t *sums)
{
	const struct prof_metrics *metrics = summary->metrics;

	for (size_t i = 0; i < metrics->shown.count; i++) {
		double value = number_of(summary, metrics->shown.at[i], sums);

		/* A ratio of 0 is news, but a cost of 0 is not. */
		if (metrics->all.at[metrics->shown.at[i]].adds_up ? value != 0 : !isnan(value))
			return true;
	}
	for (size_t i = 0; i < summary->view->event_count; i++) {
		if (sums[i] && metrics->all.at[i].is_left_out)
			return true;
	}
	return false;
}

static prof_error *rank_groups(struct summary *summary)
{
	const struct prof_metrics *metrics = summary->metrics;
	const struct prof_breakdown *breakdown = &summary->breakdown;
	double threshold = prof_option_number(summary->opts, PROF_OPT_THRESHOLD, 0);

	summary->ranking = (struct prof_ranking){
		.most = prof_most_rows(summary->opts, metrics->is_coverage
							      ? COVERAGE_ROWS_FOR_PEOPLE
							      : ROWS_FOR_PEOPLE),
		.break_tie = break_tie,
		.context = summary};
	for (prof_id group = 0; group < breakdown->groups.count; group++) {
		const int64_t *sums = ranked_sums(summary, group);

		summary->has_call_counts |= breakdown->call_counts && breakdown->call_counts[group];
		if (summary->for_people && !is_worth_showing(summary, sums))
			continue;
		summary->candidates++;
		if (!prof_metrics_accept(metrics, sums))
			summary->refused++;
		else if (threshold == 0 ||
			 prof_metrics_reach(metrics, sums, summary->view->totals, threshold))
			PROF_TRY(prof_ranking_offer(&summary->ranking, group,
						    score_of(summary, sums)));
	}
	prof_ranking_settle(&summary->ranking);
	return NULL;
}

static size_t add_column_if(const struct summary *summary, bool wanted, struct prof_column column)
{
	return wanted ? prof_table_add_column(summary->table, column) : NO_COLUMN;
}

static void set(const struct summary *summary, size_t column, prof_value value)
{
	if (column != NO_COLUMN)
		prof_table_set(summary->table, column, value);
}

static void add_columns(struct summary *summary)
{
	const struct prof_metrics *metrics = summary->metrics;
	const struct prof_breakdown *breakdown = &summary->breakdown;
	const int64_t *totals = summary->view->totals;
	bool has_shares = !metrics->is_coverage && metrics->measure == metrics->sort.at[0];
	/* After the columns of several events, it would be read as the last one's. */
	bool shows_cumulative =
		metrics->shown.count == 1 && number_of(summary, metrics->measure, totals) > 0;

	summary->labels = (struct prof_labels){.table = summary->table, .by = breakdown->groups.by};
	prof_labels_add_keys(&summary->labels);
	summary->share =
		add_column_if(summary, has_shares,
			      (struct prof_column){.key = "share", .audience = PROF_PROGRAMS});
	if (breakdown->inclusive)
		summary->inclusive =
			prof_metrics_add_columns(metrics, summary->table, "inclusive", totals);
	summary->self = prof_metrics_add_headed_columns(
		metrics, summary->table, "self", breakdown->inclusive ? "self " : "", totals);
	summary->cumulative = add_column_if(
		summary, has_shares && !breakdown->inclusive,
		(struct prof_column){.key = "cumulative",
				     .heading = "cum.",
				     .look = PROF_LOOK_PERCENT,
				     .audience = shows_cumulative ? PROF_EVERYONE : PROF_PROGRAMS});
	summary->calls =
		add_column_if(summary, summary->has_call_counts,
			      (struct prof_column){.key = "calls", .look = PROF_LOOK_AMOUNT});
	summary->cycle =
		add_column_if(summary, breakdown->cycle_count,
			      (struct prof_column){.key = "cycle", .omitted_if_null = true});
	summary->estimated =
		add_column_if(summary, breakdown->inclusive_estimated || summary->view->estimate,
			      (struct prof_column){.key = "estimated", .audience = PROF_PROGRAMS});
	prof_labels_add_words(&summary->labels);
}

static prof_value share_of(const struct summary *summary, const int64_t *sums)
{
	size_t measure = summary->metrics->measure;

	return prof_real(number_of(summary, measure, sums) /
			 number_of(summary, measure, summary->view->totals));
}

/* @shown is the sum of the self costs so far. */
static void add_row(struct summary *summary, prof_id id, int64_t *shown)
{
	const struct prof_breakdown *breakdown = &summary->breakdown;
	struct prof_group group = prof_group_at(&breakdown->groups, id);
	const int64_t *self = row_of(summary, breakdown->self, id);

	prof_add_costs(shown, self, summary->view->event_count);
	prof_table_add_row(summary->table, (struct prof_row_style){0});
	prof_labels_set(&summary->labels, &group);
	prof_metrics_set(summary->metrics, summary->table, summary->self, self);
	if (breakdown->inclusive)
		prof_metrics_set(summary->metrics, summary->table, summary->inclusive,
				 ranked_sums(summary, id));
	set(summary, summary->share, share_of(summary, ranked_sums(summary, id)));
	set(summary, summary->cumulative, share_of(summary, shown));
	set(summary, summary->estimated, prof_boolean(true));
	if (breakdown->call_counts && (breakdown->call_counts[id] || !summary->for_people))
		set(summary, summary->calls, prof_integer(breakdown->call_counts[id]));
	if (breakdown->cycles) {
		set(summary, summary->cycle, prof_known_integer(breakdown->cycles[id]));
		prof_see_cycle(&summary->cycles_seen, breakdown->cycles[id]);
	}
}

static void add_sum_row(const struct summary *summary, const char *label, const int64_t *sums,
			enum prof_emphasis emphasis)
{
	prof_table_add_row(summary->table,
			   (struct prof_row_style){.audience = PROF_PEOPLE, .emphasis = emphasis});
	prof_labels_set_text(&summary->labels, label);
	prof_metrics_set(summary->metrics, summary->table, summary->self, sums);
}

/* @shown is turned into what the rows leave out. */
static void add_rest_and_total(const struct summary *summary, int64_t *shown)
{
	size_t left_out = summary->candidates - summary->ranking.list.count;
	const int64_t *totals = summary->view->totals;

	for (size_t i = 0; i < summary->view->event_count; i++)
		shown[i] = totals[i] - shown[i];
	if (left_out)
		add_sum_row(summary, prof_labels_count(&summary->labels, left_out, "more"), shown,
			    PROF_ROW_FAINT);
	add_sum_row(summary, "total", totals, PROF_ROW_STRONG);
	if (summary->refused)
		prof_table_footnote(summary->table, "--where leaves out %s.",
				    prof_labels_count(&summary->labels, summary->refused, "other"));
	if (left_out > summary->refused && !prof_option_given(summary->opts, PROF_OPT_TOP) &&
	    !prof_option_given(summary->opts, PROF_OPT_THRESHOLD))
		prof_table_footnote(summary->table, "--top N shows more rows, and --top 0 all.");
}

static prof_error *fill_table(struct summary *summary)
{
	int64_t shown[PROF_MOST_EVENTS] = {0};

	prof_metrics_add_properties(summary->metrics, summary->table, "totals",
				    summary->view->totals);
	if (summary->breakdown.inclusive_estimated) {
		prof_table_caption(summary->table, "Inclusive costs are estimates: a call graph "
						   "gives them exactly for functions only");
		if (!summary->view->estimate)
			prof_table_add_fact(summary->table, "estimated", prof_boolean(true));
	}
	add_columns(summary);
	for (size_t i = 0; i < summary->ranking.list.count; i++)
		add_row(summary, summary->ranking.list.at[i].row, shown);
	PROF_TRY(prof_explain_cycles(summary->table, &summary->breakdown, &summary->cycles_seen,
				     summary->view, summary->metrics));
	if (summary->for_people)
		add_rest_and_total(summary, shown);
	return NULL;
}

prof_error *prof_tabulate_costs(prof_table *table, const struct prof_view *view,
				const struct prof_metrics *metrics, const prof_options *opts)
{
	struct summary summary = {.view = view,
				  .metrics = metrics,
				  .opts = opts,
				  .table = table,
				  .for_people = prof_for_people(opts),
				  .lines = prof_metrics_find(metrics, "DebugInfo"),
				  .lines_run = prof_metrics_find(metrics, "Executed")};
	prof_error *err = prof_breakdown_open(&summary.breakdown, view, prof_by_of(opts),
					      prof_option_given(opts, PROF_OPT_INCLUSIVE));

	summary.least_covered_first =
		metrics->is_coverage && summary.lines != SIZE_MAX &&
		summary.lines_run != SIZE_MAX &&
		(!prof_option_given(opts, PROF_OPT_SORT) ||
		 metrics->sort.at[0] == prof_metrics_find(metrics, "Coverage"));
	if (!err)
		err = rank_groups(&summary);
	if (!err)
		err = fill_table(&summary);
	free(summary.ranking.list.at);
	prof_breakdown_close(&summary.breakdown);
	return err;
}
