/* Short names for bands, which still tell them apart. */
#ifndef PROF_GRAPH_LABELS_H
#define PROF_GRAPH_LABELS_H

#include "libprof/analysis/bands/bands.h"
#include "render/canvas/canvas.h"

/* How much room a label has: so many columns of a terminal if there is no canvas. */
struct prof_label_room {
	struct prof_canvas *canvas;
	struct prof_font font;
	double width;
	double less_if_growing; /* what the word for that takes of the width */
	bool with_place; /* the band's place is shown too, and helps to tell it from others */
};

/* A zeroed one is empty. */
struct prof_band_labels {
	const char **at; /* by band */
	struct prof_arena arena;
};

/* @labels must be cleared even if this fails. */
prof_error *prof_label_bands(struct prof_band_labels *labels, const struct prof_bands *bands,
			     struct prof_label_room room);

void prof_band_labels_clear(struct prof_band_labels *labels);

#endif
