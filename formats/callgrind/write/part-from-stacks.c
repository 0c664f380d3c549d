/*
 * Stacks as a call graph. Each level of a recursion becomes a function of its own (f, f'2, f'3...),
 * so none is on a stack twice, and the calls into it or out of it count no cost twice.
 */
#include "formats/callgrind/write/part.h"

#include "libprof/analysis/calls/graph.h"
#include "libprof/analysis/calls/stack-walk.h"

/* Calls are looked up so many at once. */
#define BATCH 64

static prof_error *count_levels(uint32_t *levels, const struct prof_stack_walk *walk)
{
	const prof_profile *profile = walk->tree.view->profile;
	const struct prof_stack_row *rows = walk->tree.rows.at;
	uint32_t *active = NULL; /* how often each function is on the way to the row at hand */
	prof_id *functions;

	PROF_TRY(prof_functions_of_frames(&functions, profile));

	prof_error *err = PROF_NEW(&active, profile->functions.count);

	for (prof_id row = 0; !err && row < walk->tree.rows.count; row++) {
		for (prof_id done = row - 1; done != rows[row].parent; done = rows[done].parent)
			active[functions[rows[done].frame]]--;
		levels[rows[row].stack] = ++active[functions[rows[row].frame]];
	}
	free(active);
	free(functions);
	return err;
}

prof_error *prof_part_stacks_open(struct prof_part_stacks *stacks, const struct prof_view *view)
{
	struct prof_stack_walk walk;
	prof_error *err;

	*stacks = (struct prof_part_stacks){.view = view};
	if (!(err = prof_stack_walk_open(&walk, view)) &&
	    !(err = PROF_EXTEND(&stacks->first_level, view->profile->frames.count, 0xff)) &&
	    !(err = PROF_NEW(&stacks->levels, view->stack_count)))
		err = count_levels(stacks->levels, &walk);
	prof_stack_walk_close(&walk);
	return err;
}

void prof_part_stacks_close(struct prof_part_stacks *stacks)
{
	free(stacks->levels);
	free(stacks->first_level.at);
	prof_stack_tree_clear(&stacks->tree);
}

struct conversion {
	struct prof_part *part;
	const struct prof_view *view;
	const uint32_t *levels;
	struct prof_stack_tree *tree;
	struct prof_part_frames *first_level;

	struct prof_tally self; /* by the part's frames */
	struct prof_keys activations, frames;
	PROF_ARRAY(bool) is_called; /* by the part's frames */
};

/* The part's frame for the profile's @frame in @activation; for PROF_NONE, its entry. */
static prof_error *find_frame(struct conversion *conversion, struct prof_activation activation,
			      prof_id frame, prof_id *found)
{
	const prof_profile *profile = conversion->view->profile;
	struct prof_part *part = conversion->part;
	struct prof_frame place = {0};
	prof_id id;

	PROF_TRY(prof_keys_add(&conversion->activations,
			       prof_pair(activation.function, activation.level), &id));
	if (id == part->own.activations.count)
		PROF_TRY(PROF_APPEND(&part->own.activations, activation));
	/* The address of a pruned node is only the number of places that it stands for. */
	if (activation.function == PROF_BELOW_THRESHOLD)
		frame = PROF_NONE;
	PROF_TRY(prof_keys_add(&conversion->frames, prof_pair(id, frame), found));
	if (*found < part->own.frames.count)
		return NULL;
	if (frame != PROF_NONE)
		place = profile->frames.at[frame];
	else if (activation.function != PROF_NONE)
		place.file = profile->functions.at[activation.function].file;
	place.function = id;
	PROF_TRY(PROF_APPEND(&conversion->is_called, false));
	return PROF_APPEND(&part->own.frames, place);
}

/* The part's frame for the innermost one of @row, or else for the entry of its function. */
static prof_error *find_frame_of_row(struct conversion *conversion, prof_id row, bool is_entry,
				     prof_id *found)
{
	struct prof_stack_row at = conversion->tree->rows.at[row];
	uint32_t level = conversion->levels[at.stack];
	struct prof_part_frames unknown = {PROF_NONE, PROF_NONE};
	struct prof_part_frames *frames =
		level == 1 ? &conversion->first_level[at.frame] : &unknown;
	prof_id *known = is_entry ? &frames->entry : &frames->own;

	if (*known == PROF_NONE) {
		struct prof_activation activation = {
			prof_outermost_of_frame(conversion->view->profile, at.frame), level};

		PROF_TRY(
			find_frame(conversion, activation, is_entry ? PROF_NONE : at.frame, known));
	}
	*found = *known;
	return NULL;
}

