/* Putting JSON into the page, as a script element that does not run. */
#ifndef PROF_REPORT_PACKING_H
#define PROF_REPORT_PACKING_H

#include "libprof/base/sink.h"
#include "libprof/base/task.h"

/* It packs one part while the next is written. A zeroed one is idle. */
struct prof_packer {
	struct prof_task task;
	struct prof_sink json, element;
	bool compresses; /* with zlib, and then in base 64 */
};

/*
 * Have an idle @packer make the element @id of what @json has collected, which is given other
 * memory. Nothing in the JSON may end the element.
 */
void prof_packer_start(struct prof_packer *packer, const char *id, struct prof_sink *json,
		       bool compresses);

/* Wait until it is idle, and put any element on the @page unless @err. Returns the first error. */
prof_error *prof_packer_finish(struct prof_packer *packer, struct prof_sink *page, prof_error *err);

/* It must be idle. */
void prof_packer_clear(struct prof_packer *packer);

#endif
