/* Folded stacks: "main;parse;read 42" on each line, outermost frame first. */
#ifndef PROF_FORMATS_FOLDED_H
#define PROF_FORMATS_FOLDED_H

#include "formats/format.h"

/* What the counts are, unless a remark says otherwise. */
#define PROF_FOLDED_EVENT "samples"

/* The format has no comments, so other tools must take a remark for a stack of no weight. */
#define PROF_FOLDED_REMARK_START "# "
#define PROF_FOLDED_REMARK_END " 0"

/*
 * A file with remarks is ours, and its frames are whole names, even "f (x.c:3)". This remark,
 * after that of the event, says that they carry places all the same.
 */
#define PROF_FOLDED_PLACES "frames"

/* Some producers write comments all the same. "#<Class>" and "//lib:rule" are names. */
static inline bool prof_folded_is_comment(struct prof_span line)
{
	return (prof_span_skip(&line, "#") || prof_span_skip(&line, "//")) &&
	       (!line.size || prof_is_blank(*line.at));
}

prof_error *prof_write_folded(const prof_profile *profile, const prof_options *opts,
			      struct prof_sink *out);

#endif
