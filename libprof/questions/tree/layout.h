/* The ways to lay an outline out as a table, and the names that they give its branches. */
#ifndef PROF_QUESTIONS_TREE_LAYOUT_H
#define PROF_QUESTIONS_TREE_LAYOUT_H

#include "libprof/analysis/tree/outline.h"
#include "libprof/questions/columns.h"

prof_error *prof_lay_out_rows(prof_table *table, const struct prof_outline *outline,
			      const prof_options *opts);
prof_error *prof_lay_out_contexts(prof_table *table, const struct prof_outline *outline,
				  const prof_options *opts);
prof_error *prof_lay_out_diagram(prof_table *table, const struct prof_outline *outline,
				 const struct prof_links *links, const prof_options *opts);

/* names.c. The texts belong to the table or the profile. */

/*
 * By string: each path that @outline shows, cut to its base name and as many folders as tell it
 * from the others. *@out begins as NULL; release it with free(), even if this fails.
 */
prof_error *prof_name_paths(const char ***out, const struct prof_outline *outline,
			    const prof_options *opts);

/* Of a branch that has a function. */
struct prof_frame prof_branch_frame(const prof_profile *profile, const struct prof_branch *branch);

const char *prof_branch_name(prof_table *table, const struct prof_outline *outline, prof_id branch);

/*
 * The lines of its calls, or else "file:line", or else the object, or NULL. @paths are those of
 * prof_name_paths().
 */
const char *prof_branch_place(prof_table *table, const struct prof_outline *outline,
			      const char *const *paths, prof_id branch);

#endif
