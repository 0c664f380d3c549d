/* What gperftools' heap and CPU profiles share: stacks of addresses, and then a memory map. */
#ifndef PROF_FORMATS_GPERFTOOLS_MAPS_H
#define PROF_FORMATS_GPERFTOOLS_MAPS_H

#include "formats/input/input.h"
#include "formats/raw-stacks.h"

#define PROF_MAPS_HEADING "MAPPED_LIBRARIES:"

/*
 * Read the rest of @in as a memory map, begin a snapshot, and add @stacks to it with the names that
 * their addresses have. @events is as for prof_raw_stacks_resolve().
 */
prof_error *prof_add_mapped_stacks(prof_builder *builder, struct prof_input *in,
				   struct prof_raw_stacks *stacks, const prof_id *events);

#endif
