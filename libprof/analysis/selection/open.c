#include "libprof/analysis/selection/open.h"

#include "libprof/analysis/selection/steps.h"
#include "libprof/analysis/view/grouping.h"
#include "libprof/analysis/view/labelled.h"
#include "libprof/base/number.h"

#include <math.h>

static size_t leading_event(const prof_profile *profile, const prof_options *opts)
{
	struct prof_span shown = prof_span_of(prof_option_item(opts, PROF_OPT_SHOW, 0));
	struct prof_span name = prof_span_trim(prof_span_field(&shown, ','));

	if (name.size > 2 && strchr("\"'", name.at[0]) && name.at[name.size - 1] == name.at[0])
		name = (struct prof_span){name.at + 1, name.size - 2};

	prof_id event = prof_find_event(profile, name);

	return event == PROF_NONE ? profile->default_event : event;
}

static prof_error *choose_labels(struct prof_view *view, const prof_options *opts)
{
	if (prof_by_of(opts) == PROF_BY_LABEL) {
		const char *key = strchr(prof_option_text(opts, PROF_OPT_BY, ""), ':') + 1;

		if (prof_option_given(opts, PROF_OPT_SPACETIME))
			return prof_fail(PROF_ERR_USAGE, "--spacetime adds up across labels, so it "
							 "takes no --by label; --label picks some");
		PROF_TRY(prof_find_label_key(&view->label_key, view->profile, prof_span_of(key)));
	}
	if (!prof_option_given(opts, PROF_OPT_LABEL))
		return NULL;
	PROF_TRY(prof_labelled_new(&view->own.labelled, view->profile, opts));
	view->profile = view->own.labelled;
	return NULL;
}

static prof_error *choose_costs(struct prof_view *view, const prof_options *opts, unsigned flags)
{
	bool is_series = flags & PROF_VIEW_SERIES;

	PROF_TRY(choose_labels(view, opts));
	PROF_TRY(prof_select_processes(view, opts, flags));
	PROF_TRY(prof_select_snapshots(view, opts, is_series));
	PROF_TRY(prof_gather_cells(view));
	if (view->origin.mixes_snapshots)
		return prof_view_combine_by_rule(view);
	if (view->snapshot != PROF_NONE && !prof_slice_snapshot(view, 0)->detailed)
		PROF_TRY(prof_view_add_unplaced(view));
	if (is_series && prof_is_heap(view->profile))
		return NULL;
	for (size_t i = 0; i < view->slices.count; i++)
		prof_add_costs(view->totals, prof_slice_totals(view, i), view->event_count);
	return NULL;
}

static prof_error *charge_costs(struct prof_view *view, const prof_options *opts, unsigned flags)
{
	bool as_recorded = flags & PROF_VIEW_AS_RECORDED && !(flags & PROF_VIEW_CHARGED);
	bool adds_up = !(flags & PROF_VIEW_SERIES && prof_is_heap(view->profile));

	/* Focus comes first, so that it sees the frames that the other steps take away. */
	if (prof_option_given(opts, PROF_OPT_FOCUS)) {
		if (adds_up) {
			PROF_TRY(PROF_NEW(&view->origin.whole, view->event_count));
			prof_add_costs(view->origin.whole, view->totals, view->event_count);
		}
		PROF_TRY(prof_apply_focus(view, opts));
		if (adds_up)
			prof_view_sum_totals(view);
	}
	PROF_TRY(prof_view_note_labels(view));
	if (!as_recorded)
		PROF_TRY(prof_skip_allocators(view, opts, true));
	if (!prof_option_given(opts, PROF_OPT_HIDE))
		return NULL;
	PROF_TRY(prof_apply_hide(view, opts));
	if (adds_up)
		prof_view_sum_totals(view);
	/* A hidden constructor's memory has now gone to the container that called it. */
	return as_recorded || !view->has_stacks ? NULL : prof_skip_allocators(view, opts, false);
}

prof_error *prof_view_open(struct prof_view *view, const prof_profile *profile,
			   const prof_options *opts, unsigned flags)
{
	bool spacetime = !(flags & PROF_VIEW_SERIES) && prof_option_given(opts, PROF_OPT_SPACETIME);

	*view = (struct prof_view){
		.profile = profile,
		.origin.profile = profile,
		.event_count = profile->events.count,
		.has_stacks = profile->has_stacks,
		.stacks = profile->stacks.at,
		.stack_count = profile->stacks.count,
		.event = leading_event(profile, opts),
		.snapshot = PROF_NONE,
		.estimate = *profile->estimate ? profile->estimate : NULL,
		.window = {.start = -INFINITY, .end = INFINITY},
	};
	if (spacetime && prof_option_given(opts, PROF_OPT_SNAPSHOT))
		return prof_fail(PROF_ERR_USAGE,
				 "--spacetime covers the whole run, so it takes no --snapshot");
	if (spacetime && (!prof_is_heap(profile) || profile->calls.count))
		return prof_fail(PROF_ERR_UNSUITABLE,
				 "--spacetime needs a heap's snapshots over time, such as a Massif "
				 "or .hp file");
	flags |= spacetime ? PROF_VIEW_SERIES : 0;
	PROF_TRY(PROF_NEW(&view->totals, view->event_count));
	PROF_TRY(choose_costs(view, opts, flags));
	PROF_TRY(charge_costs(view, opts, flags));
	if (prof_option_given(opts, PROF_OPT_RENAME))
		PROF_TRY(prof_apply_rename(view, opts));
	return spacetime ? prof_integrate_over_time(view, prof_option_given(opts, PROF_OPT_FOCUS))
			 : NULL;
}
