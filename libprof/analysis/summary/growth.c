#include "libprof/analysis/summary/growth.h"

#include "libprof/analysis/summary/labels.h"
#include "libprof/analysis/summary/ranking.h"
#include "libprof/analysis/summary/trend.h"
#include "libprof/table/wording.h"

#include <math.h>

#define ROWS_FOR_PEOPLE 15

struct site {
	struct prof_trend_meter meter;
	struct prof_verdict verdict;
	size_t latest; /* the sample that its sums are from, counting from 1 */
};

struct growth {
	const struct prof_view *view;
	const struct prof_metrics *metrics;
	struct prof_grouping groups;
	struct prof_timeline timeline;
	PROF_ARRAY(const struct prof_slice *) samples;
	PROF_ARRAY(struct site) sites;
	PROF_ARRAY(int64_t) sums;    /* a row for each site */
	PROF_ARRAY(prof_id) present; /* the sites of the latest sample */
	int64_t *totals;             /* of the latest sample */
	double peak;
};

static int64_t *sums_of(const struct growth *growth, prof_id site)
{
	return growth->sums.at + site * growth->view->event_count;
}

static double size_of(const struct growth *growth, const int64_t *sums)
{
	return prof_number_of(prof_metric_value(growth->metrics, growth->metrics->measure, sums));
}

static double time_of(const struct growth *growth, size_t sample)
{
	return growth->view->profile->snapshots.at[growth->samples.at[sample]->snapshot].time;
}

static prof_error *choose_samples(struct growth *growth)
{
	const struct prof_view *view = growth->view;

	for (size_t i = 0; i < view->slices.count; i++) {
		prof_id snapshot = view->slices.at[i].snapshot;
		bool is_empty_end = i == view->slices.count - 1 && i > 1 &&
				    prof_all_zero(prof_snapshot_totals(view->profile, snapshot),
						  view->event_count);

		if (view->profile->snapshots.at[snapshot].detailed && !is_empty_end)
			PROF_TRY(PROF_APPEND(&growth->samples, &view->slices.at[i]));
	}
	return NULL;
}

static prof_error *add_cell(struct growth *growth, size_t sample, size_t cell)
{
	const struct prof_view *view = growth->view;
	prof_id site;

	PROF_TRY(prof_group_of(&growth->groups, prof_view_frame(view, cell),
			       growth->samples.at[sample]->snapshot, &site));
	PROF_TRY(PROF_EXTEND(&growth->sites, growth->groups.count, 0));
	PROF_TRY(PROF_EXTEND(&growth->sums, growth->groups.count * view->event_count, 0));
	if (growth->sites.at[site].latest != sample + 1) {
		growth->sites.at[site].latest = sample + 1;
		memset(sums_of(growth, site), 0, view->event_count * sizeof(int64_t));
		PROF_TRY(PROF_APPEND(&growth->present, site));
	}
	prof_add_costs(sums_of(growth, site), prof_view_costs(view, cell), view->event_count);
	prof_add_costs(growth->totals, prof_view_costs(view, cell), view->event_count);
	return NULL;
}

static prof_error *follow_sites(struct growth *growth)
{
	size_t count = growth->samples.count,
	       row_size = growth->view->event_count * sizeof(int64_t);

	if (count < 2)
		return prof_fail(
			PROF_ERR_UNSUITABLE,
			"--growth needs at least 2 detailed snapshots, and the profile has "
			"%zu; Massif records more with --detailed-freq=1",
			count);

	bool has_times = time_of(growth, 0) < time_of(growth, count - 1);

	growth->timeline.start = has_times ? time_of(growth, 0) : 0;
	growth->timeline.end = has_times ? time_of(growth, count - 1) : (double)(count - 1);
	for (size_t sample = 0; sample < count; sample++) {
		struct prof_range cells = growth->samples.at[sample]->cells;

		growth->present.count = 0;
		memset(growth->totals, 0, row_size);
		for (size_t i = 0; i < cells.count; i++)
			PROF_TRY(add_cell(growth, sample, cells.first + i));
		prof_timeline_advance(&growth->timeline,
				      has_times ? time_of(growth, sample) : (double)sample);
		for (size_t i = 0; i < growth->present.count; i++)
			prof_trend_add(&growth->sites.at[growth->present.at[i]].meter,
				       &growth->timeline,
				       size_of(growth, sums_of(growth, growth->present.at[i])));
		growth->peak = fmax(growth->peak, size_of(growth, growth->totals));
	}
	for (prof_id i = 0; i < growth->sites.count; i++) {
		growth->sites.at[i].verdict =
			prof_judge(&growth->sites.at[i].meter, &growth->timeline);
		if (growth->sites.at[i].latest != count)
			memset(sums_of(growth, i), 0, row_size);
	}
	return NULL;
}

