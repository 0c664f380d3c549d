/* What a report says about the cycles of a call graph. */
#ifndef PROF_QUESTIONS_CYCLES_H
#define PROF_QUESTIONS_CYCLES_H

#include "libprof/analysis/calls/breakdown.h"
#include "libprof/analysis/metrics/metrics.h"
#include "libprof/table/table.h"

#define PROF_MOST_CYCLES_TOLD 5

/* The first few cycles that a report's rows are in. Begin with zeros. */
struct prof_cycles_seen {
	uint32_t numbers[PROF_MOST_CYCLES_TOLD];
	size_t count;
};

/* @cycle is 0 for a row that is in none. */
void prof_see_cycle(struct prof_cycles_seen *seen, uint32_t cycle);

/* Programs get all the cycles of @functions, and people a footnote on each that was @seen. */
prof_error *prof_explain_cycles(prof_table *table, const struct prof_breakdown *functions,
				const struct prof_cycles_seen *seen, const struct prof_view *view,
				const struct prof_metrics *metrics);

#endif
