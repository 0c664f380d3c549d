/*
 * A view that outlives one question, with all that has been worked out from it so far. Each part
 * is made on first use, and stays valid until the selection is closed.
 *
 * Asking changes a selection, so threads may share one only to read parts that exist already.
 */
#ifndef PROF_ANALYSIS_SELECTION_SELECTION_H
#define PROF_ANALYSIS_SELECTION_SELECTION_H

#include "libprof/analysis/calls/breakdown.h"
#include "libprof/analysis/selection/open.h"

/* Its parts point to its view, so it must stay where it was opened, and the view must not change.
 */
struct prof_selection {
	struct prof_view view;

	/* The rest is the selection's own. */
	struct prof_breakdown self[PROF_BY_PART + 1], inclusive[PROF_BY_PART + 1];
};

/* As prof_view_open(). @selection must be closed even if this fails. A zeroed one can be closed. */
prof_error *prof_selection_open(struct prof_selection *selection, const prof_profile *profile,
				const prof_options *opts, unsigned flags);

void prof_selection_close(struct prof_selection *selection);

/* With @inclusive costs, it also has the groups that only call others. */
prof_error *prof_selection_breakdown(const struct prof_breakdown **out,
				     struct prof_selection *selection, enum prof_by by,
				     bool inclusive);

#endif
