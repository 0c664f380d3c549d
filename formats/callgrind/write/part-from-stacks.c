/*
 * Stacks as a call graph. Each level of a recursion becomes a function of its own (f, f'2, f'3...),
 * so none is on a stack twice, and the calls into it or out of it count no cost twice.
 */
#include "formats/callgrind/write/part.h"

static prof_id function_of(const struct prof_view *view, prof_id stack)
{
	const prof_profile *profile = view->profile;

	return profile->functions.at[profile->frames.at[view->stacks[stack].frame].function]
		.outermost;
}

/* Walk the tree of stacks below @root, counting in @active the functions that are on the way. */
static void count_levels(uint32_t *levels, const struct prof_view *view, prof_id root,
			 prof_id *next_child, const prof_id *sibling, uint32_t *active)
{
	levels[root] = ++active[function_of(view, root)];
	for (prof_id stack = root; stack != PROF_NONE;) {
		prof_id child = next_child[stack];

		if (child == PROF_NONE) {
			active[function_of(view, stack)]--;
			stack = view->stacks[stack].caller;
		} else {
			next_child[stack] = sibling[child];
			levels[child] = ++active[function_of(view, child)];
			stack = child;
		}
	}
}

prof_error *prof_stack_levels(uint32_t **out, const struct prof_view *view)
{
	prof_id *first_child = NULL, *sibling = NULL;
	uint32_t *active = NULL;
	prof_error *err;

	*out = NULL;
	if ((err = prof_new_ids(&first_child, view->stack_count)) ||
	    (err = prof_new_ids(&sibling, view->stack_count)) ||
	    (err = PROF_NEW(&active, view->profile->functions.count)) ||
	    (err = PROF_NEW(out, view->stack_count)))
		goto done;
	for (prof_id stack = 0; stack < view->stack_count; stack++) {
		prof_id caller = view->stacks[stack].caller;

		if (caller != PROF_NONE) {
			sibling[stack] = first_child[caller];
			first_child[caller] = stack;
		}
	}
	for (prof_id stack = 0; stack < view->stack_count; stack++) {
		if (view->stacks[stack].caller == PROF_NONE)
			count_levels(*out, view, stack, first_child, sibling, active);
	}
done:
	free(first_child);
	free(sibling);
	free(active);
	return err;
}

struct folder {
	struct prof_part *part;
	const struct prof_view *view;
	const uint32_t *levels;

	/* The stacks that the cells use, each after its caller, with their inclusive costs. */
	struct prof_tally stacks;
	PROF_ARRAY(prof_id) path;

	struct prof_tally self; /* by the part's frames */
	struct prof_keys activations, frames;
	PROF_ARRAY(bool) is_called; /* by activation */
};

/* The part's frame for the profile's @frame in @activation; for PROF_NONE, its entry. */
static prof_error *find_frame(struct folder *folder, struct prof_activation activation,
			      prof_id frame, prof_id *found)
{
	const prof_profile *profile = folder->view->profile;
	struct prof_part *part = folder->part;
	struct prof_frame place = {0};
	prof_id id;

	PROF_TRY(prof_keys_add(&folder->activations,
			       prof_pair(activation.function, activation.level), &id));
	if (id == part->own.activations.count) {
		PROF_TRY(PROF_APPEND(&part->own.activations, activation));
		PROF_TRY(PROF_APPEND(&folder->is_called, false));
	}
	/* The address of a pruned node is only the number of places that it stands for. */
	if (activation.function == PROF_BELOW_THRESHOLD)
		frame = PROF_NONE;
	PROF_TRY(prof_keys_add(&folder->frames, prof_pair(id, frame), found));
	if (*found < part->own.frames.count)
		return NULL;
	if (frame != PROF_NONE)
		place = profile->frames.at[frame];
	else if (activation.function != PROF_NONE)
		place.file = profile->functions.at[activation.function].file;
	place.function = id;
	return PROF_APPEND(&part->own.frames, place);
}

static struct prof_activation activation_of(const struct folder *folder, prof_id stack)
{
	return (struct prof_activation){function_of(folder->view, stack), folder->levels[stack]};
}

