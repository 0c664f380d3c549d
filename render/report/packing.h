/* Putting JSON into the page, as a script element that does not run. */
#ifndef PROF_REPORT_PACKING_H
#define PROF_REPORT_PACKING_H

#include "libprof/base/sink.h"

/* If it is to be @packed, the element holds it compressed by zlib, in base 64. */
prof_error *prof_put_data_element(struct prof_sink *page, const char *id, struct prof_span json,
				  bool packed);

#endif
