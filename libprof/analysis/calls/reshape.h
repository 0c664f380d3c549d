/* Changing a view of a call graph, which holds no stacks, by proportional shares. */
#ifndef PROF_ANALYSIS_CALLS_RESHAPE_H
#define PROF_ANALYSIS_CALLS_RESHAPE_H

#include "libprof/analysis/calls/graph.h"

/* Each takes a flag for every function of the profile, and sets view->estimate if it guessed. */

/* Keep the cost that arises in or beneath the flagged functions. The totals are left alone. */
prof_error *prof_focus_calls(struct prof_view *view, const bool *focused);

/* Give the flagged functions' self costs and calls to their callers, or else to PROF_HIDDEN. */
prof_error *prof_hide_calls(struct prof_view *view, const bool *hidden);

/*
 * Turn the view into one with stacks, in one slice and bounded in size, that keeps every
 * function's self cost exact. Equal stacks may have different ids. A view that has stacks is left
 * alone.
 */
prof_error *prof_expand_calls(struct prof_view *view);

/* The same, given the @graph of an equal view that has calls. It only reads @graph. */
prof_error *prof_expand_graph(struct prof_view *view, const struct prof_graph *graph);

#endif
