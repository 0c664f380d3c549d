#include "render/report/coarsen.h"

#include "libprof/base/keys.h"
#include "libprof/base/number.h"

struct coarsening {
	const struct prof_view *view;
	struct prof_keys pieces;      /* by function and file: inlined code stays apart */
	PROF_ARRAY(prof_id) frames;   /* that stand for them */
	prof_id *latest;              /* by function: the piece that was last asked for */
	PROF_ARRAY(int64_t) costs;    /* a row for each piece that has a cell */
	struct prof_tally call_costs; /* by the pieces at both ends */
	PROF_ARRAY(struct prof_call) calls;
};

static prof_error *piece_of(struct coarsening *work, prof_id frame, prof_id *piece)
{
	const struct prof_frame *place = &work->view->profile->frames.at[frame];
	uint64_t key = prof_pair(place->function, place->file);

	*piece = work->latest[place->function];
	if (*piece != PROF_NONE && work->pieces.list.at[*piece] == key)
		return NULL;
	PROF_TRY(prof_keys_add(&work->pieces, key, piece));
	work->latest[place->function] = *piece;
	return *piece < work->frames.count ? NULL : PROF_APPEND(&work->frames, frame);
}

static prof_error *merge_cells(struct coarsening *work)
{
	const struct prof_view *view = work->view;
	size_t width = view->event_count;
	prof_id piece;

	for (size_t cell = 0; cell < view->cell_count; cell++) {
		PROF_TRY(piece_of(work, view->keys[cell], &piece));
		PROF_TRY(PROF_EXTEND(&work->costs, work->frames.count * width, 0));
		PROF_TRY(prof_add_costs_checked(work->costs.at + piece * width,
						prof_view_costs(view, cell), width));
	}
	return NULL;
}

static prof_error *merge_calls(struct coarsening *work)
{
	const struct prof_view *view = work->view;
	size_t width = view->event_count;
	prof_id site, target, row;

	for (size_t i = 0; i < view->call_count; i++) {
		const struct prof_call *call = &view->calls[i];

		PROF_TRY(piece_of(work, call->site, &site));
		PROF_TRY(piece_of(work, call->target, &target));
		PROF_TRY(prof_tally_row(&work->call_costs, prof_pair(site, target), &row));
		if (row == work->calls.count)
			PROF_TRY(PROF_APPEND(&work->calls,
					     (struct prof_call){work->frames.at[site],
								work->frames.at[target], 0}));
		PROF_TRY(prof_add_costs_checked(&work->calls.at[row].count, &call->count, 1));
		PROF_TRY(prof_add_costs_checked(prof_tally_sums(&work->call_costs, row),
						view->call_costs + i * width, width));
	}
	return NULL;
}

/* The view's old arrays take the place of the new, to be freed with the rest. */
static void exchange(struct coarsening *work, struct prof_view *view)
{
	struct prof_view_storage old = view->own;

	view->keys = view->own.keys = work->frames.at;
	view->costs = view->own.costs = work->costs.at;
	view->cell_count = work->costs.count / view->event_count;
	view->calls = view->own.calls = work->calls.at;
	view->call_costs = view->own.call_costs = work->call_costs.sums.at;
	view->call_count = work->calls.count;
	view->slices.at[0].cells = (struct prof_range){0, (uint32_t)view->cell_count};
	view->slices.at[0].calls = (struct prof_range){0, (uint32_t)view->call_count};
	view->slices.count = 1;
	work->frames.at = old.keys;
	work->costs.at = old.costs;
	work->calls.at = old.calls;
	work->call_costs.sums.at = old.call_costs;
}

prof_error *prof_coarsen_view(struct prof_view *view)
{
	struct coarsening work = {.view = view, .call_costs.width = view->event_count};
	prof_error *err;

	if (view->has_stacks || !view->slices.count)
		return NULL;
	if (!(err = prof_new_ids(&work.latest, view->profile->functions.count)) &&
	    !(err = merge_cells(&work)) && !(err = merge_calls(&work)))
		exchange(&work, view);
	prof_keys_clear(&work.pieces);
	prof_tally_clear(&work.call_costs);
	free(work.frames.at);
	free(work.latest);
	free(work.costs.at);
	free(work.calls.at);
	return err;
}
