/* The stacks that are guessed from a call graph. They have no loops, and a limit on their depth. */
#ifndef PROF_ANALYSIS_CALLS_GUESSED_STACKS_H
#define PROF_ANALYSIS_CALLS_GUESSED_STACKS_H

#include "libprof/analysis/calls/graph.h"
#include "libprof/model/stacks.h"

/* Zero it, and set the graph. */
struct prof_guessed_stacks {
	const struct prof_graph *graph;
	struct prof_stacks list;
	/* Only the stacks that make calls: those of cells are far more, and seldom repeat. */
	struct prof_index sites;
};

/* Make *@stack the one that calls the node @callee, when a call is made there from @site. */
prof_error *prof_guess_caller(struct prof_guessed_stacks *stacks, prof_id site, prof_id callee,
			      prof_id *stack);

/* Give the stacks to @view, whose keys refer to them by now. It is left with one slice. */
void prof_guessed_stacks_install(struct prof_guessed_stacks *stacks, struct prof_view *view);

void prof_guessed_stacks_clear(struct prof_guessed_stacks *stacks);

/* A @view without calls needs no guess: each of its cells becomes a stack of one frame. */
prof_error *prof_frames_to_stacks(struct prof_view *view);

#endif
