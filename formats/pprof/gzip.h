/* Compressing on the way to a sink. */
#ifndef PROF_FORMATS_PPROF_GZIP_H
#define PROF_FORMATS_PPROF_GZIP_H

#include "libprof/base/sink.h"
#include "libprof/base/task.h"

#define ZLIB_CONST
#include <zlib.h>

struct prof_gzip {
	struct prof_sink in; /* where to write */
	struct prof_sink *out;
	struct prof_sink next; /* the batch that is being gathered */

	/* The rest is the task's while that runs. */
	struct prof_task task;
	z_stream stream;
	struct prof_sink batch, packed;
};

/* @gzip must not move, and must be closed even if this fails. A zeroed one can be closed. */
prof_error *prof_gzip_open(struct prof_gzip *gzip, struct prof_sink *out);

/* As prof_sink_close(). It leaves gzip->out open. */
prof_error *prof_gzip_close(struct prof_gzip *gzip, prof_error *err);

#endif
