/* The curves and marks of a graph, in its table. */
#ifndef PROF_QUESTIONS_OVERLAYS_H
#define PROF_QUESTIONS_OVERLAYS_H

#include "libprof/analysis/bands/bands.h"
#include "libprof/table/table.h"

/* For people, each curve's greatest value; for programs, "curves" and "marks" if there are any. */
void prof_add_overlays(prof_table *table, const struct prof_bands *bands);

/* Where a row is a sample: a column for each curve, and one for the marks if any has a label. */
struct prof_overlay_columns {
	size_t first;
	size_t next_mark;
};

struct prof_overlay_columns prof_add_overlay_columns(prof_table *table,
						     const struct prof_bands *bands);

/* Fill them in the latest row, which is that of the @index'th sample. */
prof_error *prof_set_overlay_cells(prof_table *table, const struct prof_bands *bands,
				   struct prof_overlay_columns *columns, size_t index);

#endif
