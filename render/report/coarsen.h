/* Folding away what only the source view needs, so that the other sections have less to do. */
#ifndef PROF_REPORT_COARSEN_H
#define PROF_REPORT_COARSEN_H

#include "libprof/analysis/view/view.h"

/*
 * Merge the lines and parts of a call graph into one slice. Any other view is left alone.
 *
 * The few frames that remain are gathered, since looking them up among millions would take longer
 * than the analyses do. So the view's profile becomes @stand_in, which borrows all but its frames
 * from the real one. Zero it first, and free its frames.at after the view, even if this fails.
 */
prof_error *prof_coarsen_view(struct prof_view *view, prof_profile *stand_in);

#endif
