/*
 * Where the bytes are in a sample that is not detailed, judging by the detailed ones around it.
 *
 * Each function that allocates follows a straight line between its two known sizes. Those lines
 * seldom add up to the recorded total, and scaling them would let a spike at one end take the place
 * of functions that never shrank. So the difference goes first to the functions that changed most,
 * each kept between its two sizes, and only what then remains is shared in proportion. After the
 * last detailed sample, what is gained goes to the functions that were growing.
 */
#ifndef PROF_ANALYSIS_TIMELINE_ESTIMATE_H
#define PROF_ANALYSIS_TIMELINE_ESTIMATE_H

#include "libprof/analysis/timeline/timeline.h"

struct prof_estimator {
	/* Of the latest estimate. They add up to its sample's total. */
	struct prof_measure *costs; /* by the view's keys */
	size_t count;
	int64_t unplaced; /* what "focus" left out, or no detailed sample explains */

	/* The rest is the estimator's own. */
	const struct prof_timeline *timeline;
	prof_id samples[2]; /* the detailed ones that the sites and stacks are from */
	struct prof_estimated_site *sites;
	struct prof_estimated_stack *stacks;
	size_t site_count, stack_count;
	prof_id *site_of_function, *stack_of_key;
};

/* The view must have its cells. @estimator must be closed even if this fails, and may be zeroed. */
prof_error *prof_estimator_open(struct prof_estimator *estimator,
				const struct prof_timeline *timeline);

/* Estimate @sample, which is not detailed. Fastest in order of time. */
void prof_estimate(struct prof_estimator *estimator, const struct prof_sample *sample);

/* Whether some estimate in the window has bytes that neither detailed neighbour explains. */
bool prof_has_unexplained_bytes(const struct prof_timeline *timeline);

void prof_estimator_close(struct prof_estimator *estimator);

#endif
