/* How a breakdown gets its inclusive costs from a call graph. */
#ifndef PROF_ANALYSIS_INCLUSIVE_H
#define PROF_ANALYSIS_INCLUSIVE_H

#include "libprof/analysis/calls/breakdown.h"
#include "libprof/analysis/calls/graph.h"

/* What is known of each node of a graph, once its breakdown by function is complete. */
struct prof_function_costs {
	const struct prof_graph *graph;
	struct prof_breakdown *breakdown;
	prof_id *groups; /* by node */
	bool *is_signed; /* by event: some cost is negative, so a part may be more than the whole */
};

/* Complete costs->breakdown, which holds self costs by function. */
prof_error *prof_include_by_function(struct prof_function_costs *costs);

/* Complete @breakdown, which holds self costs by file, directory, object or line. */
prof_error *prof_include_by_place(struct prof_breakdown *breakdown,
				  const struct prof_function_costs *functions);

/* Give zeros as self costs to the groups past the first @known, and as inclusive costs to all. */
prof_error *prof_breakdown_complete_rows(struct prof_breakdown *breakdown, size_t known,
					 size_t event_count);

#endif
