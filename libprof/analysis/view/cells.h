/* Changing a view's cells. */
#ifndef PROF_ANALYSIS_VIEW_CELLS_H
#define PROF_ANALYSIS_VIEW_CELLS_H

#include "libprof/analysis/view/view.h"

/* Fill the slices, which name their snapshots, from the profile. */
prof_error *prof_gather_cells(struct prof_view *view);

/* Make view->own.keys the view's keys, so that they can be changed. */
prof_error *prof_view_own_keys(struct prof_view *view);

/* The same for its call counts, if it has any. Once cells change, no recorded rounding holds. */
prof_error *prof_view_own_cell_calls(struct prof_view *view);

/*
 * Replace the cells with @count others, which the view takes over, and which have no call counts
 * and no labels. The slices are left alone.
 */
void prof_view_adopt_cells(struct prof_view *view, prof_id *keys, int64_t *costs, size_t count);

/* Give the cells the labels of their keys, so that they keep them when the keys are changed. */
prof_error *prof_view_note_labels(struct prof_view *view);

/* The key for costs that a snapshot without detail does not place. */
prof_error *prof_view_unplaced_key(struct prof_view *view, prof_id *key);

/* Give the rest of the total of the only slice, which is not detailed, a cell. */
prof_error *prof_view_add_unplaced(struct prof_view *view);

/* Keep the cells whose key is flagged in @kept. */
prof_error *prof_view_keep_cells(struct prof_view *view, const bool *kept);

/* Keep of each event only the costs in the snapshot that origin.snapshot_by_rule gives it. */
prof_error *prof_view_combine_by_rule(struct prof_view *view);

void prof_view_sum_totals(struct prof_view *view);

/*
 * The view that the option "snapshot" gives, made in a time that does not depend on the length of
 * the heap's @series. That must stay open. @slice is detailed. Close @view even if this fails.
 */
prof_error *prof_view_borrow_slice(struct prof_view *view, const struct prof_view *series,
				   size_t slice, bool is_focused);

#endif