static prof_error *add_self_costs(struct conversion *conversion, size_t cell)
{
	prof_id frame;

	PROF_TRY(find_frame_of_row(conversion, prof_row_of_cell(conversion->tree, cell), false,
				   &frame));
	return prof_tally_add(&conversion->self, frame, prof_view_costs(conversion->view, cell));
}

static prof_error *add_call(struct conversion *conversion, prof_id row, struct prof_call call)
{
	call.count = prof_stack_tree_calls(conversion->tree, row).count;
	return prof_part_add_call(conversion->part, call,
				  prof_stack_tree_costs(conversion->tree, row),
				  conversion->view->event_count);
}

/* The calls to the rows from @first up to @end. */
static prof_error *add_calls(struct conversion *conversion, prof_id first, prof_id end)
{
	const struct prof_stack_row *rows = conversion->tree->rows.at;
	struct prof_call calls[BATCH], *call = calls;

	for (prof_id row = first; row < end; row++) {
		if (rows[row].parent == PROF_NONE)
			continue;
		PROF_TRY(find_frame_of_row(conversion, row, true, &call->target));
		PROF_TRY(find_frame_of_row(conversion, rows[row].parent, false, &call->site));
		conversion->is_called.at[call++->target] = true;
	}
	prof_part_fetch_calls(conversion->part, calls, (size_t)(call - calls),
			      conversion->view->event_count);
	call = calls;
	for (prof_id row = first; row < end; row++) {
		if (rows[row].parent != PROF_NONE)
			PROF_TRY(add_call(conversion, row, *call++));
	}
	return NULL;
}

/*
 * Viewers take a called function's inclusive cost from the calls into it. So where a truncated
 * stack starts at such a function, an unknown caller has to bring in the rest.
 */
static prof_error *add_unknown_caller(struct conversion *conversion, prof_id row)
{
	struct prof_call call = {0};

	PROF_TRY(find_frame_of_row(conversion, row, true, &call.target));
	if (!conversion->is_called.at[call.target])
		return NULL;
	PROF_TRY(find_frame(conversion, (struct prof_activation){PROF_NONE, 1}, PROF_NONE,
			    &call.site));
	return add_call(conversion, row, call);
}

static prof_error *convert(struct conversion *conversion, struct prof_range cells)
{
	const struct prof_view *view = conversion->view;
	struct prof_stack_tree *tree = conversion->tree;

	for (size_t row = 0; row < tree->rows.count; row++)
		conversion->first_level[tree->rows.at[row].frame] =
			(struct prof_part_frames){PROF_NONE, PROF_NONE};
	PROF_TRY(prof_stack_tree_load(tree, view, cells));
	PROF_TRY(prof_stack_tree_sum(tree));
	for (size_t cell = cells.first; cell < cells.first + (size_t)cells.count; cell++)
		PROF_TRY(add_self_costs(conversion, cell));
	for (size_t row = 0; row < conversion->self.keys.list.count; row++)
		PROF_TRY(prof_part_add_cell(
			conversion->part, (prof_id)conversion->self.keys.list.at[row],
			prof_tally_sums(&conversion->self, row), view->event_count));
	for (size_t row = 0; row < tree->rows.count; row += BATCH)
		PROF_TRY(add_calls(conversion, (prof_id)row,
				   (prof_id)PROF_MIN(row + BATCH, tree->rows.count)));
	for (prof_id row = 0; row < tree->rows.count; row++) {
		if (tree->rows.at[row].parent == PROF_NONE)
			PROF_TRY(add_unknown_caller(conversion, row));
	}
	return prof_part_sort_calls(conversion->part, view->event_count);
}

prof_error *prof_part_from_stacks(struct prof_part *part, struct prof_part_stacks *stacks,
				  struct prof_range cells)
{
	struct conversion conversion = {.part = part,
					.view = stacks->view,
					.levels = stacks->levels,
					.tree = &stacks->tree,
					.first_level = stacks->first_level.at,
					.self.width = stacks->view->event_count};
	prof_error *err = convert(&conversion, cells);

	prof_part_use_own(part);
	part->frames = part->own.frames.at;
	part->activations = part->own.activations.at;
	prof_tally_clear(&conversion.self);
	prof_keys_clear(&conversion.activations);
	prof_keys_clear(&conversion.frames);
	free(conversion.is_called.at);
	return err;
}
