#include "libprof/analysis/growth/growth.h"

#include "libprof/analysis/view/group-order.h"
#include "libprof/base/number.h"

#include <math.h>

static double size_of(const struct prof_growth *growth, const int64_t *sums)
{
	return prof_number_of(prof_metric_value(growth->metrics, growth->metrics->measure, sums));
}

static prof_error *add_cell(struct prof_growth *growth, prof_id snapshot, size_t cell)
{
	const struct prof_view *view = growth->timeline.view;
	prof_id site;

	PROF_TRY(prof_group_of_cell(&growth->groups, view, cell, snapshot, &site));
	PROF_TRY(PROF_EXTEND(&growth->sites, growth->groups.count, 0));
	PROF_TRY(PROF_EXTEND(&growth->sums, growth->groups.count * view->event_count, 0));
	if (growth->sites.at[site].latest != growth->sample_count) {
		growth->sites.at[site].latest = growth->sample_count;
		memset(prof_growth_sums(growth, site), 0, view->event_count * sizeof(int64_t));
		PROF_TRY(PROF_APPEND(&growth->present, site));
	}
	prof_add_costs(prof_growth_sums(growth, site), prof_view_costs(view, cell),
		       view->event_count);
	prof_add_costs(growth->totals, prof_view_costs(view, cell), view->event_count);
	return NULL;
}

static prof_error *add_sample(struct prof_growth *growth, struct prof_slice slice)
{
	growth->sample_count++;
	growth->present.count = 0;
	memset(growth->totals, 0, growth->timeline.view->event_count * sizeof(int64_t));
	for (size_t i = 0; i < slice.cells.count; i++)
		PROF_TRY(add_cell(growth, slice.snapshot, slice.cells.first + i));
	for (size_t i = 0; i < growth->present.count; i++) {
		prof_id site = growth->present.at[i];
		double size = size_of(growth, prof_growth_sums(growth, site));

		prof_history_add(&growth->sites.at[site].history, &growth->periods, size);
		if (growth->sample_count == 1)
			growth->sites.at[site].first = size;
	}
	growth->peak = fmax(growth->peak, size_of(growth, growth->totals));
	return NULL;
}

static prof_error *follow_sites(struct prof_growth *growth)
{
	const struct prof_view *view = growth->timeline.view;
	const struct prof_timeline *timeline = &growth->timeline;

	prof_periods_open(&growth->periods, timeline, growth->metrics);
	for (size_t i = 0; i < timeline->count; i++) {
		const struct prof_sample *sample = &timeline->samples[i];

		if (prof_periods_advance(&growth->periods, i) && prof_sample_is_detailed(sample))
			PROF_TRY(add_sample(growth, *prof_sample_slice(timeline, sample, 0)));
	}
	for (prof_id i = 0; i < growth->sites.count; i++) {
		struct prof_growing_site *site = &growth->sites.at[i];

		site->verdict = prof_judge(&site->history, &growth->periods,
					   prof_group_at(&growth->groups, i).function_id);
		if (site->latest != growth->sample_count)
			memset(prof_growth_sums(growth, i), 0, view->event_count * sizeof(int64_t));
	}
	return NULL;
}

prof_error *prof_growth_open(struct prof_growth *growth, const struct prof_view *view,
			     const struct prof_metrics *metrics, enum prof_by by)
{
	*growth = (struct prof_growth){.metrics = metrics,
				       .groups = prof_grouping_by(view->profile, by)};
	PROF_TRY(PROF_NEW(&growth->totals, view->event_count));
	PROF_TRY(prof_timeline_open(&growth->timeline, view, view->event, PROF_BY_SNAPSHOT));
	return follow_sites(growth);
}

static int break_tie(const void *context, prof_id a, prof_id b)
{
	const struct prof_growth *growth = context;
	const struct prof_growing_site *sites = growth->sites.at;
	struct prof_group first = prof_group_at(&growth->groups, a);
	struct prof_group second = prof_group_at(&growth->groups, b);
	int order = PROF_ORDER(sites[b].verdict.growth, sites[a].verdict.growth);

	/* In a history of runs, one step is a regression too. */
	if (growth->timeline.view->profile->is_series && sites[a].verdict.trend != PROF_GROWING)
		order = PROF_ORDER(prof_site_change(&sites[b]), prof_site_change(&sites[a]));
	if (!order)
		order = PROF_ORDER(sites[b].history.peak, sites[a].history.peak);
	return order ? order : prof_compare_groups(&first, &second);
}

/* Growing sites come first, and rows that name no code last. */
static double precedence(const struct prof_growth *growth, prof_id site)
{
	if (prof_is_no_site(prof_group_at(&growth->groups, site).function_id))
		return 0;
	return growth->sites.at[site].verdict.trend == PROF_GROWING ? 2 : 1;
}

prof_error *prof_growth_rank(struct prof_growth *growth, size_t most, const prof_options *opts)
{
	double least = prof_option_number(opts, PROF_OPT_THRESHOLD, 0) / 100 * growth->peak;

	growth->ranking =
		(struct prof_ranking){.most = most, .break_tie = break_tie, .context = growth};
	for (prof_id i = 0; i < growth->sites.count; i++) {
		if (growth->sites.at[i].history.peak >= least &&
		    prof_metrics_accept(growth->metrics, prof_growth_sums(growth, i)))
			PROF_TRY(prof_ranking_offer(&growth->ranking, i, precedence(growth, i)));
	}
	prof_ranking_settle(&growth->ranking);
	return NULL;
}

void prof_growth_close(struct prof_growth *growth)
{
	prof_timeline_close(&growth->timeline);
	prof_grouping_clear(&growth->groups);
	free(growth->ranking.list.at);
	free(growth->sites.at);
	free(growth->sums.at);
	free(growth->present.at);
	free(growth->totals);
}
