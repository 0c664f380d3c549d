/*
 * Time samples, in any order, into a snapshot for each thread and step of time. Steps are equal,
 * and as wide as a round number of seconds. A snapshot has the time of its step's middle, so that a
 * window between round times holds just the samples between them.
 */
#ifndef PROF_FORMATS_ACCUMULATOR_FLOWS_H
#define PROF_FORMATS_ACCUMULATOR_FLOWS_H

#include "formats/accumulator/ledger.h"
#include "libprof/analysis/timeline/window.h"
#include "libprof/model/builder.h"

#define PROF_MOST_STEPS 500

enum prof_time_origin { PROF_FROM_ZERO, PROF_FROM_FIRST_SAMPLE };

/* Its members are its own. A zeroed one can be cleared. */
struct prof_flows {
	prof_builder *builder;
	struct prof_ledger ledger;
	struct prof_keys rows; /* of a thread, an event and a key */
	PROF_ARRAY(struct prof_snapshot) threads;
	struct prof_index thread_index;
	struct prof_window window;
	const prof_options *opts;   /* with a window */
	PROF_ARRAY(int64_t) totals; /* by event */

	/* In nanoseconds, and all but the first from the origin. */
	int64_t origin, step_width, earliest, latest, previous;
	prof_id step;        /* that of the previous time */
	uint64_t time_count; /* how often the time has changed */
	size_t poured;       /* entries that prof_flows_pour() has given */
	bool has_origin, keeps_time, is_settled;
};

/* The profile's time will be in seconds. Time is folded away unless the builder keeps parts. */
prof_error *prof_flows_open(struct prof_flows *flows, prof_builder *builder,
			    enum prof_time_origin origin);

/*
 * Before the first sample: split the steps in which the options "start" and "end" fall, so that
 * their window holds exactly the samples between them. prof_flows_pour() gives whole steps.
 */
prof_error *prof_flows_mind_window(struct prof_flows *flows, const prof_options *opts);

/* Number the process, thread and command that builder->labels has now. */
prof_error *prof_flows_thread(struct prof_flows *flows, prof_id *thread);

/* @key is a stack, or a number that will stand for one. @cost is not negative. */
prof_error *prof_flows_add(struct prof_flows *flows, uint64_t nanoseconds, prof_id thread,
			   prof_id key, prof_id event, int64_t cost);

/* Make the snapshots. @stack_of_key is NULL if the keys are stacks. */
prof_error *prof_flows_finish(struct prof_flows *flows, const prof_id *stack_of_key);

/*
 * Instead of that, for a heap that has snapshots of its own: add to the open one the steps up to
 * @seconds that no earlier call has added. No sample may follow.
 */
prof_error *prof_flows_pour(struct prof_flows *flows, double seconds, const prof_id *stack_of_key);

void prof_flows_clear(struct prof_flows *flows);

#endif
