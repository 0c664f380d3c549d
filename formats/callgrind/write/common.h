/* The lines that Callgrind and Cachegrind files have in common. */
#ifndef PROF_FORMATS_CALLGRIND_WRITE_COMMON_H
#define PROF_FORMATS_CALLGRIND_WRITE_COMMON_H

#include "formats/export/export.h"

/* The "desc:" lines that all of @slices share, and one that says so if they are added up. */
prof_error *prof_put_descriptions(const struct prof_export *job, struct prof_range slices);

/* @name from its first visible character, where readers take it to start; with none, unknown. */
const char *prof_name_as_read(const char *name);

void prof_put_events_line(const struct prof_export *job);

/* The sums of the cells of @slices, for each of the profile's events. Release them with free(). */
prof_error *prof_sum_slices(int64_t **out, const struct prof_export *job, struct prof_range slices);

/* "@key: 1 2 3", with every column. */
void prof_put_totals_line(const struct prof_export *job, const char *key, const int64_t *totals);

/* A file's or object's @path, or what stands for an unknown one. */
static inline const char *prof_path_or_unknown(const prof_profile *profile, prof_id path)
{
	return path == PROF_NO_TEXT ? PROF_UNKNOWN_NAME : prof_string(profile, path);
}

#endif
