/* `summary --growth`: the sites of a heap, ranked by sustained growth. */
#ifndef PROF_QUESTIONS_SUMMARY_GROWTH_H
#define PROF_QUESTIONS_SUMMARY_GROWTH_H

#include "libprof/analysis/metrics/metrics.h"

/* @view is a series. */
prof_error *prof_tabulate_growth(prof_table *table, const struct prof_view *view,
				 const struct prof_metrics *metrics, const prof_options *opts);

#endif
