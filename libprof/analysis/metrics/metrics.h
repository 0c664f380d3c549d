/*
 * What a report can show: the recorded events, and those derived from them by the profile, the
 * built-in formulas and the options derive, show, sort and where. A derived value is worked out
 * from a row of sums, so a ratio is always a ratio of sums.
 */
#ifndef PROF_ANALYSIS_METRICS_H
#define PROF_ANALYSIS_METRICS_H

#include "libprof/analysis/metrics/dictionary.h"
#include "libprof/analysis/view/view.h"

struct prof_metric {
	const char *name, *unit, *description;
	const char *formula; /* NULL for a recorded event */
	bool adds_up; /* a weighted sum of events, so that a share of its total has a meaning */
	bool is_rate; /* best read as a percentage */
	bool is_shown, has_share;
	bool is_left_out; /* for want of room */
	prof_id entry;    /* in the dictionary */
};

struct prof_metrics {
	PROF_ARRAY(struct prof_metric) all; /* the profile's events first, in their order */
	PROF_ARRAY(size_t) shown;           /* for people; never empty */
	PROF_ARRAY(size_t) sort;            /* never empty */
	size_t measure; /* the first sorted by or shown that adds up, which thresholds go by */
	bool is_coverage;

	/* The rest is the metrics' own. */
	struct prof_dictionary dictionary;
	PROF_ARRAY(prof_id) conditions;
	bool in_shown_order;
};

/* What metrics are made from, where that is not one view. */
struct prof_metric_basis {
	struct prof_vocabulary vocabulary;
	size_t leading_event;
	const int64_t *totals;
	const bool *has_costs; /* for each event */
	size_t columns_each;   /* that the report gives to a shown metric */
	bool is_coverage;
};

/* @metrics must be closed even if this fails. A zeroed one can be closed. */
prof_error *prof_metrics_open(struct prof_metrics *metrics, const struct prof_view *view,
			      const prof_options *opts);

prof_error *prof_metrics_open_on(struct prof_metrics *metrics,
				 const struct prof_metric_basis *basis, const prof_options *opts);

void prof_metrics_close(struct prof_metrics *metrics);

/* The metric called @name, or SIZE_MAX. */
size_t prof_metrics_find(const struct prof_metrics *metrics, const char *name);

/*
 * Find or add the metric of the name or expression at *@offset of @text, a value of the option
 * @key. *@offset is moved to the end, or to a comma.
 */
prof_error *prof_metrics_parse(struct prof_metrics *metrics, enum prof_key key, const char *text,
			       size_t *offset, size_t *metric);

/* An integer if the metric is a whole-number sum, else a real, or null if it has no value. */
prof_value prof_metric_value(const struct prof_metrics *metrics, size_t metric,
			     const int64_t *sums);

/* Whether @sums meet every "where" condition. */
bool prof_metrics_accept(const struct prof_metrics *metrics, const int64_t *sums);

/* Negative if @a is to be listed before @b: greatest in size first, no value last. */
int prof_metrics_compare(const struct prof_metrics *metrics, const int64_t *a, const int64_t *b);

/* The same for two values. */
int prof_compare_sizes(prof_value a, prof_value b);

/* Whether @sums hold at least @percent of @totals, by the first metric that adds up. */
bool prof_metrics_reach(const struct prof_metrics *metrics, const int64_t *sums,
			const int64_t *totals, double percent);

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
