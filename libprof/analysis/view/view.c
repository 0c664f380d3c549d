#include "libprof/analysis/view/view.h"

#include "libprof/analysis/rename/renamed.h"
#include "libprof/analysis/view/labelled.h"
#include "libprof/base/number.h"

prof_error *prof_view_borrow(struct prof_view *copy, const struct prof_view *view)
{
	*copy = *view;
	copy->own = (struct prof_view_storage){0};
	copy->totals = copy->origin.whole = NULL;
	memset(&copy->slices, 0, sizeof copy->slices);
	memset(&copy->origin.snapshots, 0, sizeof copy->origin.snapshots);
	PROF_TRY(PROF_NEW(&copy->totals, view->event_count));
	prof_add_costs(copy->totals, view->totals, view->event_count);
	if (view->origin.whole) {
		PROF_TRY(PROF_NEW(&copy->origin.whole, view->event_count));
		prof_add_costs(copy->origin.whole, view->origin.whole, view->event_count);
	}
	for (size_t i = 0; i < view->slices.count; i++)
		PROF_TRY(PROF_APPEND(&copy->slices, view->slices.at[i]));
	return NULL;
}

void prof_view_close(struct prof_view *view)
{
	free(view->slices.at);
	free(view->totals);
	free(view->origin.snapshots.at);
	free(view->origin.whole);
	free(view->own.stacks);
	free(view->own.keys);
	free(view->own.costs);
	free(view->own.cell_calls);
	free(view->own.cell_labels);
	free(view->own.calls);
	free(view->own.call_costs);
	free(view->own.unit_suffix);
	prof_renamed_free(view->own.renamed);
	prof_labelled_free(view->own.labelled);
	*view = (struct prof_view){0};
}