static prof_error *find_innermost(struct folder *folder, prof_id stack, prof_id *frame)
{
	return find_frame(folder, activation_of(folder, stack), folder->view->stacks[stack].frame,
			  frame);
}

static prof_error *add_stack(struct folder *folder, prof_id stack, const int64_t *costs)
{
	prof_id frame, row;

	for (prof_id at = stack;
	     at != PROF_NONE && prof_keys_find(&folder->stacks.keys, at) == PROF_NONE;
	     at = folder->view->stacks[at].caller)
		PROF_TRY(PROF_APPEND(&folder->path, at));
	while (folder->path.count)
		PROF_TRY(prof_tally_row(&folder->stacks, folder->path.at[--folder->path.count],
					&row));
	PROF_TRY(prof_tally_add(&folder->stacks, stack, costs));
	PROF_TRY(find_innermost(folder, stack, &frame));
	return prof_tally_add(&folder->self, frame, costs);
}

static void add_to_callers(struct folder *folder)
{
	const struct prof_tally *stacks = &folder->stacks;

	for (size_t row = stacks->keys.list.count; row--;) {
		prof_id caller = folder->view->stacks[stacks->keys.list.at[row]].caller;

		if (caller != PROF_NONE)
			prof_add_costs(
				prof_tally_sums(stacks, prof_keys_find(&stacks->keys, caller)),
				prof_tally_sums(stacks, row), stacks->width);
	}
}

/*
 * Viewers take a called function's inclusive cost from the calls into it. So where a truncated
 * stack starts at such a function, an unknown caller has to bring in the rest.
 */
static prof_error *add_call(struct folder *folder, size_t row, bool outermost)
{
	prof_id stack = (prof_id)folder->stacks.keys.list.at[row];
	prof_id caller = folder->view->stacks[stack].caller;
	struct prof_call call = {0};

	if (outermost != (caller == PROF_NONE))
		return NULL;
	PROF_TRY(find_frame(folder, activation_of(folder, stack), PROF_NONE, &call.target));

	prof_id callee = folder->part->own.frames.at[call.target].function;

	if (outermost && !folder->is_called.at[callee])
		return NULL;
	folder->is_called.at[callee] = true;
	PROF_TRY(outermost ? find_frame(folder, (struct prof_activation){PROF_NONE, 1}, PROF_NONE,
					&call.site)
			   : find_innermost(folder, caller, &call.site));
	return prof_part_add_call(folder->part, call, prof_tally_sums(&folder->stacks, row),
				  folder->stacks.width);
}

static prof_error *fold(struct folder *folder, struct prof_range cells)
{
	const struct prof_view *view = folder->view;

	for (size_t cell = cells.first; cell < cells.first + (size_t)cells.count; cell++)
		PROF_TRY(add_stack(folder, view->keys[cell], prof_view_costs(view, cell)));
	add_to_callers(folder);
	for (size_t row = 0; row < folder->self.keys.list.count; row++)
		PROF_TRY(prof_part_add_cell(folder->part, (prof_id)folder->self.keys.list.at[row],
					    prof_tally_sums(&folder->self, row),
					    view->event_count));
	for (size_t row = 0; row < folder->stacks.keys.list.count; row++)
		PROF_TRY(add_call(folder, row, false));
	for (size_t row = 0; row < folder->stacks.keys.list.count; row++)
		PROF_TRY(add_call(folder, row, true));
	return NULL;
}

prof_error *prof_part_from_stacks(struct prof_part *part, const struct prof_view *view,
				  const uint32_t *levels, struct prof_range cells)
{
	struct folder folder = {.part = part,
				.view = view,
				.levels = levels,
				.stacks.width = view->event_count,
				.self.width = view->event_count};
	prof_error *err = fold(&folder, cells);

	for (size_t i = 0; i < part->own.calls.count; i++)
		part->own.calls.at[i].count = 1;
	prof_part_use_own(part);
	part->frames = part->own.frames.at;
	part->activations = part->own.activations.at;
	prof_tally_clear(&folder.stacks);
	prof_tally_clear(&folder.self);
	prof_keys_clear(&folder.activations);
	prof_keys_clear(&folder.frames);
	free(folder.path.at);
	free(folder.is_called.at);
	return err;
}
