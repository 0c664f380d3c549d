/* The course of each band in a few points, of which none is an estimate. */
#ifndef PROF_ANALYSIS_BANDS_SPARKLINES_H
#define PROF_ANALYSIS_BANDS_SPARKLINES_H

#include "libprof/analysis/bands/bands.h"

#define PROF_SPARKLINE_POINTS 48

/* The run is cut into equal spans. One that has samples is a point, with their greatest values. */
struct prof_sparklines {
	size_t count;
	double times[PROF_SPARKLINE_POINTS];      /* of each point's first sample */
	int64_t (*values)[PROF_SPARKLINE_POINTS]; /* by band; release it with free() */
};

prof_error *prof_find_sparklines(struct prof_sparklines *lines, struct prof_bands *bands);

#endif
