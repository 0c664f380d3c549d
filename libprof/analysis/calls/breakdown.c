#include "libprof/analysis/calls/breakdown.h"

#include "libprof/base/number.h"

prof_error *prof_breakdown_open(struct prof_breakdown *breakdown, const struct prof_view *view,
				enum prof_by by)
{
	size_t width = view->event_count;
	PROF_ARRAY(int64_t) self = {0};
	prof_error *err = PROF_RESERVE(&self, width);

	*breakdown = (struct prof_breakdown){.groups = prof_grouping_by(view->profile, by)};
	for (size_t i = 0; !err && i < view->slices.count; i++) {
		struct prof_slice slice = view->slices.at[i];
		size_t end = (size_t)slice.cells.first + slice.cells.count;
		prof_id group;

		for (size_t cell = slice.cells.first; !err && cell < end; cell++) {
			if (!(err = prof_group_of_cell(&breakdown->groups, view, cell,
						       slice.snapshot, &group)) &&
			    !(err = PROF_EXTEND(&self, breakdown->groups.count * width, 0)))
				err = prof_add_costs_checked(self.at + group * width,
							     prof_view_costs(view, cell), width);
		}
	}
	breakdown->self = self.at;
	return err;
}

bool prof_is_lower_bound(const struct prof_breakdown *breakdown, size_t group)
{
	size_t width = breakdown->groups.profile->events.count;

	return breakdown->ceilings && memcmp(prof_breakdown_ceiling(breakdown, group),
					     breakdown->inclusive + group * width,
					     width * sizeof *breakdown->ceilings) != 0;
}

prof_error *prof_groups_of_functions(prof_id **out, const struct prof_breakdown *functions)
{
	const struct prof_grouping *groups = &functions->groups;

	PROF_TRY(prof_new_ids(out, groups->profile->functions.count));
	for (prof_id group = 0; group < groups->count; group++)
		(*out)[prof_group_function(groups, group)] = group;
	return NULL;
}

prof_error *prof_breakdown_complete_rows(struct prof_breakdown *breakdown, size_t known,
					 size_t event_count)
{
	size_t length = breakdown->groups.count * event_count;

	if (breakdown->groups.count > known) {
		int64_t *self = reallocarray(breakdown->self, length, sizeof *self);

		if (!self)
			return prof_no_memory();
		memset(self + known * event_count, 0,
		       (length - known * event_count) * sizeof *self);
		breakdown->self = self;
	}
	return PROF_NEW(&breakdown->inclusive, length);
}

static prof_error *count_calls_of_stacks(struct prof_breakdown *functions,
					 const struct prof_view *view)
{
	prof_id group;

	PROF_TRY(PROF_NEW(&functions->call_counts, functions->groups.count));
	for (size_t cell = 0; cell < view->cell_count; cell++) {
		PROF_TRY(prof_group_of(&functions->groups, prof_view_frame(view, cell),
				       view->slices.at[0].snapshot, &group));
		functions->call_counts[group] += view->cell_calls[cell].count;
	}
	return NULL;
}

prof_error *prof_include_from_stacks(struct prof_breakdown *breakdown,
				     const struct prof_stack_walk *walk)
{
	const struct prof_stack_tree *tree = &walk->tree;
	const struct prof_view *view = tree->view;
	size_t known = breakdown->groups.count;
	prof_id *groups, *counted = NULL;
	prof_error *err = prof_new_ids(&groups, view->profile->frames.count);

	for (size_t row = 0; !err && row < tree->rows.count; row++) {
		prof_id frame = tree->rows.at[row].frame;

		if (groups[frame] == PROF_NONE)
			err = prof_group_of(&breakdown->groups, frame, view->slices.at[0].snapshot,
					    &groups[frame]);
	}
	if (!err && !(err = prof_breakdown_complete_rows(breakdown, known, view->event_count)))
		err = PROF_NEW(&counted, breakdown->groups.count);
	for (size_t row = 0; !err && row < tree->rows.count; row++) {
		prof_id group = groups[tree->rows.at[row].frame];
		int64_t *sums = breakdown->inclusive + group * view->event_count;

		/* The rounding of the calls to a function is part of its callers' costs only. */
		if (tree->calls && row >= counted[group])
			sums[0] -= tree->calls[row].rounding;
		err = prof_stack_walk_count(walk, row, sums, &counted[group]);
	}
	if (!err && view->cell_calls && breakdown->groups.by == PROF_BY_FUNCTION)
		err = count_calls_of_stacks(breakdown, view);
	free(counted);
	free(groups);
	return err;
}

prof_error *prof_include_nothing(struct prof_breakdown *breakdown, size_t event_count)
{
	size_t count = breakdown->groups.count;

	PROF_TRY(prof_breakdown_complete_rows(breakdown, count, event_count));
	prof_add_costs(breakdown->inclusive, breakdown->self, count * event_count);
	if (breakdown->groups.by != PROF_BY_FUNCTION)
		return NULL;
	PROF_TRY(PROF_NEW(&breakdown->cycles, count));
	return PROF_NEW(&breakdown->call_counts, count);
}

void prof_breakdown_close(struct prof_breakdown *breakdown)
{
	prof_grouping_clear(&breakdown->groups);
	free(breakdown->self);
	free(breakdown->inclusive);
	free(breakdown->call_counts);
	free(breakdown->cycles);
	free(breakdown->cycle_costs);
	free(breakdown->ceilings);
	free(breakdown->node_groups);
	free(breakdown->is_signed);
	*breakdown = (struct prof_breakdown){0};
}
