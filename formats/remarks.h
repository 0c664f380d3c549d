/*
 * Facts that a format has no place for, written as comments that we read back:
 *
 *	libprof: event NAME flow|level|running-total|union [UNIT]
 *	libprof: formula NAME = EXPRESSION [: DESCRIPTION]
 *	libprof: default NAME
 *	libprof: time-unit UNIT
 *	libprof: time TIME
 *	libprof: estimate WHY
 *	libprof: closing-sample     the last snapshot is empty only because the program has exited
 *
 * in pprof only:
 *
 *	libprof: command TEXT
 *
 * in lcov only:
 *
 *	libprof: function LINE NAME   of the next FN record, where that cannot say them
 *
 * in folded stacks only:
 *
 *	libprof: frames have places   a frame may end in its file and line
 *
 * and in Callgrind's syntax only:
 *
 *	libprof: recursion-levels   every recursive call has a level, so there are no cycles
 *	libprof: uncounted          the next call's count is really 0
 *	libprof: literal-names      "(1) f" is a name, with no id
 *
 * Stored profiles hold these, so their meaning never changes. Unknown ones are ignored.
 */
#ifndef PROF_FORMATS_REMARKS_H
#define PROF_FORMATS_REMARKS_H

#include "libprof/model/builder.h"

#define PROF_REMARK "libprof: "

/* Stand-ins that we write for the sake of other readers, and take out again. */
#define PROF_UNKNOWN_CALLER "(unknown caller)"
#define PROF_UNKNOWN_FILE_IN "??? (in "

/* The "desc:" of a Callgrind part whose call counts are all stand-ins. */
#define PROF_MADE_UP_COUNTS                                                                        \
	"Calls: made from stacks, which have no call counts, so each is given as 1"

/*
 * Act on @text if it is a remark. An event is declared by it, so read remarks before declaring the
 * same event by default. A time goes to builder->labels.
 */
prof_error *prof_read_remark(prof_builder *builder, struct prof_span text);

/* "flow", "level", "running-total" or "union". */
const char *prof_rule_name(prof_rule rule);

#endif
