/* Adding one profile to another, which may be of a different build, as a single snapshot. */
#ifndef PROF_FORMATS_JOIN_H
#define PROF_FORMATS_JOIN_H

#include "libprof/analysis/view/view.h"
#include "libprof/model/builder.h"

/*
 * Add the costs of @view to the open snapshot of @builder, which has its events. Functions and
 * paths that `diff` would line up with those of @builder take their names.
 */
prof_error *prof_join_costs(prof_builder *builder, const struct prof_view *view);

#endif
