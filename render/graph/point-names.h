/* The names of a series' inputs, short enough for an axis. */
#ifndef PROF_GRAPH_POINT_NAMES_H
#define PROF_GRAPH_POINT_NAMES_H

#include "libprof/analysis/timeline/timeline.h"
#include "libprof/base/number.h"

/* One for each sample of @timeline. Release *@out with free(), even if this fails. */
prof_error *prof_name_points(struct prof_digits **out, const struct prof_timeline *timeline);

#endif
