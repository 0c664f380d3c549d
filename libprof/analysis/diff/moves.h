/*
 * Telling a file that has moved from two that only share a name. By their paths alone, net/util.c
 * and db/util.c look just like one file in two build folders.
 */
#ifndef PROF_ANALYSIS_MOVES_H
#define PROF_ANALYSIS_MOVES_H

#include "libprof/analysis/diff/pairing.h"
#include "libprof/analysis/view/grouping.h"

/*
 * Undo a pair of @paths if no other pair has moved between the same two folders, and the two paths
 * both have functions in their @profiles, but none in common. The paths are those of a
 * grouping @by file, line, directory or object.
 */
prof_error *prof_undo_false_moves(struct prof_pairing *pairing, const struct prof_strings *paths,
				  enum prof_by by, const prof_profile *const *profiles);

#endif
