/* The colour of each band. It follows the band's name, so that two graphs can be compared. */
#ifndef PROF_GRAPH_FILLS_H
#define PROF_GRAPH_FILLS_H

#include "libprof/analysis/bands/bands.h"
#include "render/canvas/theme.h"

/* One fill for each band, to be released with free(). */
prof_error *prof_band_fills(struct prof_fill **out, const struct prof_bands *bands,
			    const struct prof_theme *theme);

/* The greys of hp2ps instead, hatched when they come round again. */
void prof_shade_fills(struct prof_fill *fills, const struct prof_bands *bands);

#endif
