#include "libprof/analysis/calls/coarsen.h"

#include "libprof/base/keys.h"
#include "libprof/base/number.h"

/* A piece's cell, and the latest call to it; or PROF_NONE. */
struct merged_of {
	prof_id cell, call;
};

/* A piece is a function's code in one file, so that inlined code stays apart. */
struct coarsening {
	const struct prof_view *view;
	prof_profile *stand_in;      /* its frames are the pieces */
	prof_id *first_pieces;       /* by function */
	struct prof_keys later_keys; /* by function and file */
	PROF_ARRAY(prof_id) later_pieces;

	struct prof_rewrite *merged;
	PROF_ARRAY(struct merged_of) merged_of; /* by piece */
};

static prof_error *add_piece(struct coarsening *work, struct prof_frame frame, prof_id *piece)
{
	*piece = (prof_id)work->stand_in->frames.count;
	PROF_TRY(PROF_APPEND(&work->merged_of, (struct merged_of){PROF_NONE, PROF_NONE}));
	return PROF_APPEND(&work->stand_in->frames,
			   (struct prof_frame){.function = frame.function, .file = frame.file});
}

static prof_error *piece_of(struct coarsening *work, prof_id id, prof_id *piece)
{
	struct prof_frame frame = work->view->profile->frames.at[id];
	prof_id *first = &work->first_pieces[frame.function], later;

	if (*first == PROF_NONE)
		PROF_TRY(add_piece(work, frame, first));
	*piece = *first;
	if (work->stand_in->frames.at[*first].file == frame.file)
		return NULL;
	PROF_TRY(prof_keys_add(&work->later_keys, prof_pair(frame.function, frame.file), &later));
	if (later == work->later_pieces.count) {
		PROF_TRY(add_piece(work, frame, piece));
		PROF_TRY(PROF_APPEND(&work->later_pieces, *piece));
	}
	*piece = work->later_pieces.at[later];
	return NULL;
}

/* The synthetic frames keep their ids. */
static prof_error *begin_pieces(struct coarsening *work)
{
	prof_id piece;

	*work->stand_in = *work->view->profile;
	memset(&work->stand_in->frames, 0, sizeof work->stand_in->frames);
	PROF_TRY(prof_new_ids(&work->first_pieces, work->stand_in->functions.count));
	for (prof_id frame = 0; frame < PROF_SYNTHETIC_COUNT; frame++)
		PROF_TRY(piece_of(work, frame, &piece));
	return NULL;
}

static prof_error *merge_cell(struct coarsening *work, size_t index)
{
	const struct prof_view *view = work->view;
	const int64_t *costs = prof_view_costs(view, index);
	prof_id piece;

	PROF_TRY(piece_of(work, view->keys[index], &piece));

	prof_id cell = work->merged_of.at[piece].cell;

	if (cell == PROF_NONE) {
		work->merged_of.at[piece].cell = (prof_id)work->merged->keys.count;
		return prof_rewrite_put_cell(work->merged, piece, costs);
	}
	prof_add_costs(work->merged->costs.at + cell * view->event_count, costs, view->event_count);
	return NULL;
}

static prof_error *merge_call(struct coarsening *work, size_t index)
{
	const struct prof_view *view = work->view;
	const int64_t *costs = prof_view_call_costs(view, index);
	struct prof_call call = view->calls[index];

	PROF_TRY(piece_of(work, call.site, &call.site));
	PROF_TRY(piece_of(work, call.target, &call.target));

	prof_id row = work->merged_of.at[call.target].call;

	/* A function's calls come together. Those that do not may stay apart. */
	if (row == PROF_NONE || work->merged->calls.at[row].site != call.site) {
		work->merged_of.at[call.target].call = (prof_id)work->merged->calls.count;
		return prof_rewrite_put_call(work->merged, call, costs);
	}
	PROF_TRY(prof_add_costs_checked(&work->merged->calls.at[row].count, &call.count, 1));
	return prof_add_costs_checked(work->merged->call_costs.at + row * view->event_count, costs,
				      view->event_count);
}

static void fetch_frame(const struct prof_view *view, prof_id frame)
{
	prof_fetch(&view->profile->frames.at[frame]);
}

static prof_error *coarsen(struct coarsening *work, const struct prof_view *view)
{
	PROF_TRY(begin_pieces(work));
	for (size_t cell = 0; cell < view->cell_count; cell++) {
		prof_view_fetch_ahead(view, cell);
		if (cell + PROF_LOOK_AHEAD < view->cell_count)
			fetch_frame(view, view->keys[cell + PROF_LOOK_AHEAD]);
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

prof_error *prof_coarsen(struct prof_coarse *coarse, const struct prof_view *view)
{
	struct coarsening work = {
		.view = view, .stand_in = &coarse->stand_in, .merged = &coarse->merged};

	if (view->has_stacks || !view->slices.count ||
	    (view->slices.count == 1 && !prof_keeps_positions(view->profile)))
		return NULL;
	coarse->merged.graph.view = view;

	prof_error *err = coarsen(&work, view);

	free(work.first_pieces);
	prof_keys_clear(&work.later_keys);
	free(work.later_pieces.at);
	free(work.merged_of.at);
	return err;
}

void prof_coarse_hand_over(struct prof_coarse *coarse, struct prof_view *view)
{
	if (!coarse->stand_in.frames.count)
		return;
	prof_rewrite_hand_over(&coarse->merged, view);
	prof_rewrite_clear(&coarse->merged);
	view->profile = &coarse->stand_in;
	view->slices.at[0].cells = (struct prof_range){0, (uint32_t)view->cell_count};
	view->slices.at[0].calls = (struct prof_range){0, (uint32_t)view->call_count};
	view->slices.count = 1;
}

void prof_coarse_clear(struct prof_coarse *coarse)
{
	prof_rewrite_clear(&coarse->merged);
	free(coarse->stand_in.frames.at);
}
