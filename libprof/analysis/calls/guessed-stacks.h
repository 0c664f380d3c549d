/* The stacks that are guessed from a call graph. They have no loops, and a limit on their depth. */
#ifndef PROF_ANALYSIS_GUESSED_STACKS_H
#define PROF_ANALYSIS_GUESSED_STACKS_H

#include "libprof/analysis/calls/graph.h"
#include "libprof/base/keys.h"

/* Zero it, and set the graph. */
struct prof_guessed_stacks {
	const struct prof_graph *graph;
	PROF_ARRAY(struct prof_stack) list;
	struct prof_keys site_keys; /* by frame and calling stack */
	PROF_ARRAY(prof_id) sites;  /* their stacks */
};

/* Extend *@stack, which may be PROF_NONE, by the @frame of a cell. The result is always new. */
prof_error *prof_guess_leaf(struct prof_guessed_stacks *stacks, prof_id frame, prof_id *stack);

/* Make *@stack the one that calls the node @callee, when a call is made there from @site. */
prof_error *prof_guess_caller(struct prof_guessed_stacks *stacks, prof_id site, prof_id callee,
			      prof_id *stack);

void prof_guessed_stacks_clear(struct prof_guessed_stacks *stacks);

#endif
