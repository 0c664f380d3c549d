/*
 * Dividing the costs of one function among the stacks that call it, in proportion to what their
 * calls cost. To give every stack a part of everything would make a stack for each path, and paths
 * multiply. So the lighter a cost, the fewer pieces it is cut into. If those are fewer than the
 * callers, they go to an even sample of them, which keeps the callers' shares right on the whole.
 *
 * A cycle takes several rounds, since its members go on calling each other. In each round: clear
 * the callers, add one or more, plan each event, and apportion each row of costs.
 */
#ifndef PROF_ANALYSIS_CALLS_APPORTION_H
#define PROF_ANALYSIS_CALLS_APPORTION_H

#include "libprof/analysis/calls/shares.h"
#include "libprof/analysis/calls/weights.h"

/* Receives the row of @sizes that falls to the calling @stack. */
typedef prof_error *prof_portion_fn(void *context, prof_id stack, const uint64_t *sizes);

struct prof_event_plan {
	uint64_t whole;    /* the size of the function's costs */
	uint64_t from, to; /* the part of the whole that is divided in this round */
	uint64_t called;   /* the size of the callers' calls */
	struct prof_split split;
};

struct prof_calling_stack {
	prof_id stack;
	double cumulative; /* the sum of its weight and those of the callers before it */
};

struct prof_apportioner {
	const struct prof_weights *weights;
	size_t width;
	prof_portion_fn *receive;
	void *context;

	struct prof_event_plan *plans;
	double phase; /* see prof_next_fraction() */
	PROF_ARRAY(struct prof_calling_stack) callers;
	PROF_ARRAY(uint64_t) caller_sizes; /* a row each */
	uint64_t *sizes;                   /* one row */
};

/* @self must be closed even if this fails. */
prof_error *prof_apportioner_open(struct prof_apportioner *self, const struct prof_weights *weights,
				  prof_portion_fn *receive, void *context);

void prof_apportioner_close(struct prof_apportioner *self);

/* The next of a sequence that is spread evenly from 0 to 1, and the same in every run. */
double prof_next_fraction(struct prof_apportioner *self);

void prof_apportion_clear_callers(struct prof_apportioner *self);

/* @sizes are those of the calls that @stack makes to the function. */
prof_error *prof_apportion_add_caller(struct prof_apportioner *self, prof_id stack,
				      const uint64_t *sizes);

/*
 * Of the @whole, *@done was divided in earlier rounds, and is brought up to date. The callers get
 * only as much as their calls cost, unless the round @is_last.
 */
void prof_apportion_plan(struct prof_apportioner *self, size_t event, uint64_t whole,
			 uint64_t *done, bool is_last);

/* With @even_zeros, a row that is all zeros also goes to some caller. */
prof_error *prof_apportion(struct prof_apportioner *self, const int64_t *costs, bool even_zeros);

#endif
