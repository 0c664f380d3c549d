#include "libprof/analysis/calls/coarsen.h"

#include "libprof/analysis/calls/draft.h"
#include "libprof/analysis/calls/graph.h"
#include "libprof/base/keys.h"
#include "libprof/base/number.h"

/* The merged cell of a coarse frame, and the latest merged call to it; or PROF_NONE. */
struct merged_of {
	prof_id cell, call;
};

/* A coarse frame is a function's code in one file, so that inlined code stays apart. */
struct coarsening {
	const struct prof_view *view;
	prof_profile *stand_in;      /* has the coarse frames */
	prof_id *first_frames;       /* by function */
	struct prof_keys later_keys; /* by function and file */
	PROF_ARRAY(prof_id) later_frames;

	struct prof_draft merged;
	PROF_ARRAY(struct merged_of) merged_of; /* by coarse frame */
};

static prof_error *add_frame(struct coarsening *work, struct prof_frame frame, prof_id *coarse)
{
	*coarse = (prof_id)work->stand_in->frames.count;
	PROF_TRY(PROF_APPEND(&work->merged_of, (struct merged_of){PROF_NONE, PROF_NONE}));
	return PROF_APPEND(&work->stand_in->frames,
			   (struct prof_frame){.function = frame.function, .file = frame.file});
}

static prof_error *coarsen_frame(struct coarsening *work, prof_id id, prof_id *coarse)
{
	struct prof_frame frame = work->view->profile->frames.at[id];
	prof_id *first = &work->first_frames[frame.function], later;

	if (*first == PROF_NONE)
		PROF_TRY(add_frame(work, frame, first));
	*coarse = *first;
	if (work->stand_in->frames.at[*first].file == frame.file)
		return NULL;
	PROF_TRY(prof_keys_add(&work->later_keys, prof_pair(frame.function, frame.file), &later));
	if (later == work->later_frames.count) {
		PROF_TRY(add_frame(work, frame, coarse));
		PROF_TRY(PROF_APPEND(&work->later_frames, *coarse));
	}
	*coarse = work->later_frames.at[later];
	return NULL;
}

/* The synthetic frames keep their ids. */
static prof_error *begin_frames(struct coarsening *work)
{
	prof_id coarse;

	*work->stand_in = *work->view->profile;
	memset(&work->stand_in->frames, 0, sizeof work->stand_in->frames);
	PROF_TRY(prof_new_ids(&work->first_frames, work->stand_in->functions.count));
	for (prof_id frame = 0; frame < PROF_SYNTHETIC_COUNT; frame++)
		PROF_TRY(coarsen_frame(work, frame, &coarse));
	return NULL;
}

static prof_error *merge_cell(struct coarsening *work, size_t index)
{
	const struct prof_view *view = work->view;
	const int64_t *costs = prof_view_costs(view, index);
	prof_id coarse;

	PROF_TRY(coarsen_frame(work, view->keys[index], &coarse));

	prof_id cell = work->merged_of.at[coarse].cell;

	if (cell == PROF_NONE) {
		work->merged_of.at[coarse].cell = (prof_id)work->merged.keys.count;
		return prof_draft_add_cell(&work->merged, coarse, costs);
	}
	prof_add_costs(work->merged.costs.at + cell * view->event_count, costs, view->event_count);
	return NULL;
}

static prof_error *merge_call(struct coarsening *work, size_t index)
{
	const struct prof_view *view = work->view;
	const int64_t *costs = prof_view_call_costs(view, index);
	struct prof_call call = view->calls[index];

	PROF_TRY(coarsen_frame(work, call.site, &call.site));
	PROF_TRY(coarsen_frame(work, call.target, &call.target));

	prof_id row = work->merged_of.at[call.target].call;

	/* A function's calls come together. Those that do not may stay apart. */
	if (row == PROF_NONE || work->merged.calls.at[row].site != call.site) {
		work->merged_of.at[call.target].call = (prof_id)work->merged.calls.count;
		return prof_draft_add_call(&work->merged, call, costs);
	}
	PROF_TRY(prof_add_costs_checked(&work->merged.calls.at[row].count, &call.count, 1));
	return prof_add_costs_checked(work->merged.call_costs.at + row * view->event_count, costs,
				      view->event_count);
}

static void fetch_frame(const struct prof_view *view, prof_id frame)
{
	prof_fetch(&view->profile->frames.at[frame]);
}

static prof_error *coarsen(struct coarsening *work, const struct prof_view *view)
{
	PROF_TRY(begin_frames(work));
	for (size_t cell = 0; cell < view->cell_count; cell++) {
		if (cell + PROF_LOOK_AHEAD < view->cell_count) {
			fetch_frame(view, view->keys[cell + PROF_LOOK_AHEAD]);
			prof_fetch_bytes(prof_view_costs(view, cell + PROF_LOOK_AHEAD),
					 view->event_count * sizeof(int64_t));
		}
		PROF_TRY(merge_cell(work, cell));
	}
	for (size_t call = 0; call < view->call_count; call++) {
		if (call + PROF_LOOK_AHEAD < view->call_count) {
			fetch_frame(view, view->calls[call + PROF_LOOK_AHEAD].site);
			fetch_frame(view, view->calls[call + PROF_LOOK_AHEAD].target);
		}
		PROF_TRY(merge_call(work, call));
	}
	return NULL;
}

bool prof_can_coarsen(const struct prof_view *view)
{
	return !view->has_stacks && view->slices.count &&
	       (view->slices.count > 1 || prof_keeps_positions(view->profile));
}

prof_error *prof_coarsen(struct prof_view *view, prof_profile *stand_in)
{
	struct coarsening work = {
		.view = view, .stand_in = stand_in, .merged.width = view->event_count};
	prof_error *err = coarsen(&work, view);

	if (!err) {
		prof_draft_install(&work.merged, view);
		prof_view_join_slices(view);
		view->profile = stand_in;
	}
	prof_draft_clear(&work.merged);
	free(work.first_frames);
	prof_keys_clear(&work.later_keys);
	free(work.later_frames.at);
	free(work.merged_of.at);
	return err;
}
