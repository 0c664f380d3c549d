/*
 * Lining up two profiles, which may come from different builds in different folders.
 *
 * Paths match by their longest common ending, but see moves.h. Functions match by name and file,
 * once the compiler's suffixes and GHC's numbers are gone, or else by a name
 * that no other function has. What is ambiguous stays apart.
 */
#ifndef PROF_ANALYSIS_MATCHING_H
#define PROF_ANALYSIS_MATCHING_H

#include "libprof/analysis/diff/pairing.h"
#include "libprof/analysis/view/grouping.h"

/* Groups that match have one number. Several of one side may, such as f and f.part.0. */
struct prof_matching {
	prof_id *numbers[PROF_SIDES]; /* by group, or by function */
	size_t count;
};

/* @matching must be cleared even if this fails. A zeroed one can be cleared. */
prof_error *prof_match_groups(struct prof_matching *matching,
			      const struct prof_grouping *old_groups,
			      const struct prof_grouping *new_groups);

/* The same for all the functions of two profiles. A deeper recursion level is its function. */
prof_error *prof_match_functions(struct prof_matching *matching, const prof_profile *old_profile,
				 const prof_profile *new_profile);

void prof_matching_clear(struct prof_matching *matching);

#endif
