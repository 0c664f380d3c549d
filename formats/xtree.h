/* The events of Valgrind's xtree reports, which come in both Callgrind's and Massif's syntax. */
#ifndef PROF_FORMATS_XTREE_H
#define PROF_FORMATS_XTREE_H

#include "libprof/model/builder.h"

/* In Massif's syntax, only this description says that the snapshots are events. */
#define PROF_XTREE_DESCRIPTION "xtree.produce_report"

/* Find or add the event @name, with the unit and rule that its name implies. */
static inline prof_error *prof_xtree_event(prof_builder *builder, struct prof_span name,
					   prof_id *index)
{
	const char *unit = prof_span_ends(name, "Bk")  ? "blocks"
			   : prof_span_ends(name, "B") ? "bytes"
						       : "";

	return prof_builder_event(builder, name, unit,
				  prof_span_starts(name, "tot") ? PROF_RUNNING_TOTAL : PROF_LEVEL,
				  index);
}

#endif
