/* Metrics as the columns and properties of a table. */
#include "libprof/analysis/metrics/metrics.h"

#include "libprof/table/wording.h"

#define MOST_NAMED 12

enum prof_look prof_metric_look(const struct prof_metrics *metrics, size_t metric)
{
	if (!metrics->all.at[metric].is_rate)
		return PROF_LOOK_AMOUNT;
	return metrics->is_coverage ? PROF_LOOK_PERCENT : PROF_LOOK_RATE;
}

const char *prof_metric_words(const struct prof_metrics *metrics, size_t metric, prof_table *table,
			      prof_value value)
{
	return prof_table_printf(
		table, "%s",
		prof_figure(value, prof_metric_look(metrics, metric), metrics->all.at[metric].unit)
			.text);
}

static struct prof_column column_of(const struct prof_metrics *metrics, size_t metric,
				    const char *group)
{
	const struct prof_metric *about = &metrics->all.at[metric];

	return (struct prof_column){.group = group,
				    .key = about->name,
				    .unit = about->unit,
				    .look = prof_metric_look(metrics, metric),
				    .audience = about->is_shown ? PROF_EVERYONE : PROF_PROGRAMS};
}

/* People get the shown metrics in their order; for programs the order never varies. */
static size_t leading_count(const struct prof_metrics *metrics)
{
	return metrics->in_shown_order ? metrics->shown.count : 0;
}

static bool leads(const struct prof_metrics *metrics, size_t metric)
{
	return metrics->in_shown_order && metrics->all.at[metric].is_shown;
}

static void add_column(const struct prof_metrics *metrics, size_t metric, prof_table *table,
		       const char *group, const char *lead, const int64_t *totals)
{
	struct prof_column column = column_of(metrics, metric, group);

	if (totals && metrics->all.at[metric].has_share) {
		prof_value total = prof_metric_value(metrics, metric, totals);

		column.whole = total.type == PROF_NULL ? 0 : prof_number_of(total);
	}
	if (*lead)
		column.heading = prof_table_printf(table, "%s%s", lead, column.key);
	prof_table_add_column(table, column);
}

size_t prof_metrics_add_headed_columns(const struct prof_metrics *metrics, prof_table *table,
				       const char *group, const char *lead, const int64_t *totals)
{
	size_t first = table ? table->columns.count : 0;

	for (size_t i = 0; i < leading_count(metrics); i++)
		add_column(metrics, metrics->shown.at[i], table, group, lead, totals);
	for (size_t i = 0; i < metrics->all.count; i++) {
		if (!leads(metrics, i))
			add_column(metrics, i, table, group, lead, totals);
	}
	return first;
}

size_t prof_metrics_add_columns(const struct prof_metrics *metrics, prof_table *table,
				const char *group, const int64_t *totals)
{
	const char *lead = group && strcmp(group, "inclusive") == 0 ? "incl. " : "";

	return prof_metrics_add_headed_columns(metrics, table, group, lead, totals);
}

void prof_metrics_set(const struct prof_metrics *metrics, prof_table *table, size_t first_column,
		      const int64_t *sums)
{
	size_t column = first_column;

	for (size_t i = 0; i < leading_count(metrics); i++)
		prof_table_set(table, column++,
			       prof_metric_value(metrics, metrics->shown.at[i], sums));
	for (size_t i = 0; i < metrics->all.count; i++) {
		if (!leads(metrics, i))
			prof_table_set(table, column++, prof_metric_value(metrics, i, sums));
	}
}

void prof_metrics_add_properties(const struct prof_metrics *metrics, prof_table *table,
				 const char *group, const int64_t *sums)
{
	for (size_t i = 0; i < metrics->all.count; i++)
		prof_table_add_property(table, column_of(metrics, i, group),
					prof_metric_value(metrics, i, sums));
}

void prof_metrics_explain(const struct prof_metrics *metrics, prof_table *table)
{
	const char *names = "";
	size_t count = 0;

	for (size_t i = 0; i < metrics->all.count; i++) {
		if (metrics->all.at[i].is_left_out && count++ < MOST_NAMED)
			names = prof_table_printf(table, "%s%s%s", names, count > 1 ? ", " : "",
						  metrics->all.at[i].name);
	}
	if (count > MOST_NAMED)
		names = prof_table_printf(table, "%s and %zu more", names, count - MOST_NAMED);
	if (count)
		prof_table_footnote(table, "No room for %s; choose events with --show.", names);
}
