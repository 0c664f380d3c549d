/*
 * The option "series": each input is one snapshot of a single timeline. It holds what `diff` would
 * compare: all the costs of a run, or a heap at its peak.
 */
#ifndef PROF_FORMATS_SERIES_H
#define PROF_FORMATS_SERIES_H

#include "formats/load/files.h"

/* Set the builder and the options, and leave the rest zero. free(times.at) releases it. */
struct prof_series {
	prof_builder *builder;
	const prof_options *opts;
	PROF_ARRAY(double) times; /* the inputs' own, for as long as all have one */
	const char *time_unit;
	int64_t first_taken_at;
	bool has_moved_code; /* so the addresses of a stripped program do not tell its sites */
};

/* @paths in their order. A lone directory that is not one of `record` stands for its entries. */
prof_error *prof_list_points(struct prof_files *points, const char *const *paths, size_t count,
			     const prof_options *opts);

/* Add @point, which was read from @path. */
prof_error *prof_series_add(struct prof_series *series, const prof_profile *point,
			    const char *path);

/* Give the snapshots their times. */
void prof_series_finish(struct prof_series *series);

/* Without the option: say so if inputs that look like a series are being added up. */
void prof_suggest_series(const prof_profile *profile, const prof_options *opts);

#endif
