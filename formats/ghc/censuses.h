/* The heap censuses of an event log, kept until their bands can be named. */
#ifndef PROF_FORMATS_GHC_CENSUSES_H
#define PROF_FORMATS_GHC_CENSUSES_H

#include "formats/accumulator/flows.h"

struct ghc_census {
	double time;
	size_t start, size; /* in the packed bands */
};

/* A zeroed one is empty. A census counts only once it has ended. */
struct ghc_censuses {
	PROF_ARRAY(struct ghc_census) list;
	struct prof_sink packed; /* each band's key and bytes: 5 bytes, where a struct has 16 */
	struct ghc_census open;
	int64_t open_total;
	bool is_open;
};

/* Ends any that is open, as old logs have no event for that. */
prof_error *prof_ghc_begin_census(struct ghc_censuses *censuses, double time);

prof_error *prof_ghc_measure(struct ghc_censuses *censuses, prof_id key, int64_t bytes);

prof_error *prof_ghc_end_census(struct ghc_censuses *censuses);

/*
 * Make a snapshot of each, in order of time, with the @ticks since the one before, if there are
 * any. As in a .hp file, an empty one stands at 0, and another at @exit_time unless that is 0.
 */
prof_error *prof_ghc_add_censuses(struct ghc_censuses *censuses, prof_builder *builder,
				  prof_id event, const prof_id *stack_of_key,
				  struct prof_flows *ticks, double exit_time);

void prof_ghc_censuses_clear(struct ghc_censuses *censuses);

#endif
