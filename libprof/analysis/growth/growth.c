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

	PROF_TRY(prof_group_of(&growth->groups, prof_view_frame(view, cell), snapshot, &site));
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

/* @tells if the sample is one that trends go by. */
static prof_error *add_sample(struct prof_growth *growth, struct prof_slice slice, bool tells)
{
	growth->sample_count++;
	growth->present.count = 0;
	memset(growth->totals, 0, growth->timeline.view->event_count * sizeof(int64_t));
	for (size_t i = 0; i < slice.cells.count; i++)
		PROF_TRY(add_cell(growth, slice.snapshot, slice.cells.first + i));
	for (size_t i = 0; i < growth->present.count; i++) {
		struct prof_growing_site *site = &growth->sites.at[growth->present.at[i]];
		double size = size_of(growth, prof_growth_sums(growth, growth->present.at[i]));

		site->peak = fmax(site->peak, size);
		if (tells && size != 0)
			prof_trend_add(&site->meter, &growth->periods, size);
	}
	growth->peak = fmax(growth->peak, size_of(growth, growth->totals));
	return NULL;
}

static prof_error *follow_sites(struct prof_growth *growth)
{
	const struct prof_view *view = growth->timeline.view;
	const struct prof_timeline *timeline = &growth->timeline;

	prof_periods_open(&growth->periods, timeline, growth->metrics);
	for (size_t i = 0; i <= timeline->last; i++) {
		bool tells = prof_periods_advance(&growth->periods, i);

		if (prof_sample_is_detailed(&timeline->samples[i]))
			PROF_TRY(add_sample(growth,
					    *prof_sample_slice(timeline, &timeline->samples[i], 0),
					    tells));
	}
	if (growth->sample_count < 2)
		return prof_fail(
			PROF_ERR_UNSUITABLE,
			"--growth needs at least 2 detailed snapshots, and the profile has "
			"%zu; Massif records more with --detailed-freq=1",
			growth->sample_count);
	for (prof_id i = 0; i < growth->sites.count; i++) {
		struct prof_growing_site *site = &growth->sites.at[i];

		site->verdict = prof_judge(&site->meter, &growth->periods,
					   prof_group_at(&growth->groups, i).function_id);
		if (site->latest != growth->sample_count)
			memset(prof_growth_sums(growth, i), 0, view->event_count * sizeof(int64_t));
	}
	return NULL;
}

static int break_tie(const void *context, prof_id a, prof_id b)
{
	const struct prof_growth *growth = context;
	struct prof_group first = prof_group_at(&growth->groups, a);
	struct prof_group second = prof_group_at(&growth->groups, b);
	int order = PROF_ORDER(growth->sites.at[b].peak, growth->sites.at[a].peak);

	return order ? order : prof_compare_groups(&first, &second);
}

static prof_error *rank_sites(const struct prof_growth *growth, struct prof_ranking *ranking,
			      const prof_options *opts)
{
	double least = prof_option_number(opts, PROF_OPT_THRESHOLD, 0) / 100 * growth->peak;

	for (prof_id i = 0; i < growth->sites.count; i++) {
		const struct prof_growing_site *site = &growth->sites.at[i];

		if (site->peak >= least &&
		    prof_metrics_accept(growth->metrics, prof_growth_sums(growth, i)))
			PROF_TRY(prof_ranking_offer(ranking, i, site->verdict.growth));
	}
	prof_ranking_settle(ranking);
	return NULL;
}

prof_error *prof_growth_open(struct prof_growth *growth, const struct prof_view *view,
			     const struct prof_metrics *metrics, size_t most,
			     const prof_options *opts)
{
	enum prof_by by = (enum prof_by)prof_option_choice(opts, PROF_OPT_BY, PROF_BY_FUNCTION);

	*growth = (struct prof_growth){
		.metrics = metrics,
		.groups = prof_grouping_by(view->profile, by),
		.ranking = {.most = most, .break_tie = break_tie, .context = growth},
	};
	PROF_TRY(PROF_NEW(&growth->totals, view->event_count));
	PROF_TRY(prof_timeline_open(&growth->timeline, view, view->event, PROF_BY_SNAPSHOT));
	PROF_TRY(follow_sites(growth));
	return rank_sites(growth, &growth->ranking, opts);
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
