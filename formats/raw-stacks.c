#include "formats/raw-stacks.h"

/* The frames of number N are frames.ids.at[starts.at[N]] up to the start of the next. */
struct names {
	struct prof_frame_list frames;
	PROF_ARRAY(size_t) starts;
};

prof_error *prof_raw_stacks_push(struct prof_raw_stacks *stacks, uint64_t number)
{
	if (stacks->open.count == PROF_MOST_FRAMES)
		return prof_stack_too_deep();
	return PROF_APPEND(&stacks->open, number);
}

prof_error *prof_raw_stacks_add_labelled(struct prof_raw_stacks *stacks, const int64_t *costs,
					 prof_id number)
{
	prof_id node = PROF_NONE;

	while (stacks->open.count) {
		prof_id id;

		PROF_TRY(prof_keys_add(&stacks->numbers, stacks->open.at[--stacks->open.count],
				       &id));
		PROF_TRY(prof_keys_add(&stacks->nodes, prof_pair(node, id), &node));
	}
	return prof_tally_add(&stacks->costs, prof_pair(number, node), costs);
}

prof_error *prof_raw_stacks_add(struct prof_raw_stacks *stacks, const int64_t *costs)
{
	return prof_raw_stacks_add_labelled(stacks, costs, 0);
}

static prof_error *name_numbers(const struct prof_raw_stacks *stacks, prof_naming_fn *name,
				void *data, struct names *names)
{
	for (size_t i = 0; i < stacks->numbers.list.count; i++) {
		PROF_TRY(PROF_APPEND(&names->starts, names->frames.ids.count));
		PROF_TRY(name(data, stacks->numbers.list.at[i], &names->frames));
	}
	return PROF_APPEND(&names->starts, names->frames.ids.count);
}

static prof_error *intern_nodes(const struct prof_raw_stacks *stacks, prof_builder *builder,
				const struct names *names, prof_id *stack_of_node)
{
	for (size_t node = 0; node < stacks->nodes.list.count; node++) {
		prof_id caller = (prof_id)(stacks->nodes.list.at[node] >> 32);
		const size_t *start = &names->starts.at[(prof_id)stacks->nodes.list.at[node]];
		prof_id stack = caller == PROF_NONE ? PROF_NONE : stack_of_node[caller];

		for (size_t i = start[1]; i-- > start[0];)
			PROF_TRY(
				prof_intern_stack(builder, names->frames.ids.at[i], stack, &stack));
		stack_of_node[node] = stack;
	}
	return NULL;
}

static prof_error *charge_row(const struct prof_tally *costs, size_t row, prof_builder *builder,
			      const prof_id *events, prof_id stack)
{
	for (size_t column = 0; column < costs->width; column++) {
		if (events[column] != PROF_NONE)
			PROF_TRY(prof_builder_add_one(builder, stack, events[column],
						      prof_tally_sums(costs, row)[column]));
	}
	return NULL;
}

static prof_error *charge_nodes(const struct prof_raw_stacks *stacks, prof_builder *builder,
				const prof_id *events, const prof_id *stack_of_node)
{
	const struct prof_tally *costs = &stacks->costs;

	for (size_t row = 0; row < costs->keys.list.count; row++) {
		prof_id node = (prof_id)costs->keys.list.at[row];
		prof_id labels = (prof_id)(costs->keys.list.at[row] >> 32);
		prof_id stack = node == PROF_NONE ? PROF_NONE : stack_of_node[node];

		if (stack == PROF_NONE)
			PROF_TRY(prof_intern_frames(builder, NULL, 0, &stack));
		if (labels)
			PROF_TRY(prof_label_stack(builder, stacks->labels.at[labels - 1], &stack));
		PROF_TRY(charge_row(costs, row, builder, events, stack));
	}
	return NULL;
}

prof_error *prof_add_stack_tally(prof_builder *builder, const struct prof_tally *costs,
				 const prof_id *events)
{
	for (size_t row = 0; row < costs->keys.list.count; row++)
		PROF_TRY(
			charge_row(costs, row, builder, events, (prof_id)costs->keys.list.at[row]));
	return NULL;
}

prof_error *prof_raw_stacks_resolve(const struct prof_raw_stacks *stacks, prof_builder *builder,
				    const prof_id *events, prof_naming_fn *name, void *data)
{
	struct names names = {0};
	prof_id *stack_of_node = NULL;
	prof_error *err;

	if ((err = prof_new_ids(&stack_of_node, stacks->nodes.list.count)))
		goto done;
	if ((err = name_numbers(stacks, name, data, &names)))
		goto done;
	if ((err = intern_nodes(stacks, builder, &names, stack_of_node)))
		goto done;
	err = charge_nodes(stacks, builder, events, stack_of_node);
done:
	free(stack_of_node);
	free(names.starts.at);
	free(names.frames.ids.at);
	return err;
}

void prof_raw_stacks_clear(struct prof_raw_stacks *stacks)
{
	prof_keys_clear(&stacks->numbers);
	prof_keys_clear(&stacks->nodes);
	prof_tally_clear(&stacks->costs);
	free(stacks->labels.at);
	free(stacks->open.at);
}

prof_error *prof_frame_list_add(struct prof_frame_list *frames, prof_builder *builder,
				const prof_location *place)
{
	prof_id frame;

	PROF_TRY(prof_intern_location(builder, place, &frame));
	return PROF_APPEND(&frames->ids, frame);
}
