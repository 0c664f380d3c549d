/* Where GHC says that a cost centre or an info table is. */
#ifndef PROF_FORMATS_GHC_PLACES_H
#define PROF_FORMATS_GHC_PLACES_H

#include "libprof/model/builder.h"

struct prof_ghc_place {
	struct prof_span label, module;
	struct prof_span source; /* "F.hs:5:1-43", "F.hs:(11,1)-(18,28)", "<built-in>", or "" */
};

/* The function is the label, and its object the module. The line is the first of the source. */
prof_error *prof_intern_ghc_place(prof_builder *builder, const struct prof_ghc_place *place,
				  prof_id *frame);

/* The event "ticks", of a timer that ticks every so many @nanoseconds, or 0 if that is unknown. */
prof_error *prof_declare_ghc_ticks(prof_builder *builder, uint64_t nanoseconds, prof_id *event);

#endif
