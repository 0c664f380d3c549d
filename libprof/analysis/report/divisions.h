/* The ways in which a view's costs divide other than by place: by process, thread and label. */
#ifndef PROF_ANALYSIS_REPORT_DIVISIONS_H
#define PROF_ANALYSIS_REPORT_DIVISIONS_H

#include "libprof/analysis/calls/breakdown.h"

struct prof_division {
	const char *label_key;           /* NULL unless it is by label */
	struct prof_breakdown breakdown; /* with at least two groups */
};

/* A zeroed set can be closed. */
struct prof_divisions {
	PROF_ARRAY(struct prof_division) list;
};

/* @view's profile must stay. @divisions must be closed even if this fails. */
prof_error *prof_divisions_open(struct prof_divisions *divisions, const struct prof_view *view);

void prof_divisions_close(struct prof_divisions *divisions);

/* Whether options can choose @group. They cannot name what is unknown, or several values. */
bool prof_can_confine(const struct prof_division *division, prof_id group);

/* Add those options to @opts. */
prof_error *prof_confine(prof_options *opts, const struct prof_division *division, prof_id group);

#endif
