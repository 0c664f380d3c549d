/* Folding away what only the source view needs, so that the other sections have less to do. */
#ifndef PROF_REPORT_COARSEN_H
#define PROF_REPORT_COARSEN_H

#include "libprof/analysis/view/view.h"

/* Merge the lines and parts of a call graph into one slice. A view with stacks is left alone. */
prof_error *prof_coarsen_view(struct prof_view *view);

#endif
