/* The .aux file, in which hp2ps keeps a graph's ranges, order and shades for the next. */
#ifndef PROF_ANALYSIS_BANDS_AUX_FILE_H
#define PROF_ANALYSIS_BANDS_AUX_FILE_H

#include "libprof/analysis/bands/bands.h"
#include "libprof/base/sink.h"

struct prof_aux_entry {
	double order; /* 0 if it is not given */
	double shade; /* negative if it is not given */
};

/* A zeroed one is empty. */
struct prof_aux {
	double x_range, y_range;
	struct prof_strings names;
	PROF_ARRAY(struct prof_aux_entry) entries; /* by number in names */
};

/* @aux must be cleared even if this fails. */
prof_error *prof_aux_read(struct prof_aux *aux, const char *text);

struct prof_aux_entry prof_aux_find(const struct prof_aux *aux, const char *name);

void prof_aux_clear(struct prof_aux *aux);

void prof_put_aux(struct prof_sink *sink, const struct prof_bands *bands);

#endif
