#include "libprof/questions/summary/growth.h"

#include "libprof/analysis/timeline/trend.h"
#include "libprof/base/ranking.h"
#include "libprof/questions/labels.h"
#include "libprof/table/wording.h"

#include <math.h>

#define ROWS_FOR_PEOPLE 15

struct site {
	struct prof_trend_meter meter;
	struct prof_verdict verdict;
	double peak;
	size_t latest; /* the sample that its sums are from, counting from 1 */
};

struct growth {
	const struct prof_view *view;
	const struct prof_metrics *metrics;
	struct prof_grouping groups;
	struct prof_timeline timeline;
	size_t sample_count; /* the detailed snapshots so far */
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

/* An empty snapshot at the end says nothing of what was left. */
static bool is_sample(const struct prof_view *view, size_t slice)
{
	prof_id snapshot = view->slices.at[slice].snapshot;
	bool is_empty_end =
		slice == view->slices.count - 1 && slice > 1 &&
		prof_all_zero(prof_snapshot_totals(view->profile, snapshot), view->event_count);

	return view->profile->snapshots.at[snapshot].detailed && !is_empty_end;
}

static prof_error *add_cell(struct growth *growth, prof_id snapshot, size_t cell)
{
	const struct prof_view *view = growth->view;
	prof_id site;

	PROF_TRY(prof_group_of(&growth->groups, prof_view_frame(view, cell), snapshot, &site));
	PROF_TRY(PROF_EXTEND(&growth->sites, growth->groups.count, 0));
	PROF_TRY(PROF_EXTEND(&growth->sums, growth->groups.count * view->event_count, 0));
	if (growth->sites.at[site].latest != growth->sample_count) {
		growth->sites.at[site].latest = growth->sample_count;
		memset(sums_of(growth, site), 0, view->event_count * sizeof(int64_t));
		PROF_TRY(PROF_APPEND(&growth->present, site));
	}
	prof_add_costs(sums_of(growth, site), prof_view_costs(view, cell), view->event_count);
	prof_add_costs(growth->totals, prof_view_costs(view, cell), view->event_count);
	return NULL;
}

/* @tells if the sample is one that trends go by. */
static prof_error *add_sample(struct growth *growth, struct prof_slice slice, bool tells)
{
	growth->sample_count++;
	growth->present.count = 0;
	memset(growth->totals, 0, growth->view->event_count * sizeof(int64_t));
	for (size_t i = 0; i < slice.cells.count; i++)
		PROF_TRY(add_cell(growth, slice.snapshot, slice.cells.first + i));
	for (size_t i = 0; i < growth->present.count; i++) {
		struct site *site = &growth->sites.at[growth->present.at[i]];
		double size = size_of(growth, sums_of(growth, growth->present.at[i]));

		site->peak = fmax(site->peak, size);
		if (tells && size != 0)
			prof_trend_add(&site->meter, &growth->timeline, size);
	}
	growth->peak = fmax(growth->peak, size_of(growth, growth->totals));
	return NULL;
}

static prof_error *follow_sites(struct growth *growth)
{
	const struct prof_view *view = growth->view;

	if (view->slices.count)
		prof_timeline_open(&growth->timeline, view,
				   (struct prof_range){0, (uint32_t)view->slices.count},
				   growth->metrics);
	for (size_t i = 0; i < view->slices.count; i++) {
		bool tells = prof_timeline_advance(&growth->timeline, i);

		if (is_sample(view, i))
			PROF_TRY(add_sample(growth, view->slices.at[i], tells));
	}
	if (growth->sample_count < 2)
		return prof_fail(
			PROF_ERR_UNSUITABLE,
			"--growth needs at least 2 detailed snapshots, and the profile has "
			"%zu; Massif records more with --detailed-freq=1",
			growth->sample_count);
	for (prof_id i = 0; i < growth->sites.count; i++) {
		struct site *site = &growth->sites.at[i];

		site->verdict = prof_judge(&site->meter, &growth->timeline,
					   prof_group_at(&growth->groups, i).function_id);
		if (site->latest != growth->sample_count)
			memset(sums_of(growth, i), 0, view->event_count * sizeof(int64_t));
	}
	return NULL;
}

static int break_tie(const void *context, prof_id a, prof_id b)
{
	const struct growth *growth = context;
	struct prof_group first = prof_group_at(&growth->groups, a);
	struct prof_group second = prof_group_at(&growth->groups, b);
	int order = PROF_ORDER(growth->sites.at[b].peak, growth->sites.at[a].peak);

	return order ? order : prof_compare_groups(&first, &second);
}

static prof_error *rank_sites(const struct growth *growth, struct prof_ranking *ranking,
			      const prof_options *opts)
{
	double least = prof_option_number(opts, PROF_OPT_THRESHOLD, 0) / 100 * growth->peak;

	for (prof_id i = 0; i < growth->sites.count; i++) {
		const struct site *site = &growth->sites.at[i];

		if (site->peak >= least && prof_metrics_accept(growth->metrics, sums_of(growth, i)))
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

		prof_table_add_row(table,
				   (struct prof_row_style){.emphasis = grows ? PROF_ROW_BAD
									     : PROF_ROW_NORMAL});
		prof_labels_set(&labels, &group);
		prof_table_set(table, first, prof_number(site->verdict.growth));
		prof_table_set(table, first + 1, prof_number(site->peak));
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

	if ((err = PROF_NEW(&growth.totals, view->event_count)) || (err = follow_sites(&growth)) ||
	    (err = rank_sites(&growth, &ranking, opts)))
		goto done;
	prof_table_caption(table, "Sustained growth in %s, over %s detailed snapshots",
			   metrics->all.at[metrics->measure].name,
			   prof_amount((int64_t)growth.sample_count, NULL).text);
	prof_metrics_add_properties(metrics, table, "totals", growth.totals);
	add_rows(table, &growth, &ranking);
	prof_table_footnote(
		table,
		"Growth is the lasting rise in a site's memory, without spikes and single steps.");
	if (!growth.timeline.can_tell)
		prof_table_footnote(table,
				    "No snapshot in the second half is detailed, so there are "
				    "no trends: use --detailed-freq=1.");
done:
	free(ranking.list.at);
	prof_grouping_clear(&growth.groups);
	free(growth.sites.at);
	free(growth.sums.at);
	free(growth.present.at);
	free(growth.totals);
	return err;
}
