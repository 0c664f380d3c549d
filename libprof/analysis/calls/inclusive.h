/* How a breakdown gets its inclusive costs from a call graph. */
#ifndef PROF_ANALYSIS_INCLUSIVE_H
#define PROF_ANALYSIS_INCLUSIVE_H

#include "libprof/analysis/calls/breakdown.h"

/* Complete @functions, which holds the self costs of @view by function. */
prof_error *prof_include_by_function(struct prof_breakdown *functions,
				     const struct prof_view *view);

/* Complete @breakdown, which holds self costs by file, directory, object or line. */
prof_error *prof_include_by_place(struct prof_breakdown *breakdown,
				  const struct prof_breakdown *functions);

/* Give zeros as self costs to the groups past the first @known, and as inclusive costs to all. */
prof_error *prof_breakdown_complete_rows(struct prof_breakdown *breakdown, size_t known,
					 size_t event_count);

#endif
