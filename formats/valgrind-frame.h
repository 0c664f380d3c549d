/* Valgrind's way of describing an address, which Massif's trees and DHAT's frames share. */
#ifndef PROF_FORMATS_VALGRIND_FRAME_H
#define PROF_FORMATS_VALGRIND_FRAME_H

#include "libprof/model/builder.h"

/* "0xADDR: function (file:line)", "0xADDR: function (in object)" and their shorter forms. */
prof_error *prof_intern_valgrind_frame(prof_builder *builder, struct prof_span label,
				       prof_id *frame);

/* Whether @label ends as a description does, rather than having been cut. */
bool prof_valgrind_frame_is_whole(struct prof_span label);

#endif
