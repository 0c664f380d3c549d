#include "formats/callgrind/write/part.h"

#include "libprof/analysis/calls/lists.h"

prof_error *prof_part_add_cell(struct prof_part *part, prof_id frame, const int64_t *costs,
			       size_t width)
{
	PROF_TRY(PROF_APPEND(&part->own.keys, frame));
	PROF_TRY(PROF_RESERVE(&part->own.costs, width));
	memcpy(part->own.costs.at + part->own.costs.count, costs, width * sizeof *costs);
	part->own.costs.count += width;
	return NULL;
}

static prof_error *add_count(int64_t *sum, int64_t count)
{
	return prof_add_costs_checked(sum, &count, 1);
}

prof_error *prof_part_add_call(struct prof_part *part, struct prof_call call, const int64_t *costs,
			       size_t width)
{
	prof_id id;

	PROF_TRY(prof_keys_add(&part->own.call_ends, prof_pair(call.site, call.target), &id));
	if (id == part->own.calls.count)
		PROF_TRY(PROF_APPEND(&part->own.calls, call));
	else
		PROF_TRY(add_count(&part->own.calls.at[id].count, call.count));
	PROF_TRY(PROF_EXTEND(&part->own.call_costs, (id + (size_t)1) * width, 0));
	return prof_add_costs_checked(part->own.call_costs.at + id * width, costs, width);
}

void prof_part_fetch_calls(const struct prof_part *part, const struct prof_call *calls,
			   size_t count, size_t width)
{
	const struct prof_keys *ends = &part->own.call_ends;

	for (size_t i = 0; i < count; i++)
		prof_keys_fetch(ends, prof_pair(calls[i].site, calls[i].target));
	for (size_t i = 0; i < count; i++) {
		prof_id id = prof_keys_guess(ends, prof_pair(calls[i].site, calls[i].target));

		if (id == PROF_NONE)
			continue;
		prof_fetch(&part->own.calls.at[id]);
		prof_fetch_bytes(part->own.call_costs.at + id * width, width * sizeof(int64_t));
	}
}

/* Functions are written as they are first met among the cells, and then among the callers. */
static prof_error *list_calls(struct prof_lists *by_caller, const struct prof_part *part)
{
	const struct prof_frame *frames = part->own.frames.at;
	struct prof_numbering functions = {0};
	prof_id *callers, unused;
	prof_error *err = PROF_NEW(&callers, part->own.calls.count);

	for (size_t i = 0; !err && i < part->own.keys.count; i++)
		err = prof_numbering_add(&functions, frames[part->own.keys.at[i]].function,
					 &unused);
	for (size_t i = 0; !err && i < part->own.calls.count; i++)
		err = prof_numbering_add(&functions, frames[part->own.calls.at[i].site].function,
					 &callers[i]);
	if (!err)
		err = prof_lists_fill(by_caller, functions.list.count, callers,
				      part->own.calls.count);
	prof_numbering_clear(&functions);
	free(callers);
	return err;
}

prof_error *prof_part_sort_calls(struct prof_part *part, size_t width)
{
	size_t count = part->own.calls.count;
	struct prof_lists by_caller = {0};
	struct prof_call *calls = NULL;
	int64_t *costs = NULL;
	prof_error *err;

	prof_keys_clear(&part->own.call_ends);
	if ((err = list_calls(&by_caller, part)) || (err = PROF_NEW(&calls, count)) ||
	    (err = PROF_NEW(&costs, count * width))) {
		free(calls);
		goto done;
	}
	for (size_t i = 0; i < count; i++) {
		calls[i] = part->own.calls.at[by_caller.items[i]];
		prof_add_costs(costs + i * width,
			       part->own.call_costs.at + by_caller.items[i] * width, width);
	}
	free(part->own.calls.at);
	free(part->own.call_costs.at);
	part->own.calls.at = calls;
	part->own.call_costs.at = costs;
done:
	prof_lists_clear(&by_caller);
	return err;
}

void prof_part_use_own(struct prof_part *part)
{
	part->keys = part->own.keys.at;
	part->rows = (struct prof_cost_rows){.costs = part->own.costs.at};
	part->cell_count = part->own.keys.count;
	part->calls = part->own.calls.at;
	part->call_costs = part->own.call_costs.at;
	part->call_count = part->own.calls.count;
	part->jumps = part->own.jumps.at;
	part->jump_count = part->own.jumps.count;
}

