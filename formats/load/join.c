#include "formats/load/join.h"

#include "libprof/analysis/diff/matching.h"
#include "libprof/symbols/name.h"

/* Each array is indexed by an id of the joining profile, and gives the builder's. */
struct joiner {
	prof_builder *builder;
	const struct prof_view *view;
	const prof_profile *from;
	prof_id *events, *files, *objects, *functions, *frames, *stacks;
	struct prof_sink name;
};

static struct prof_span text_of(const struct joiner *joiner, prof_id string)
{
	return joiner->from->strings.list.at[string];
}

/* The files or objects of a profile. */
struct paths {
	struct prof_grouping groups;
	PROF_ARRAY(prof_id) strings; /* by group */
};

static prof_error *list_paths(struct paths *paths, const prof_profile *profile, enum prof_by by)
{
	paths->groups = prof_grouping_by(profile, by);
	for (prof_id id = 0; id < profile->frames.count; id++) {
		const struct prof_frame *frame = &profile->frames.at[id];
		prof_id path = by == PROF_BY_FILE ? frame->file
						  : profile->functions.at[frame->function].object;
		prof_id group;

		if (path == PROF_NO_TEXT)
			continue;
		PROF_TRY(prof_group_of(&paths->groups, id, 0, &group));
		if (group == paths->strings.count)
			PROF_TRY(PROF_APPEND(&paths->strings, path));
	}
	return NULL;
}

static prof_error *line_up_paths(prof_id **out, const struct joiner *joiner, enum prof_by by)
{
	struct paths old = {0}, new = {0};
	struct prof_matching matching = {0};
	prof_id *known = NULL;
	prof_error *err;

	if ((err = prof_new_ids(out, joiner->from->strings.list.count)) ||
	    (err = list_paths(&old, joiner->builder->profile, by)) ||
	    (err = list_paths(&new, joiner->from, by)) ||
	    (err = prof_match_groups(&matching, &old.groups, &new.groups)) ||
	    (err = prof_new_ids(&known, matching.count)))
		goto done;
	for (size_t i = 0; i < old.strings.count; i++)
		known[matching.numbers[PROF_OLD][i]] = old.strings.at[i];
	for (size_t i = 0; i < new.strings.count; i++)
		(*out)[new.strings.at[i]] = known[matching.numbers[PROF_NEW][i]];
done:
	free(known);
	prof_matching_clear(&matching);
	prof_grouping_clear(&old.groups);
	prof_grouping_clear(&new.groups);
	free(old.strings.at);
	free(new.strings.at);
	return err;
}

/* A path that lines up with none keeps its text. */
static prof_error *join_path(const struct joiner *joiner, prof_id *paths, prof_id *path)
{
	if (paths[*path] == PROF_NONE)
		PROF_TRY(prof_intern(joiner->builder, text_of(joiner, *path), &paths[*path]));
	*path = paths[*path];
	return NULL;
}

/* Its name loses the suffixes of one build, since it stands for those of all. */
static prof_error *add_function(struct joiner *joiner, struct prof_function function,
				prof_id *joined)
{
	const char *name = prof_name_without(&joiner->name, text_of(joiner, function.name).at,
					     PROF_SUFFIXES_OF_A_BUILD);

	PROF_TRY(prof_intern(joiner->builder, prof_span_of(name), &function.name));
	PROF_TRY(join_path(joiner, joiner->files, &function.file));
	PROF_TRY(join_path(joiner, joiner->objects, &function.object));
	return prof_intern_function(joiner->builder, function.name, function.file, function.object,
				    joined);
}

/* @known has the builder's function for each number of @matching. */
static prof_error *join_outermost(struct joiner *joiner, const struct prof_matching *matching,
				  prof_id *known)
{
	const prof_profile *profile = joiner->builder->profile, *from = joiner->from;

	for (prof_id id = (prof_id)profile->functions.count; id--;)
		known[matching->numbers[PROF_OLD][id]] = profile->functions.at[id].outermost;
	for (prof_id id = 0; id < from->functions.count; id++) {
		prof_id *joined = &known[matching->numbers[PROF_NEW][id]];

		if (*joined == PROF_NONE)
			PROF_TRY(add_function(joiner,
					      from->functions.at[from->functions.at[id].outermost],
					      joined));
		joiner->functions[id] = *joined;
	}
	return NULL;
}

/* So far, Callgrind's f'2 has been given the function f. */
static prof_error *join_deeper_level(struct joiner *joiner, prof_id id)
{
	prof_profile *profile = joiner->builder->profile;
	prof_id *joined = &joiner->functions[id], outermost = *joined, name;
	struct prof_function function = profile->functions.at[outermost];

	PROF_TRY(prof_intern(joiner->builder, text_of(joiner, joiner->from->functions.at[id].name),
			     &name));
	PROF_TRY(prof_intern_function(joiner->builder, name, function.file, function.object,
				      joined));
	profile->functions.at[*joined].outermost = outermost;
	profile->has_recursion_levels = true;
	return NULL;
}

static prof_error *join_functions(struct joiner *joiner)
{
	prof_profile *profile = joiner->builder->profile;
	const prof_profile *from = joiner->from;
	struct prof_matching matching = {0};
	prof_id *known = NULL;
	prof_error *err;

	if (!(err = PROF_NEW(&joiner->functions, from->functions.count)) &&
	    !(err = prof_match_functions(&matching, profile, from)) &&
	    !(err = prof_new_ids(&known, matching.count)))
		err = join_outermost(joiner, &matching, known);
	for (prof_id id = 0; !err && id < from->functions.count; id++) {
		prof_id joined = joiner->functions[id], centre = prof_cost_centre_of(from, id);

		if (from->functions.at[id].outermost != id)
			err = join_deeper_level(joiner, id);
		else if (centre != id && !(err = PROF_COVER(&profile->cost_centres, joined)))
			profile->cost_centres.at[joined] = joiner->functions[centre];
	}
	free(known);
	prof_matching_clear(&matching);
	return err;
}

