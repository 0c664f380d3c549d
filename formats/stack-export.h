/* What the pprof and folded writers share: both spell out every stack in full. */
#ifndef PROF_FORMATS_STACK_EXPORT_H
#define PROF_FORMATS_STACK_EXPORT_H

#include "formats/export/export.h"
#include "formats/export/losses.h"

/*
 * prof_export_open() for a view that has stacks, noting the @losses. Only the innermost *@depth
 * frames of each stack are to be written.
 */
prof_error *prof_open_stack_export(struct prof_export *job, unsigned losses, uint32_t *depth);

#endif
