/* Metrics as the columns and properties of a table. */
#ifndef PROF_QUESTIONS_COLUMNS_H
#define PROF_QUESTIONS_COLUMNS_H

#include "libprof/analysis/metrics/metrics.h"
#include "libprof/table/table.h"

/*
 * Also show the suggested metrics that fit the option "width", if each takes @columns_each columns
 * as wide as its figure in @totals. This comes before any of their columns are added.
 */
prof_error *prof_fit_columns(struct prof_metrics *metrics, const int64_t *totals,
			     size_t columns_each, const prof_options *opts);

/*
 * Add a column for each metric, in the JSON object @group, and return the index of the first.
 * People see the shown ones, with their shares of @totals, which may be NULL.
 */
size_t prof_metrics_add_columns(const struct prof_metrics *metrics, prof_table *table,
				const char *group, const int64_t *totals);

/* The same, with @lead before each heading. */
size_t prof_metrics_add_headed_columns(const struct prof_metrics *metrics, prof_table *table,
				       const char *group, const char *lead, const int64_t *totals);

/* Fill those columns in the latest row. */
void prof_metrics_set(const struct prof_metrics *metrics, prof_table *table, size_t first_column,
		      const int64_t *sums);

/* The same for costs that may be as much as @ceiling. An amount that can be more is marked. */
void prof_metrics_set_bounded(const struct prof_metrics *metrics, prof_table *table,
			      size_t first_column, const int64_t *sums, const int64_t *ceiling);

/* Whether @metric is an amount that is greater at the @ceiling than with @sums. */
bool prof_metric_may_be_more(const struct prof_metrics *metrics, size_t metric, const int64_t *sums,
			     const int64_t *ceiling);

/* Add a property for each metric, in the JSON object @group, which may be "totals.old". */
void prof_metrics_add_properties(const struct prof_metrics *metrics, prof_table *table,
				 const char *group, const int64_t *sums);

/* Add a footnote that names the events for which there was no room, if there are any. */
void prof_metrics_explain(const struct prof_metrics *metrics, prof_table *table);

enum prof_look prof_metric_look(const struct prof_metrics *metrics, size_t metric);

/* A @value of @metric as people read it. The text belongs to @table. */
const char *prof_metric_words(const struct prof_metrics *metrics, size_t metric, prof_table *table,
			      prof_value value);

#endif
