#include "libprof/questions/summary/growth.h"

#include "libprof/analysis/growth/growth.h"
#include "libprof/questions/columns.h"
#include "libprof/questions/labels.h"
#include "libprof/questions/trends.h"
#include "libprof/questions/unnamed.h"
#include "libprof/table/wording.h"

#define ROWS_FOR_PEOPLE 15

static void add_rows(prof_table *table, const struct prof_growth *growth,
		     const struct prof_ranking *ranking)
{
	const struct prof_metrics *metrics = growth->metrics;
	bool is_series = growth->timeline.view->profile->is_series;
	struct prof_labels labels = {.table = table, .by = growth->groups.by};
	struct prof_column size = {.unit = metrics->all.at[metrics->measure].unit,
				   .look = PROF_LOOK_AMOUNT};

	prof_labels_add_keys(&labels);
	size.key = "growth";

	size_t first = prof_table_add_column(table, size);

	size_t change = is_series ? prof_table_add_column(
					    table, (struct prof_column){.key = "change",
									.unit = size.unit,
									.look = PROF_LOOK_CHANGE})
				  : 0;

	size.key = "peak";

	size_t peak = prof_table_add_column(table, size);

	size_t self = prof_metrics_add_headed_columns(metrics, table, "self", "last ", NULL);
	size_t trend = prof_table_add_column(
		table, (struct prof_column){.key = "trend", .audience = PROF_PROGRAMS});

	prof_table_add_column(table, (struct prof_column){.key = "unsure",
							  .audience = PROF_PROGRAMS,
							  .omitted_if_null = true});
	prof_table_add_column(table, (struct prof_column){.key = "verdict",
							  .heading = "trend",
							  .audience = PROF_PEOPLE});

	prof_labels_add_words(&labels);
	for (size_t i = 0; i < ranking->list.count; i++) {
		prof_id id = ranking->list.at[i].row;
		const struct prof_growing_site *site = &growth->sites.at[id];
		struct prof_group group = prof_group_at(&growth->groups, id);
		bool grows = site->verdict.trend == PROF_GROWING;

		prof_table_add_row(table,
				   (struct prof_row_style){.emphasis = grows ? PROF_ROW_BAD
									     : PROF_ROW_NORMAL});
		prof_labels_set(&labels, &group);
		prof_table_set(table, first, prof_number(site->verdict.growth));
		if (is_series)
			prof_table_set(table, change, prof_number(prof_site_change(site)));
		prof_table_set(table, peak, prof_number(site->history.peak));
		prof_metrics_set(metrics, table, self, prof_growth_sums(growth, id));
		prof_table_set(table, trend, prof_text(prof_trend_name(site->verdict.trend)));
		if (site->verdict.is_in_doubt)
			prof_table_set(table, trend + 1, prof_boolean(true));
		prof_table_set(table, trend + 2, prof_text(prof_verdict_words(site->verdict)));
	}
	if (ranking->list.count < growth->sites.count)
		prof_table_footnote(table, "Left out: %s; --top 0 shows all.",
				    prof_labels_count(&labels,
						      growth->sites.count - ranking->list.count,
						      "more"));
}

static void add_advice(prof_table *table, const struct prof_growth *growth)
{
	struct prof_verdicts verdicts = {0};
	struct prof_unnamed unnamed = {.profile = growth->timeline.view->profile};

	for (prof_id i = 0; i < growth->sites.count; i++) {
		prof_verdicts_add(&verdicts, growth->sites.at[i].verdict);
		prof_unnamed_add(&unnamed, prof_group_at(&growth->groups, i).function_id,
				 growth->sites.at[i].history.peak / growth->peak);
	}
	prof_explain_growth(table, verdicts, &growth->periods);
	prof_explain_unnamed(table, &unnamed);
}

prof_error *prof_tabulate_growth(prof_table *table, const struct prof_view *view,
				 const struct prof_metrics *metrics, const prof_options *opts)
{
	struct prof_growth growth;
	prof_error *err;

	if ((err = prof_growth_open(&growth, view, metrics, prof_by_of(opts))) ||
	    (err = prof_growth_rank(&growth, prof_most_rows(opts, ROWS_FOR_PEOPLE), opts)))
		goto done;
	if (growth.sample_count < 2) {
		err = prof_fail(PROF_ERR_UNSUITABLE,
				"--growth needs at least 2 detailed snapshots, and the profile has "
				"%zu; %s",
				growth.sample_count, prof_how_to_sample(&growth.timeline));
		goto done;
	}
	prof_table_caption(table, "Sustained growth in %s, over %s %s",
			   metrics->all.at[metrics->measure].name,
			   prof_amount((int64_t)growth.sample_count, NULL).text,
			   view->profile->is_series ? "inputs" : "detailed snapshots");
	prof_metrics_add_properties(metrics, table, "totals", growth.totals);
	add_rows(table, &growth, &growth.ranking);
	prof_table_footnote(
		table,
		"Growth is the lasting rise in a site's %s, without spikes and single steps.",
		prof_is_of_memory(view->profile) ? "memory" : "cost");
	if (view->profile->is_series)
		prof_table_footnote(table, "Change is from the first input to the last.");
	add_advice(table, &growth);
done:
	prof_growth_close(&growth);
	return err;
}
