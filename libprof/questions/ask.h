/*
 * The questions of <libprof/analysis.h>, asked of what is open already. The profiles must have kept
 * the detail that each needs: see prof_require_detail().
 */
#ifndef PROF_QUESTIONS_ASK_H
#define PROF_QUESTIONS_ASK_H

#include "libprof/analysis/diff/comparison.h"
#include "libprof/analysis/selection/selection.h"
#include "libprof/table/table.h"

/* For "growth", @selection must have been opened with PROF_VIEW_SERIES. */
prof_error *prof_ask_summary(prof_table **out, struct prof_selection *selection,
			     const prof_options *opts);

prof_error *prof_ask_tree(prof_table **out, struct prof_selection *selection,
			  const prof_options *opts);

prof_error *prof_ask_annotate(prof_table **out, struct prof_selection *selection,
			      const prof_options *opts);

/* The options that choose metrics are those that @comparison was opened with. */
prof_error *prof_ask_diff(prof_table **out, struct prof_comparison *comparison,
			  const prof_options *opts);

/* Call this before a question's view is closed: the names that "rename" made go with the view. */
static inline prof_error *prof_keep_new_names(prof_table **answer, const prof_options *opts,
					      prof_error *err)
{
	return err || !prof_option_given(opts, PROF_OPT_RENAME) ? err
								: prof_table_copy_texts(answer);
}

#endif
