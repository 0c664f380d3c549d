/*
 * A view that outlives one question, with all that has been worked out from it so far. Each part
 * is made on first use, and stays valid until the selection is closed.
 *
 * Asking changes a selection, so it is for one thread. The exceptions are marked below.
 */
#ifndef PROF_ANALYSIS_SELECTION_SELECTION_H
#define PROF_ANALYSIS_SELECTION_SELECTION_H

#include "libprof/analysis/calls/links.h"
#include "libprof/analysis/selection/open.h"

/* Its parts point to its view, so it must not move once opened, and the view must not change. */
struct prof_selection {
	struct prof_view view;

	/* The rest is the selection's own. */
	struct prof_graph graph;
	struct prof_stack_walk walk;
	struct prof_breakdown self[PROF_BY_LABEL + 1], inclusive[PROF_BY_LABEL + 1];
	struct prof_links links;
	struct prof_view guessed; /* the view of a call graph, with stacks */
	prof_profile stand_in;    /* see prof_coarsen() */
};

/* As prof_view_open(). @selection must be closed even if this fails. A zeroed one can be closed. */
prof_error *prof_selection_open(struct prof_selection *selection, const prof_profile *profile,
				const prof_options *opts, unsigned flags);

/*
 * A selection for questions that need no lines or parts, where prof_can_coarsen() @view. It only
 * reads @view, which must stay open, so another thread may be asking about that meanwhile.
 */
prof_error *prof_selection_open_coarse(struct prof_selection *selection,
				       const struct prof_view *view);

/* As prof_view_borrow_slice(). */
prof_error *prof_selection_open_slice(struct prof_selection *selection,
				      const struct prof_view *series, size_t slice,
				      const prof_options *opts);

void prof_selection_close(struct prof_selection *selection);

/* Of a view without stacks. */
prof_error *prof_selection_graph(const struct prof_graph **out, struct prof_selection *selection);

/* Of a view with stacks. */
prof_error *prof_selection_walk(const struct prof_stack_walk **out,
				struct prof_selection *selection);

/* With @inclusive costs, it also has the groups that only call others. */
prof_error *prof_selection_breakdown(const struct prof_breakdown **out,
				     struct prof_selection *selection, enum prof_by by,
				     bool inclusive);

prof_error *prof_selection_links(const struct prof_links **out, struct prof_selection *selection);

/*
 * The view with stacks, which are guessed if it is a call graph. Once a view with calls has its
 * graph, a second thread may ask for this while the first asks for the others.
 */
prof_error *prof_selection_stacks(const struct prof_view **out, struct prof_selection *selection);

#endif
