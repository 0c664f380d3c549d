/* Which snapshots of a heap a report is to hold in full, if it has no room for them all. */
#ifndef PROF_ANALYSIS_REPORT_MOMENTS_H
#define PROF_ANALYSIS_REPORT_MOMENTS_H

#include "libprof/analysis/timeline/timeline.h"

/* Detailed samples. Release samples.at with free(), even after a failure. */
struct prof_moments {
	PROF_ARRAY(size_t)
	samples;          /* in such an order that any first few are spread over the run */
	size_t essential; /* how many of the first are the peak, the last and before-exit */
};

/* Fill zeroed @moments with the essential samples, and the others that are flagged as @eligible. */
prof_error *prof_order_moments(struct prof_moments *moments, const struct prof_timeline *timeline,
			       const bool *eligible);

#endif