/* Jumps belong to the code as it was recorded, and say nothing of a share of it. */
static struct prof_range jumps_of(const struct prof_export *job, size_t slice)
{
	return prof_export_is_reshaped(job) ? (struct prof_range){0}
					    : prof_export_snapshot(job, slice)->jumps;
}

static void borrow_slice(struct prof_part *part, const struct prof_export *job, size_t index)
{
	const struct prof_view *view = &job->view;
	const struct prof_slice *slice = &view->slices.at[index];
	struct prof_range jumps = jumps_of(job, index);

	if ((part->cell_count = slice->cells.count)) {
		part->keys = view->keys + slice->cells.first;
		part->rows = prof_cost_rows_from(view->rows, slice->cells.first, view->event_count);
	}
	if ((part->call_count = slice->calls.count)) {
		part->calls = view->calls + slice->calls.first;
		part->call_costs = view->call_costs + slice->calls.first * view->event_count;
	}
	if ((part->jump_count = jumps.count))
		part->jumps = job->profile->jumps.at + jumps.first;
}

/* What finds the cell or jump that an addition goes to. */
struct merger {
	struct prof_part *sum;
	size_t width;
	prof_id *cell_of_frame;
	struct prof_keys jump_ends;
	PROF_ARRAY(prof_id) jump_of_ends; /* two for each: unconditional, and conditional */
};

static prof_error *merge_cell(struct merger *merger, prof_id frame, const int64_t *costs)
{
	prof_id *cell = &merger->cell_of_frame[frame];

	if (*cell != PROF_NONE) {
		prof_add_costs(merger->sum->own.costs.at + *cell * merger->width, costs,
			       merger->width);
		return NULL;
	}
	*cell = (prof_id)merger->sum->own.keys.count;
	return prof_part_add_cell(merger->sum, frame, costs, merger->width);
}

static prof_error *merge_jump(struct merger *merger, struct prof_jump jump)
{
	prof_id ends;

	PROF_TRY(prof_keys_add(&merger->jump_ends, prof_pair(jump.source, jump.target), &ends));
	PROF_TRY(PROF_EXTEND(&merger->jump_of_ends, 2 * (ends + (size_t)1), 0xff));

	prof_id *id = &merger->jump_of_ends.at[2 * (size_t)ends + (jump.executed != 0)];

	if (*id == PROF_NONE) {
		*id = (prof_id)merger->sum->own.jumps.count;
		return PROF_APPEND(&merger->sum->own.jumps, jump);
	}
	PROF_TRY(add_count(&merger->sum->own.jumps.at[*id].taken, jump.taken));
	return add_count(&merger->sum->own.jumps.at[*id].executed, jump.executed);
}

static prof_error *merge_slice(struct merger *merger, const struct prof_export *job, size_t index)
{
	struct prof_part slice = {0};
	size_t width = merger->width;

	borrow_slice(&slice, job, index);
	for (size_t i = 0; i < slice.cell_count; i++)
		PROF_TRY(merge_cell(merger, slice.keys[i], prof_cost_row(slice.rows, i, width)));
	for (size_t i = 0; i < slice.call_count; i++)
		PROF_TRY(prof_part_add_call(merger->sum, slice.calls[i],
					    slice.call_costs + i * width, width));
	for (size_t i = 0; i < slice.jump_count; i++)
		PROF_TRY(merge_jump(merger, slice.jumps[i]));
	return NULL;
}

prof_error *prof_part_from_calls(struct prof_part *part, const struct prof_export *job,
				 struct prof_range slices)
{
	part->frames = job->profile->frames.at;
	if (slices.count == 1) {
		borrow_slice(part, job, slices.first);
		return NULL;
	}

	struct merger merger = {.sum = part, .width = job->view.event_count};
	prof_error *err = prof_new_ids(&merger.cell_of_frame, job->profile->frames.count);

	for (size_t i = 0; i < slices.count && !err; i++)
		err = merge_slice(&merger, job, slices.first + i);
	prof_part_use_own(part);
	free(merger.cell_of_frame);
	prof_keys_clear(&merger.jump_ends);
	free(merger.jump_of_ends.at);
	return err;
}

void prof_part_clear(struct prof_part *part)
{
	free(part->own.frames.at);
	free(part->own.activations.at);
	free(part->own.keys.at);
	free(part->own.costs.at);
	free(part->own.calls.at);
	free(part->own.call_costs.at);
	free(part->own.jumps.at);
	prof_keys_clear(&part->own.call_ends);
	*part = (struct prof_part){0};
}
