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
	bool is_shown;
	bool is_suggested; /* worth showing if there is room; none is if "show" is given */
	prof_id entry;     /* in the dictionary */
};

struct prof_metrics {
	PROF_ARRAY(struct prof_metric) all; /* the profile's events first, in their order */
	PROF_ARRAY(size_t) shown;           /* never empty */
	PROF_ARRAY(size_t) sort;            /* never empty */
	size_t measure; /* the first sorted by or shown that adds up, which thresholds go by */
	bool is_coverage;

	/* Kept here for whoever makes columns of the metrics. No analysis reads it. */
	struct {
		bool in_shown_order;
		size_t with_shares; /* how many of the first shown have room for a share */
	} columns;

	/* The rest is the metrics' own. */
	struct prof_dictionary dictionary;
	PROF_ARRAY(prof_id) conditions;
};

/* For metrics that are not those of one view, such as a comparison's. */
struct prof_metric_basis {
	struct prof_vocabulary vocabulary;
	size_t leading_event;
	const bool *has_costs; /* for each event */
	bool is_coverage;
};

/* @metrics must be closed even if this fails. A zeroed one can be closed. */
prof_error *prof_metrics_open(struct prof_metrics *metrics, const struct prof_view *view,
			      const prof_options *opts);

prof_error *prof_metrics_open_on(struct prof_metrics *metrics,
				 const struct prof_metric_basis *basis, const prof_options *opts);

void prof_metrics_close(struct prof_metrics *metrics);

/* Add @metric to those shown, unless it is there already or is SIZE_MAX. */
prof_error *prof_metrics_show(struct prof_metrics *metrics, size_t metric);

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

/* The same as a double, with NaN for no value. */
static inline double prof_metric_number(const struct prof_metrics *metrics, size_t metric,
					const int64_t *sums)
{
	return prof_number_of(prof_metric_value(metrics, metric, sums));
}

/* @sums as a fraction of @totals, by the measure. Not finite if the total is 0. */
static inline double prof_metrics_share(const struct prof_metrics *metrics, const int64_t *sums,
					const int64_t *totals)
{
	return prof_metric_number(metrics, metrics->measure, sums) /
	       prof_metric_number(metrics, metrics->measure, totals);
}

/* Whether @sums meet every "where" condition. */
bool prof_metrics_accept(const struct prof_metrics *metrics, const int64_t *sums);

/* Negative if @a is to be listed before @b: greatest in size first, no value last. */
int prof_metrics_compare(const struct prof_metrics *metrics, const int64_t *a, const int64_t *b);

/* The same for two values. */
int prof_compare_sizes(prof_value a, prof_value b);

/* Whether @sums hold at least @percent of @totals, by the measure. */
bool prof_metrics_reach(const struct prof_metrics *metrics, const int64_t *sums,
			const int64_t *totals, double percent);

#endif
