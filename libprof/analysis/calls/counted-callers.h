/* Focusing a view of stacks that has call counts. */
#ifndef PROF_ANALYSIS_CALLS_COUNTED_CALLERS_H
#define PROF_ANALYSIS_CALLS_COUNTED_CALLERS_H

#include "libprof/analysis/view/view.h"

/* Keep the cells of the @focused stacks, and of their callers the counts without the costs. */
prof_error *prof_keep_with_counted_callers(struct prof_view *view, const bool *focused);

#endif
