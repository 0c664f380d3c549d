/* The usual table of `summary`: a row of costs for each group. */
#ifndef PROF_QUESTIONS_COSTS_H
#define PROF_QUESTIONS_COSTS_H

#include "libprof/analysis/metrics/metrics.h"
#include "libprof/analysis/selection/selection.h"
#include "libprof/table/table.h"

prof_error *prof_tabulate_costs(prof_table *table, struct prof_selection *selection,
				const struct prof_metrics *metrics, const prof_options *opts);

#endif
