/* New cells and calls for a view, written while its old ones are still being read. */
#ifndef PROF_ANALYSIS_CALLS_DRAFT_H
#define PROF_ANALYSIS_CALLS_DRAFT_H

#include "libprof/analysis/view/view.h"

/* Zero it, and set the width to the number of events. */
struct prof_draft {
	size_t width;
	PROF_ARRAY(prof_id) keys;
	PROF_ARRAY(int64_t) costs;
	PROF_ARRAY(struct prof_call) calls;
	PROF_ARRAY(int64_t) call_costs;
};

prof_error *prof_draft_add_cell(struct prof_draft *draft, prof_id key, const int64_t *costs);

prof_error *prof_draft_add_call(struct prof_draft *draft, struct prof_call call,
				const int64_t *costs);

/* Replace the cells and calls of @view. The slices are left alone. Clear @draft afterwards. */
void prof_draft_install(struct prof_draft *draft, struct prof_view *view);

void prof_draft_clear(struct prof_draft *draft);

/* Make one slice, of the first snapshot, cover all the cells and calls of @view. */
void prof_view_join_slices(struct prof_view *view);

#endif
