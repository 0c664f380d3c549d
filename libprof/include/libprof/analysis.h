/*
 * One function for each question. Each takes the options of the proftool command named in its
 * comment, and returns the table that the command prints, to be released with prof_table_free().
 *
 * When "format" is text or markdown, a table holds as many rows as a person would want; otherwise
 * it holds all, unless "top" or "threshold" say less. When a "fail-" limit is passed, the call
 * succeeds and the table's property "failure" says how.
 */
#ifndef LIBPROF_ANALYSIS_H
#define LIBPROF_ANALYSIS_H

#include <libprof/profile.h>
#include <libprof/table.h>

/** `info`: the format, command, events and snapshots. Since: 1.0 */
PROF_API prof_error *prof_describe(prof_table **out, const prof_profile *profile,
				   const prof_options *opts);

/** `summary`: costs by function, file, directory, object, line or process. Since: 1.0 */
PROF_API prof_error *prof_summarize(prof_table **out, const prof_profile *profile,
				    const prof_options *opts);

/** `tree`: who calls whom, and at what cost. Since: 1.0 */
PROF_API prof_error *prof_tree(prof_table **out, const prof_profile *profile,
			       const prof_options *opts);

/** `annotate`: source lines beside their costs. It reads the source files. Since: 1.0 */
PROF_API prof_error *prof_annotate(prof_table **out, const prof_profile *profile,
				   const prof_options *opts);

/** `diff`: what changed. The two profiles may be the same one. Since: 1.0 */
PROF_API prof_error *prof_diff(prof_table **out, const prof_profile *old_profile,
			       const prof_profile *new_profile, const prof_options *opts);

/** `graph`: the values that prof_draw_bands() plots. Since: 1.0 */
PROF_API prof_error *prof_bands(prof_table **out, const prof_profile *profile,
				const prof_options *opts);

/**
 * `coverage`: which lines ran, as a new profile to be released with prof_profile_free(). It reads
 * the binaries that @profile names, and borrows nothing from @profile. Since: 1.0
 */
PROF_API prof_error *prof_coverage(prof_profile **out, const prof_profile *profile,
				   const prof_options *opts);

#endif
