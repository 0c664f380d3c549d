/* The coverage profile in the making. */
#ifndef PROF_ANALYSIS_COVERAGE_RESULT_H
#define PROF_ANALYSIS_COVERAGE_RESULT_H

#include "libprof/analysis/hits/events.h"
#include "libprof/analysis/view/view.h"
#include "libprof/options/patterns.h"

struct prof_coverage_result {
	prof_builder *builder;
	struct prof_coverage_events events;
	const prof_options *opts;
	struct prof_patterns focus;
};

/* Intern the path of a source file, as the option "path-map" rewrites it. */
prof_error *prof_intern_source(struct prof_coverage_result *result, const char *path,
			       prof_id *string);

/* Add what ran of the binaries in @view, or of those that @objects match if there are any. */
prof_error *prof_measure_binaries(struct prof_coverage_result *result, const struct prof_view *view,
				  const struct prof_patterns *objects);

#endif
