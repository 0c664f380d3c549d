/* The text of `perf script`. */
#ifndef PROF_FORMATS_PERF_SCRIPT_H
#define PROF_FORMATS_PERF_SCRIPT_H

#include "formats/format.h"

enum prof_bid prof_perf_script_bid(struct prof_span head);

/* @build_ids is the output of `perf buildid-list`, or empty. */
prof_error *prof_read_perf_script(prof_builder *builder, struct prof_input *in,
				  struct prof_span build_ids);

#endif
