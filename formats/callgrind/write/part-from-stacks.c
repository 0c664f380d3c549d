/*
 * Stacks as a call graph. Each level of a recursion becomes a function of its own (f, f'2, f'3...),
 * so none is on a stack twice, and the calls into it or out of it count no cost twice.
 */
#include "formats/callgrind/write/part.h"

#include "libprof/analysis/calls/graph.h"

static prof_id function_of(const struct prof_view *view, prof_id stack)
{
	return prof_outermost_of_frame(view->profile, view->stacks[stack].frame);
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

prof_error *prof_part_stacks_open(struct prof_part_stacks *stacks, const struct prof_view *view)
{
	prof_id *first_child = NULL, *sibling = NULL;
	uint32_t *active = NULL;
	prof_error *err;

	*stacks = (struct prof_part_stacks){.view = view};
	if ((err = prof_new_ids(&first_child, view->stack_count)) ||
	    (err = prof_new_ids(&sibling, view->stack_count)) ||
	    (err = PROF_NEW(&active, view->profile->functions.count)) ||
	    (err = PROF_NEW(&stacks->levels, view->stack_count)))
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
			count_levels(stacks->levels, view, stack, first_child, sibling, active);
	}
done:
	free(first_child);
	free(sibling);
	free(active);
	return err;
}

void prof_part_stacks_close(struct prof_part_stacks *stacks)
{
	free(stacks->levels);
	prof_stack_tree_clear(&stacks->tree);
}

struct conversion {
	struct prof_part *part;
	const struct prof_view *view;
	const uint32_t *levels;
	struct prof_stack_tree *tree;

	struct prof_tally self; /* by the part's frames */
	struct prof_keys activations, frames;
	PROF_ARRAY(bool) is_called; /* by activation */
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
	if (id == part->own.activations.count) {
		PROF_TRY(PROF_APPEND(&part->own.activations, activation));
		PROF_TRY(PROF_APPEND(&conversion->is_called, false));
	}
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
	return PROF_APPEND(&part->own.frames, place);
}

static struct prof_activation activation_of(const struct conversion *conversion, prof_id stack)
{
	return (struct prof_activation){function_of(conversion->view, stack),
					conversion->levels[stack]};
}

static prof_error *find_innermost(struct conversion *conversion, prof_id stack, prof_id *frame)
{
	return find_frame(conversion, activation_of(conversion, stack),
			  conversion->view->stacks[stack].frame, frame);
}

static prof_error *add_self_costs(struct conversion *conversion, size_t cell)
{
	prof_id frame;

	PROF_TRY(find_innermost(conversion, conversion->view->keys[cell], &frame));
	return prof_tally_add(&conversion->self, frame, prof_view_costs(conversion->view, cell));
}

/*
 * Viewers take a called function's inclusive cost from the calls into it. So where a truncated
 * stack starts at such a function, an unknown caller has to bring in the rest.
 */
static prof_error *add_call(struct conversion *conversion, size_t row, bool outermost)
{
	prof_id stack = conversion->tree->rows.at[row].stack;
	prof_id caller = conversion->view->stacks[stack].caller;
	struct prof_call call = {.count = prof_stack_tree_calls(conversion->tree, row).count};

	if (outermost != (caller == PROF_NONE))
		return NULL;
	PROF_TRY(find_frame(conversion, activation_of(conversion, stack), PROF_NONE, &call.target));

	prof_id callee = conversion->part->own.frames.at[call.target].function;

	if (outermost && !conversion->is_called.at[callee])
		return NULL;
	conversion->is_called.at[callee] = true;
	PROF_TRY(outermost ? find_frame(conversion, (struct prof_activation){PROF_NONE, 1},
					PROF_NONE, &call.site)
			   : find_innermost(conversion, caller, &call.site));
	return prof_part_add_call(conversion->part, call,
				  prof_stack_tree_costs(conversion->tree, row),
				  conversion->view->event_count);
}

static prof_error *convert(struct conversion *conversion, struct prof_range cells)
{
	const struct prof_view *view = conversion->view;

	PROF_TRY(prof_stack_tree_load(conversion->tree, view, cells));
	PROF_TRY(prof_stack_tree_sum(conversion->tree));
	for (size_t cell = cells.first; cell < cells.first + (size_t)cells.count; cell++)
		PROF_TRY(add_self_costs(conversion, cell));
	for (size_t row = 0; row < conversion->self.keys.list.count; row++)
		PROF_TRY(prof_part_add_cell(
			conversion->part, (prof_id)conversion->self.keys.list.at[row],
			prof_tally_sums(&conversion->self, row), view->event_count));
	for (size_t row = 0; row < conversion->tree->rows.count; row++)
		PROF_TRY(add_call(conversion, row, false));
	for (size_t row = 0; row < conversion->tree->rows.count; row++)
		PROF_TRY(add_call(conversion, row, true));
	return NULL;
}

prof_error *prof_part_from_stacks(struct prof_part *part, struct prof_part_stacks *stacks,
				  struct prof_range cells)
{
	struct conversion conversion = {.part = part,
					.view = stacks->view,
					.levels = stacks->levels,
					.tree = &stacks->tree,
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
