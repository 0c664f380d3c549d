#include "libprof/analysis/summary/summary.h"

#include <math.h>

static double score_of(const struct prof_summary *summary, const int64_t *sums)
{
	const struct prof_metrics *metrics = summary->metrics;

	if (summary->least_covered_first)
		return -prof_metric_number(metrics, summary->lines_run, sums) /
		       prof_metric_number(metrics, summary->lines, sums);
	return fabs(prof_metric_number(metrics, metrics->sort.at[0], sums));
}

static int break_tie(const void *context, prof_id a, prof_id b)
{
	const struct prof_summary *summary = context;
	const struct prof_metrics *metrics = summary->metrics;
	const int64_t *x = prof_summary_costs(summary, a), *y = prof_summary_costs(summary, b);
	int order = summary->least_covered_first
			    ? PROF_ORDER(prof_metric_number(metrics, summary->lines, y),
					 prof_metric_number(metrics, summary->lines, x))
			    : prof_metrics_compare(metrics, x, y);

	if (order)
		return order;

	struct prof_group first = prof_group_at(&summary->breakdown->groups, a);
	struct prof_group second = prof_group_at(&summary->breakdown->groups, b);

	return prof_compare_groups(&first, &second);
}

static bool is_blank(const struct prof_summary *summary, const int64_t *sums)
{
	const struct prof_metrics *metrics = summary->metrics;

	for (size_t i = 0; i < metrics->shown.count; i++) {
		double value = prof_metric_number(metrics, metrics->shown.at[i], sums);

		/* A ratio of 0 is worth seeing, but a cost of 0 is not. */
		if (metrics->all.at[metrics->shown.at[i]].adds_up ? value != 0 : !isnan(value))
			return false;
	}
	for (size_t i = 0; i < summary->view->event_count; i++) {
		if (sums[i] && metrics->all.at[i].is_suggested)
			return false;
	}
	return true;
}

static prof_error *rank_groups(struct prof_summary *summary, struct prof_group_choice choice)
{
	const struct prof_metrics *metrics = summary->metrics;
	const struct prof_breakdown *breakdown = summary->breakdown;
	bool by_amount = metrics->all.at[metrics->sort.at[0]].adds_up; /* a ratio has no ceiling */

	for (prof_id group = 0; group < breakdown->groups.count; group++) {
		const int64_t *sums = prof_summary_costs(summary, group);
		const int64_t *most = prof_summary_ceiling(summary, group);

		summary->has_lower_bounds |= prof_is_lower_bound(breakdown, group);
		summary->has_call_counts |= breakdown->call_counts && breakdown->call_counts[group];
		if (choice.skips_blank && is_blank(summary, most))
			continue;
		summary->unlisted++;
		if (!prof_metrics_accept(metrics, sums) &&
		    (most == sums || !prof_metrics_accept(metrics, most)))
			summary->refused++;
		else if (choice.threshold == 0 ||
			 prof_metrics_reach(metrics, most, summary->view->totals, choice.threshold))
			PROF_TRY(prof_ranking_offer(&summary->ranking, group,
						    score_of(summary, by_amount ? most : sums)));
	}
	prof_ranking_settle(&summary->ranking);
	summary->unlisted -= summary->ranking.list.count;
	return NULL;
}

prof_error *prof_summary_open(struct prof_summary *summary, struct prof_selection *selection,
			      const struct prof_metrics *metrics, struct prof_group_choice choice,
			      const prof_options *opts)
{
	*summary = (struct prof_summary){
		.view = &selection->view,
		.metrics = metrics,
		.ranking = {.most = choice.most, .break_tie = break_tie, .context = summary},
		.lines = prof_metrics_find(metrics, "DebugInfo"),
		.lines_run = prof_metrics_find(metrics, "Executed"),
	};
	summary->least_covered_first =
		metrics->is_coverage && summary->lines != SIZE_MAX &&
		summary->lines_run != SIZE_MAX &&
		(!prof_option_given(opts, PROF_OPT_SORT) ||
		 metrics->sort.at[0] == prof_metrics_find(metrics, "Coverage"));
	PROF_TRY(prof_selection_breakdown(&summary->breakdown, selection, choice.by,
					  choice.inclusive));
	return rank_groups(summary, choice);
}

void prof_summary_close(struct prof_summary *summary)
{
	free(summary->ranking.list.at);
}
