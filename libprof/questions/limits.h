/* The "fail-" options, which make a report into a gate. */
#ifndef PROF_ANALYSIS_LIMITS_H
#define PROF_ANALYSIS_LIMITS_H

#include "libprof/analysis/metrics/metrics.h"

struct prof_limit {
	size_t metric;
	prof_value most; /* a fraction, if it is a percentage */
	bool is_percentage;
	const char *text; /* the limit as it was given */
};

/* A zeroed set is empty. free(list.at) releases it. */
struct prof_limits {
	PROF_ARRAY(struct prof_limit) list;
};

/* Read each "[EVENT=]N[%]" of @key. It may add to @metrics, so it comes before their columns. */
prof_error *prof_limits_read(struct prof_limits *limits, struct prof_metrics *metrics,
			     size_t default_metric, const prof_options *opts, enum prof_key key);

/* Whether a limit applies to a heap's true peak, detailed or not, instead of the view's total. */
bool prof_limits_peak(const struct prof_view *view, const prof_options *opts);

/*
 * The figure that a limit applies to. @events gives the view's event for each of the @event_count
 * that @metrics was made from, or is NULL if they are the same.
 */
prof_value prof_limited_value(const struct prof_metrics *metrics, size_t metric,
			      const struct prof_view *view, const prof_id *events,
			      size_t event_count, const prof_options *opts);

/* A figure of @metric without rounding, which could hide by how much a limit was passed. */
const char *prof_exact_words(const struct prof_metrics *metrics, size_t metric, prof_table *table,
			     prof_value value);

/* Add @message to the property "failure". */
void prof_add_failure(prof_table *table, const char *message, const prof_options *opts);

#endif