static int break_tie(const void *context, prof_id a, prof_id b)
{
	const struct growth *growth = context;
	struct prof_group first = prof_group_at(&growth->groups, a);
	struct prof_group second = prof_group_at(&growth->groups, b);
	int order = PROF_ORDER(growth->sites.at[b].meter.peak, growth->sites.at[a].meter.peak);

	return order ? order : prof_compare_groups(&first, &second);
}

static prof_error *rank_sites(const struct growth *growth, struct prof_ranking *ranking,
			      const prof_options *opts)
{
	double least = prof_option_number(opts, PROF_OPT_THRESHOLD, 0) / 100 * growth->peak;

	for (prof_id i = 0; i < growth->sites.count; i++) {
		const struct site *site = &growth->sites.at[i];

		if (site->meter.peak >= least &&
		    prof_metrics_accept(growth->metrics, sums_of(growth, i)))
			PROF_TRY(prof_ranking_offer(ranking, i, site->verdict.growth));
	}
	prof_ranking_settle(ranking);
	return NULL;
}

static void add_rows(prof_table *table, const struct growth *growth,
		     const struct prof_ranking *ranking)
{
	const struct prof_metrics *metrics = growth->metrics;
	struct prof_labels labels = {.table = table, .by = growth->groups.by};
	struct prof_column size = {.unit = metrics->all.at[metrics->measure].unit,
				   .look = PROF_LOOK_AMOUNT};

	prof_labels_add_keys(&labels);
	size.key = "growth";

	size_t first = prof_table_add_column(table, size);

	size.key = "peak";
	prof_table_add_column(table, size);

	size_t self = prof_metrics_add_headed_columns(metrics, table, "self", "last ", NULL);
	size_t trend = prof_table_add_column(table, (struct prof_column){.key = "trend"});

	prof_labels_add_words(&labels);
	for (size_t i = 0; i < ranking->list.count; i++) {
		prof_id id = ranking->list.at[i].row;
		const struct site *site = &growth->sites.at[id];
		struct prof_group group = prof_group_at(&growth->groups, id);
		bool grows = site->verdict.trend == PROF_GROWING;

		prof_table_add_row(table, (struct prof_row){.emphasis = grows ? PROF_ROW_BAD
									      : PROF_ROW_NORMAL});
		prof_labels_set(&labels, &group);
		prof_table_set(table, first, prof_number(site->verdict.growth));
		prof_table_set(table, first + 1, prof_number(site->meter.peak));
		prof_metrics_set(metrics, table, self, sums_of(growth, id));
		prof_table_set(table, trend, prof_text(prof_trend_name(site->verdict.trend)));
	}
	if (ranking->list.count < growth->sites.count)
		prof_table_footnote(table, "Left out: %s; --top 0 shows all.",
				    prof_labels_count(&labels,
						      growth->sites.count - ranking->list.count,
						      "more"));
}

prof_error *prof_tabulate_growth(prof_table *table, const struct prof_view *view,
				 const struct prof_metrics *metrics, const prof_options *opts)
{
	struct growth growth = {.view = view,
				.metrics = metrics,
				.groups = prof_grouping_by(view->profile, prof_by_of(opts))};
	struct prof_ranking ranking = {.most = prof_most_rows(opts, ROWS_FOR_PEOPLE),
				       .break_tie = break_tie,
				       .context = &growth};
	prof_error *err;

	if ((err = PROF_NEW(&growth.totals, view->event_count)) ||
	    (err = choose_samples(&growth)) || (err = follow_sites(&growth)) ||
	    (err = rank_sites(&growth, &ranking, opts)))
		goto done;
	prof_table_caption(table, "Sustained growth in %s, over %s detailed snapshots",
			   metrics->all.at[metrics->measure].name,
			   prof_amount((int64_t)growth.samples.count, NULL).text);
	prof_metrics_add_properties(metrics, table, "totals", growth.totals);
	add_rows(table, &growth, &ranking);
	prof_table_footnote(
		table,
		"Growth is the lasting rise in a site's memory, without spikes and single steps.");
done:
	free(ranking.list.at);
	prof_grouping_clear(&growth.groups);
	free(growth.samples.at);
	free(growth.sites.at);
	free(growth.sums.at);
	free(growth.present.at);
	free(growth.totals);
	return err;
}
