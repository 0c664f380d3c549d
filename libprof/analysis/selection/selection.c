#include "libprof/analysis/selection/selection.h"

prof_error *prof_selection_open(struct prof_selection *selection, const prof_profile *profile,
				const prof_options *opts, unsigned flags)
{
	*selection = (struct prof_selection){0};
	return prof_view_open(&selection->view, profile, opts, flags);
}

void prof_selection_close(struct prof_selection *selection)
{
	for (size_t by = 0; by < PROF_COUNT(selection->self); by++) {
		prof_breakdown_close(&selection->self[by]);
		prof_breakdown_close(&selection->inclusive[by]);
	}
	prof_view_close(&selection->view);
}

prof_error *prof_selection_breakdown(const struct prof_breakdown **out,
				     struct prof_selection *selection, enum prof_by by,
				     bool inclusive)
{
	struct prof_breakdown *breakdown =
		inclusive ? &selection->inclusive[by] : &selection->self[by];
	prof_error *err = NULL;

	if (!breakdown->self &&
	    (err = prof_breakdown_open(breakdown, &selection->view, by, inclusive)))
		prof_breakdown_close(breakdown);
	*out = breakdown;
	return err;
}
