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

/* Code that only makes calls has no cell. */
static prof_error *add_callers(struct prof_pieces *pieces, struct prof_selection *selection)
{
	const struct prof_view *view = &selection->view;
	const struct prof_stack_walk *walk;
	prof_id index;

	for (size_t i = 0; i < view->call_count; i++)
		PROF_TRY(find_piece(pieces, view->calls[i].site, &index));
	if (!view->has_stacks)
		return NULL;
	PROF_TRY(prof_selection_walk(&walk, selection));
	for (size_t i = 0; i < walk->count; i++)
		PROF_TRY(find_piece(pieces, view->stacks[walk->stacks[i]].frame, &index));
	return NULL;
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