static prof_error *join_frames(struct joiner *joiner)
{
	PROF_TRY(PROF_NEW(&joiner->frames, joiner->from->frames.count));
	for (size_t id = 0; id < joiner->from->frames.count; id++) {
		struct prof_frame frame = joiner->from->frames.at[id];

		frame.function = joiner->functions[frame.function];
		PROF_TRY(join_path(joiner, joiner->files, &frame.file));
		PROF_TRY((joiner->view->has_stacks ? prof_intern_stack_frame : prof_intern_frame)(
			joiner->builder, frame, &joiner->frames[id]));
	}
	return NULL;
}

static prof_error *join_stacks(struct joiner *joiner)
{
	const struct prof_view *view = joiner->view;

	PROF_TRY(PROF_NEW(&joiner->stacks, view->stack_count));
	for (size_t id = 0; id < view->stack_count; id++) {
		struct prof_stack stack = view->stacks[id];

		PROF_TRY(prof_intern_stack(joiner->builder, joiner->frames[stack.frame],
					   stack.caller == PROF_NONE ? PROF_NONE
								     : joiner->stacks[stack.caller],
					   &joiner->stacks[id]));
	}
	return NULL;
}

static prof_error *join_key(const struct joiner *joiner, size_t cell, prof_id *key)
{
	const struct prof_view *view = joiner->view;
	prof_id labels = PROF_NO_LABELS;

	*key = (view->has_stacks ? joiner->stacks : joiner->frames)[view->keys[cell]];
	PROF_EACH_LABEL(label, joiner->from, prof_view_labels(view, cell))
		PROF_TRY(prof_add_label(joiner->builder, text_of(joiner, label->key),
					text_of(joiner, label->value), &labels));
	return labels == PROF_NO_LABELS ? NULL : prof_label_stack(joiner->builder, labels, key);
}

static prof_error *join_cell(const struct joiner *joiner, size_t cell)
{
	const struct prof_view *view = joiner->view;
	const int64_t *costs = prof_view_costs(view, cell);
	prof_id key;

	if (prof_view_frame(view, cell) == PROF_NOT_DETAILED) {
		for (size_t event = 0; event < view->event_count; event++)
			PROF_TRY(prof_builder_add_unplaced(joiner->builder, joiner->events[event],
							   costs[event]));
		return NULL;
	}
	PROF_TRY(join_key(joiner, cell, &key));
	return prof_builder_add_some(joiner->builder, key, joiner->events, costs,
				     view->event_count);
}

static prof_error *join_call(const struct joiner *joiner, size_t index)
{
	const struct prof_view *view = joiner->view;
	const int64_t *costs = view->call_costs + index * view->event_count;
	struct prof_call call = view->calls[index];

	call.site = joiner->frames[call.site];
	call.target = joiner->frames[call.target];
	PROF_TRY(prof_builder_call(joiner->builder, call, &index));

	int64_t *sums = prof_call_costs(joiner->builder->profile, index);

	for (size_t event = 0; event < view->event_count; event++) {
		int64_t *sum = &sums[joiner->events[event]];

		if (__builtin_add_overflow(*sum, costs[event], sum))
			return prof_overflow();
	}
	return NULL;
}

static prof_error *join_jumps(const struct joiner *joiner, struct prof_range jumps)
{
	for (size_t i = 0; i < jumps.count; i++) {
		struct prof_jump jump = joiner->from->jumps.at[jumps.first + i];

		jump.source = joiner->frames[jump.source];
		jump.target = joiner->frames[jump.target];
		PROF_TRY(prof_builder_jump(joiner->builder, jump));
	}
	return NULL;
}

static prof_error *join(struct joiner *joiner)
{
	const struct prof_view *view = joiner->view;

	PROF_TRY(PROF_NEW(&joiner->events, view->event_count));
	for (size_t i = 0; i < view->event_count; i++)
		joiner->events[i] = prof_find_event(joiner->builder->profile,
						    prof_span_of(joiner->from->events.at[i].name));
	PROF_TRY(line_up_paths(&joiner->files, joiner, PROF_BY_FILE));
	PROF_TRY(line_up_paths(&joiner->objects, joiner, PROF_BY_OBJECT));
	PROF_TRY(join_functions(joiner));
	PROF_TRY(join_frames(joiner));
	PROF_TRY(join_stacks(joiner));
	for (size_t cell = 0; cell < view->cell_count; cell++)
		PROF_TRY(join_cell(joiner, cell));
	for (size_t call = 0; call < view->call_count; call++)
		PROF_TRY(join_call(joiner, call));
	for (size_t slice = 0; slice < view->slices.count; slice++)
		PROF_TRY(join_jumps(joiner, prof_slice_snapshot(view, slice)->jumps));
	return NULL;
}

prof_error *prof_join_costs(prof_builder *builder, const struct prof_view *view)
{
	struct joiner joiner = {builder, view, .from = view->profile};
	prof_error *err = join(&joiner);

	free(joiner.events);
	free(joiner.files);
	free(joiner.objects);
	free(joiner.functions);
	free(joiner.frames);
	free(joiner.stacks);
	return prof_sink_close(&joiner.name, err);
}
