/* What lies behind a public prof_view. */
#ifndef PROF_QUESTIONS_VIEW_HANDLE_H
#define PROF_QUESTIONS_VIEW_HANDLE_H

#include "libprof/analysis/annotate/lines.h"
#include "libprof/analysis/metrics/metrics.h"

#include <libprof/view.h>

/* Neighbouring cells of one function. */
struct prof_cell_run {
	prof_id function; /* its outermost level */
	struct prof_range cells;
};

struct prof_view_handle {
	struct prof_selection
		selection;           /* first, as its view is first in it: see prof_handle_of() */
	const prof_profile *profile; /* the caller's: a view may have a stand-in */
	prof_options *opts;
	struct prof_metrics metrics;
	char *formula; /* the last that was evaluated, and its metric */
	size_t metric;
	prof_evaluation evaluation;

	/* These are made when they are first needed. */
	struct prof_selection coarse;
	struct prof_sources sources;
	struct prof_source_text *texts; /* by source; NULL until the sources have been found */
	PROF_ARRAY(struct prof_cell_run) runs;
};

static inline struct prof_view_handle *prof_handle_of(prof_view *view)
{
	return (struct prof_view_handle *)view;
}

/* The selection for what needs no lines or parts: a call graph's may have 100 times fewer cells. */
prof_error *prof_coarse_selection(struct prof_selection **out, prof_view *view);

/* Name, file and object. */
prof_location prof_location_of_function(const prof_profile *profile, prof_id function);

prof_location prof_location_of_frame(const prof_profile *profile, struct prof_frame frame);

/* The function that either of those gave @place for, or PROF_NONE. */
prof_id prof_function_at(const prof_profile *profile, const prof_location *place);

/* A visitor gets pointers to its groups, so that their struct can grow. */
struct prof_call_groups {
	PROF_ARRAY(prof_call_group) list;
	PROF_ARRAY(const prof_call_group *) pointers;
};

/* Set the pointers, once the list is whole. */
prof_error *prof_point_at_groups(struct prof_call_groups *groups);

void prof_call_groups_clear(struct prof_call_groups *groups);

/* For what a visitor has returned. */
prof_error *prof_visited(int status);

#endif
