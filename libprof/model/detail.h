/* How much of a profile each question needs, so that the rest can be folded while reading. */
#ifndef PROF_MODEL_DETAIL_H
#define PROF_MODEL_DETAIL_H

#include "libprof/model/profile.h"
#include "libprof/options/options.h"

/* In the order of the choices of the option "read-for". */
enum prof_question {
	PROF_FOR_CONVERT,
	PROF_FOR_INFO,
	PROF_FOR_SUMMARY,
	PROF_FOR_TREE,
	PROF_FOR_ANNOTATE,
	PROF_FOR_DIFF,
	PROF_FOR_GRAPH,
	PROF_FOR_FLAME,
	PROF_FOR_REPORT,
	PROF_FOR_COVERAGE,
	PROF_FOR_BROWSE
};

/* The enum prof_detail bits that @question can use, asked with @opts. */
unsigned prof_detail_for(enum prof_question question, const prof_options *opts);

/* Those that it takes to choose costs as @opts say. */
unsigned prof_detail_for_choosing(const prof_options *opts);

/* Fails if any of the bits of @detail was folded away. */
prof_error *prof_require_kept(const prof_profile *profile, unsigned detail);

/* Every public analysis starts with this: a folded profile would give wrong figures in silence. */
prof_error *prof_require_detail(const prof_profile *profile, enum prof_question question,
				const prof_options *opts);

#endif
