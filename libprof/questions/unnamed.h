/* Advice on rows of code that has no symbols. */
#ifndef PROF_QUESTIONS_UNNAMED_H
#define PROF_QUESTIONS_UNNAMED_H

#include "libprof/model/profile.h"
#include "libprof/table/table.h"

/* What such rows come to. Set the profile. */
struct prof_unnamed {
	const prof_profile *profile;
	double share, greatest_share;
	const char *object; /* of the greatest */
};

/* Count a row that has this @share of the whole. Its @function may be PROF_NONE. */
void prof_unnamed_add(struct prof_unnamed *unnamed, prof_id function, double share);

/* Add a footnote on how to get names, if the rows matter. */
void prof_explain_unnamed(prof_table *table, const struct prof_unnamed *unnamed);

#endif
