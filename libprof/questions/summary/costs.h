/* The usual table of `summary`: a row of costs for each group. */
#ifndef PROF_ANALYSIS_COSTS_H
#define PROF_ANALYSIS_COSTS_H

#include "libprof/analysis/metrics/metrics.h"

prof_error *prof_tabulate_costs(prof_table *table, const struct prof_view *view,
				const struct prof_metrics *metrics, const prof_options *opts);

#endif
