#include "libprof/analysis/report/pieces.h"

#include "libprof/base/number.h"

static prof_error *find_piece(struct prof_pieces *pieces, prof_id frame, prof_id *index)
{
	struct prof_piece piece = {.function =
					   prof_outermost_of_frame(pieces->files.profile, frame)};

	PROF_TRY(prof_group_of(&pieces->files, frame, 0, &piece.file));
	PROF_TRY(prof_tally_row(&pieces->costs, prof_pair(piece.function, piece.file), index));
	if (*index < pieces->list.count)
		return NULL;
	pieces->counts[piece.function]++;
	return PROF_APPEND(&pieces->list, piece);
}

static prof_error *add_frames_of_stacks(struct prof_pieces *pieces,
					struct prof_selection *selection)
{
	const struct prof_stack_walk *walk;
	prof_error *err = NULL;
	prof_id *found; /* by frame */

	PROF_TRY(prof_selection_walk(&walk, selection));
	PROF_TRY(prof_new_ids(&found, selection->view.profile->frames.count));
	for (size_t row = 0; !err && row < walk->tree.rows.count; row++) {
		prof_id frame = walk->tree.rows.at[row].frame;

		if (found[frame] == PROF_NONE)
			err = find_piece(pieces, frame, &found[frame]);
	}
	free(found);
	return err;
}

/* Code that only makes calls has no cell. */
static prof_error *add_callers(struct prof_pieces *pieces, struct prof_selection *selection)
{
	const struct prof_view *view = &selection->view;
	prof_id index;

	for (size_t i = 0; i < view->call_count; i++)
		PROF_TRY(find_piece(pieces, view->calls[i].site, &index));
	return view->has_stacks ? add_frames_of_stacks(pieces, selection) : NULL;
}

prof_error *prof_pieces_open(struct prof_pieces *pieces, struct prof_selection *selection)
{
	const struct prof_view *view = &selection->view;
	prof_id index;

	*pieces = (struct prof_pieces){.files = prof_grouping_by(view->profile, PROF_BY_FILE),
				       .costs.width = view->event_count};
	PROF_TRY(PROF_NEW(&pieces->counts, view->profile->functions.count));
	for (size_t cell = 0; cell < view->cell_count; cell++) {
		PROF_TRY(find_piece(pieces, prof_view_frame(view, cell), &index));
		prof_add_costs(prof_tally_sums(&pieces->costs, index), prof_view_costs(view, cell),
			       view->event_count);
	}
	return add_callers(pieces, selection);
}

void prof_pieces_close(struct prof_pieces *pieces)
{
	prof_grouping_clear(&pieces->files);
	free(pieces->list.at);
	prof_tally_clear(&pieces->costs);
	free(pieces->counts);
}
