/*
 * Of the millions of lines or instructions in a large profile, most cost exactly what a recent one
 * did. Such cells share a row, until something more is added to one. Rows are @width costs long.
 */
#ifndef PROF_MODEL_SHARING_H
#define PROF_MODEL_SHARING_H

#include "libprof/model/profile.h"

struct prof_sharing;

/* From now on, rows are added only through prof_own_row(). */
prof_error *prof_start_sharing(struct prof_sharing **out, prof_profile *profile);

/* The costs of @cell, which may be new, to be added to. They move with the next call. */
prof_error *prof_own_row(struct prof_sharing *sharing, prof_profile *profile, size_t width,
			 prof_id cell, int64_t **costs);

/* Give each cell the row of its own number again. *@sharing may be NULL, and then is. */
prof_error *prof_stop_sharing(struct prof_sharing **sharing, prof_profile *profile, size_t width);

/* The rows stay shared. */
void prof_sharing_free(struct prof_sharing *sharing);

#endif
