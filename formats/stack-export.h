/* What the pprof and folded writers share: both spell out every stack in full. */
#ifndef PROF_FORMATS_STACK_EXPORT_H
#define PROF_FORMATS_STACK_EXPORT_H

#include "formats/export/losses.h"
#include "libprof/base/sink.h"

/*
 * Open a view that has stacks, and note the @losses. Only the innermost *@depth frames of each are
 * to be written. @view must be closed even if this fails.
 */
prof_error *prof_open_stack_export(struct prof_view *view, uint32_t *depth,
				   const prof_profile *profile, const prof_options *opts,
				   unsigned losses);

/* The remark that declares @event, with no newline. */
void prof_put_event_remark(struct prof_sink *out, const struct prof_view *view, size_t event);

#endif
